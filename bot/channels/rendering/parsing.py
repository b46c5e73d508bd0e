"""Markdown with `$…$` and `$$…$$`, read by the same rules as on the chat page (static/js/maths.js)."""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline
from markdown_it.tree import SyntaxTreeNode

_INLINE = re.compile(r"\$(?!\s)((?:\\.|[^\\$])++)(?<!(?<!\\)\s)\$(?!\d)", re.DOTALL)
_DISPLAY = re.compile(r"\$\$((?:\\.|[^\\$]|\$(?!\$))++)\$\$", re.DOTALL)


def _inline_maths(state: StateInline, silent: bool) -> bool:
    markup = "$$" if state.src.startswith("$$", state.pos) else "$"
    found = (_DISPLAY if markup == "$$" else _INLINE).match(state.src, state.pos)
    if not found or found.end() > state.posMax:
        return False
    if not silent:
        token = state.push("maths", "", 0)
        token.content, token.markup = found[1], markup
    state.pos = found.end()
    return True


def _block_maths(state: StateBlock, first: int, end: int, silent: bool) -> bool:
    """Read before lists are, or a line of the formula that starts with a minus would begin one."""

    def line_at(number: int) -> str:
        return state.src[state.bMarks[number] + state.tShift[number] : state.eMarks[number]]

    lines = [line_at(first)]
    if not lines[0].startswith("$$"):
        return False
    is_closed = "$$" in lines[0][2:]
    while not is_closed and first + len(lines) < end and not state.isEmpty(first + len(lines)):
        lines.append(line_at(first + len(lines)))
        is_closed = "$$" in lines[-1]
    found = _DISPLAY.fullmatch("\n".join(lines).rstrip())
    if found and not silent:
        token = state.push("maths", "", 0)
        token.content, token.markup = found[1], "$$"
        state.line = first + len(lines)
    return bool(found)


_PARSER = MarkdownIt("js-default")
_PARSER.inline.ruler.after("escape", "maths", _inline_maths)
_PARSER.block.ruler.before("fence", "maths", _block_maths, {"alt": ["paragraph", "blockquote", "list"]})


def parsed(markdown: str, is_one_line: bool = False) -> SyntaxTreeNode:
    return SyntaxTreeNode(_PARSER.parseInline(markdown) if is_one_line else _PARSER.parse(markdown))
