"""Sorts a page's drawings into bullets, ruled tables, figures, and the shading and borders that mean nothing."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise, product

from networkx.utils import UnionFind

from tutor_core.importers.notes.pdf.columns import Inset
from tutor_core.importers.notes.pdf.geometry import Box, Drawing, Page, Span, Style, around
from tutor_core.importers.notes.pdf.lines import Line, pieces, rows
from tutor_core.importers.notes.pdf.tables import ruled_table

_SMALLEST_FIGURE = 24
_CELLS_ACROSS = 150
_WORDS_OF_PROSE = 7
_MOST_LABELS = 300
_MOST_MARKS = 300


def take_bullets(page: Page) -> None:
    """Browsers and Beamer draw their bullets, where others type them."""
    starts = sorted((line.spans[0] for line in pieces(page.spans)), key=lambda span: span.baseline)
    baselines = [span.baseline for span in starts]
    bullets: dict[Span, Span] = {}
    kept = []
    for drawing in page.drawings:
        box, y = drawing.box, drawing.box.centre[1]
        is_dot = 1.5 < box.width < 20 and 0.7 < box.height / box.width < 1.4
        for span in starts[bisect_left(baselines, y) : bisect_right(baselines, y + 20)] if is_dot else ():
            is_beside = 0 < span.left - box.right < 1.5 * span.size and span.baseline - y < 0.6 * span.size
            if is_beside and box.width < 0.7 * span.size and any(map(str.isalnum, span.text)):
                bullets[span] = Span("•", span.style, box.left, box.right, span.baseline, span.order)
                break
        else:
            kept.append(drawing)
    page.drawings = kept
    page.spans = [each for span in page.spans for each in (bullets.get(span), span) if each]


def take_numbers(page: Page) -> None:
    """Beamer sets the numbers of a list small, on balls or squares."""
    badges = [each.box for each in page.drawings if 4 < each.box.width < 20 and 4 < each.box.height < 20][:_MOST_MARKS]
    for number, text in pairwise(page.spans):
        is_before = number.size < text.size and 0 < text.left - number.right < 1.5 * text.size
        if number.text.isdigit() and is_before and any(badge.holds(number.box) for badge in badges):
            page.drawings = [each for each in page.drawings if each.box.width > 20 or not each.box.touches(number.box)]
            number.text, number.style, number.baseline = f"{number.text}.", text.style, text.baseline


def take_underscores(page: Page) -> None:
    """TeX draws them as rules."""
    spans = sorted(page.spans, key=lambda span: span.baseline)
    baselines = [span.baseline for span in spans]
    found: dict[Span, Span] = {}
    rules = [each for each in page.drawings if each.kind == "rule" and each.box.height < 1.5 < each.box.width < 12]
    for rule in rules[:_MOST_MARKS]:
        box = rule.box
        level = spans[bisect_left(baselines, box.top - 0.5) : bisect_right(baselines, box.bottom + 0.5)]
        before = [span for span in level if -0.1 < box.left - span.right < 0.2 * span.size > box.width / 4]
        if before and not any(span.left < box.centre[0] < span.right for span in level):
            found[before[0]] = Span(
                "_", before[0].style, before[0].right, box.right, before[0].baseline, before[0].order
            )
    if found:
        for span in page.spans:
            span.follows_space &= not any(
                abs(span.left - each.right) < 1 and span.baseline == each.baseline for each in found.values()
            )
        page.spans = [each for span in page.spans for each in (span, found.get(span)) if each]


def take_tables(page: Page) -> Iterator[Inset]:
    lined = [each for each in page.drawings if each.kind in ("rule", "frame") and each.box.area < 0.7 * page.box.area]
    for group in _clusters(lined, page.box, reach=1.5):
        box = around(drawing.box for drawing in group).grown(1)
        if len(group) > 3 and min(box.width, box.height) > _SMALLEST_FIGURE / 2:
            inside = [span for span in page.spans if box.holds(span.box)]
            curves = sum(each.kind == "shape" and box.holds(each.box) for each in page.drawings)
            if curves < 3 and (table := ruled_table([drawing.box for drawing in group], inside)):
                _remove(page, inside, group)
                yield Inset(box, table)


def take_figures(page: Page, body: Style) -> Iterator[Inset]:
    lines = pieces(page.spans)
    prose = [line for line in lines if line.words >= _WORDS_OF_PROSE or line.is_monospace]
    drawings = [drawing for drawing in page.drawings if not _is_background(drawing, page, lines, prose)]
    for group in _clusters(drawings, page.box, reach=6):
        box = around(drawing.box for drawing in group)
        images = [[drawing] for drawing in group if drawing.kind == "image"]
        inside = [line for line in lines if box.holds(line.box)]
        if _is_panel(group, inside, body):
            continue
        for figure in [group] if _is_figure(group, inside) else images:
            box = around(drawing.box for drawing in figure)
            if min(box.width, box.height) >= _SMALLEST_FIGURE or (len(figure) == 1 and box.height > 12 < box.width / 5):
                is_drawn = any(drawing.kind != "image" for drawing in figure)
                labels = _labels(box, lines, body, is_drawn)
                lines = [line for line in lines if line not in labels]
                _remove(page, [span for line in labels for span in line.spans], figure)
                box = around([box, *(line.box for line in labels)])
                reach = box.grown(2 * body.size * is_drawn)
                upright = [
                    each for each in page.sideways if is_drawn and reach.holds(each) and each.width < 2 * body.size
                ]
                box = around([box, *upright]).grown(2 * is_drawn).within(page.box)
                words = ", ".join(
                    line.text.lstrip("• ") for line in sorted(labels, key=lambda line: line.order) if line.words
                )
                description = next((drawing.description for drawing in figure if drawing.description), "")
                yield Inset(box, description=description, labels=words[:_MOST_LABELS])


def _remove(page: Page, spans: Sequence[Span], drawings: Sequence[Drawing]) -> None:
    gone = {*spans, *drawings}
    page.spans = [span for span in page.spans if span not in gone]
    page.drawings = [drawing for drawing in page.drawings if drawing not in gone]


def _is_background(drawing: Drawing, page: Page, lines: list[Line], prose: list[Line]) -> bool:
    box = drawing.box
    if drawing.kind == "rule":
        is_long = max(box.width, box.height) > 10
        beside = (line for line in prose if len(line.text) > 10 and line.box.grown(0.7 * line.size).touches(box))
        return box.width > 0.9 * page.box.width or (is_long and any(beside))
    if box.area < 400:
        return False
    is_bleeding = (box.width > 0.97 * page.box.width) + (box.height > 0.97 * page.box.height)
    if drawing.kind != "image" and is_bleeding:
        return True
    if drawing.kind == "image" and is_bleeding == 2 and lines:
        return True
    # PowerPoint gives text its shadow as a picture.
    if drawing.kind == "image" and sum(line.box.area for line in lines if box.holds(line.box)) > 0.25 * box.area:
        return True
    held = [line for line in prose if box.holds(line.box) and line.box.width < box.width]
    return bool(held) and sum(line.box.area for line in held) > 0.03 * box.area


def _is_figure(group: list[Drawing], inside: list[Line]) -> bool:
    box = around(drawing.box for drawing in group)
    if (
        sum(line.words >= _WORDS_OF_PROSE for line in inside) > 1
        or sum(each.box.area for each in inside) > 0.25 * box.area
    ):
        return False
    if any(drawing.kind == "image" for drawing in group):
        return True
    solids = {tuple(map(round, drawing.box)) for drawing in group if drawing.kind != "rule"}
    has_curves = any(drawing.kind == "shape" for drawing in group)
    # One box round some text is a call-out.
    return (
        len(solids) > 2
        or len(group) > 40 + 8 * len(inside)
        or (has_curves and (len(group) > 2 or (len(rows(inside)) == 0 and box.area > 5_000)))
    )


def _is_panel(group: list[Drawing], inside: list[Line], body: Style) -> bool:
    """A box round a title or a remark, made of bands, corners and shadows with nothing drawn between them."""
    box = around(drawing.box for drawing in group)
    if not any(line.words > (0 if line.size > 0.95 * body.size else 2) for line in inside):
        return False
    middle = box.grown(-min(body.size, box.height / 3))
    central = [drawing for drawing in group if middle.touches(drawing.box)]
    images = [each.box for each in central if each.kind == "image"]
    # A shadow is an image, under a shape of nearly its size.
    are_shadows = all(
        any(each.kind != "image" and each.box.area > 0.7 * image.area for each in central) for image in images
    )
    is_flat = box.height < 5 * max(line.size for line in inside) * len(inside)
    return all(each.box.width > 0.9 * box.width for each in central) and (not images or (are_shadows and is_flat))


def _labels(box: Box, lines: list[Line], body: Style, is_drawn: bool) -> set[Line]:
    """The text in a figure, and round a drawn one its ticks and the names of its axes."""
    labels = {line for line in lines if box.holds(line.box) and line.box.width < 1.1 * box.width}
    labels = {line for line in labels if line.words < _WORDS_OF_PROSE and line.size <= 1.3 * body.size}
    others = [line for line in lines if is_drawn and _may_be_label(line, box, body)]
    for _ in range(2):
        reach = around([box, *(line.box for line in labels)])
        labels |= {line for line in others if reach.grown(line.size).touches(line.box) and line.box.width < box.width}
    return labels


def _may_be_label(line: Line, figure: Box, body: Style) -> bool:
    if line.words > 4 or line.text.startswith(("Fig", "Table", "•")) or line.size > 1.3 * body.size:
        return False
    is_foreign = line.style.font.name != body.font.name and not (line.is_bold or line.is_monospace)
    if line.size > 1.1 * body.size:
        return is_foreign and abs(line.box.centre[0] - figure.centre[0]) < 0.1 * figure.width
    return is_foreign or len(line.text) < 3 or not line.words or line.size < 0.95 * body.size


def _clusters(drawings: Sequence[Drawing], page: Box, reach: float) -> list[list[Drawing]]:
    """Those that touch or nearly do. They meet in the cells of a grid, as a plot may have many thousands."""
    step = max(reach, max(page.width, page.height) / _CELLS_ACROSS)
    owners: dict[tuple[int, int], int] = {}
    sets = UnionFind(range(len(drawings)))
    seen: dict[tuple[int, ...], int] = {}
    for index, drawing in enumerate(drawings):
        left, top, right, bottom = cells = tuple(int(edge // step) for edge in drawing.box.grown(reach))
        if seen.setdefault(cells, index) != index:
            sets.union(index, seen[cells])
        else:
            grid = product(range(left, right + 1), range(top, bottom + 1))
            sets.union(index, *{owners.setdefault(cell, index) for cell in grid})
    groups = defaultdict(list)
    for index, drawing in enumerate(drawings):
        groups[sets[index]].append(drawing)
    return list(groups.values())
