"""What a reply is made of, once its Markdown has been read."""

from dataclasses import dataclass
from typing import Literal

Style = Literal["bold", "italic", "strike", "code"]


@dataclass(frozen=True)
class Span:
    text: str
    styles: frozenset[Style] = frozenset()
    url: str | None = None

    @property
    def is_plain(self) -> bool:
        return not self.styles and not self.url


@dataclass(frozen=True)
class Paragraph:
    spans: tuple[Span, ...]
    kind: Literal["text", "quote", "code"] = "text"
    is_tight: bool = False
    """No empty line comes before it, as in a list."""

    @property
    def text(self) -> str:
        return "".join(span.text for span in self.spans)


@dataclass(frozen=True)
class Media:
    """A picture, video or recording, by its address on this server."""

    address: str
    description: str
    fallback: Paragraph
    """Shown in its place if it cannot be sent."""


@dataclass(frozen=True)
class Formulas:
    """One picture, with a row for each label and LaTeX."""

    rows: tuple[tuple[str, str], ...]
    description: str
    fallback: Paragraph | None
    """None where the text before it has the formulas too."""


Figure = Media | Formulas
Piece = Paragraph | Figure


@dataclass(frozen=True)
class Key:
    label: str
    data: str
    is_option: bool = False


@dataclass(frozen=True)
class Keyboard:
    keys: tuple[Key, ...] = ()
    submit: str | None = None
    """The data of the button that sends the ticked options, where several may be chosen."""

    @property
    def options(self) -> list[Key]:
        return [key for key in self.keys if key.is_option]

    @property
    def others(self) -> list[Key]:
        return [key for key in self.keys if not key.is_option]


@dataclass(frozen=True)
class Post:
    """One message in an app."""

    pieces: tuple[Piece, ...]
    keyboard: Keyboard = Keyboard()


def styled(text: str, *styles: Style) -> Paragraph:
    return Paragraph((Span(text, frozenset(styles)),))


def units(text: str) -> int:
    """The length in UTF-16, which is how Telegram counts. It is never less than the number of characters."""
    return len(text.encode("utf-16-le", errors="surrogatepass")) // 2


def shortened(text: str, most: int) -> str:
    text = " ".join(text.split())
    return text if len(text) <= most else f"{text[: most - 1].rstrip()}…"
