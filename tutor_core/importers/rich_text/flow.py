"""Walks an HTML tree, and writes what a reader would see of it."""

import re
import unicodedata
from collections.abc import Callable
from dataclasses import replace

from tutor_core.importers.progress import Track, untracked
from tutor_core.importers.rich_text import boxes, media, tables
from tutor_core.importers.rich_text.blocks import Block, Box, fenced, joined, list_item, numeral, quoted
from tutor_core.importers.rich_text.formulas import formula_of
from tutor_core.importers.rich_text.inline import code_span
from tutor_core.importers.rich_text.looks import Look, StyleSheet, is_for_screen_readers, is_hidden, look_of
from tutor_core.importers.rich_text.paragraphs import Manner, Paragraphs
from tutor_core.importers.rich_text.runs import Kind, Run
from tutor_core.importers.rich_text.tree import Element, classes_of, number_in, printable, tag_of, text_of

_NOT_CONTENT = {"script", "style", "title", "template", "noscript", "button", "select", "textarea", "xml", "rp"}
_BLOCKS = {"p", "div", "section", "article", "aside", "main", "header", "footer", "nav", "figure", "figcaption", "hr"}
_BLOCKS |= {"address", "center", "form", "fieldset", "legend", "dt", "dd", "li", "table", "tr", "td", "th"}
_BLOCKS |= {"caption", "details", "summary", "x-box"}
_HEADINGS = {"x-title": 0, **{f"h{level}": level for level in range(1, 10)}}
_LIST_STYLES = {"lower-alpha": "a", "lower-latin": "a", "upper-alpha": "A", "upper-latin": "A"}
_LIST_STYLES |= {"lower-roman": "i", "upper-roman": "I"}
_LANGUAGE = re.compile(r"(?:lang(?:uage)?-|sourcecode )([a-z][a-z0-9+#-]{0,19})")
_MANY_PARTS = 1000
_COLLAPSING = re.compile(r"[ \t\r\n]+")
_NO_WIDTH = re.compile("[\u00ad\u200b\ufeff]")


