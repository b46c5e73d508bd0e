"""Other systems' HTML and plain text as a course's Markdown, with their maths and pictures."""

import re
from collections.abc import Callable

from markdownify import MarkdownConverter

from tutor_core.importers.sources import Unreadable
from tutor_core.markup import escape

# Gives the address in the course of a picture's address in the file. Raises `Unreadable`.
Relocate = Callable[[str], str]
# Is told, in a phrase, of each thing that is lost on the way.
Remark = Callable[[str], None]

_MATHS = re.compile(r"\\\((.{1,2000}?)\\\)|\\\[(.{1,2000}?)\\\]|\$\$(.{1,2000}?)\$\$", re.DOTALL)


def from_plain(text: str) -> str:
    """Everything stays text, line breaks too, except LaTeX between \\( \\), \\[ \\] or $$ $$."""
    return "\n\n".join(filter(None, (_with_maths(line).strip() for line in text.split("\n"))))


def from_html(html: str, relocate: Relocate, remark: Remark) -> str:
    """Raises `Unreadable` past the limit of nesting."""
    return str(_Converter(relocate, remark).convert(html)).strip()


def _with_maths(text: str) -> str:
    pieces, position = [], 0
    for found in _MATHS.finditer(text):
        pieces += [_spaced(text[position : found.start()]), f"${(found[1] or found[2] or found[3]).strip()}$"]
        position = found.end()
    return "".join([*pieces, _spaced(text[position:])])


def _spaced(text: str) -> str:
    return escape(f".{text}.")[1:-1]


class _Converter(MarkdownConverter):
    def __init__(self, relocate: Relocate, remark: Remark) -> None:
        super().__init__(heading_style="atx", bullets="-")
        self._relocate, self._remark = relocate, remark

    def escape(self, text: str, parent_tags: set[str]) -> str:
        return _with_maths(text)

    def convert_img(self, el: dict[str, str], text: str, parent_tags: set[str]) -> str:
        address, description = el.get("src", ""), escape(el.get("alt", ""))
        try:
            return f"![{description}]({self._relocate(address)})"
        except Unreadable as error:
            self._remark(f"the picture {address[:100]} is missing: {error}")
            return description
