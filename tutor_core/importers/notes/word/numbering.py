"""Counts the items of Word's lists and numbered headings, whose numbers are not in their text."""

import re
from dataclasses import dataclass

from tutor_core.importers.notes.word.parts import attribute, number
from tutor_core.importers.rich_text.blocks import numeral
from tutor_core.importers.safe_xml import Element

_STYLES = {"lowerLetter": "a", "upperLetter": "A", "lowerRoman": "i", "upperRoman": "I", "bullet": "", "none": ""}
_LEVELS = 9


@dataclass(frozen=True)
class Item:
    depth: int
    # How the first item is numbered: 1, a, A, i or I. Empty for bullets.
    style: str
    number: int
    # As Word shows it: "2.1", "b)". Empty for a further paragraph of the item before.
    label: str


class Numbering:
    def __init__(self, numbering: Element) -> None:
        self._schemes = {attribute(each, "abstractNumId"): each for each in numbering.iterfind("abstractNum")}
        self._lists = {attribute(each, "numId"): each for each in numbering.iterfind("num")}
        # Lists of one scheme count on from each other, unless one says where it starts.
        self._counts: dict[str, dict[int, int]] = {}
        self._started: set[tuple[str, int]] = set()

    def next_item(self, own: Element | None, inherited: Element | None) -> Item | None:
        """From the `numPr` of a paragraph and of its style."""
        given = {str(part.tag): part for each in (inherited, own) if each is not None for part in each}
        name, depth = attribute(given.get("numId")), min(number(given.get("ilvl"), 0), _LEVELS - 1)
        if name not in self._lists:
            return None
        scheme = attribute(self._lists[name].find("abstractNumId"))
        overrides = {number(each, 0, "ilvl"): each for each in self._lists[name].iterfind("lvlOverride")}
        holders = [self._schemes[scheme]] if scheme in self._schemes else []
        levels = {
            number(each, 0, "ilvl"): each
            for holder in (*holders, *overrides.values())
            for each in holder.iterfind("lvl")
        }
        if depth not in levels:
            return Item(depth, "", 0, "•")
        counts = {level: count for level, count in self._counts.get(scheme, {}).items() if level <= depth}
        counts[depth] = counts[depth] + 1 if depth in counts else number(levels[depth].find("start"), 1)
        if depth in overrides and (name, depth) not in self._started:
            counts[depth] = number(overrides[depth].find("startOverride"), counts[depth])
            self._started.add((name, depth))
        self._counts[scheme] = counts
        styles = {level: _STYLES.get(attribute(each.find("numFmt")), "1") for level, each in levels.items()}
        label = re.sub(
            r"%([1-9])",
            lambda found: numeral(counts.get(int(found[1]) - 1, 1), styles.get(int(found[1]) - 1, "1")),
            attribute(levels[depth].find("lvlText")),
        )
        return Item(depth, styles[depth], counts[depth], label.strip())


class OpenLists:
    """Word has items with a depth, and HTML has lists within lists."""

    def __init__(self) -> None:
        self._open: list[Item] = []

    def tags_before(self, item: Item | None, place: str = "") -> str:
        """Those that lead from the paragraph before to this one."""
        tags = ""
        while self._open and (item is None or self._ends(self._open[-1], item)):
            tags += "</li></ol>" if self._open.pop().style else "</li></ul>"
        if item is None or not item.label:
            return tags
        if self._open and self._open[-1].depth == item.depth:
            return f'{tags}</li><li value="{item.number}">'
        self._open.append(item)
        opening = f'<ol type="{item.style}"{place}>' if item.style else f"<ul{place}>"
        return f'{tags}{opening}<li value="{item.number}">'

    @staticmethod
    def _ends(opened: Item, item: Item) -> bool:
        return opened.depth > item.depth or (
            opened.depth == item.depth and bool(item.label) and opened.style != item.style
        )