class Converter:
    """Besides HTML's own tags it reads those that the Markdown and Word readers write.

    They are `x-box`, `x-title`, `x-maths`, `x-literal` (text without maths), `x-note` (a footnote) and `x-remark`.
    """

    def __init__(self, relocate: media.Relocate, remark: media.Remark, manner: Manner | None = None) -> None:
        self._relocate, self._remark = relocate, remark
        self._out = Paragraphs(manner or Manner())
        # From the last `data-place` attribute.
        self.place = ""

    def blocks(self, content: Element, track: Track = untracked) -> list[Block | Box]:
        self._track = track
        self._sheet = StyleSheet(content.getroottree().getroot())
        return self._apart(self._read_children, content, Look())

    def _apart(
        self, read: Callable[[Element, Look], None], element: Element, look: Look, on_one_line: bool = False
    ) -> list[Block | Box]:
        """What `read` writes, without adding it to the text around."""
        outer = self._out
        self._out = Paragraphs(replace(outer.manner, is_one_line=True) if on_one_line else outer.manner)
        read(element, look)
        blocks, self._out = self._out.finished(), outer
        return blocks

    def _read_children(self, element: Element, look: Look) -> None:
        kind: Kind = "literal" if element.tag == "x-literal" else "text"
        self._add_text(element.text, look, kind)
        for child in self._track(list(element), "Converting") if len(element) > _MANY_PARTS else element:
            self._read(child, look)
            self._add_text(child.tail, look, kind)

    def _add_text(self, text: str | None, look: Look, kind: Kind = "text") -> None:
        text = _NO_WIDTH.sub("", printable(unicodedata.normalize("NFC", text or "")))
        if not look.keeps_spaces:
            text = _COLLAPSING.sub(" ", text)
        for index, line in enumerate(text.replace("\r", "").split("\n")):
            if index:
                self._add(Run("\n", look, "break"))
            self._add(Run(line, look, kind))

    def _add(self, run: Run | None) -> None:
        if run and run.text:
            self._out.add_run(run, self.place)

    def _read(self, element: Element, outer: Look) -> None:
        self.place = element.get("data-place", self.place)
        tag, style = tag_of(element), self._sheet.style_of(element)
        if self._is_left_out(element, style):
            return
        look = look_of(element, style, outer)
        if formula := formula_of(element):
            self._add(Run(printable(formula.latex).strip(), look, "display" if formula.is_displayed else "maths"))
        elif tag in _NOT_CONTENT:
            return
        elif tag in media.NAMES:
            self._add(media.media_run(element, look, self._relocate, self._remark))
        elif (label := boxes.label_of(element)) is not None:
            self._read_box(element, look, label)
        elif tag in _HEADINGS or boxes.is_box_title(element):
            self._read_heading(element, look)
        elif tag in ("ul", "ol"):
            self._read_list(element, look, _LIST_STYLES.get(style.get("list-style-type", ""), element.get("type", "1")))
        elif tag == "dl":
            self._read_definitions(element, look)
        elif tag == "table" and not tables.is_layout(element):
            self._read_table(element, look)
        elif tag == "pre":
            self._read_code(element)
        elif tag == "blockquote":
            self._add_block(quoted(joined(self._apart(self._read_children, element, look))), element)
        elif tag in _BLOCKS:
            self._out.end_paragraph()
            self._read_children(element, look)
            self._out.end_paragraph(is_empty_line=tag == "p" and not text_of(element))
        else:
            self._read_inline(element, look)

    def _is_left_out(self, element: Element, style: dict[str, str]) -> bool:
        if boxes.is_for_staff(element):
            self._remark(staff_note_remark(text_of(element)))
        elif not is_hidden(element, style):
            return is_for_screen_readers(element)
        elif len((text := text_of(element)).split()) > 3 and element.tag not in _NOT_CONTENT:
            self._remark(f"hidden text is left out: “{_opening(text)}”")
        return True

    def _add_block(self, markdown: str, element: Element) -> None:
        self._out.add_block(Block(markdown, element.get("data-place", self.place)))

    def _read_inline(self, element: Element, look: Look) -> None:
        tag, address = element.tag, element.get("href", "")
        if tag == "br":
            self._add(Run("\n", look, "break"))
        elif tag == "x-remark":
            self._remark(text_of(element))
        elif tag == "input":
            box = "☑ " if element.get("checked") is not None else "☐ "
            self._add_text({"text": "_____", "checkbox": box, "radio": box}.get(element.get("type", "text")), look)
        elif tag == "x-note":
            # A footnote stands where it is called, as its section may be sent in several messages.
            note = " ".join(joined(self._apart(self._read_children, element, Look(), on_one_line=True)).split("\n"))
            self._add(Run(f" ({note})" if note else "", Look(points=look.points), "markdown"))
        elif tag == "a" and address.startswith("#") and text_of(element) in ("", "¶", "#", "§", "🔗", "↩", "↩︎"):
            return
        elif tag == "a" and address.startswith("#") and (look.script or element.find("sup") is not None):
            # Raised, the number of a footnote would read as a power.
            self._add_text(f"[{text_of(element).strip('[]')}]", replace(look, script=""))
        else:
            if tag == "a" and address:
                look = replace(look, link=media.web_address(address), underlined=False)
            opening, closing = {"q": ("“", "”"), "rt": ("(", ")")}.get(str(tag), ("", ""))
            self._add_text(opening, look)
            self._read_children(element, look)
            self._add_text(closing, look)

    def _read_heading(self, element: Element, look: Look) -> None:
        self._out.end_paragraph()
        if any(True for _ in element.iterdescendants(*_HEADINGS)):
            self._read_children(element, look)
            return
        self._read_children(element, replace(look, underlined=False))
        self._out.end_heading(_HEADINGS.get(tag_of(element), 9))

    def _read_box(self, element: Element, look: Look, label: str) -> None:
        place, title = self.place, " ".join(element.get("data-title", "").split())
        blocks = self._apart(self._read_children, element, look)
        if not title and blocks and isinstance(first := blocks[0], Block) and first.level is not None:
            title, blocks = first.words, blocks[1:]
        if boxes.addresses_staff(title):
            self._remark(staff_note_remark(text_of(element)))
        else:
            self._out.add_block(Box(label, title, blocks, place))

    def _read_list(self, element: Element, look: Look, numbering: str) -> None:
        items: list[tuple[int, list[str]]] = []
        number = number_in(element, "start", 1) - 1
        for child in element:
            is_item = child.tag == "li"
            blocks = self._apart(self._read, child, look)
            if is_item or not items:
                number = number_in(child, "value", number + 1)
                items.append((number, []))
            items[-1][1].extend(filter(None, (joined([block]) for block in blocks)))
        texts = []
        is_lettered = element.tag == "ol" and numbering in _LIST_STYLES.values()
        for number, parts in items:
            text = "".join(("\n" if re.match(r"- |1\. ", part) else "\n\n") + part for part in parts).lstrip("\n")
            if text and is_lettered:
                # Markdown numbers only with digits, and a question may ask for "I and III".
                gap = "\n\n" if re.match(r"```|[-|>] |\d+\. ", text) else " "
                texts.append(f"{numeral(number, numbering)}.{gap}{text}")
            elif text:
                texts.append(list_item("-" if element.tag == "ul" else f"{number}.", text))
        stray = " ".join(filter(None, (element.text, *(child.tail for child in element))))
        self._out.end_paragraph()
        self._add_text(stray, look)
        self._add_block(("\n\n" if is_lettered else "\n").join(texts), element)

    def _read_definitions(self, element: Element, look: Look) -> None:
        """A term and its sense share a paragraph, so that no message or passage parts them."""
        terms: list[str] = []
        for child in element:
            blocks = self._apart(self._read, child, look)
            if child.tag == "dt" and len(blocks) == 1 and isinstance(blocks[0], Block) and blocks[0].words:
                terms.append(blocks[0].markdown)
                continue
            if terms and blocks:
                first = blocks[0]
                gap = ": " if isinstance(first, Block) and first.words and not terms[-1].endswith(":**") else "\n\n"
                blocks[0], terms = Block(", ".join(terms) + gap + joined([first]), first.place), []
            for block in blocks:
                self._out.add_block(block)
        self._add_block(", ".join(terms), element)

    def _read_table(self, table: Element, look: Look) -> None:
        for caption in table.iterchildren("caption"):
            self._read(caption, look)
        rows = [
            cells
            for cells in tables.rows_of(table)
            if not any(self._is_left_out(row, self._sheet.style_of(row)) for row in cells[0].iterancestors("tr"))
        ]
        self._add_block(
            tables.as_table(rows, lambda cell: self._apart(self._read, cell, look, on_one_line=True)), table
        )

    def _read_code(self, element: Element) -> None:
        code = printable(self._code_in(element))
        if self._out.manner.is_one_line:
            self._add_block(code_span(" ".join(code.split())) if code.strip() else "", element)
            return
        language = _LANGUAGE.search(" ".join(name for part in (element, *element[:1]) for name in classes_of(part)))
        # In a button, the name of the language would be shown as part of the code.
        self._add_block(fenced(code, language[1] if language and not self._out.manner.is_question else ""), element)

    def _code_in(self, element: Element) -> str:
        pieces = [element.text or ""]
        for child in element:
            is_line_number = not {"lineno", "linenos", "line-number"}.isdisjoint(classes_of(child))
            if not (child.tag in _NOT_CONTENT or is_line_number or is_hidden(child, self._sheet.style_of(child))):
                pieces.append(self._code_in(child) + "\n" * (child.tag in ("br", "div", "p")))
            pieces.append(child.tail or "")
        return "".join(pieces)


def staff_note_remark(text: str) -> str:
    return f"a note for instructors is left out: “{_opening(text)}”"


def _opening(text: str) -> str:
    text = " ".join(text.split())
    return text if len(text) <= 60 else f"{text[:60].rstrip()}…"
