"""A paragraph's or run's formatting, with what it inherits from its styles."""

import re
from dataclasses import dataclass, field

from tutor_core.importers.notes.word.parts import attribute, is_on, number
from tutor_core.importers.rich_text.looks import is_monospace
from tutor_core.importers.safe_xml import Element, name_of

Properties = dict[str, Element]

# Word stores its own styles under English names in every language. Other programs store the translated ones.
_HEADING = re.compile(
    r"(?:heading|überschrift|titre|t[ií]tulo|titolo|kop|rubrik|overskrift|otsikko|nagłówek|nadpis|başlık|заголовок"
    r"|标题|標題|見出し|제목) ?([1-9])"
)
_CODE = re.compile(r"\b(?:code|codeblock|preformatted|verbatim|listing)\b(?! (?:caption|title))")
_CONTENTS = re.compile(r"toc ?(?:\d|heading)|contents (?:\d|heading)|table of figures|index (?:\d|heading)")
_MAX_ANCESTORS = 50


@dataclass(frozen=True)
class Style:
    # Its own first, and then those of the styles that it is based on.
    names: tuple[str, ...] = ("",)
    paragraph: Properties = field(default_factory=dict)
    run: Properties = field(default_factory=dict)
    marks_first_row: bool = False

    @property
    def name(self) -> str:
        return self.names[0]

    @property
    def is_code(self) -> bool:
        return any(map(_CODE.search, self.names))

    @property
    def is_contents(self) -> bool:
        return bool(_CONTENTS.fullmatch(self.name))


class Styles:
    def __init__(self, styles: Element) -> None:
        self._elements = {attribute(style, "styleId"): style for style in styles.iterfind("style")}
        self._resolved: dict[str, Style] = {}
        defaults = (name for name, style in self._elements.items() if attribute(style, "default") in ("1", "true"))
        self._usual = next((name for name in defaults if attribute(self._elements[name], "type") == "paragraph"), "")
        self.usual_run = properties(styles.find("docDefaults/rPrDefault/rPr"))

    def of_paragraph(self, paragraph: Element) -> Style:
        return self.named(attribute(paragraph.find("pPr/pStyle")) or self._usual)

    def named(self, identifier: str, depth: int = 0) -> Style:
        element = self._elements.get(identifier)
        if element is None or depth > _MAX_ANCESTORS:
            return Style((identifier.lower(),))
        if identifier not in self._resolved:
            base = self.named(attribute(element.find("basedOn")), depth + 1)
            self._resolved[identifier] = Style(
                (attribute(element.find("name")).lower(), *base.names),
                base.paragraph | properties(element.find("pPr")),
                base.run | properties(element.find("rPr")),
                any(attribute(part, "type") == "firstRow" for part in element.iterfind("tblStylePr")),
            )
        return self._resolved[identifier]


def properties(element: Element | None) -> Properties:
    return {} if element is None else {name_of(child): child for child in element}


def heading_level(style: Style, own: Properties) -> int | None:
    """0 for the document's title."""
    if style.name in ("title", "subtitle"):
        return 0 if style.name == "title" else None
    if (outline := (style.paragraph | own).get("outlineLvl")) is not None:
        return level + 1 if (level := number(outline, 9)) < 9 else None
    return next((int(found[1]) for found in map(_HEADING.fullmatch, style.names) if found), None)


def font_of(run: Properties) -> str:
    return attribute(run.get("rFonts"), "ascii")


def is_in_code_font(run: Properties) -> bool:
    return is_monospace(font_of(run))


def as_css(run: Properties) -> str:
    lines = ["underline"] * is_on(run.get("u")) + ["line-through"] * (
        is_on(run.get("strike")) or is_on(run.get("dstrike"))
    )
    declarations = {
        "font-weight": "bold" * is_on(run.get("b")),
        "font-style": "italic" * is_on(run.get("i")),
        "text-decoration": " ".join(lines),
        "vertical-align": {"superscript": "super", "subscript": "sub"}.get(attribute(run.get("vertAlign"))),
        "font-size": f"{number(run.get('sz'), 20) / 2}pt",
        "display": "none" * is_on(run.get("vanish")),
    }
    return ";".join(f"{name}:{value}" for name, value in declarations.items() if value)
