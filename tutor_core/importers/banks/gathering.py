"""Gathers a bank's questions one at a time, so that a bad one costs only itself."""

import html
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import pairwise

from tutor_core.importers.banks.wording import Wording
from tutor_core.importers.contents import BankQuestion, Contents
from tutor_core.importers.draft import LeftOut
from tutor_core.importers.pictures import Pictures
from tutor_core.importers.rich_text import Relocate, from_plain
from tutor_core.importers.rich_text.dialects import markdown_as_html
from tutor_core.importers.sources import SourceFile, Unreadable

# A tag that is opened and closed, or a picture. A question about HTML names a tag alone.
_HTML = re.compile(
    r"<(a|b|big|code|div|em|font|h\d|i|li|math|p|pre|s|small|span|strong|su[bp]|td|tt|u)(?:\s[^<>]{0,2000})?>"
    r"[^<>]{1,2000}(?:<[^<>]{1,200}>[^<>]{0,500}){0,8}?</\1>|<img\s[^<>]{0,500}src=|\S ?<br ?/?>(?! tag| element)\s?\S",
    re.IGNORECASE,
)
_ENTITY = re.compile(r"&(?:[A-Za-z]{2,10}\d{0,2}|#\d{1,7}|#x[\dA-Fa-f]{1,6});")
_BREAK_IN_TEXT = re.compile(r"(?<![>\n])\n(?![^<>]{0,500}>)")
_WRAPPED_LINE = re.compile(r"(?:[^\s;{}=]+ ){2,}[^\s;{}=]*[^\W\d_],? *")


class Gathering:
    """In each method, `markup` is html, markdown, plain, or moodle: text as people type it, perhaps with some HTML."""

    def __init__(self, source: SourceFile, pictures: Pictures) -> None:
        self._source, self._pictures = source, pictures
        self._wording = Wording()
        self.questions: list[BankQuestion] = []
        self.left_out: list[LeftOut] = []
        self.changed: list[LeftOut] = []

    @contextmanager
    def at(self, place: str) -> Iterator[Wording]:
        """What is `Unreadable` in here is left out, with its reason."""
        outer, self._wording = self._wording, Wording()
        try:
            yield self._wording
        except Unreadable as error:
            self.left_out.append(LeftOut(place, str(error)))
        else:
            self.changed += [LeftOut(place, remark) for remark in dict.fromkeys(self._wording.remarks)]
        self._wording = outer

    def remark(self, loss: str) -> None:
        self._wording.remarks.append(loss)

    def prompt(self, text: str, markup: str = "moodle") -> str:
        return self._markdown(text, markup, self._wording.prompt)

    def option(self, text: str, markup: str = "moodle") -> str:
        return self._markdown(text, markup, self._wording.option)

    def aside(self, text: str, markup: str = "moodle") -> str:
        return self._markdown(text, markup, self._wording.aside)

    def _markdown(self, text: str, markup: str, convert: Callable[[str, Relocate], str]) -> str:
        if not text.strip():
            return ""
        if markup == "plain":
            return from_plain(text)
        if markup != "moodle":
            return convert(text if markup == "html" else markdown_as_html(text), self._picture)
        if _HTML.search(text):
            return convert(text if "<pre" in text else _BREAK_IN_TEXT.sub("<br>", _unwrapped(text)), self._picture)
        # An entity on its own is what the question is about.
        decoded = text if _ENTITY.fullmatch(text) else _ENTITY.sub(lambda found: html.unescape(found[0]), text)
        return from_plain(_unwrapped(decoded))

    def _picture(self, address: str) -> str:
        return self._pictures.add_linked(address.removeprefix("@@PLUGINFILE@@/"), self._source)

    def contents(self) -> Contents:
        return Contents(questions=tuple(self.questions), left_out=tuple(self.left_out), changed=tuple(self.changed))


def _unwrapped(text: str) -> str:
    """Joins the lines of a sentence that was wrapped to fit the author's editor."""
    lines = text.split("\n")
    pieces = lines[:1]
    for above, line in pairwise(lines):
        is_wrapped = re.match(r"\s*[^\W\d_]{2}", line) and line.lstrip()[0].islower()
        pieces.append(f" {line.lstrip()}" if is_wrapped and _WRAPPED_LINE.fullmatch(above.lstrip()) else f"\n{line}")
    return "".join(pieces)
