"""How a matching or gap-fill question reads, as it is asked and as it fills up."""

from collections.abc import Sequence
from string import ascii_uppercase

from tutor_core.grading.key import Key
from tutor_core.grading.parts.blanks import around_gap, with_blanks
from tutor_core.grading.parts.keys import as_markdown, parts_of
from tutor_core.grading.parts.marker import listing
from tutor_core.learner.state import OpenQuestion
from tutor_core.questions import Problem


def with_parts(problem: Problem, answers: tuple[str, ...] = ()) -> str:
    """The prompt with its items or gaps, and the answers so far."""
    key = problem.key
    shown = _shown(key, answers)
    if key.type == "matching":
        return f"{problem.prompt}\n\n{listing(key, shown)}".strip()
    return with_blanks(problem.prompt, shown)


def word_banks(key: Key, waiting: Sequence[int] = ()) -> str:
    """The options of the gaps, for a student who would rather type every answer at once.

    Those of the first gap that is `waiting` are on the buttons instead.
    """
    banks: dict[tuple[str, ...], list[int]] = {}
    for index, gap in enumerate(key.gaps):
        if gap.options and (index in waiting or not waiting):
            banks.setdefault(tuple(" ".join(option.text.split()) for option in gap.options), []).append(index)
    return "\n".join(
        f"- For {', '.join(f'({index + 1})' for index in gaps)}: {' · '.join(bank)}"
        for bank, gaps in banks.items()
        if not waiting or waiting[0] not in gaps
    )


def how_to_fill(key: Key) -> str:
    count = len(parts_of(key))
    if count == 1:
        return ""
    if key.type == "gaps":
        return "*Answer one gap at a time, or type them all with commas between.*"
    return "*Tap one match at a time, or type them all, as in `1A 2B`.*"


def part_asked(question: OpenQuestion) -> str:
    key, index = question.problem.key, question.waiting[0]
    if key.type == "gaps":
        return f"**What goes in gap {index + 1}?**"
    left = key.pairs[index].left
    asked = f"this?\n\n{left}" if "\n" in left or "![" in left else f"“{left}”?"
    return f"**{index + 1} of {len(key.pairs)}.** What goes with {asked}"


def part_in_context(question: OpenQuestion) -> str:
    problem = question.problem
    if problem.key.type == "matching":
        return ""
    return with_blanks(around_gap(problem.prompt, question.waiting[0] + 1), _shown(problem.key, question.answers))


def answers_to_check(question: OpenQuestion) -> str:
    key = question.problem.key
    return f"Your answer so far:\n\n{listing(key, _shown(key, question.answers))}"


def lettered(key: Key) -> list[tuple[str, str]]:
    """Each option's letter, and the option under it."""
    # A block of code has to start on a line of its own.
    texts = (f"\n\n{option.text}" if "\n" in option.text else option.text for option in key.options)
    return [(letter, f"{letter}. {text}") for letter, text in zip(ascii_uppercase, texts, strict=False)]


def _shown(key: Key, answers: tuple[str, ...]) -> list[str]:
    parts = parts_of(key)
    given = answers or ("",) * len(parts)
    return [as_markdown(part, answer) if answer else "" for part, answer in zip(parts, given, strict=True)]
