"""Joining the lines of a paragraph, with the words that were broken at their ends."""

import re
from collections.abc import Container, Iterable
from dataclasses import replace

from tutor_core.grading.spelling import dictionary
from tutor_core.importers.notes.blocks import Run, Runs, merged
from tutor_core.importers.notes.pdf.geometry import UNSPACED
from tutor_core.importers.notes.pdf.lines import space_between

_SOFT_HYPHEN = "\xad"
_HYPHENS = ("-", "‐", _SOFT_HYPHEN)
_START = re.compile(r"[^\W\d_]+")
_WORDS = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
_ADDRESS = re.compile(r"(?:https?://|www\.)\S*[/_=?&#-]$")


def vocabulary(lines: Iterable[str]) -> set[str]:
    return {word for line in lines for word in _WORDS.findall(line.lower())}


def rejoined(lines: Iterable[Runs], known: Container[str] = ()) -> Runs:
    """`known` holds the words of the same file, which show how it spells them."""
    runs: list[Run] = []
    for line in filter(None, lines):
        end, start = runs[-1].text[-200:] if runs else "", line[0].text
        if end.endswith(_HYPHENS) and end[-2:-1].strip():
            is_broken = not runs[-1].is_code and _is_one_word(end[:-1], start, known)
            runs[-1] = replace(
                runs[-1], text=runs[-1].text[:-1] + ("" if is_broken or end[-1] == _SOFT_HYPHEN else "-")
            )
        elif end and not (UNSPACED.match(end[-1]) and UNSPACED.match(start[0])) and not _runs_on(end):
            runs.append(space_between(runs[-1], line[0]))
        runs += line
    return merged(replace(run, text=run.text.replace(_SOFT_HYPHEN, "")) for run in runs)


def _runs_on(end: str) -> bool:
    return bool(_ADDRESS.search(end)) or (end[-1] in "—–" and bool(end[-2:-1].strip()))


def _is_one_word(end: str, start: str, known: Container[str]) -> bool:
    last, first = _START.match(end[::-1]), _START.match(start)
    if not last or not first:
        return False
    head, tail = last[0][::-1].lower(), first[0].lower()
    is_name = first[0][0].isupper() and not last[0].isupper()
    if f"{head}-{tail}" in known or (is_name and head + tail not in known):
        return False
    if head + tail in known or head + tail in dictionary():
        return True
    return not (head in dictionary() and tail in dictionary() and len(tail) > 2)
