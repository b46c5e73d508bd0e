"""Keys from weighted answers, as every question bank holds them. Each function may raise `Unreadable`."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from string import ascii_uppercase

from tutor_core.grading import Alternative, Key, Mistake, Option, Pair, key_faults
from tutor_core.importers.draft import TaskDraft
from tutor_core.importers.option_order import keeps_order, names_an_option
from tutor_core.importers.sources import Unreadable

BLANK = r"\_\_\_\_\_"
# The typed answer that stands for every other.
ANY = "*"

_FULL_MARKS = 0.999
_NUMBER = re.compile(r"[-+]?(?:\d{1,60}(?:[.,]\d{0,60})?|[.,]\d{1,60})(?:[eE][-+]?\d{1,2})?")
# Between digits, a star is a times sign.
_WILDCARD = re.compile(r"(?<![\\\d])\*|(?<!\\)\*(?!\d)")


@dataclass(frozen=True)
class Answer:
    # Markdown for an option, and plain text if it is typed.
    text: str
    # Its share of the marks: 1 is right, and 0 or less is wrong.
    weight: float = 1
    feedback: str = ""
    tolerance: float | None = None

    @property
    def is_right(self) -> bool:
        return self.weight >= _FULL_MARKS


def choice_key(answers: Iterable[Answer], *, several: bool = False) -> Key:
    """With `several`, all that have a positive weight must be ticked. Empty and repeated options are dropped."""
    options: dict[str, Option] = {}
    for answer in answers:
        correct = answer.weight > 0 if several else answer.is_right
        credit = 0 if correct else max(answer.weight, 0)
        option = Option(text=answer.text.strip(), correct=correct, feedback=answer.feedback, credit=credit)
        if not option.text and correct:
            raise Unreadable("its right option is empty")
        if option.text and options.setdefault(" ".join(option.text.split()), option).correct != correct:
            raise Unreadable(f'the option "{option.text}" is both right and wrong')
    if len(options) < 2:
        raise Unreadable("it has fewer than two different options")
    if not any(option.correct for option in options.values()):
        raise Unreadable("none of its options is marked right")
    return Key(type="multiple" if several else "choice", options=tuple(options.values()))


def true_false_key(is_true: bool, *, if_true: str = "", if_false: str = "") -> Key:
    """The feedback is for a student who answers true, and for one who answers false."""
    true = Option(text="True", correct=is_true, feedback=if_true)
    return Key(type="true_false", options=(true, Option(text="False", correct=not is_true, feedback=if_false)))


def text_key(answers: Iterable[Answer], *, case_sensitive: bool = False, wildcards: bool = True) -> Key:
    r"""With `wildcards`, as in Moodle, * stands for any characters, and \* is a star."""
    given = [replace(answer, text=" ".join(answer.text.split())) for answer in answers]
    others = [answer for answer in given if wildcards and answer.text == ANY]
    listed = [answer for answer in given if answer not in others]
    is_pattern = wildcards and any(_WILDCARD.search(answer.text) for answer in listed)
    if wildcards and not is_pattern:
        listed = [replace(answer, text=answer.text.replace(r"\*", "*")) for answer in listed]
    return _typed(Key(type="text", case_sensitive=case_sensitive, wildcards=is_pattern), listed, others)


def number_key(answers: Iterable[Answer], *, unit: str = "") -> Key:
    """Each text is a number, or `ANY`."""
    given = [replace(answer, text=answer.text.strip(), tolerance=_needed_tolerance(answer)) for answer in answers]
    others = [answer for answer in given if answer.text == ANY]
    return _typed(Key(type="number", unit=unit), [answer for answer in given if answer not in others], others)


def number(text: str) -> Decimal:
    """A number as Moodle and Canvas write one, where a comma is the decimal mark."""
    written = text.strip().replace("−", "-")
    if not _NUMBER.fullmatch(written):
        raise Unreadable(f'"{text.strip()[:60]}" is not a number')
    return Decimal(written.replace(",", "."))


def near(value: str, tolerance: str = "", weight: float = 1, feedback: str = "") -> Answer:
    margin = float(abs(number(tolerance))) if tolerance.strip() else None
    return Answer(f"{number(value):f}", weight, feedback, margin)


def between(low: str, high: str, weight: float = 1, feedback: str = "") -> Answer:
    """A range, as its middle and half its width."""
    start, end = number(low), number(high)
    return Answer(f"{((start + end) / 2).normalize():f}", weight, feedback, float(abs(end - start) / 2))


def matching_key(pairs: Iterable[tuple[str, str]], distractors: Iterable[str] = ()) -> Key:
    """Markdown. A right-hand side without a left is a distractor."""
    sides = list(dict.fromkeys((left.strip(), right.strip()) for left, right in pairs))
    if lonely := [left for left, right in sides if left and not right]:
        raise Unreadable(f'"{lonely[0]}" has nothing to match')
    matched = tuple(Pair(left=left, right=right) for left, right in sides if left)
    if not matched:
        raise Unreadable("it has no pairs to match")
    used = {"", *(pair.right for pair in matched)}
    spare = [*(right for left, right in sides if not left), *map(str.strip, distractors)]
    if len(matched) > 1 and len({*used, *spare}) == 2:
        # Every item has the same answer, and there would be nothing to choose from.
        spare.append("None of these")
    return Key(type="matching", pairs=matched, distractors=tuple(dict.fromkeys(t for t in spare if t not in used)))


def task(prompt: str, key: Key, *, shuffle: bool = True, solution: str = "") -> TaskDraft:
    """Options keep their order where they, their feedback or the `solution` depend on it."""
    if not prompt.strip():
        raise Unreadable("it has no question text")
    by_text = {option.text.lower().rstrip("."): option for option in key.options}
    if key.type == "choice" and len(key.options) == 2 and set(by_text) == {"true", "false"}:
        true, false = by_text["true"], by_text["false"]
        if true.correct != false.correct and not true.credit + false.credit:
            options = true_false_key(true.correct, if_true=true.feedback, if_false=false.feedback).options
            return TaskDraft(prompt, key.but(type="true_false", options=options))
    parts = key.gaps or (key,)
    remarks = [solution, key.if_right, key.if_wrong, *(option.feedback for option in key.options)]
    if any(keeps_order([option.text for option in part.options]) for part in parts) or (
        key.options and any(map(names_an_option, remarks))
    ):
        return TaskDraft(prompt, key, shuffle=False)
    if lined_up := _lined_up(key.options):
        return TaskDraft(prompt, key.but(options=lined_up), shuffle=False)
    return TaskDraft(prompt, key, shuffle)


def _lined_up(options: Sequence[Option]) -> tuple[Option, ...]:
    """A student who types "C" picks the third option, so an option that is the letter C must be the third."""
    letters = list(ascii_uppercase[: len(options)])
    pinned = {text: option for option in options if (text := option.text.strip("$().").upper()) in letters}
    if not pinned or len(options) > len(letters):
        return ()
    rest = (option for option in options if not any(option is each for each in pinned.values()))
    return tuple(pinned.get(letter) or next(rest) for letter in letters)


def _needed_tolerance(answer: Answer) -> float | None:
    # A whole number is marked exactly anyway.
    return None if not answer.tolerance and answer.text.strip().lstrip("-").isdecimal() else answer.tolerance


def _typed(key: Key, answers: Sequence[Answer], others: Sequence[Answer]) -> Key:
    listed = [answer for answer in dict.fromkeys(answers) if answer.text]
    first = next((answer for answer in listed if answer.is_right), None)
    if first is None:
        if any(answer.is_right for answer in others):
            raise Unreadable(r"its answer, *, accepts anything; write \* for a star")
        raise Unreadable("none of its answers earns full marks" if listed else "it has no answer")
    accepted, alternatives, mistakes = [], [], []
    for answer in listed:
        if answer.is_right and (answer.feedback, answer.tolerance) == (first.feedback, first.tolerance):
            accepted.append(answer.text)
        elif answer.weight > 0 or (answer.feedback and answer.tolerance and answer.tolerance != first.tolerance):
            credit = 1 if answer.is_right else max(answer.weight, 0)
            # Without one of its own, it would take the key's.
            margin = answer.tolerance or (0.0 if first.tolerance else answer.tolerance)
            alternatives.append(
                Alternative(answer=answer.text, credit=credit, feedback=answer.feedback, tolerance=margin)
            )
        elif answer.feedback:
            mistakes.append(Mistake(answer=answer.text, feedback=answer.feedback))
    key = key.but(accepted=tuple(accepted), tolerance=first.tolerance, if_right=first.feedback)
    # A mistake that the tutor cannot tell from the right answer must not cost the question.
    usable = (each for each in mistakes if not key_faults(key.but(accepted=(first.text,), mistakes=(each,))))
    if_wrong = next((answer.feedback for answer in others if not answer.is_right), "")
    return key.but(alternatives=tuple(alternatives), mistakes=tuple(usable), if_wrong=if_wrong)
