"""Other systems' HTML, Markdown and plain text as a course's Markdown, with their maths and pictures.

Everything is first made an HTML tree, and one writer (`flow`) turns that into Markdown. So nothing of a file's own
markup passes through, and the result holds no heading and no open fence.
"""

from html import escape
from inspect import cleandoc

from tutor_core.importers.rich_text.blocks import joined
from tutor_core.importers.rich_text.dialects import markdown_as_html
from tutor_core.importers.rich_text.flow import Converter
from tutor_core.importers.rich_text.media import Relocate, Remark
from tutor_core.importers.rich_text.tree import parsed

__all__ = ["Relocate", "Remark", "from_html", "from_markdown", "from_plain"]


def from_plain(text: str) -> str:
    """Everything stays text, line breaks and indentation too, except LaTeX between its usual delimiters."""
    lines = escape(cleandoc(text.expandtabs(4))).replace("\n", "<br><br>")
    return from_html(f'<p style="white-space: pre">{lines}</p>', str, lambda _: None)


def from_html(html: str, relocate: Relocate, remark: Remark) -> str:
    """Raises `Unreadable` past the limit of nesting."""
    return joined(Converter(relocate, remark).blocks(parsed(html)))


def from_markdown(markdown: str, relocate: Relocate, remark: Remark) -> str:
    """Raises `Unreadable` past the limit of nesting."""
    return from_html(markdown_as_html(markdown), relocate, remark)
