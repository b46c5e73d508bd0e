"""Puts an instruction or a reading passage above the questions that it introduces, as the tutor asks them singly."""

import re
from dataclasses import dataclass, field, replace

from tutor_core.importers.contents import ONLY_A_HEADING, BankQuestion
from tutor_core.importers.draft import LeftOut

MAX_INTRODUCED = 50
MAX_INTRODUCTION_LENGTH = 50_000

_HEADING = re.compile(
    r"[\W_]*+(?:(?:\w+ ){0,3}(?:chapter|unit|part|section|week|module|lesson|quiz|test|exam|questions)\b(?:[ :\d.-]*+"
    r"|[ \d.]*+[:–-][^.?!\n]{0,60})[\W_]*+)?",
    re.IGNORECASE,
)
_COUNTS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_STATED_COUNT = re.compile(
    rf"\b(?:next|following) (\d\d?|{'|'.join(_COUNTS)}) questions\b"
    rf"|\bquestions (\d{{1,3}}) ?(?:\\?-|–|to) ?(\d{{1,3}})\b",
    re.IGNORECASE,
)


@dataclass
class _Introduction:
    # Its name up to its last number, if its questions are named alike: "Ex 2." for "Ex 2.0".
    series: str
    category: tuple[str, ...]
    is_named: bool
    places: list[str] = field(default_factory=list)
    paragraphs: list[str] = field(default_factory=list)
    room: int = MAX_INTRODUCED
    # Its name is then that of a question with a blank line in its text, and the next name starts another.
    leads_unnamed: bool = False
    seen: int = 0
    used: int = 0


class Introductions:
    """Is told of a file's descriptions and questions in their order, and adds its account to the two lists."""

    def __init__(self, left_out: list[LeftOut], changed: list[LeftOut]) -> None:
        self._left_out, self._changed = left_out, changed
        self._open: _Introduction | None = None

    def describe(self, text: str, place: str, name: str, category: tuple[str, ...]) -> None:
        """`text` is Markdown. Descriptions in a row are one."""
        if self._open and (self._open.seen or self._open.category != category):
            self.close()
        if len(text) < 200 and _HEADING.fullmatch(text):
            self._left_out.append(LeftOut(place, ONLY_A_HEADING))
            return
        series = re.match(r"(.*?\d[.\-_])0\b", name)
        self._open = self._open or _Introduction(series[1] if series else "", category, bool(name))
        self._open.places.append(place)
        self._open.paragraphs.append(text)
        if stated := _STATED_COUNT.search(text):
            self._open.room = _count(stated)

    def meet(self, name: str, category: tuple[str, ...]) -> None:
        """Each question is met, even if it is then left out."""
        if (current := self._open) is None:
            return
        if not current.seen and not name.startswith(current.series):
            current.series = ""
        if not current.seen:
            current.leads_unnamed = current.is_named and not name
        is_another = bool(name) if current.leads_unnamed else not name.startswith(current.series)
        if current.seen >= current.room or current.category != category or is_another:
            self.close()
        else:
            current.seen += 1

    def introduced(self, question: BankQuestion) -> BankQuestion:
        if self._open is None or sum(map(len, self._open.paragraphs)) > MAX_INTRODUCTION_LENGTH:
            return question
        self._open.used += 1
        task = replace(question.draft.task, prompt="\n\n".join([*self._open.paragraphs, question.draft.task.prompt]))
        return replace(question, draft=replace(question.draft, task=task))

    def close(self) -> None:
        current, self._open = self._open, None
        if current and current.used:
            questions = "the next question" if current.used == 1 else f"each of the next {current.used} questions"
            self._changed.append(LeftOut(current.places[0], f"this description is shown above {questions}"))
        elif current:
            is_long = sum(map(len, current.paragraphs)) > MAX_INTRODUCTION_LENGTH
            why = f"is longer than {MAX_INTRODUCTION_LENGTH:,} characters" if is_long else "introduces no question"
            self._left_out += [LeftOut(place, f"it is a description, and {why}") for place in current.places]


def _count(stated: re.Match[str]) -> int:
    if stated[1]:
        return int(stated[1]) if stated[1].isdecimal() else _COUNTS.index(stated[1].lower()) + 1
    return max(int(stated[3]) - int(stated[2]) + 1, 1)
