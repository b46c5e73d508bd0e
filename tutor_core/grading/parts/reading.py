"""Which part each piece of a message answers. Every way of dividing it is tried, and the likeliest is kept."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache

from tutor_core.grading.key import MARKED, Key, Marking
from tutor_core.grading.literals import as_shown
from tutor_core.grading.marker import Task, Unreadable
from tutor_core.grading.parts.blanks import from_the_sentence
from tutor_core.grading.parts.keys import PART_MARKERS, mark_part, parts_of
from tutor_core.grading.parts.matches import labelled_pairs, named_pairs
from tutor_core.grading.phrasing import is_request, peelings

Division = dict[int, str]

_SEPARATORS = ("\n", ";", ",", "，", "、", "،", "|", " and ", " AND ", "/")
_LABEL = r"(?:(?:gap|blank|number) ?|#)?[(\[]?([0-9]{1,2})"
_LABEL_END = r"(?:[)\]][.:]?|\.(?!\d)|:(?!\d\d)| ?(?:->|[=→])| [-–—:] |-(?=[^\W\d])| is )"
_LINE_LABEL = re.compile(rf"^{_LABEL}(?:{_LABEL_END}| ) ?", re.IGNORECASE | re.MULTILINE)
_INLINE_LABEL = re.compile(rf"(?:^|[,;]\s?|\s(?:and )?){_LABEL}{_LABEL_END} ?", re.IGNORECASE)
_BARE_LABEL = re.compile(rf"(?:^|[,;]\s?|\s(?:and )?){_LABEL} (?=[^\W\d])", re.IGNORECASE)
_BULLET = re.compile(r"^[-*•] (?=\S)", re.MULTILINE)
_LAST_AND = re.compile(r"(?:, ?| )and (?=[^,]+$)", re.IGNORECASE)
_MOST_PIECES = 200


@dataclass(frozen=True)
class Reading:
    answers: Division
    markings: dict[int, Marking]
    # How many of the answers could be nothing else.
    certain: int
    is_labelled: bool

    @property
    def likelihood(self) -> tuple[float, ...]:
        """A doubt about where one answer ends and the next begins goes in the student's favour."""
        verdicts = [marking.verdict for marking in self.markings.values()]
        right, readable = verdicts.count("correct"), sum(verdict in MARKED for verdict in verdicts)
        return right == len(verdicts), self.certain, right, readable / len(verdicts), self.is_labelled


def read_parts(key: Key, text: str, task: Task, waiting: Sequence[int] = ()) -> Reading:
    """Answers without a number go to all the parts if there are that many, or else to those that are `waiting`."""
    parts = parts_of(key)
    text = "\n".join(" ".join(line.split()) for line in text.splitlines() if line.strip())

    @cache
    def marked(index: int, answer: str) -> tuple[Marking, bool]:
        part = parts[index]
        marking = mark_part(part, answer, task)
        is_certain = marking.verdict in MARKED and PART_MARKERS[part.type].fit(part, answer) == "certain"
        return marking, is_certain or marking.verdict == "correct"

    def reading(answers: Division, is_labelled: bool) -> Reading:
        results = {index: marked(index, answer) for index, answer in answers.items()}
        markings = {index: marking for index, (marking, _) in results.items()}
        return Reading(answers, markings, sum(is_certain for _, is_certain in results.values()), is_labelled)

    waiting = waiting or range(len(parts))
    in_place = from_the_sentence(task.prompt, text) if key.type == "gaps" else None
    readings = [reading(in_place, True)] if in_place and set(in_place) == set(range(len(parts))) else []
    for form in _forms(text):
        readings += [reading(answers, True) for answers in _labelled(key, form) if answers]
        readings += [reading(answers, False) for answers in _in_order(parts, form, waiting, task)]
        by_words = (reading(answers, False) for answers in _word_by_word(parts, form, waiting, task))
        readings += [each for each in by_words if each.certain]
    whole = reading({waiting[0]: " ".join(text.split())}, False)
    if whole.certain or not (readings or re.search(r"[\n;]|,.*,", text)):
        readings.append(whole)
    if not readings:
        raise Unreadable("I can't tell which answer goes where.")
    return max(readings, key=lambda each: each.likelihood)


