"""The order in which a page is read: down each column, and across what spans them."""

import statistics
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from tutor_core.importers.notes.blocks import Block
from tutor_core.importers.notes.pdf.geometry import Box, around, reads_leftwards
from tutor_core.importers.notes.pdf.lines import Line

_DEEPEST = 4
_GUTTERS_TRIED = 6
_WORDS_OF_PROSE = 5


@dataclass(eq=False)
class Inset:
    """A table or a figure. A figure has no block until it is drawn."""

    box: Box
    block: Block | None = None
    # Its alternative text, and the words that stand in it.
    description: str = ""
    labels: str = ""
    # A paragraph may run on past it from the page before.
    may_float: bool = True


Thing = Line | Inset


def columns(things: Sequence[Thing], depth: int = 0) -> list[list[Thing]]:
    bands = _bands(things)
    for gutter in _gutters(things) if depth < _DEEPEST else ():
        parts = list(_cut(bands, gutter))
        if len(parts) > 1:
            return [column for part in parts for column in columns(part, depth + 1)]
    return [list(things)] if things else []


def _bands(things: Sequence[Thing]) -> list[list[Thing]]:
    """What no level line across the page can part."""
    bands: list[list[Thing]] = []
    bottom = 0.0
    for thing in sorted(things, key=lambda thing: thing.box.top):
        if not bands or thing.box.top >= bottom:
            bands.append([])
        bands[-1].append(thing)
        bottom = max(bottom, thing.box.bottom)
    return bands


def _gutters(things: Sequence[Thing]) -> list[float]:
    """Just left of where many things start, clear of the margin."""
    if len(things) < 3:
        return []
    whole = around(thing.box for thing in things)
    starts = Counter(int(thing.box.left) - 1 for thing in things if thing.box.left > whole.left + 0.15 * whole.width)
    ends = Counter(int(thing.box.right) + 2 for thing in things if thing.box.right < whole.right - 0.3 * whole.width)
    likely = [x for x, _ in starts.most_common(_GUTTERS_TRIED)] + [x for x, _ in ends.most_common(1)]
    return sorted(likely, key=lambda x: sum(thing.box.left < x < thing.box.right for thing in things))


def _cut(bands: list[list[Thing]], gutter: float) -> Iterator[list[Thing]]:
    across: list[Thing] = []
    for is_crossed, run in groupby(bands, lambda band: any(each.box.left < gutter < each.box.right for each in band)):
        things = [thing for band in run for thing in band]
        first = [thing for thing in things if thing.box.left < gutter]
        second = [thing for thing in things if thing.box.left >= gutter]
        if not is_crossed and reads_leftwards([span for line in _lines(things) for span in line.spans]):
            first, second = second, first
        if is_crossed or not first or not second:
            across += things
            continue
        below = _after_both(first, second)
        first = [thing for thing in first if thing not in below]
        if parts := [first, second] if _are_columns(first, second) else _panels(first, second):
            yield from filter(None, (across, *parts))
            across = [thing for thing in things if thing in below]
        else:
            across += things
    if across:
        yield across


def _after_both(first: list[Thing], second: list[Thing]) -> set[Thing]:
    """Such as a short heading under two columns."""
    bottom, order = max(thing.box.bottom for thing in second), max((line.order for line in _lines(second)), default=0)
    return {line for line in _lines(first) if line.box.top > bottom + 0.6 * line.size and line.order > order}


def _are_columns(first: list[Thing], second: list[Thing]) -> bool:
    """Not the cells of a table, numbers beside their lines or terms beside their meanings, which are read across."""
    left, right = _lines(first), _lines(second)
    if min(len(left), len(right)) < 2:
        return max(len(left), len(right)) > 1 and _is_beside_inset(first, second)
    has_words = all(any(line.words and not line.is_formula for line in side) for side in (left, right))
    if not has_words or not _are_abreast(first, second):
        return False
    in_turn = sorted([(line.order, False) for line in left] + [(line.order, True) for line in right])
    # Columns are drawn one after the other, and tables row by row.
    turns = len(list(groupby(is_right for _, is_right in in_turn)))
    is_prose = all(statistics.median(line.words for line in side) >= _WORDS_OF_PROSE for side in (left, right))
    runs_on = all(3 * sum(line.text[0].islower() for line in side) > len(side) > 4 for side in (left, right))
    return turns == 2 or (is_prose and (turns <= 4 or runs_on))


def _panels(first: list[Thing], second: list[Thing]) -> list[list[Thing]]:
    """Blocks that are drawn now on one side and now on the other, as the slides of a handout are."""
    side = set(first)
    turns = [list(run) for _, run in groupby(sorted(_lines(first + second), key=lambda x: x.order), side.__contains__)]
    if len(turns) < 3 or min(map(len, turns)) < 2 or not _are_abreast(first, second):
        return []
    panels: list[list[Thing]] = [list(lines) for lines in turns]
    for inset in (thing for thing in first + second if isinstance(thing, Inset)):
        same_side = [panel for panel in panels if (panel[0] in side) == (inset in side)]
        [same_side[0], *(each for each in same_side if each[0].box.top < inset.box.top)][-1].append(inset)
    return panels


def _is_beside_inset(first: list[Thing], second: list[Thing]) -> bool:
    sparser = min(first, second, key=lambda side: len(_lines(side)))
    return len(_lines(sparser)) < len(sparser) and _are_abreast(first, second)


def _are_abreast(first: list[Thing], second: list[Thing]) -> bool:
    """Whether they share heights, as a centred formula between two short lines does not."""
    left, right = (
        {y for each in side for y in range(int(each.box.top), int(each.box.bottom) + 3)} for side in (first, second)
    )
    return len(left & right) > 0.3 * min(len(left), len(right))


def _lines(things: Sequence[Thing]) -> list[Line]:
    return [thing for thing in things if isinstance(thing, Line)]
