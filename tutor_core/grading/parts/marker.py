"""Marks a whole answer to a matching or gap-fill question. Each part is worth the same."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from string import ascii_uppercase

from tutor_core.grading.key import MARKED, AnswerFit, Key, Marking
from tutor_core.grading.marker import TYPED_GUESS_CHANCE, Task, Unreadable, credited, joined
from tutor_core.grading.parts.blanks import gap_numbers
from tutor_core.grading.parts.keys import (
    MAX_PARTS,
    PART_MARKERS,
    as_kept,
    as_markdown,
    mark_part,
    parts_of,
    right_answer,
    right_side,
)
from tutor_core.grading.parts.reading import read_parts
from tutor_core.grading.phrasing import bare_answer, is_question, is_request

_SMALL_TALK = re.compile(r"\b(?:i|im|me|my|you|this|that|it|and|too|so|yes|no|not)\b", re.IGNORECASE)
_LONGEST_TERM = 2


class PartsMarker:
    def mark(self, key: Key, answer: str, task: Task) -> Marking:
        try:
            reading = read_parts(key, answer, task)
        except Unreadable as error:
            raise Unreadable(f"{error} {how_to_type(key)}") from None
        for index, marking in reading.markings.items():
            if marking.verdict not in MARKED:
                return marking.but(read_as="", feedback=nudge_on(key, index, marking))
        parts = parts_of(key)
        if missing := [index for index in range(len(parts)) if index not in reading.answers]:
            raise Unreadable(f"I still need an answer for {part_names(key, missing)}.")
        return mark_answers(key, [as_kept(part, reading.answers[index]) for index, part in enumerate(parts)], task)

    def fit(self, key: Key, text: str) -> AnswerFit:
        return parts_fit(key, text)

    def key_text(self, key: Key) -> str:
        return listing(key, [right_answer(part) for part in parts_of(key)])

    def typed_key(self, key: Key) -> str:
        return written_out(key, [PART_MARKERS[part.type].typed_key(part) for part in parts_of(key)])

    def guess_chance(self, key: Key) -> float:
        parts, sides = parts_of(key), len(right_side(key))
        if key.type == "matching" and len({pair.right for pair in key.pairs}) == len(parts):
            # A guesser uses each right-hand side once.
            return max(1 / math.perm(sides, len(parts)), TYPED_GUESS_CHANCE)
        return max(math.prod(PART_MARKERS[part.type].guess_chance(part) for part in parts), TYPED_GUESS_CHANCE)

    def faults(self, key: Key, task: Task) -> list[str]:
        count = len(key.pairs if key.type == "matching" else key.gaps)
        if not 1 <= count <= MAX_PARTS:
            name = "pairs" if key.type == "matching" else "gaps"
            return [f"A question needs from 1 to {MAX_PARTS} {name}, and this has {count}."]
        return _matching_faults(key) if key.type == "matching" else _gap_faults(key, task)


def parts_fit(key: Key, text: str, waiting: Sequence[int] = (), prompt: str = "") -> AnswerFit:
    is_aside = is_request(text) or is_question(text)
    try:
        reading = read_parts(key, text, Task(prompt), waiting)
    except Unreadable:
        return "none" if is_aside else "possible"
    if reading.certain == len(reading.answers) or (not is_aside and (reading.certain or reading.is_labelled)):
        return "certain"
    parts = parts_of(key)
    # A list of just as many terms as there are parts is an attempt, however wrong.
    is_a_list = len(reading.answers) == len(parts) > 1 and bare_answer(text) == text and not _SMALL_TALK.search(text)
    if is_a_list and not is_aside and all(len(answer.split()) <= _LONGEST_TERM for answer in reading.answers.values()):
        return "certain"
    fits = [PART_MARKERS[parts[index].type].fit(parts[index], answer) for index, answer in reading.answers.items()]
    return "possible" if reading.certain or "none" not in fits else "none"


def mark_each(key: Key, kept: Sequence[str], task: Task) -> list[Marking]:
    if key.type == "gaps":
        return [mark_part(part, answer, task) for part, answer in zip(key.gaps, kept, strict=True)]
    # Items that read the same can be matched either way round.
    unused = Counter((pair.left, pair.right) for pair in key.pairs)
    markings = []
    for pair, part, letter in zip(key.pairs, parts_of(key), kept, strict=True):
        given = (pair.left, as_markdown(part, letter))
        markings.append(credited(unused[given] > 0))
        unused[given] -= 1
    return markings


def mark_answers(key: Key, kept: Sequence[str], task: Task) -> Marking:
    """Marks one readable answer for each part, and says which are right."""
    markings = mark_each(key, kept, task)
    credit = sum(1 if marking.verdict == "correct" else marking.credit for marking in markings) / len(markings)
    if credit == 1 and not any(marking.feedback or marking.read_as for marking in markings):
        return credited(1)
    signs = {"correct": "✓", "partial": "(partly right)"}
    lines = [
        f"{marking.read_as or as_markdown(part, answer)} {signs.get(marking.verdict, '✗')} {marking.feedback}".strip()
        for part, answer, marking in zip(parts_of(key), kept, markings, strict=True)
    ]
    return credited(credit, joined(listing(key, lines), key.if_wrong if credit < 1 else ""))


def listing(key: Key, answers: Sequence[str]) -> str:
    """A numbered Markdown list of the parts, with what has been put against each."""
    lines = list(answers)
    if key.type == "matching":
        lines = [" → ".join(filter(None, (pair.left, line))) for pair, line in zip(key.pairs, lines, strict=True)]
    labels = [f"{number}. " for number in range(1, len(lines) + 1)]
    return "\n".join(
        label + line.replace("\n", "\n" + " " * len(label)) for label, line in zip(labels, lines, strict=True)
    )


def written_out(key: Key, kept: Sequence[str]) -> str:
    """All the answers as one message."""
    if key.type == "matching":
        return " ".join(f"{number}{letter}" for number, letter in enumerate(kept, start=1))
    return "\n".join(f"{number}) {' '.join(answer.split())}" for number, answer in enumerate(kept, start=1))


def how_to_type(key: Key) -> str:
    if key.type == "matching":
        return "Type each number with its letter, as in `1A 2B`."
    return "Type the answers in order with commas between, or number them."


def nudge_on(key: Key, index: int, marking: Marking) -> str:
    if key.type == "matching":
        last = ascii_uppercase[len(parts_of(key)[index].options) - 1]
        return f"I can't tell which of A to {last} you mean for {part_names(key, [index])}. {how_to_type(key)}"
    return f"Gap {index + 1}: {marking.feedback}"


def part_names(key: Key, indices: Sequence[int]) -> str:
    *others, last = (str(index + 1) for index in indices)
    noun = "number" if key.type == "matching" else "gap"
    return f"{noun}s {', '.join(others)} and {last}" if others else f"{noun} {last}"


def _matching_faults(key: Key) -> list[str]:
    faults = [f'"{pair.left}" has nothing to match.' for pair in key.pairs if not pair.right.strip()]
    if not all(text.strip() for text in (*(pair.left for pair in key.pairs), *key.distractors)):
        faults.append("An item has no text.")
    sides = len({*(pair.right for pair in key.pairs), *key.distractors})
    if not 2 <= sides <= len(ascii_uppercase):
        faults.append(f"Matching needs from 2 to {len(ascii_uppercase)} different answers, and this has {sides}.")
    return faults


def _gap_faults(key: Key, task: Task) -> list[str]:
    numbers, placed = set(range(1, len(key.gaps) + 1)), gap_numbers(task.prompt)
    faults = [f"The prompt has no [[{number}]]." for number in sorted(numbers - placed) if task.prompt]
    if len(numbers) + 1 in placed:
        faults.append(f"The prompt has a [[{len(numbers) + 1}]], but there is no such gap.")
    for number, gap in enumerate(key.gaps, start=1):
        marker = PART_MARKERS.get(gap.type)
        causes = marker.faults(gap, task) if marker else [f"A gap cannot be of the type {gap.type}."]
        faults += [f"Gap {number}: {cause}" for cause in causes]
    return faults
