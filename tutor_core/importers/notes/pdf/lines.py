"""Spans as lines: which stand side by side, in what order they are read, and which are raised or lowered."""

import re
import statistics
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby

from tutor_core.importers.notes.blocks import Run, Runs, Script, merged
from tutor_core.importers.notes.pdf.geometry import (
    RIGHT_TO_LEFT,
    UNSPACED,
    Box,
    Span,
    Style,
    around,
    reads_leftwards,
    usual_style,
)
from tutor_core.importers.notes.pdf.markers import LEADER, marker_of
from tutor_core.importers.openstax.symbols import in_maths, in_text

# In ems.
_SPACE, _RAISED, _LOWERED = 0.17, 0.15, 0.07
_FUNCTIONS = re.compile(r"\b(?:sinh?|cosh?|tanh?|log|exp|lim|max|min|det|deg|mod|arg|[Vv]ar|[Cc]ov|for|otherwise)\b")
_PROSE = re.compile(r"\b[A-Za-z][a-z]{2,}\b|[^\W\d\x00-\u03ff]{2}")
_WORD = re.compile(r"[^\W\d_]{2,}")


@dataclass(eq=False)
class Line:
    """A line, or the part of one that stands in one column or cell."""

    # From left to right.
    spans: list[Span]

    @cached_property
    def box(self) -> Box:
        return around(span.box for span in self.spans)

    @cached_property
    def order(self) -> int:
        return min(span.order for span in self.spans)

    @cached_property
    def main(self) -> Span:
        """One that stands on the line, at its size: not a script, a bullet or a large initial."""
        if len(self.spans) == 1:
            return self.spans[0]
        worded = [span for span in self.spans if any(map(str.isalnum, span.text))] or self.spans
        if (longest := max(worded, key=lambda span: len(span.text))).text.count(" ") and len(longest.text) > 8:
            return longest
        limit = 1.8 * statistics.median(span.size for span in worded)
        largest = max(span.size for span in worded if span.size <= limit or len(span.text) > 1)
        return max((span for span in worded if 0.88 * largest <= span.size <= largest), key=lambda span: len(span.text))

    @cached_property
    def style(self) -> Style:
        return usual_style([span for span in self.spans if not self.script_of(span)])

    @property
    def size(self) -> float:
        return self.style.size

    @property
    def baseline(self) -> float:
        return self.main.baseline

    @cached_property
    def is_leftwards(self) -> bool:
        return reads_leftwards(self.spans)

    @cached_property
    def is_monospace(self) -> bool:
        """Code may hold signs and scripts that its font lacks."""
        latin = [span for span in self.spans if any(map(str.isascii, span.text))]
        return bool(latin) and all(span.style.font.is_monospace for span in latin)

    @cached_property
    def is_bold(self) -> bool:
        fonts = [span.style.font for span in self.spans if any(map(str.isalpha, span.text))]
        return self.style.font.is_bold and all(font.is_bold or font.is_monospace or font.is_maths for font in fonts)

    @cached_property
    def is_formula(self) -> bool:
        """Or a part of one, such as the limit of a sum."""
        has_maths = any(span.style.font.is_maths or span.latex for span in self.spans)
        if not has_maths and (self.is_monospace or self.is_bold):
            return False
        text = " ".join(span.text for span in self.spans if not (span.style.font.is_maths or span.latex))
        return not _PROSE.search(_FUNCTIONS.sub("", text)) and not (
            marker_of(self.text) or LEADER.search(self.text[-60:])
        )

    @cached_property
    def text(self) -> str:
        return "".join(run.text for run in self.runs)

    @cached_property
    def words(self) -> int:
        text = " ".join(span.text for span in self.spans) if len(self.spans) < 3 else self.text
        return len(_WORD.findall(text)) + len(UNSPACED.findall(text)) // 2

    @cached_property
    def runs(self) -> Runs:
        spans = list(_with_spaces(self.spans))
        if any(RIGHT_TO_LEFT.search(span.text) for span in spans):
            spans = list(_with_brackets_facing(_as_read(spans, self.is_leftwards)))
        runs: list[Run] = []
        for is_maths, grouped in groupby(spans, self._may_be_maths):
            group = list(grouped)
            if is_maths and self._needs_latex(group):
                before, after = (Run(" " * (edge.text == " ")) for edge in (group[0], group[-1]))
                runs += filter(lambda run: run.text, (before, Run(self._latex_of(group), is_latex=True), after))
            else:
                runs += (_run(span, self.script_of(span)) for span in group)
        return merged(_with_spaces_inside(runs))

    @property
    def latex(self) -> str:
        return self._latex_of(self.spans)

    def _latex_of(self, spans: Sequence[Span]) -> str:
        spans = [span for span in spans if span.text != " "]
        latex, right = "", spans[0].left
        for is_script, grouped in groupby(spans, lambda span: bool(self.script_of(span))):
            group = list(grouped)
            for script, sign in (("sub", "_"), ("sup", "^")):
                if is_script and (part := [span for span in group if self.script_of(span) == script]):
                    latex = f"{latex or '{}'}{sign}{{{Line(part).latex}}}"
            for span in group:
                latex += (
                    "" if is_script else r"\quad " * (span.left - right > span.size) + (span.latex or _as_latex(span))
                )
                right = span.right
        return latex

    def _may_be_maths(self, span: Span) -> bool:
        font = span.style.font
        is_sign = not font.is_monospace and sum(map(str.isalpha, span.text)) <= (len(span.text) == 1)
        return span.text[0] != "•" and bool(font.is_maths or span.latex or is_sign or self.script_of(span))

    def _needs_latex(self, spans: Sequence[Span]) -> bool:
        """For a fraction or a root, or for scripts that stand one over the other or have their own."""
        scripts = groupby((span for span in spans if span.text != " "), lambda span: bool(self.script_of(span)))
        kinds = (
            {(self.script_of(span), round(span.size)) for span in group} for is_script, group in scripts if is_script
        )
        return any(span.latex for span in spans) or any(len(each) > 1 for each in kinds)

    def script_of(self, span: Span) -> Script:
        rise = (self.main.baseline - span.baseline) / self.main.size
        if span.size > 0.9 * self.main.size or span.text in (" ", "′", "′′"):
            return ""
        return "sup" if rise > _RAISED else "sub" if rise < -_LOWERED else ""