def _forms(text: str) -> list[str]:
    """The message as it is, and without its bullets and the talk around it."""
    plain = _BULLET.sub("", text)
    bare = peelings(plain)[-1]
    return list(dict.fromkeys((text, plain, bare, _LAST_AND.sub(", ", bare) if "," in bare else bare)))


def _labelled(key: Key, text: str) -> Iterator[Division | None]:
    parts = parts_of(key)
    for label in (_LINE_LABEL, _INLINE_LABEL, _BARE_LABEL):
        before, *rest = label.split(text)
        numbers, answers = [int(number) - 1 for number in rest[::2]], [answer.strip() for answer in rest[1::2]]
        are_distinct = len(set(numbers)) == len(numbers) and set(numbers) <= set(range(len(parts)))
        runs_on = len(numbers) == 1 and any(len(other.findall(text)) > 1 for other in (_INLINE_LABEL, _BARE_LABEL))
        if not before and are_distinct and all(answers) and not runs_on and "\n" not in "".join(answers):
            yield dict(zip(numbers, answers, strict=True))
    if all(part.options for part in parts):
        yield labelled_pairs(len(parts), text)
    if key.type == "matching":
        for separator in [each for each in _SEPARATORS[:3] if each in text] or ["\n", " "]:
            if len(pieces := _pieces(text, separator)) <= _MOST_PIECES:
                yield named_pairs(key, pieces, separator)


def _pieces(text: str, separator: str) -> list[str]:
    return (text if separator == "\n" else " ".join(text.split())).split(separator)


def _in_order(parts: Sequence[Key], text: str, waiting: Sequence[int], task: Task) -> Iterator[Division]:
    for separator in _SEPARATORS:
        if separator not in text:
            continue
        pieces = _pieces(text, separator)
        for trimmed in (pieces, pieces[:-1]) if not pieces[-1].strip() else (pieces,):
            everything = _shared_out(parts, range(len(parts)), trimmed, separator, task)
            if len(everything) == len(parts):
                yield everything
            elif some := _shared_out(parts, waiting, trimmed, separator, task):
                yield some


def _shared_out(
    parts: Sequence[Key], targets: Sequence[int], pieces: Sequence[str], separator: str, task: Task
) -> Division:
    """One piece to a part, or several where together they are one of its answers. Empty if any is left over."""
    answers: Division = {}
    start = 0
    for index in targets:
        if start == len(pieces):
            break
        part = parts[index]
        longest = 1 + max((text.count(separator) for text in _texts_of(part)), default=0)
        # "1,000" is one number, whether or not the key is written so.
        longest += 2 * (part.type == "number" and separator == ",")
        ends = range(min(start + longest, len(pieces)), start, -1)
        runs = {end: separator.join(pieces[start:end]).strip() for end in ends}
        fitting = (end for end, run in runs.items() if end > start + 1 and _is_listed(part, run, task))
        start = next(fitting, start + 1)
        if runs[start]:
            answers[index] = runs[start]
    return answers if start == len(pieces) else {}


def _texts_of(part: Key) -> list[str]:
    listed = [*(each.answer for each in part.alternatives), *(each.answer for each in part.mistakes)]
    return [*part.accepted, *listed, *(as_shown(option.text) for option in part.options)]


def _is_listed(part: Key, text: str, task: Task) -> bool:
    if part.type in ("number", "expression"):
        return mark_part(part, text, task).verdict == "correct"
    return " ".join(text.casefold().split()) in (" ".join(each.casefold().split()) for each in _texts_of(part))


def _word_by_word(parts: Sequence[Key], text: str, waiting: Sequence[int], task: Task) -> Iterator[Division]:
    """Reads "b a c", "bac" and "mean median"."""
    words = text.split()
    are_choices = all(part.options for part in parts)
    is_a_run = are_choices and text.isascii() and text.isalpha() and not is_request(text)
    words = list(text) if is_a_run else words
    are_letters = are_choices and all(len(word) == 1 and word.isalpha() for word in words)
    if len(words) < 2 or (not are_letters and words[0].lower() in ("the", "a", "an")):
        return
    if is_a_run and any(ord(letter.upper()) - ord("A") >= len(parts[0].options) for letter in words):
        return
    for targets in (range(len(parts)), waiting):
        answers = _shared_out(parts, targets, words, " ", task)
        if len(answers) == len(targets) or (answers and are_letters and not is_a_run and targets is waiting):
            yield answers
            return
