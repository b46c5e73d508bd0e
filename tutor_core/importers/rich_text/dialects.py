"""Markdown as HTML, with what Pandoc, Quarto, R Markdown, GitHub, MkDocs, MyST, Jekyll and Obsidian add to it."""

import re
from collections.abc import Iterator, Sequence
from html import escape
from typing import Any, Literal

from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.admon import admon_plugin
from mdit_py_plugins.deflist import deflist_plugin
from mdit_py_plugins.footnote import footnote_plugin

from tutor_core.importers.rich_text import syntax
from tutor_core.importers.rich_text.tree import TOO_DEEP
from tutor_core.importers.sources import Unreadable

# markdown-it drops what lies deeper without a word, so that is refused. Each level of a list counts twice.
_MAX_LEVEL = 150
_ALERT = re.compile(r"\[!([A-Za-z-]{1,30})\][-+]?[ \t]*(.*)\n?")
_HEADING_ATTRIBUTES = re.compile(r"(?<=\s)\{(?:-|:?\s*(?:[#.][A-Za-z]|[\w-]{2,30}=)[^{}]{0,300})\}$")
_UNSHOWN_CHUNK = re.compile(r"\b(?:include|echo)\s*[=:]\s*(?:FALSE|F|false)\b")
_CHUNK_OPTIONS = re.compile(r"(?:(?:#\||//\||%%\||:[\w-]+:).*\n)*")
_DASH = re.compile(r"(?<= )-{2,3}(?= |$)|(?<=\w)---(?=\w)|(?<=\d)--(?=\d)")
_TASKS = {"[ ] ": "☐ ", "[x] ": "☑ ", "[X] ": "☑ "}
_LETTERED = re.compile(
    r"\(?(?:[A-Ha-h]|[ivx]{1,4})[.)] |• |\[[ xX]?\] |\([ xX]\) |[☐☑☒]|(?:ANSWER|Answer|Explanation): "
)
_DIRECTIVES = {"note", "tip", "hint", "warning", "caution", "danger", "important", "attention", "seealso", "admonition"}
_DIRECTIVES |= {"exercise", "solution", "dropdown"}
_MAX_DIRECTIVE_DEPTH = 10
_MAX_FOOTNOTE_CALLS = 3


def markdown_as_html(markdown: str, kind: Literal["question", "notes", "plain text"] = "question") -> str:
    """Each block has its line as `data-place`. In notes, hyphens make dashes. Plain text has no tags or emphasis."""
    return _as_html(_PARSERS[kind], markdown, 0)


def _as_html(parser: MarkdownIt, markdown: str, depth: int) -> str:
    environment: dict[str, Any] = {"depth": depth}
    tokens = parser.parse(markdown, environment)
    if depth > _MAX_DIRECTIVE_DEPTH or any(token.level >= _MAX_LEVEL - 1 for token in tokens):
        raise Unreadable(TOO_DEEP)
    end = next((index for index, token in enumerate(tokens) if token.type == "footnote_block_open"), len(tokens))
    environment["notes"] = {
        number: [parser.renderer.renderInline(text, parser.options, environment)] * _MAX_FOOTNOTE_CALLS  # type: ignore[attr-defined]
        for number, text in _footnotes(tokens[end:])
    }
    return str(parser.renderer.render(tokens[:end], parser.options, environment))


def _footnotes(tokens: list[Token]) -> Iterator[tuple[int, list[Token]]]:
    number, text = 0, list[Token]()
    for token in tokens:
        if token.type == "footnote_open":
            number, text = token.meta["id"], []
        elif token.type == "footnote_close":
            yield number, text
        elif token.content:
            text += [
                *(token.children or [Token("code_inline", "code", 0, content=token.content)]),
                Token("softbreak", "", 0),
            ]


def _mark_blocks(state: Any) -> None:
    """Runs before the text inside blocks is parsed."""
    tokens: list[Token] = state.tokens
    opened: list[Token] = []
    last_opening = None
    for index, token in enumerate(tokens):
        if token.map and token.type != "inline" and not state.env["depth"]:
            token.attrSet("data-place", f"line {token.map[0] + 1}")
        if token.type == "heading_open":
            tokens[index + 1].content = _HEADING_ATTRIBUTES.sub("", tokens[index + 1].content).strip()
        elif token.type == "inline" and token.content[:4] in _TASKS and token.level > 1:
            token.content = _TASKS[token.content[:4]] + token.content[4:]
        elif token.type == "admonition_open":
            token.tag = "x-box"
        elif token.type == "blockquote_open" and tokens[index + 1].type == "paragraph_open":
            if alert := _ALERT.match(tokens[index + 2].content):
                tokens[index + 2].content = tokens[index + 2].content[alert.end() :]
                token.tag = "x-box"
                token.attrs |= {"class": f"callout {alert[1]}", "data-title": syntax.without_marks(alert[2])}
        elif token.type == "block_attributes" and last_opening and tokens[index - 1].type == "blockquote_close":
            last_opening.attrSet("class", syntax.attributes(token.content)["class"])
        if token.nesting == 1:
            opened.append(token)
        elif token.nesting == -1 and opened:
            last_opening = opened.pop()
            token.tag = last_opening.tag


