"""The shapes that show on a slide, where they stand, and the order in which they are read."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from pptx.slide import Slide

from tutor_core.importers.safe_xml import Element

_SHAPES = ("sp", "pic", "graphicFrame", "cxnSp")
_FURNITURE = ("ftr", "dt", "sldNum", "hdr")
# Of the slide. Boxes are drawn by hand, and overlap a little where their text does not.
_SLACK = 0.015


class Frame(NamedTuple):
    """As shares of the slide's width and height."""

    left: float
    top: float
    width: float
    height: float


@dataclass(frozen=True, eq=False)
class Shape:
    element: Element
    frame: Frame
    # The kind of placeholder that it fills, such as "title" or "body", if any.
    role: str
    # The placeholders of the layout and the master from which it takes what it does not set itself.
    ancestors: tuple[Element, ...]

    @property
    def description(self) -> str:
        properties = self.element.find("*/{*}cNvPr")
        return "" if properties is None else properties.get("descr") or properties.get("title") or ""


def tag_of(element: Element) -> str:
    return str(element.tag).rpartition("}")[2]


def is_on(element: Element | None, attribute: str) -> bool:
    return element is not None and element.get(attribute) in ("1", "true")


def shapes_of(slide: Slide, width: int, height: int) -> list[Shape]:
    """From back to front, with groups undone. What is hidden, or parked beside the slide, is not among them."""
    layout = slide.slide_layout
    templates = [each.element.findall("{*}cSld/{*}spTree/*") for each in (layout, layout.slide_master)]
    tree = slide.element.find("{*}cSld/{*}spTree")
    shapes = _walk(tree, lambda x, y: (x / width, y / height), *templates)
    return [shape for shape in shapes if shape.role not in _FURNITURE and _is_on_slide(shape.frame)]


def in_reading_order(shapes: Sequence[Shape]) -> list[Shape]:
    """Row by row, but down each column where there are headings over columns."""
    bands = _parted(shapes, lambda frame: (frame.top, frame.height))
    for index in reversed(range(len(bands) - 1)):
        upper, lower = bands[index : index + 2]
        is_heading = 1.5 * max(each.frame.height for each in upper) < max(each.frame.height for each in lower)
        if is_heading and 1 < len(_columns(upper)) == len(_columns(upper + lower)) <= len(_columns(lower)):
            bands[index : index + 2] = [upper + lower]
    parts = bands if len(bands) > 1 else _columns(shapes)
    if len(parts) < 2:
        return sorted(shapes, key=lambda shape: (round(shape.frame.top / (2 * _SLACK)), shape.frame.left))
    return [shape for part in parts for shape in in_reading_order(part)]


def _columns(shapes: Sequence[Shape]) -> list[list[Shape]]:
    columns = _parted(shapes, lambda frame: (frame.left, frame.width))
    is_leftwards = any(is_on(shape.element.find(".//{*}pPr"), "rtl") for shape in shapes)
    return columns[::-1] if is_leftwards else columns


def _parted(shapes: Sequence[Shape], extent: Callable[[Frame], tuple[float, float]]) -> list[list[Shape]]:
    parts: list[list[Shape]] = []
    end = -1e9
    for shape in sorted(shapes, key=lambda shape: extent(shape.frame)):
        start, length = extent(shape.frame)
        if start > end - _SLACK:
            parts.append([])
        parts[-1].append(shape)
        end = max(end, start + length)
    return parts


def _is_on_slide(frame: Frame) -> bool:
    return frame.left < 1 and frame.top < 1 and frame.left + frame.width >= 0 and frame.top + frame.height >= 0


Place = Callable[[float, float], tuple[float, float]]


def _walk(parent: Element, place: Place, layout: list[Element], master: list[Element]) -> Iterator[Shape]:
    for element in parent.iterfind("{*}*"):
        if is_on(element.find("*/{*}cNvPr"), "hidden"):
            continue
        if tag_of(element) == "AlternateContent":
            # Text with an equation is the first choice, and a picture of it is the fallback. Otherwise the fallback
            # is the part that older programs, and this one, understand.
            has_maths = element.find("{*}Choice//{*}oMath") is not None
            branch = element.find("{*}Choice" if has_maths or element.find("{*}Fallback/*") is None else "{*}Fallback")
            yield from () if branch is None else _walk(branch, place, layout, master)
        elif tag_of(element) == "grpSp":
            yield from _walk(element, _within(element.find("{*}grpSpPr/{*}xfrm"), place), layout, master)
        elif tag_of(element) in _SHAPES:
            role, ancestors = _inheritance(element, layout, master)
            yield Shape(element, _frame([element, *ancestors], place), role, ancestors)


def _pair(transform: Element | None, name: str) -> tuple[float, float]:
    found = None if transform is None else transform.find(f"{{*}}{name}")
    first, second = ("cx", "cy") if name.lower().endswith("ext") else ("x", "y")
    return (0, 0) if found is None else (float(found.get(first, 0)), float(found.get(second, 0)))


def _within(group: Element | None, place: Place) -> Place:
    """A group's shapes have coordinates of their own."""
    (x, y), (width, height), (inner_x, inner_y), inner = (
        _pair(group, each) for each in ("off", "ext", "chOff", "chExt")
    )
    across, down = width / inner[0] if inner[0] else 1, height / inner[1] if inner[1] else 1
    return lambda left, top: place(x + (left - inner_x) * across, y + (top - inner_y) * down)


def _frame(lineage: list[Element], place: Place) -> Frame:
    found = (each.find(path) for each in lineage for path in ("{*}spPr/{*}xfrm", "{*}xfrm"))
    transform = next((each for each in found if each is not None), None)
    (x, y), (width, height) = _pair(transform, "off"), _pair(transform, "ext")
    (left, top), (right, bottom) = place(x, y), place(x + width, y + height)
    return Frame(left, top, right - left, bottom - top)


def _placeholder(element: Element) -> tuple[str, str]:
    found = element.find("*/{*}nvPr/{*}ph")
    if found is None:
        return "", ""
    return found.get("type", "body").replace("obj", "body"), found.get("idx", "0")


def _inheritance(element: Element, layout: list[Element], master: list[Element]) -> tuple[str, tuple[Element, ...]]:
    role, index = _placeholder(element)
    if not role:
        return "", ()
    in_layout = [each for each in layout if _placeholder(each)[1] == index]
    in_layout = in_layout or [each for each in layout if _placeholder(each)[0] == role]
    in_master = [
        each for each in master if _placeholder(each)[0] == ("title" if role in ("title", "ctrTitle") else "body")
    ]
    return role, (*in_layout[:1], *in_master[:1])
