"""The text of a shape or a cell: paragraphs, lists and code, with their emphasis, links and equations."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from textwrap import dedent

from pptx.opc.package import Part

from tutor_core.importers.notes.blocks import Block, Code, ListItem, Paragraph, Run, Runs, Script, merged
from tutor_core.importers.notes.omml import latex
from tutor_core.importers.notes.slides.shapes import Shape, is_on, tag_of
from tutor_core.importers.notes.typefaces import is_monospace, with_symbols
from tutor_core.importers.safe_xml import Element

RELATIONSHIP = "{http://schemas.openxmlformats.org/officeDocument/2006/relationships}"

_BULLETS = ("buNone", "buChar", "buBlip", "buAutoNum")
_CHANGING_FIELDS = ("slidenum", "datetime")
_ROMAN = ("i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x", "xi", "xii")


@dataclass(frozen=True)
class _Line:
    runs: Runs
    depth: int
    bullet: Element | None

    @property
    def text(self) -> str:
        return "".join(run.text for run in self.runs)

    @property
    def is_code(self) -> bool:
        return all(run.is_code for run in self.runs if run.text.strip())


def text_of_shape(shape: Shape, part: Part, master_style: Element | None) -> list[Block]:
    """`master_style` is how the master sets body text."""
    styles = [each.find("{*}txBody/{*}lstStyle") for each in (shape.element, *shape.ancestors)]
    styles += [master_style] if shape.role == "body" else []
    lines = [
        _line(each, part, [x for x in styles if x is not None]) for each in shape.element.iterfind("{*}txBody/{*}p")
    ]
    return list(_blocks(lines))


def text_of_notes(placeholder: Element, part: Part) -> list[Block]:
    return list(_blocks([_line(each, part, []) for each in placeholder.iterfind("{*}txBody/{*}p")]))


def runs_in(body: Element | None, part: Part) -> Runs:
    """All its paragraphs as one, for a title or a cell."""
    lines = [_line(each, part, []) for each in (() if body is None else body.iterfind("{*}p"))]
    return merged([run for line in lines if line.text.strip() for run in (Run("\n"), *line.runs)][1:])


def size_of(shape: Shape) -> float:
    """In points, of its largest text."""
    return max((float(each.get("sz", 1800)) for each in shape.element.iterfind(".//{*}r/{*}rPr")), default=1800) / 100


def _line(paragraph: Element, part: Part, styles: Sequence[Element]) -> _Line:
    own = paragraph.find("{*}pPr")
    depth = 0 if own is None else int(own.get("lvl", 0))
    settings = [
        each for each in (own, *(style.find(f"{{*}}lvl{depth + 1}pPr") for style in styles)) if each is not None
    ]
    bullet = next((child for each in settings for child in each.iterfind("{*}*") if tag_of(child) in _BULLETS), None)
    faces = (each.find("{*}defRPr/{*}latin") for each in settings)
    typeface = next((face.get("typeface", "") for face in faces if face is not None), "")
    runs = merged(run for child in paragraph.iterfind("{*}*") for run in _runs(child, part, typeface))
    return _Line(runs, depth, None if bullet is None or tag_of(bullet) == "buNone" else bullet)


def _runs(element: Element, part: Part, typeface: str) -> Iterator[Run]:
    if tag_of(element) == "br":
        yield Run("\n")
    elif tag_of(element) not in ("r", "fld"):
        yield from (Run(latex(formula), is_latex=True) for formula in element.iter("{*}oMath"))
    elif not element.get("type", "").startswith(_CHANGING_FIELDS):
        yield _run(element.findtext("{*}t") or "", element.find("{*}rPr"), part, typeface)


def _run(text: str, look: Element | None, part: Part, typeface: str) -> Run:
    if look is None:
        return Run(with_symbols(text, ""), is_code=is_monospace(typeface))
    latin, symbol, link = (look.find(f"{{*}}{name}") for name in ("latin", "sym", "hlinkClick"))
    typeface = typeface if latin is None else latin.get("typeface", "")
    if typeface == "Symbol":
        text = "".join(chr(0xF000 + ord(letter)) if " " < letter <= "ÿ" else letter for letter in text)
    rise = float(look.get("baseline", "0").rstrip("%"))
    script: Script = "sup" if rise > 0 else "sub" if rise < 0 else ""
    return Run(
        with_symbols(text, typeface if symbol is None or typeface == "Symbol" else symbol.get("typeface", "")),
        is_bold=is_on(look, "b"),
        is_italic=is_on(look, "i"),
        is_code=is_monospace(typeface),
        script=script,
        link="" if link is None else _address(link, part),
        is_struck=look.get("strike", "noStrike") != "noStrike",
    )


def _address(link: Element, part: Part) -> str:
    relation = part.rels.get(link.get(f"{RELATIONSHIP}id", ""))
    address = relation.target_ref if relation and relation.is_external else ""
    return address if address.lower().startswith(("http://", "https://")) else ""


def _blocks(lines: Sequence[_Line]) -> Iterator[Block]:
    # How far the numbering has come at each depth.
    counts: dict[int, int] = {}
    has_bullets_in_code = len(lines) > 2 and all(line.is_code for line in lines)
    for is_code, group in groupby(lines, lambda line: line.is_code and (line.bullet is None or has_bullets_in_code)):
        if is_code:
            code = "\n".join("    " * line.depth + line.text.expandtabs(4).rstrip() for line in group)
            yield from [Code(dedent(code.replace("\xa0", " ")).strip("\n"))] if code.strip() else []
        else:
            yield from (_paragraph(line, counts) for line in group if line.text.strip())


def _paragraph(line: _Line, counts: dict[int, int]) -> Block:
    count = counts.get(line.depth, 0)
    for depth in [depth for depth in counts if depth >= line.depth]:
        del counts[depth]
    if line.bullet is None:
        return Paragraph(line.runs)
    if tag_of(line.bullet) != "buAutoNum":
        return ListItem(line.runs, line.depth)
    counts[line.depth] = count + 1
    number, scheme = int(line.bullet.get("startAt", 1)) + count, line.bullet.get("type", "")
    item = ListItem(line.runs, line.depth)
    # The slide may refer to "option B", and Markdown counts only in digits.
    labels = (
        "abcdefghijklmnopqrstuvwxyz" if scheme.startswith("alpha") else _ROMAN if scheme.startswith("roman") else ()
    )
    if not 0 < number <= len(labels):
        return replace(item, number=number)
    label = labels[number - 1].upper() if "Uc" in scheme else labels[number - 1]
    return replace(item, runs=(Run(f"({label}) "), *line.runs))
