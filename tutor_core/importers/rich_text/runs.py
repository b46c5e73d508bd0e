"""A paragraph as runs of text, formulas and pictures, and the passes that find its maths."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import accumulate, groupby
from typing import Literal

from tutor_core.importers.openstax.symbols import in_maths, in_text
from tutor_core.importers.rich_text.formulas import delimited_in
from tutor_core.importers.rich_text.looks import Look

_UNICODE_SCRIPTS = {
    "^": dict(zip("0123456789+-−–=()n®™°*†‡", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁼⁽⁾ⁿ®™°*†‡", strict=True)),
    "_": dict(zip("0123456789+-−–=()", "₀₁₂₃₄₅₆₇₈₉₊₋₋₋₌₍₎", strict=True)),
}
_ORDINAL_ENDINGS = ("st", "nd", "rd", "th")
_SCRIPT_BASE = re.compile(r"(?<![\w.,])(?:[A-Za-zΑ-ω]|[0-9]+)$")
# KaTeX cannot wrap what it underlines, so a phrase goes in pieces.
_UNDERLINED_PIECE = re.compile(r"\S.{0,24}(?<=\S)(?!\S)|\S+|\s+")

# `literal` is text in which no maths is looked for; `markdown` is written as it stands.
Kind = Literal["text", "literal", "break", "maths", "display", "markdown"]


@dataclass(frozen=True)
class Run:
    text: str
    look: Look
    kind: Kind = "text"

    @property
    def is_words(self) -> bool:
        return self.kind in ("text", "literal")

    @property
    def is_blank(self) -> bool:
        return not self.text.strip()


def with_formulas(runs: list[Run], displayed: str) -> list[Run]:
    """Finds LaTeX between delimiters, also where tags cut through it. `displayed` is a pattern of openings."""
    text = "".join(run.text if _may_hold_maths(run) else "\0" * len(run.text) for run in runs)
    starts = list(accumulate((len(run.text) for run in runs), initial=0))

    def between(start: int, end: int) -> Iterator[Run]:
        index = bisect_right(starts, start) - 1
        while index < len(runs) and starts[index] < end:
            run, offset = runs[index], starts[index]
            if piece := run.text[max(start - offset, 0) : end - offset]:
                yield run if piece == run.text else replace(run, text=piece)
            index += 1

    result: list[Run] = []
    position = 0
    for found in delimited_in(text):
        inside = list(between(found.inside.start, found.inside.stop))
        if "\0" not in text[found.inside] and text[found.inside].strip():
            source = "".join(f"{run.look.script[0]}{{{run.text}}}" if run.look.script else run.text for run in inside)
            kind: Kind = "display" if re.match(displayed, found.opening) else "maths"
            result += [*between(position, found.start), Run(source, replace(inside[0].look, script=""), kind)]
            position = found.end
    return [*result, *between(position, len(text))] if result else runs


def _may_hold_maths(run: Run) -> bool:
    return run.kind in ("text", "break") and not run.look.code


def with_scripts(runs: list[Run]) -> list[Run]:
    """Raised and lowered text as Unicode where it has the characters, and else as maths."""
    result: list[Run] = []
    for sign, grouped in groupby(runs, lambda run: run.look.script[:1] if run.is_words or run.kind == "maths" else ""):
        group = list(grouped)
        text = "".join(run.text for run in group)
        core = text.strip()
        if not sign or not core:
            result += group
            continue
        look, before = replace(group[0].look, script=""), result[-1].text if result and result[-1].is_words else ""
        letters = _UNICODE_SCRIPTS[sign]
        if sign == "^" and core in _ORDINAL_ENDINGS and before[-1:].isdigit():
            result.append(Run(text, look))
        elif all(run.is_words and run.look.script == sign for run in group) and letters.keys() >= set(core):
            result.append(Run("".join(letters.get(letter, letter) for letter in text), look))
        else:
            base = _SCRIPT_BASE.search(before, max(len(before) - 20, 0))
            if base:
                result[-1] = replace(result[-1], text=before[: base.start()])
            result.append(Run(f"{in_maths(base[0]) if base else '{}'}{_scripted(group, 0)}", look, "maths"))
            result += [Run(" ", look)] if text[-1].isspace() else []
    return result


def _scripted(runs: list[Run], depth: int) -> str:
    pieces = []
    for sign, grouped in groupby(runs, lambda run: run.look.script[depth : depth + 1]):
        group = list(grouped)
        pieces.append(f"{sign}{{{_scripted(group, depth + 1)}}}" if sign else "".join(map(_as_latex, group)))
    return "".join(pieces)


def _as_latex(run: Run) -> str:
    if not run.is_words:
        return run.text
    return in_text(run.text) if re.search(r"[^\W\d]{3}", run.text) else in_maths(run.text)


def with_underlines(runs: list[Run], as_maths: bool) -> Iterator[Run]:
    """Markdown has no underlining. It becomes maths where it must be seen as such, and else italics."""
    for is_underlined, grouped in groupby(runs, lambda run: run.look.underlined and run.is_words and not run.look.link):
        group = list(grouped)
        text, look = "".join(run.text for run in group), group[0].look
        if not is_underlined:
            yield from group
        elif not text.strip():
            yield Run("_____" if len(text) > 2 or "\t" in text else text, look)
        elif as_maths:
            for piece in _UNDERLINED_PIECE.findall(text):
                yield Run(rf"\underline{{{in_text(piece)}}}", look, "maths") if piece.strip() else Run(piece, look)
        else:
            yield from (replace(run, look=replace(run.look, italic=not run.look.bold)) for run in group)
