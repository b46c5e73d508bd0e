"""The HTML of one question as Markdown, with an account of what is lost on the way."""

import html
import mimetypes
import re
from collections.abc import Iterable

from tutor_core.importers.rich_text import Relocate, from_html
from tutor_core.importers.sources import Unreadable

MAX_PARTS = 200

# How Moodle and Canvas start the address of a file in their export.
FILE_BASE = re.compile(r"(?:@@PLUGINFILE@@|(?:\$|%24)IMS[-_]CC[-_]FILE[-_]?BASE(?:\$|%24))/?")

_POINTS_AT_A_PICTURE = re.compile(
    r"\b(?:(?:the|this|these|following|given|attached)(?: \w+){0,2} "
    r"(?:figure|picture|image|photo(?:graph)?|diagram|graph|chart|plot|histogram|map|drawing|illustration|table|"
    r"screenshot|video|clip|recording|file|spreadsheet)s?|fig(?:ure|\.) ?\d+|shown|pictured|depicted|illustrated|"
    r"labell?ed|arrow|above|below|listen|download|(?:is|are) (?:this|these)|(?:this|following)(?: \w+)? ?[?:])(?!\w)",
    re.IGNORECASE,
)
_MEDIA = re.compile(r"<(?:img|audio|video|source|object|embed|iframe)\b[^<>]*>", re.IGNORECASE)
_LINK_TO_A_FILE = re.compile(
    rf"""<a\s[^<>]{{0,500}}?href=["']({FILE_BASE.pattern}[^"'<>]{{1,500}})["']""", re.IGNORECASE
)
_PLAYERS = {"video": "video", "audio": "audio", "image": "img"}
_FEWEST_WORDS = 3


class Wording:
    """Raises `Unreadable` where a text makes no sense without a picture or file that is missing."""

    def __init__(self) -> None:
        self.remarks: list[str] = []

    def aside(self, markup: str, relocate: Relocate) -> str:
        """Feedback or a hint, which can do without its pictures."""
        return self._converted(markup, relocate)[0]

    def prompt(self, markup: str, relocate: Relocate) -> str:
        text, missing = self._converted(markup, relocate)
        if missing:
            words = _words(markup)
            if _POINTS_AT_A_PICTURE.search(words) or (len(words.split()) < _FEWEST_WORDS and words.isascii()):
                raise Unreadable(f"it cannot be answered, as {missing}")
        return text

    def option(self, markup: str, relocate: Relocate) -> str:
        text, missing = self._converted(markup, relocate)
        if missing and not _words(markup):
            raise Unreadable(f"it cannot be answered, as {missing}")
        return text

    def _converted(self, markup: str, relocate: Relocate) -> tuple[str, str]:
        """The Markdown, and the first remark on something missing."""
        remarks: list[str] = []
        text = from_html(markup + _linked_files(markup), relocate, remarks.append) if markup else ""
        remarks = [FILE_BASE.sub("", remark) for remark in remarks]
        self.remarks += remarks
        return text, next((remark for remark in remarks if " is missing" in remark), "")


def check_parts(*counts: int) -> None:
    if max(counts) > MAX_PARTS:
        raise Unreadable(f"it has more than the limit of {MAX_PARTS} gaps or choices")


def place_of(line: int | None, name: str) -> str:
    return f'line {line}, "{name[:60]}"' if name else f"line {line}"


def plain_as_html(text: str) -> str:
    return html.escape(text, quote=False).replace("\n", "<br>")


def paragraphs(texts: Iterable[str]) -> str:
    return "\n\n".join(dict.fromkeys(filter(None, texts)))


def _words(markup: str) -> str:
    return " ".join(html.unescape(re.sub(r"<[^<>]*>", " ", markup)).split())


def _linked_files(markup: str) -> str:
    """Moodle and Canvas play a recording that is linked to. Any other file of the export is named as missing."""
    embedded = "".join(_MEDIA.findall(markup)) if "href" in markup else ""
    players = []
    for address in dict.fromkeys(_LINK_TO_A_FILE.findall(markup)):
        path = address.partition("?")[0]
        tag = _PLAYERS.get((mimetypes.guess_type(path)[0] or "").partition("/")[0], "object")
        if path not in embedded:
            players.append(f'<p><{tag} src="{address}"></{tag}></p>')
    return "".join(players)
