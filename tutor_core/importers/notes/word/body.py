"""Writes a Word document's paragraphs, lists and tables as HTML, as if its tracked changes were accepted."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from html import escape
from itertools import groupby

from tutor_core.importers.notes import omml
from tutor_core.importers.notes.word.marks import Fields, Pages, link_in, lists_contents
from tutor_core.importers.notes.word.numbering import Numbering, OpenLists
from tutor_core.importers.notes.word.parts import WordFile, attribute, is_on, number
from tutor_core.importers.notes.word.styles import (
    Style,
    Styles,
    as_css,
    font_of,
    heading_level,
    is_in_code_font,
    properties,
)
from tutor_core.importers.notes.word.symbols import in_unicode
from tutor_core.importers.rich_text.boxes import addresses_staff
from tutor_core.importers.rich_text.looks import Look
from tutor_core.importers.rich_text.runs import Run
from tutor_core.importers.safe_xml import Element, name_of, parse_xml, text_of

_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_LONGEST_HEADING = 250
# Past this share of its text, a typewriter's font is the author's taste and marks no code.
_MOST_CODE = 0.95
# However they are set, these are no headings.
_BESIDE_THE_TEXT = ("subtitle", "author", "date", "caption", "image caption", "table caption")


@dataclass
class _Paragraph:
    style: Style
    # Pairs of the tags round a piece and its HTML.
    pieces: list[tuple[str, str]] = field(default_factory=list)
    # The same without its styles, in case it is part of a quiz.
    runs: list[Run] = field(default_factory=list)
    place: str = ""
    # Text boxes and diagrams, which follow it.
    floating: str = ""


class Body:
    def __init__(self, file: WordFile) -> None:
        self._file, self._part = file, file.main
        self._styles, self._numbering = Styles(file.tree("styles")), Numbering(file.tree("numbering"))
        self._fields, self._pages = Fields(), Pages(file.document)
        self._notes = {
            (kind, attribute(note, "id")): note for kind in ("footnote", "endnote") for note in file.tree(f"{kind}s")
        }
        self._characters: Counter[bool] = Counter()
        # People type code a line to a paragraph, and programs write a whole listing as one.
        listings = [each for each in file.document.iter("p") if self._styles.of_paragraph(each).is_code]
        self._has_whole_listings = 5 * sum(each.find(".//br") is not None for each in listings) > len(listings)
        # Each paragraph but the headings, with its number or letter.
        self.lines: list[list[Run]] = []

    def as_html(self) -> str:
        html = self._blocks(self._file.document)
        marks_code = self._characters[True] < _MOST_CODE * self._characters.total()
        sheet = "<style>.typewriter {font-family: monospace}</style>" if marks_code else ""
        return f'{sheet}<div style="white-space: pre">{html}</div>'

    def _blocks(self, holder: Element) -> str:
        lists, html = OpenLists(), []
        unended = None
        for block in _shown(holder, ("p", "tbl", "altChunk")):
            if block.tag != "p":
                unread = "<x-remark>a document that is embedded in it is left out</x-remark>"
                html += [lists.tags_before(None), self._table(block) if block.tag == "tbl" else unread]
                continue
            paragraph = unended or _Paragraph(Style())
            paragraph.style = self._styles.of_paragraph(block)
            self._add_content(block, paragraph)
            # With its end deleted, a paragraph runs on into the next.
            is_unended = any(block.find(f"pPr/rPr/{change}") is not None for change in ("del", "moveFrom"))
            unended = paragraph if is_unended and any(True for _ in block.itersiblings("p")) else None
            if not (unended or paragraph.style.is_contents):
                html.append(self._paragraph(block, paragraph, lists))
        return "".join([*html, lists.tags_before(None)])

    def _paragraph(self, element: Element, paragraph: _Paragraph, lists: OpenLists) -> str:
        style, own, place = paragraph.style, properties(element.find("pPr")), paragraph.place
        item = self._numbering.next_item(own.get("numPr"), style.paragraph.get("numPr"))
        label = f"{item.label} " if item and item.style else ""
        content = "".join(_wrapped(tags, group) for tags, group in groupby(paragraph.pieces, lambda piece: piece[0]))
        level = heading_level(style, own)
        self.lines.append([Run(label, Look()), *paragraph.runs] if level is None else [])
        if (
            level is not None
            and 0 < sum(len(run.text.strip()) for run in paragraph.runs if run.is_words) <= _LONGEST_HEADING
        ):
            tag, item, content = f"h{level}" if level else "x-title", None, escape(label) + content
        elif style.is_code and self._has_whole_listings:
            tag = "pre"
        else:
            tag = "blockquote" if style.name in ("quote", "intense quote", "block text", "quotations") else "p"
        kind = ' class="instructor-note"' if addresses_staff(style.name) else ""
        before = lists.tags_before(item, place) if content or item else ""
        return f"{before}<{tag}{place}{kind}>{content}</{tag}>{paragraph.floating}"

    def _table(self, table: Element) -> str:
        rows: list[str] = []
        place = self._pages.as_attribute
        look = table.find("tblPr/tblLook")
        is_styled = self._styles.named(attribute(table.find("tblPr/tblStyle"))).marks_first_row
        has_header = is_styled and attribute(look, "firstRow") in ("1", "true")
        for row in (row for row in _shown(table, ("tr",)) if row.find("trPr/del") is None):
            tag = "th" if not rows and (has_header or is_on(row.find("trPr/tblHeader"))) else "td"
            cells = ["<td></td>"] * min(number(row.find("trPr/gridBefore"), 0), 100)
            # A page that ends within a row is recorded in each of its cells.
            first_page = last_page = self._pages.number
            for cell in _shown(row, ("tc",)):
                self._pages.number = first_page
                cells.append(f'<{tag} colspan="{number(cell.find("tcPr/gridSpan"), 1)}">{self._blocks(cell)}</{tag}>')
                last_page = max(last_page, self._pages.number)
            self._pages.number = last_page
            rows.append(f"<tr>{''.join(cells)}</tr>")
        return f"<table{place}>{''.join(rows)}</table>"

    def _add_content(self, holder: Element, paragraph: _Paragraph, link: str = "") -> None:
        for part in _shown(holder, ("r", "hyperlink", "fldSimple", "oMath")):
            if part.tag == "r":
                self._add_run(part, paragraph, link)
            elif part.tag == "oMath":
                kind = "display" if any(True for _ in part.iterancestors("oMathPara")) else "inline"
                self._add(paragraph, "", f'<x-maths class="{kind}">{escape(formula := omml.latex(part))}</x-maths>')
                paragraph.runs.append(Run(formula, Look(), "maths"))
            elif not lists_contents(instruction := attribute(part, "instr")):
                address = self._file.target(self._part, attribute(part, "id")) or link_in(instruction)
                anchor = f"#{attribute(part, 'anchor')}" if address and attribute(part, "anchor") else ""
                self._add_content(part, paragraph, address + anchor)

    def _add_run(self, run: Element, paragraph: _Paragraph, link: str) -> None:
        own = properties(run.find("rPr"))
        style = self._styles.named(attribute(own.get("rStyle")))
        look = self._styles.usual_run | paragraph.style.run | style.run | own
        unwanted = ["u"] * ("hyperlink" in style.name) + ["b", "sz"] * (paragraph.style.name in _BESIDE_THE_TEXT)
        css = as_css({name: value for name, value in look.items() if name not in unwanted})
        css += ";font-family:monospace" if paragraph.style.is_code or style.is_code else ""
        is_typewritten = is_in_code_font(look)
        script = {"superscript": "^", "subscript": "_"}.get(attribute(look.get("vertAlign")), "")
        plain_look = Look(underlined=is_on(look.get("u")), script=script)
        span = f'<span style="{css}" class="{"typewriter" * is_typewritten}">'
        for part in _shown(run, ()):
            tag, address = name_of(part), link or self._fields.link
            if tag in ("fldChar", "instrText"):
                self._fields.note(part)
            elif tag == "lastRenderedPageBreak" or (tag == "br" and attribute(part, "type") == "page"):
                self._pages.turn(is_typed=tag == "br")
                paragraph.pieces += [("", " ")] if tag == "br" else []
            elif self._fields.hide_text:
                self._pages.note_text()
            elif text := _text_in(part, font_of(look)):
                self._add(paragraph, f'<a href="{escape(address)}">{span}' if address else span, escape(text))
                paragraph.runs += [] if is_on(look.get("vanish")) else [Run(text, plain_look)]
                self._characters[is_typewritten] += len(text)
            elif is_on(look.get("vanish")):
                continue
            elif tag in ("footnoteReference", "endnoteReference"):
                self._add(paragraph, "", self._note(tag.removesuffix("Reference"), attribute(part, "id")))
            elif tag in ("drawing", "pict", "object"):
                self._add_drawing(part, paragraph)

    def _add(self, paragraph: _Paragraph, tags: str, html: str) -> None:
        paragraph.place = paragraph.place or self._pages.as_attribute
        paragraph.pieces.append((tags, html))
        self._pages.note_text()

    def _note(self, kind: str, identifier: str) -> str:
        note, part = self._notes.pop((kind, identifier), None), self._file.part(f"{kind}s")
        if note is None or part is None:
            return ""
        outer, lines = (self._part, self._pages), self.lines
        self._part, self._pages, self.lines = part, Pages(self._file.document.makeelement("none")), []
        html = self._blocks(note)
        (self._part, self._pages), self.lines = outer, lines
        return f"<x-note>{html.replace('<p>', '<span>').replace('</p>', ' </span>')}</x-note>"

    def _add_drawing(self, drawing: Element, paragraph: _Paragraph) -> None:
        described = (
            attribute(part, name) for name in ("descr", "alt", "title") for part in drawing.iter("docPr", "shape")
        )
        description = escape(next(filter(None, described), ""))
        for part in _shown(drawing, ("blip", "imagedata", "txbxContent", "relIds", "chart")):
            if part.tag == "txbxContent":
                paragraph.floating += self._blocks(part)
            elif part.tag == "relIds":
                paragraph.floating += self._diagram(attribute(part, "dm"))
            elif part.tag == "chart":
                words = f" (Chart: {description}) " if description else ""
                self._add(paragraph, "", f"<x-remark>a chart is left out; paste it as a picture</x-remark>{words}")
            else:
                relationship = attribute(part, "embed") or attribute(part, "link") or attribute(part, "id")
                address = escape(self._file.target(self._part, relationship))
                self._add(paragraph, "", image := f'<img src="{address}" alt="{description}">')
                paragraph.runs.append(Run(image, Look(), "markdown"))

    def _diagram(self, relationship: str) -> str:
        data = self._file.pictures.get(self._file.target(self._part, relationship))
        texts = [text_of(text) for text in parse_xml(data).iterfind(".//pt/t")] if data else []
        items = "".join(f"<li>{escape(text)}</li>" for text in texts)
        return f"<x-remark>a SmartArt diagram became a list of its words</x-remark><ul>{items}</ul>"


def _shown(holder: Element, tags: tuple[str, ...]) -> Iterator[Element]:
    """The nearest descendants with one of `tags`, or the children if there are none. Wrappers are looked through."""
    for child in holder:
        if child.tag == "AlternateContent":
            yield from (found for choice in child[:1] for found in _shown(choice, tags))
        elif child.tag in tags or not tags:
            yield child
        elif child.tag not in ("del", "moveFrom") and not _is_generated(child):
            yield from _shown(child, tags)


def _is_generated(element: Element) -> bool:
    """A table of contents, or a form's "Click here to enter text"."""
    if element.tag != "sdt":
        return False
    gallery = attribute(element.find("sdtPr/docPartObj/docPartGallery"))
    return gallery == "Table of Contents" or is_on(element.find("sdtPr/showingPlcHdr"))


def _text_in(part: Element, font: str) -> str:
    if part.tag == "sym":
        code = attribute(part, "char")
        return in_unicode(chr(int(code, 16)), attribute(part, "font")) if len(code) == 4 else ""
    return in_unicode(part.text or "", font) if part.tag == "t" else _CHARACTERS.get(name_of(part), "")


def _wrapped(tags: str, pieces: Iterator[tuple[str, str]]) -> str:
    closing = "</span></a>" if tags.startswith("<a") else "</span>" if tags else ""
    return tags + "".join(html for _, html in pieces) + closing
