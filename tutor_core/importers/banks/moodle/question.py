"""One question's element: its texts, in any of Moodle's formats, and the files that they embed."""

import base64
import re
from collections.abc import Callable
from functools import partial
from urllib.parse import quote, unquote

from tutor_core.importers.banks.keys import number
from tutor_core.importers.banks.wording import Wording, plain_as_html
from tutor_core.importers.pictures import Pictures
from tutor_core.importers.rich_text import Relocate
from tutor_core.importers.rich_text.dialects import markdown_as_html
from tutor_core.importers.safe_xml import Element, markup_of, text_of
from tutor_core.importers.sources import SourceFile, Unreadable

_EMBEDDED = "@@PLUGINFILE@@"
_LAID_OUT = re.compile(r"<(?:p|br|div|table|[ou]l|pre)\b", re.IGNORECASE)
# What Moodle's form starts with, and the tutor says in its own words.
_STOCK_VERDICT = re.compile(
    r"(?:Your answer is (?:partially |in)?correct|Votre réponse est (?:partiellement |in)?correcte"
    r"|Die Antwort ist (?:(?:teilweise )?richtig|falsch)|Respuesta (?:parcialmente |in)?correcta)\.?"
)


class Question:
    def __init__(self, element: Element, source: SourceFile, pictures: Pictures, wording: Wording) -> None:
        self.element = element
        self._source = source
        self._pictures = pictures
        self.wording = wording
        self._stem = element.find("questiontext")
        self._format = "html" if self._stem is None else self._stem.get("format", "html")

    @property
    def written_prompt(self) -> str:
        return written(self._stem)

    def prompt(self, text: str | None = None) -> str:
        """The question's text, or `text` in its place."""
        markup = self._html(self.written_prompt if text is None else text, self._stem)
        if name := text_of(self.element.find("image")):
            # Moodle 1.9 kept one picture beside the text.
            markup += f'<p><img src="{_EMBEDDED}/{quote(name)}"></p>'
        return self._converted(self.wording.prompt, markup, self._stem)

    def part_of_prompt(self, text: str) -> str:
        return self.as_html(self._html(text, self._stem), self._stem)

    def option(self, field: Element | None) -> str:
        return self.as_html(self._html(written(field), field), field)

    def as_html(self, markup: str, field: Element | None) -> str:
        """An option, whatever the format of its field."""
        return self._converted(self.wording.option, markup, field)

    def aside(self, field: Element | None) -> str:
        if field is not None and (older := field.find("hintcontent")) is not None:
            field = older
        return self._converted(self.wording.aside, self._html(written(field), field), field)

    def solution(self) -> str:
        return self.aside(self.element.find("generalfeedback"))

    def verdict(self, tag: str) -> str:
        text = self.aside(self.element.find(tag))
        return "" if _STOCK_VERDICT.fullmatch(text) else text

    def setting(self, tag: str, *, default: bool) -> bool:
        values = [value for found in self.element.findall(tag) if (value := text_of(found).lower())]
        return values[-1] not in ("0", "false", "no") if values else default

    def _converted(self, convert: Callable[[str, Relocate], str], markup: str, field: Element | None) -> str:
        return convert(markup, partial(self._relocated, field)) if markup else ""

    def _html(self, text: str, field: Element | None) -> str:
        match self._format if field is None else field.get("format", self._format):
            case "plain_text":
                return plain_as_html(text)
            case "markdown":
                return markdown_as_html(text)
            case "moodle_auto_format":
                return text if _LAID_OUT.search(text) else text.replace("\n", "<br>")
            case _:
                return text

    def _relocated(self, field: Element | None, address: str) -> str:
        if not unquote(address).startswith(_EMBEDDED):
            return self._pictures.add_linked(address, self._source)
        path = unquote(re.sub(r"[?#].*", "", address)).removeprefix(_EMBEDDED).lstrip("/")
        # Two fields may each embed a different file under one name.
        for file in (*(() if field is None else field.findall("file")), *self.element.iter("file")):
            if f"{file.get('path', '').strip('/')}/{file.get('name', '')}".lstrip("/") == path:
                return self._pictures.add(_decoded(file), path)
        older = self.element.find("image_base64")
        if older is not None and text_of(self.element.find("image")) == path:
            return self._pictures.add(_decoded(older), path)
        return self._pictures.add_linked(quote(path), self._source)


def written(field: Element | None) -> str:
    """A field's text as it stands. Hand-written files leave out the <text> round it."""
    if field is None:
        return ""
    text = field.find("text")
    return (field.text or "" if text is None else markup_of(text)).strip()


def weight(answer: Element) -> float:
    # Before Moodle 1.9 it was a child element, and no percentage.
    if older := text_of(answer.find("fraction")):
        return float(number(older))
    return float(number(answer.get("fraction", "").strip("% ") or "0")) / 100


def _decoded(file: Element) -> bytes:
    try:
        content = base64.b64decode(f"{file.text or ''}==")
    except ValueError as error:
        raise Unreadable("it is damaged") from error
    if not content:
        raise Unreadable("the export holds only its name")
    return content