def _fence(renderer: Any, tokens: Sequence[Token], index: int, options: Any, environment: dict[str, Any]) -> str:
    token = tokens[index]
    info, code, place = token.info.strip(), token.content, renderer.renderAttrs(token)
    name = re.split(r"[\s,}]", info.lstrip("{. "))[0].lower()
    if name == "math":
        return f'<p{place}><x-maths class="display">{escape(code)}</x-maths></p>'
    if info.startswith("{"):
        settings = _CHUNK_OPTIONS.match(code)
        code, argument = code[settings.end() if settings else 0 :], info.partition("}")[2].strip()
        if name.startswith("="):
            return (
                code
                if name == "=html"
                else f"<x-remark{place}>a block of raw {escape(name[1:])} is left out</x-remark>"
            )
        if name in _DIRECTIVES:
            inside = _as_html(_PARSERS["notes"], code, environment["depth"] + 1)
            return f'<x-box class="callout {name}" data-title="{escape(argument)}"{place}>{inside}</x-box>'
        if name in ("figure", "image"):
            caption = _as_html(_PARSERS["notes"], code, environment["depth"] + 1)
            return f'<p{place}><img src="{escape(argument)}"></p>{caption}'
        if _UNSHOWN_CHUNK.search(info + (settings[0] if settings else "")):
            return f"<x-remark{place}>a hidden code chunk is left out, with what it would print or draw</x-remark>"
    return f'<pre class="language-{escape(name)}"{place}>{escape(code)}</pre>'


def _text(_renderer: Any, tokens: Sequence[Token], index: int, options: Any, _environment: Any) -> str:
    text = escape(tokens[index].content)
    if options["typographer"]:
        text = _DASH.sub(lambda hyphens: "—" if len(hyphens[0]) == 3 else "–", text)
    return f"<x-literal>{text}</x-literal>" if "$" in text or "\\" in text else text


def _softbreak(_renderer: Any, tokens: Sequence[Token], index: int, *_: Any) -> str:
    """Lines lettered a), b) are a list to their author."""
    return "<br>" if any(_LETTERED.match(token.content) for token in tokens[index + 1 : index + 2]) else "\n"


def _footnote(_renderer: Any, tokens: Sequence[Token], index: int, _options: Any, environment: dict[str, Any]) -> str:
    copies = environment.get("notes", {}).get(tokens[index].meta["id"])
    return f"<x-note>{copies.pop().strip()}</x-note>" if copies else ""


def _image(renderer: Any, tokens: Sequence[Token], index: int, *_: Any) -> str:
    token = tokens[index]
    caption = "".join(map(_words_of, token.children or []))
    token.attrSet("alt", token.meta.get("alt") or token.meta.get("fig-alt") or caption)
    return f"<img{renderer.renderAttrs(token)}>"


def _words_of(token: Token) -> str:
    if token.type == "html_inline":
        return str(token.meta.get("words", ""))
    return " " if token.type.endswith("break") else token.content


def _new_parser(kind: str) -> MarkdownIt:
    is_plain_text = kind == "plain text"
    parser = MarkdownIt(
        "commonmark", {"html": not is_plain_text, "typographer": kind == "notes", "maxNesting": _MAX_LEVEL}
    )
    parser.enable(["table", "strikethrough"]).use(syntax.maths)
    if is_plain_text:
        parser.disable(["emphasis", "strikethrough", "escape", "entity", "reference"])
    else:
        parser.use(footnote_plugin).use(deflist_plugin).use(admon_plugin).use(syntax.extensions)
    # Addresses are checked where they are written.
    parser.validateLink = lambda url: True  # type: ignore[method-assign]
    parser.core.ruler.after("block", "mark_blocks", _mark_blocks)
    rules = {"fence": _fence, "text": _text, "softbreak": _softbreak, "image": _image, "footnote_ref": _footnote}
    for name, rule in {**rules, "block_attributes": lambda *_: ""}.items():
        parser.add_render_rule(name, rule)  # type: ignore[arg-type]
    return parser


_PARSERS = {kind: _new_parser(kind) for kind in ("question", "notes", "plain text")}
