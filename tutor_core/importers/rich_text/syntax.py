"""Rules for markdown-it that its plugins lack, or read otherwise than authors' own tools do."""

import re
from html import escape

from lxml.html.defs import tags as html_tags
from markdown_it import MarkdownIt
from markdown_it.common.html_blocks import block_names
from markdown_it.common.utils import unescapeAll
from markdown_it.rules_block import StateBlock, html_block
from markdown_it.rules_inline import StateInline

from tutor_core.importers.rich_text.drawn_tables import drawn_table
from tutor_core.importers.rich_text.formulas import delimited_at, looks_like_latex

_QUOTED = r"""(?:"(?:\\.|[^"\\])*+"|'(?:\\.|'(?=\w)|[^'\\])*+')"""
_ATTRIBUTE = re.compile(rf"""([#.]?)([\w:-]++)(?:\s?=\s?({_QUOTED}|[^\s{{}}]*+))?""", re.DOTALL)
_ATTRIBUTES = re.compile(rf"""\{{:?\s*+(?=[#.]\w|[\w-]++\s?=)(?:(?<==){_QUOTED}|[^{{}}]){{1,1000}}+\}}""", re.DOTALL)
_SPAN = re.compile(r"\[((?:[^\[\]\\]|\\.){0,500}+)\](?=\{)")
_WIKI_LINK = re.compile(r"(!?)(?<![\w\]])\[\[([^\W\d][^\[\]|\n,]{0,200}+)(?:\|([^\[\]\n]{1,200}+))?\]\](?!\()")
_SCRIPT = re.compile(r"([\^~])([-+−]?\w{1,10}[-+−]?|[-+−])\1(?![\d~])")
_TEMPLATE_TAG = re.compile(r"\{\{[<%].{0,500}?[>%]\}\}|\{%.{0,500}?%\}")
_PRODUCT = re.compile(r"(?<=[0-9])\*{1,2}(?=[0-9])")
_TAG = re.compile(r"</?([A-Za-z][\w:-]*)")
_HIDING_BLOCK = re.compile(r"<!--|<(?:script|style|pre)\b", re.IGNORECASE)
_RAW_TEXT_TAGS = {"script", "style", "title", "textarea", "iframe", "select", "button", "object", "svg", "template"}
_KNOWN_TAGS = {*html_tags, *block_names, "mark", "picture", "svg", "math", "semantics", "annotation", "center", "wbr"}
_TIGHT_HEADING = re.compile(r"(#{1,6})([A-Z][a-z].{0,100})")
_DIV_FENCE = re.compile(r":{3,}+\s*+(.*)")
_LAYOUT_LINE = re.compile(r"\[TOC\]|\[\[_TOC_\]\]|\\(?:newpage|pagebreak|clearpage|tableofcontents)|\. \. \.")
_MAX_FORMULA_LINES = 100
_ENDS_PARAGRAPHS = ["paragraph", "reference", "blockquote", "list"]


def maths(parser: MarkdownIt) -> None:
    parser.inline.ruler.before("escape", "maths", _inline_maths)
    parser.block.ruler.before("table", "maths", _block_maths, {"alt": _ENDS_PARAGRAPHS})


def extensions(parser: MarkdownIt) -> None:
    for rule in (_trailing_attributes, _span, _wiki_link, _script, _template_tag, _product, _tag_as_text):
        parser.inline.ruler.before("strikethrough", rule.__name__, rule)
    parser.block.ruler.before("table", "fenced_div", _marker_line, {"alt": _ENDS_PARAGRAPHS})
    parser.block.ruler.before("table", "drawn_table", _drawn_table)
    parser.block.ruler.before("heading", "tight_heading", _tight_heading, {"alt": _ENDS_PARAGRAPHS})
    parser.block.ruler.at("html_block", _html_lines, {"alt": _ENDS_PARAGRAPHS[:3]})


def attributes(text: str) -> dict[str, str]:
    """Of `{#exr-one .a title="T"}`. The first word of an id counts as a class, as in Quarto."""
    named, classes = {}, []
    for sign, name, value in _ATTRIBUTE.findall(text.lstrip("{: ")):
        if value:
            named[name] = unescapeAll(value[1:-1] if value[0] in "\"'" else value)
        else:
            classes.append(name.partition("-")[0] if sign == "#" else name)
    return {**named, "class": " ".join(classes)}


def without_marks(title: str) -> str:
    return re.sub(r"\*\*|`", "", title).strip()


def _push(state: StateInline, silent: bool, end: int, html: str, words: str = "") -> bool:
    if end > state.posMax:
        return False
    if not silent:
        token = state.push("html_inline", "", 0)
        token.content, token.meta = html, {"words": words}
    state.pos = end
    return True


