"""A reply's Markdown as paragraphs and figures."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from pathlib import PurePosixPath
from typing import Literal
from urllib.parse import urlsplit

from markdown_it.tree import SyntaxTreeNode

from bot.channels.rendering.document import Formulas, Media, Paragraph, Piece, Span, Style, styled
from bot.channels.rendering.formula_text import formula_text
from bot.channels.rendering.parsing import parsed
from bot.channels.rendering.tables import table_paragraphs

WORD_JOINER = "\u2060"

_STYLES: dict[str, Style] = {"strong": "bold", "em": "italic", "s": "strike"}
_MEDIA_NAMES = {".mp4": "Video", ".webm": "Video", ".mp3": "Recording"}
_ON_THIS_SERVER = re.compile(r"/(?:media|plots)/")
# Telegram would show the "/2" of "(a + b)/2" as a command to tap.
_LOOKS_LIKE_A_COMMAND = re.compile(r"(?<![A-Za-z0-9])/(?=[A-Za-z0-9])")
_FORMULAS_A_PICTURE = 6
_LONGEST_URL = 1000
_INDENT = "\u2003"

Inline = Span | Media | Formulas


class Reader:
    """Reads one text after another, and counts how their formulas were written."""

    def __init__(self, public_url: str | None = None) -> None:
        self.formulas = Counter[Literal["unicode", "picture", "latex"]]()
        self._public_url = public_url
        self._label = ""
        self._to_draw: list[tuple[str, str]] = []

    def pieces(self, markdown: str) -> list[Piece]:
        return [piece for block in parsed(markdown).children for piece in (*self._block(block), *self._drawings())]

    def labelled(self, texts: Iterable[tuple[str, str]]) -> list[Piece]:
        """Options after their letters. Their formulas share pictures, with the letters there too."""
        pieces: list[Piece] = []
        for letter, markdown in texts:
            self._label = f"{letter}."
            blocks = parsed(markdown, is_one_line="\n" not in markdown).children
            option = [piece for block in blocks for piece in self._block(block)]
            pieces += _marked(option, [Span(self._label, frozenset({"bold"})), Span(" ")], is_tight=bool(pieces))
        self._label = ""
        return pieces + self._drawings()

    def url(self, address: str) -> str | None:
        """An address on this server is of use only if the server has a public one."""
        if address.startswith("/") and not address.startswith("//"):
            address = self._public_url + address if self._public_url else ""
        is_web = re.fullmatch(r"https?://[^\s/]+\S*", address, re.IGNORECASE)
        return address if is_web and len(address) <= _LONGEST_URL else None

    def _block(self, node: SyntaxTreeNode, depth: int = 0) -> list[Piece]:
        match node.type:
            case "fence" | "code_block":
                code = node.content.expandtabs(4).strip("\n")
                return [Paragraph((Span(code),), "code")] if code.strip() else []
            case "hr":
                return [styled("———")]
            case "bullet_list" | "ordered_list":
                return self._list(node, depth)
            case "blockquote":
                inside = [piece for child in node.children for piece in self._block(child)]
                return [_quoted(piece) for piece in inside]
            case "table":
                return self._table(node)
        return _paragraphs(self._inlines(node, Span("", frozenset({"bold"} if node.type == "heading" else ()))))

    def _list(self, node: SyntaxTreeNode, depth: int) -> list[Piece]:
        pieces: list[Piece] = []
        for number, item in enumerate(node.children, int(node.attrs.get("start", 1))):
            marker = f"{number}." if node.type == "ordered_list" else "◦" if depth else "•"
            inside = [piece for child in item.children for piece in self._block(child, depth + 1)]
            pieces += _marked(inside, [Span(f"{_INDENT * depth}{marker} ")], is_tight=bool(pieces or depth))
        return pieces

    def _table(self, node: SyntaxTreeNode) -> list[Piece]:
        """A table with pictures goes row by row, so that each follows the words that go with it."""
        read = [
            [list(self._inlines(cell, Span(""), in_a_cell=True)) for cell in row.children]
            for section in node.children
            for row in section.children
        ]
        rows = [[[each for each in cell if isinstance(each, Span)] for cell in row] for row in read]
        figures = [[each for cell in row for each in cell if not isinstance(each, Span)] for row in read]
        if not any(figures):
            return list(table_paragraphs(rows))
        pieces: list[Piece] = []
        for cells, pictures in zip(rows, figures, strict=True):
            spans = [span for cell in cells if cell for span in (Span("\n"), *cell)]
            pieces += [*_paragraphs(spans), *pictures]
        return pieces

    def _inlines(self, node: SyntaxTreeNode, outer: Span, in_a_cell: bool = False) -> Iterator[Inline]:
        match node.type:
            case "text" | "text_special":
                if node.content:
                    yield replace(outer, text=node.content)
            case "softbreak" | "hardbreak":
                yield replace(outer, text=" " if node.type == "softbreak" else "\n")
            case "code_inline":
                yield Span(node.content, frozenset({"code"}))
            case "maths":
                yield from self._formula(node.content, outer, node.markup == "$$" and not (in_a_cell or self._label))
            case "image":
                yield self._media(node, outer)
            case _:
                if node.type in _STYLES:
                    outer = replace(outer, styles=outer.styles | {_STYLES[node.type]})
                elif node.type == "link":
                    outer = replace(outer, url=self.url(str(node.attrs["href"])))
                for child in node.children:
                    yield from self._inlines(child, outer, in_a_cell)

    def _formula(self, latex: str, outer: Span, is_displayed: bool) -> Iterator[Inline]:
        """One in a sentence stays there as text, even if a picture of it follows."""
        text, is_enough, is_understood = formula_text(latex)
        self.formulas["unicode" if is_enough else "picture" if is_understood else "latex"] += 1
        if is_understood:
            span = replace(outer, text=_LOOKS_LIKE_A_COMMAND.sub(f"/{WORD_JOINER}", text))
        else:
            span = Span(text, frozenset({"code"}))
        is_drawn = is_understood and not is_enough
        if is_drawn and is_displayed:
            yield Formulas((("", latex),), text, Paragraph((span,)))
            return
        if is_drawn and (self._label, latex) not in self._to_draw:
            self._to_draw.append((self._label, latex))
        yield from (Span("\n"), span, Span("\n")) if is_displayed else (span,)

    def _drawings(self) -> list[Piece]:
        rows, self._to_draw = self._to_draw, []
        batches = (rows[start : start + _FORMULAS_A_PICTURE] for start in range(0, len(rows), _FORMULAS_A_PICTURE))
        return [
            Formulas(tuple(batch), "; ".join(formula_text(latex).text for _, latex in batch), None) for batch in batches
        ]

    def _media(self, node: SyntaxTreeNode, outer: Span) -> Inline:
        """Nothing is fetched from another host: such a picture is only linked to."""
        address, description = str(node.attrs["src"]), words_in(node)
        kind = _MEDIA_NAMES.get(PurePosixPath(address).suffix.lower(), "Picture")
        name = f"{kind}: {description}" if description else kind
        link = Span(f"[{name}]", outer.styles | {"italic"}, self.url(address))
        if not _ON_THIS_SERVER.match(address):
            return link
        return Media(urlsplit(address).path, description or kind, Paragraph((link,)))


def words_in(node: SyntaxTreeNode) -> str:
    """As plain text on one line, as a button needs it."""

    def words(each: SyntaxTreeNode) -> str:
        if each.children or each.is_root or each.is_nested:
            return "".join(map(words, each.children)) + " " * (not each.is_root and each.block)
        return formula_text(each.content).text if each.type == "maths" else each.content or " " * ("break" in each.type)

    return " ".join(words(node).split())


def _quoted(piece: Piece) -> Piece:
    return replace(piece, kind="quote") if isinstance(piece, Paragraph) and piece.kind == "text" else piece


def _paragraphs(inlines: Iterable[Inline]) -> list[Piece]:
    pieces: list[Piece] = []
    for _, run in groupby(inlines, key=lambda each: isinstance(each, Span)):
        items = list(run)
        if spans := _trimmed([each for each in items if isinstance(each, Span)]):
            pieces.append(Paragraph(spans))
        pieces += [each for each in items if not isinstance(each, Span)]
    return pieces


def _trimmed(spans: Sequence[Span]) -> tuple[Span, ...]:
    """With neighbours of one style made one, and no white space at either end."""
    merged = [
        Span(re.sub(r" ?\n\s*", "\n", "".join(span.text for span in run)), styles, url)
        for (styles, url), run in groupby(spans, key=lambda span: (span.styles, span.url))
    ]
    for end, strip in ((0, str.lstrip), (-1, str.rstrip)):
        while merged and not merged[end].text.strip():
            del merged[end]
        if merged:
            merged[end] = replace(merged[end], text=strip(merged[end].text))
    return tuple(merged)


def _marked(pieces: Sequence[Piece], marker: Sequence[Span], is_tight: bool) -> list[Piece]:
    """A list's item, or an option, after its marker."""
    first = pieces[0] if pieces else None
    if isinstance(first, Paragraph) and first.kind == "text":
        return [Paragraph((*marker, *first.spans), is_tight=is_tight), *pieces[1:]]
    return [Paragraph(tuple(marker), is_tight=is_tight), *pieces]