def line_of(spans: Iterable[Span]) -> Line:
    return Line(sorted(spans, key=lambda span: span.left))


def pieces(spans: Sequence[Span]) -> list[Line]:
    """Spans that were drawn one after another, close together on one line."""
    groups: list[list[Span]] = []
    left = right = baseline = size = 0.0
    for span in spans:
        em = max(size, span.size)
        if groups and abs(span.baseline - baseline) < 0.6 * em and span.left < right + em and span.right > left - em:
            groups[-1].append(span)
            left, right = min(left, span.left), max(right, span.right)
            baseline, size = (span.baseline, span.size) if span.size >= size else (baseline, size)
        else:
            groups.append([span])
            left, right, baseline, size = span.left, span.right, span.baseline, span.size
    return [line_of(group) for group in groups]


def rows(parts: Iterable[Line]) -> list[Line]:
    """Whole lines, from the top down."""
    groups: list[list[Line]] = []
    main = None
    for part in sorted(parts, key=lambda part: part.baseline):
        if main and part.baseline - main.baseline < 0.5 * max(main.size, part.main.size):
            groups[-1].append(part)
            main = part.main if part.main.size > main.size else main
        else:
            groups.append([part])
            main = part.main
    return [group[0] if len(group) == 1 else line_of(span for part in group for span in part.spans) for group in groups]


def _with_spaces(spans: Sequence[Span]) -> Iterator[Span]:
    """With a span for each space between them."""
    right = None
    for index, span in enumerate(spans):
        if right is not None:
            before, gap = spans[index - 1], (span.left - right) / max(span.size, spans[index - 1].size)
            is_unspaced = UNSPACED.match(before.text[-1]) or UNSPACED.match(span.text[0])
            narrowest = 0.4 if is_unspaced else 0.21 if RIGHT_TO_LEFT.match(span.text) else _SPACE
            if gap > narrowest or (span.follows_space and (gap > 0.1 or before.size == span.size)):
                yield replace(span, text=" ", latex="")
        yield span
        right = span.right if right is None else max(right, span.right)


def _as_read(spans: list[Span], is_leftwards: bool) -> list[Span]:
    """From the order in which letters stand to the order in which they are read. Each span is one letter."""
    signs = "".join(_direction(span.text[0]) for span in spans)

    def turned(part: list[Span], kinds: str) -> list[Span]:
        part, kinds = part[::-1], kinds[::-1]
        for found in re.finditer(r"(?:1[1._]{0,20})?L(?:[L1._]*L)?1*|1+(?:\.1+)*", kinds):
            part[found.start() : found.end()] = part[found.start() : found.end()][::-1]
        return part

    if is_leftwards:
        return turned(spans, signs)
    for found in re.finditer(r"R(?:[^L]*R)?", signs):
        spans[found.start() : found.end()] = turned(spans[found.start() : found.end()], found[0])
    return spans


def _direction(letter: str) -> str:
    if RIGHT_TO_LEFT.match(letter):
        return "R"
    return "L" if letter.isalpha() else "1" if letter.isdigit() else "_" if letter == " " else "."


def _with_brackets_facing(spans: list[Span]) -> Iterator[Span]:
    """Some programs record the bracket that is meant, and others the one that is seen."""
    for index, span in enumerate(spans):
        pair = next((pair for pair in ("()", "[]", "{}") if span.text in pair), "")
        follows, leads = (not 0 <= at < len(spans) or spans[at].text in " .,،" for at in (index - 1, index + 1))
        yield replace(span, text=pair[leads]) if pair and follows != leads else span


def _run(span: Span, script: Script) -> Run:
    font = span.style.font
    if span.latex:
        return Run(span.latex, is_latex=True)
    return Run(span.text, font.is_bold, font.is_italic, font.is_monospace and not script, script)


def _with_spaces_inside(runs: list[Run]) -> Iterator[Run]:
    """A space has a style only between two runs of that style."""
    for index, run in enumerate(runs):
        is_between = run.text == " " and 0 < index < len(runs) - 1
        yield space_between(runs[index - 1], runs[index + 1]) if is_between else run


def space_between(before: Run, after: Run) -> Run:
    space = replace(before, text=" ")
    return space if space == replace(after, text=" ") else Run(" ")


def _as_latex(span: Span) -> str:
    is_words = not span.style.font.is_maths and re.search(r"[^\W\d_]{3}", span.text)
    return in_text(" " * span.follows_space + span.text) if is_words else in_maths(span.text)