def _formula(source: str, opening: str) -> str:
    kind = "inline" if opening in ("$", r"\(") else "display"
    return f'<x-maths class="{kind}">{escape(source)}</x-maths>'


def _is_formula(source: str, opening: str) -> bool:
    """Markdown escapes a bracket with a backslash too."""
    if opening in (r"\[", r"\("):
        return (
            looks_like_latex(source)
            or source[0].isspace()
            or (opening == r"\(" and not re.search(r"[^\W\d]{4}", source))
        )
    return "`" not in source.strip("`")


def _inline_maths(state: StateInline, silent: bool) -> bool:
    found = delimited_at(state.src, state.pos) if state.src[state.pos] in "$\\" else None
    if not found or not _is_formula(source := state.src[found.inside], found.opening):
        return False
    return _push(state, silent, found.end, _formula(source.strip("`"), found.opening), source)


def _trailing_attributes(state: StateInline, silent: bool) -> bool:
    found = _ATTRIBUTES.match(state.src, state.pos, state.posMax)
    if not found or silent or state.pending or not state.tokens:
        return False
    if state.tokens[-1].type not in ("image", "link_close", "code_inline"):
        return False
    state.tokens[-1].meta = {**attributes(found[0])}
    state.pos = found.end()
    return True


def _span(state: StateInline, silent: bool) -> bool:
    span = _SPAN.match(state.src, state.pos, state.posMax)
    found = _ATTRIBUTES.match(state.src, span.end(), state.posMax) if span else None
    if not span or not found or silent:
        return False
    names = attributes(found[0])["class"]
    tag = "u" if {"underline", "ul"} & set(names.split()) else "span"
    inside = state.md.renderInline(span[1], {"depth": 1})
    return _push(state, silent, found.end(), f'<{tag} class="{escape(names)}">{inside}</{tag}>', span[1])


def _wiki_link(state: StateInline, silent: bool) -> bool:
    if silent or not (found := _WIKI_LINK.match(state.src, state.pos)):
        return False
    html = f'<img src="{escape(found[2])}">' if found[1] else escape(found[3] or found[2])
    return _push(state, silent, found.end(), html)


def _script(state: StateInline, silent: bool) -> bool:
    if not (found := _SCRIPT.match(state.src, state.pos)):
        return False
    tag = "sup" if found[1] == "^" else "sub"
    return _push(state, silent, found.end(), f"<{tag}>{found[2]}</{tag}>", found[0])


def _template_tag(state: StateInline, silent: bool) -> bool:
    if not (found := _TEMPLATE_TAG.match(state.src, state.pos)):
        return False
    if video := re.match(r"\{\{<\s*video\s+(\S+)", found[0]):
        return _push(state, silent, found.end(), f'<video src="{escape(video[1])}"></video>')
    return _push(state, silent, found.end(), f"<x-remark>the template tag {escape(found[0])} is left out</x-remark>")


def _product(state: StateInline, silent: bool) -> bool:
    """2*3*4 is not 234 with a slanted 3."""
    found = _PRODUCT.match(state.src, state.pos)
    return found is not None and _push(state, silent, found.end(), found[0], found[0])


def _tag_as_text(state: StateInline, silent: bool) -> bool:
    """Such as <your name> or List<String>, which a browser would swallow."""
    found = _TAG.match(state.src, state.pos)
    if not found or re.match(r"[^\s<>]*[:@]", state.src[state.pos + 1 : state.pos + 100]):
        return False
    name = found[1].lower()
    is_closed = state.src.find(f"</{found[1]}>", state.pos, state.pos + 20_000) >= 0
    is_known = name in _KNOWN_TAGS and name not in _RAW_TEXT_TAGS and (len(name) > 1 or found[1].islower())
    is_empty = re.match(r"[^<>]*/>", state.src[state.pos : state.pos + 2000])
    # "a<b and c>d" has the shape of a tag.
    has_bare_words = re.match(r"( \w+)+ ?>", state.src[found.end() : found.end() + 200]) and len(name) == 1
    if is_closed or is_empty or (is_known and not has_bare_words):
        return False
    return _push(state, silent, state.pos + 1, "&lt;", "<")


def _line(state: StateBlock, number: int) -> str:
    return state.src[state.bMarks[number] + state.tShift[number] : state.eMarks[number]].rstrip()


def _push_block(state: StateBlock, first: int, end: int, html: str, kind: str = "html_block") -> bool:
    token = state.push(kind, "", 0)
    token.content, token.map, token.children = html, [first, end], [] if kind == "inline" else None
    state.line = end
    return True


