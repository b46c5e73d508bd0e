"""What a slide shows besides text: pictures, videos, tables, the data of charts and the words of SmartArt."""

import io
import re
from collections import defaultdict
from collections.abc import Iterator
from datetime import date, timedelta

from PIL import Image
from pptx.opc.package import Part

from tutor_core.importers.notes.blocks import Block, ListItem, Paragraph, Picture, Run, Runs, Table, plain
from tutor_core.importers.notes.slides.shapes import Shape, is_on, tag_of
from tutor_core.importers.notes.slides.text import RELATIONSHIP, runs_in
from tutor_core.importers.pictures import Pictures
from tutor_core.importers.rich_text import Remark
from tutor_core.importers.safe_xml import Element, parse_xml
from tutor_core.importers.sources import Unreadable

MAX_CHART_ROWS = 40

_FILE_NAME = re.compile(r"\S{0,300}\.(?:png|jpe?g|gif|svg|emf|wmf|bmp|tiff?|webp)", re.IGNORECASE)
_OFFICE_DISCLAIMER = re.compile(
    r"Description automatically generated.*|AI-generated content may be incorrect.*", re.DOTALL
)
_FIRST_DAY = date(1899, 12, 30)


def related(element: Element | None, attribute: str, part: Part) -> Part | None:
    relation = None if element is None else part.rels.get(element.get(f"{RELATIONSHIP}{attribute}", ""))
    return relation.target_part if relation and not relation.is_external else None


def graphics_of(shape: Shape, part: Part, pictures: Pictures, remark: Remark) -> Iterator[Block]:
    element = shape.element
    data = element.find("{*}graphic/{*}graphicData")
    if data is None:
        yield from _media(shape, part, pictures, remark)
    elif (table := data.find("{*}tbl")) is not None:
        yield from _table(table, part)
    elif chart := related(data.find("{*}chart"), "id", part):
        yield from _chart(parse_xml(chart.blob), part, remark)
    elif diagram := related(data.find("{*}relIds"), "dm", part):
        yield from _smart_art(parse_xml(diagram.blob), diagram)
    elif data.find(".//{*}blip") is not None:
        yield from _media(shape, part, pictures, remark)
    else:
        remark("an embedded object is left out; paste it as a picture")


def _media(shape: Shape, part: Part, pictures: Pictures, remark: Remark) -> Iterator[Block]:
    element = shape.element
    description = _OFFICE_DISCLAIMER.sub("", shape.description).strip()
    description = "" if _FILE_NAME.fullmatch(description) else " ".join(description.split())
    if element.find(".//{*}nvPr/{*}audioFile") is not None:
        remark("a sound recording is left out")
        return
    if (video := element.find(".//{*}nvPr/{*}videoFile")) is not None:
        relation = part.rels.get(video.get(f"{RELATIONSHIP}link", ""))
        if relation and relation.is_external and relation.target_ref.startswith(("http://", "https://")):
            yield Paragraph((Run(description or "Video", link=relation.target_ref),))
            return
        kind, source = "video", related(element.find(".//{*}media"), "embed", part) or related(video, "link", part)
    elif (blip := element.find(".//{*}blipFill/{*}blip")) is not None and (
        tag_of(element) != "sp" or not _has_text(element)
    ):
        kind, source = "picture", related(blip, "embed", part) or related(blip.find(".//{*}svgBlip"), "embed", part)
    else:
        return
    try:
        if source is None:
            raise Unreadable("it is linked, not held in the file")
        content = source.blob if kind == "video" else _cropped(source.blob, element.find(".//{*}blipFill/{*}srcRect"))
        yield Picture(pictures.add(content, kind), description or kind.capitalize())
    except Unreadable as error:
        remark(f"a {kind} is left out: {error}")
        yield from [Paragraph((Run(f"({kind.capitalize()}: {description})"),))] if description else []


def _has_text(element: Element) -> bool:
    return any((each.text or "").strip() for each in element.iter("{*}t"))