def _block_maths(state: StateBlock, first: int, end: int, silent: bool) -> bool:
    """Read before other blocks, or a line of it that starts with a minus would begin a list."""
    if state.is_code_block(first) or not _line(state, first).startswith(("$$", r"\[", r"\begin")):
        return False
    source = "\n".join(_line(state, number) for number in range(first, min(end, first + _MAX_FORMULA_LINES)))
    found = delimited_at(source, 0)
    if not found or not _is_formula(source[found.inside], found.opening) or "\n\n" in source[found.inside].strip():
        return False
    rest = source[found.end :].partition("\n")[0].strip()
    if rest and not _ATTRIBUTES.fullmatch(rest):
        return False
    html = f"<p>{_formula(source[found.inside], found.opening)}</p>"
    return silent or _push_block(state, first, first + source.count("\n", 0, found.end) + 1, html)


def _marker_line(state: StateBlock, first: int, _end: int, silent: bool) -> bool:
    """A fence of colons opens a box if it has a name, and else closes one, whatever its length."""
    line = _line(state, first)
    if state.is_code_block(first):
        return False
    if _LAYOUT_LINE.fullmatch(line) or (line.startswith("{:") and line.endswith("}")):
        return silent or _push_block(state, first, first + 1, line, "block_attributes")
    if not (fence := _DIV_FENCE.match(line)):
        return False
    html = "</x-box>"
    if info := fence[1].rstrip(": "):
        name, title = (
            info.rpartition("}") if info[0] == "{" else re.sub(r"\[(.*)\]$", r" \1", info[:300]).partition(" ")
        )[::2]
        named = attributes(name or title)
        title = without_marks(named.get("title") or named.get("name") or (title if name else ""))
        html = f'<x-box class="{escape(named["class"])}" data-title="{escape(title)}" data-place="line {first + 1}">'
        html = html.replace("<x-box", "<x-box hidden", 1) if _is_unpublished(named) else html
    return silent or _push_block(state, first, first + 1, html)


def _is_unpublished(named: dict[str, str]) -> bool:
    """By Quarto's conditions, for a web page made without a profile."""
    if "content-hidden" in named["class"]:
        return "html" in named.get("when-format", "html") and not {"when-profile", "when-meta"} & named.keys()
    return "content-visible" in named["class"] and bool({"when-profile", "when-meta"} & named.keys())


def _tight_heading(state: StateBlock, first: int, _end: int, silent: bool) -> bool:
    """Older Markdown needs no space after the hashes."""
    found = None if state.is_code_block(first) else _TIGHT_HEADING.fullmatch(_line(state, first))
    if not found:
        return False
    level = len(found[1])
    return silent or _push_block(state, first, first + 1, f"<h{level}>{found[2].rstrip('# ')}</h{level}>", "inline")


def _drawn_table(state: StateBlock, first: int, end: int, silent: bool) -> bool:
    table = drawn_table(state.src[state.bMarks[line] : state.eMarks[line]].rstrip() for line in range(first, end))
    return table is not None and (silent or _push_block(state, first, first + table[1], table[0], "inline"))


def _is_closed(state: StateBlock, first: int, closing: str) -> bool:
    """An open comment would hide the rest of the file."""
    last: dict[str, int] = state.env.setdefault("last_closings", {})
    if closing not in last:
        last[closing] = max(state.src.rfind(closing), state.src.rfind(closing.upper()))
    return last[closing] > state.bMarks[first]


def _html_lines(state: StateBlock, first: int, end: int, silent: bool) -> bool:
    """Markdown goes on inside HTML, as in Pandoc, so only the lines of tags are taken as they stand."""
    line = _line(state, first)
    if hiding := _HIDING_BLOCK.match(line):
        closing = "-->" if hiding[0] == "<!--" else f"</{hiding[0][1:].lower()}"
        return _is_closed(state, first, closing) and html_block(state, first, end, silent)
    tag = _TAG.match(line)
    if state.is_code_block(first) or not tag or tag[1].lower() not in block_names:
        return False
    lines = [line]
    while not silent and (number := first + len(lines)) < end and not state.isEmpty(number):
        is_inside_tag = lines[-1].rfind("<") > lines[-1].rfind(">")
        following = _line(state, number)
        if _HIDING_BLOCK.match(following) or not (
            is_inside_tag or following.startswith("<") or state.is_code_block(number)
        ):
            break
        lines.append(following)
    return silent or _push_block(state, first, first + len(lines), "\n".join(lines), "inline")