def _cropped(content: bytes, margins: Element | None) -> bytes:
    """What was cropped away is still in the file, and may be the rest of someone's screen."""
    left, top, right, bottom = (
        0 if margins is None else max(float(margins.get(side, 0)), 0) / 100_000 for side in "ltrb"
    )
    if not any((left, top, right, bottom)):
        return content
    try:
        image, file = (
            Image.open(io.BytesIO(content), formats=("PNG", "JPEG", "GIF", "BMP", "TIFF", "WEBP")),
            io.BytesIO(),
        )
        part = image.crop(
            (left * image.width, top * image.height, (1 - right) * image.width, (1 - bottom) * image.height)
        )
        part.save(file, "JPEG" if image.format in ("JPEG", "MPO") else "PNG", quality=90)
    except (OSError, ValueError, SystemError, Image.DecompressionBombError) as error:
        raise Unreadable("its format cannot be cropped; paste it as PNG") from error
    return file.getvalue()


def _table(table: Element, part: Part) -> Iterator[Block]:
    rows: list[tuple[Runs, ...]] = []
    for row in table.iterfind("{*}tr"):
        above = rows[-1] if rows else ()
        rows.append(
            tuple(
                above[index] if is_on(cell, "vMerge") and index < len(above) else runs_in(cell.find("{*}txBody"), part)
                for index, cell in enumerate(row.iterfind("{*}tc"))
            )
        )
    rows = [row for row in rows if any(row)]
    if len(rows) > 1 and len(rows[0]) > 1:
        yield Table(tuple(rows))
    else:
        yield from (Paragraph(cell) for row in rows for cell in row if cell)


def _chart(chart: Element, part: Part, remark: Remark) -> Iterator[Block]:
    title = plain(runs_in(chart.find("{*}chart/{*}title//{*}rich"), part))
    axis = chart.find(".//{*}catAx") if chart.find(".//{*}catAx") is not None else chart.find(".//{*}valAx")
    header = [plain(runs_in(None if axis is None else axis.find("{*}title//{*}rich"), part))]
    rows: dict[tuple[int, str], dict[int, str]] = defaultdict(dict)
    for column, series in enumerate(chart.iter("{*}ser")):
        header.append(series.findtext("{*}tx//{*}v") or f"Series {column + 1}")
        labels = _points(series.find("{*}cat")) or _points(series.find("{*}xVal"))
        for index, value in (_points(series.find("{*}val")) or _points(series.find("{*}yVal"))).items():
            rows[index, labels.get(index, str(index + 1))][column] = value
    yield from [Paragraph((Run(f"Chart: {title}"),))] if title else []
    if not 0 < len(rows) <= MAX_CHART_ROWS:
        remark(f"a chart is left out, as it has no data or more than {MAX_CHART_ROWS} rows; paste it as a picture")
        return
    remark("a chart is given as a table of its data")
    body = [[key[1], *(rows[key].get(column, "") for column in range(len(header) - 1))] for key in sorted(rows)]
    yield Table(tuple(tuple((Run(cell),) for cell in row) for row in (header, *body)))


def _points(data: Element | None) -> dict[int, str]:
    if data is None:
        return {}
    pattern = data.findtext(".//{*}formatCode") or ""
    points: dict[int, str] = {}
    # Labels on several levels come from the innermost out.
    for point in data.iter("{*}pt"):
        text = point.findtext("{*}v") or ""
        points.setdefault(
            int(point.get("idx", 0)), _shown(text, pattern) if data.find(".//{*}strCache") is None else text
        )
    return points


def _shown(value: str, pattern: str) -> str:
    try:
        if "yy" in pattern.lower():
            return str(_FIRST_DAY + timedelta(float(value)))
        return f"{100 * float(value):.10g}%" if "%" in re.sub(r'"[^"]*"|\\.', "", pattern) else f"{float(value):.12g}"
    except (ValueError, OverflowError):
        return value


def _smart_art(model: Element, part: Part) -> Iterator[Block]:
    points = {point.get("modelId"): point for point in model.iterfind("{*}ptLst/{*}pt")}
    children = defaultdict(list)
    for link in sorted(model.iterfind("{*}cxnLst/{*}cxn"), key=lambda link: -int(link.get("srcOrd", 0))):
        if link.get("type", "parOf") == "parOf":
            children[link.get("srcId")].append(link.get("destId"))
    waiting = [(name, 0) for name, point in points.items() if point.get("type") == "doc"]
    while waiting:
        name, depth = waiting.pop()
        if (point := points.pop(name, None)) is not None:
            runs = runs_in(point.find("{*}t"), part)
            yield from [ListItem(runs, depth)] if runs else []
            waiting += [(child, depth + bool(runs)) for child in children[name]]
