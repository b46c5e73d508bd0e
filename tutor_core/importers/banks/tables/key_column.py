"""Which options a key names. Whether "2" is a position or an option's text is decided from the whole column."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from string import ascii_lowercase
from typing import Literal

from tutor_core.importers.banks.tables.cells import Numerals, is_numeral, listed, truth
from tutor_core.importers.sources import Unreadable

Picks = frozenset[int]
Way = Literal["text", "letter", "number"]

# How many times more rows must speak for one reading than for the other.
_CLEAR_MAJORITY = 5
_MAX_KEY_LENGTH = 100
_NAMED = r"(?:option|choice|answer|ans|opt|r[ée]ponse|choix|respuesta|opci[oó]n|antwort)[ _-]?"
_BETWEEN = re.compile(r",? (?:and|et|und|y) |[\s,;|/&+.()\[\]'\"]+")
_LABELLED = re.compile(rf"(?:{_NAMED})?\(?([a-z]|\d\d?)(?:[.):]|\s[-–])\s*(\S.*)", re.IGNORECASE | re.DOTALL)
_SAID_IN_TITLE: dict[Way, re.Pattern[str]] = {
    "letter": re.compile(r"letter|\ba ?[-–] ?[c-f]\b", re.IGNORECASE),
    "number": re.compile(r"ind[ei][xc]|idx|num|position|#|choose at least one|\b[01] ?[-–] ?[3-6]\b", re.IGNORECASE),
    "text": re.compile(r"text|value", re.IGNORECASE),
}


@dataclass(frozen=True)
class _Readings:
    """The ways in which one key can be read."""

    by_text: Picks | None
    by_letter: Picks | None
    # As written, since the first option may be 0 or 1.
    numbers: frozenset[int] | None
    # It says that it is a position, as "option 2" does.
    is_named: bool = False

    @property
    def ways(self) -> list[Way]:
        found: dict[Way, Picks | None] = {"text": self.by_text, "letter": self.by_letter, "number": self.numbers}
        return [way for way, picks in found.items() if picks]


class KeyColumn:
    def __init__(self, rows: Sequence[tuple[str, Sequence[str]]], title: str, first_label: str) -> None:
        """Each row is a key and its options. `first_label` is that of the first option's column: "1", "a" or none."""
        read = [(_readings(key, options), options) for key, options in rows if key and any(options)]
        self._title = title
        self.votes = Counter(ways[0] for readings, _ in read if len(ways := readings.ways) == 1)
        counted = [(each.numbers, options) for each, options in read if each.numbers and not each.is_named]
        if self._usual("number") != "number":
            counted = [(each.numbers, options) for each, options in read if each.numbers and each.ways == ["number"]]
        zeros = sum(0 in numbers for numbers, _ in counted)
        lasts = sum(max(numbers) == _count(options) for numbers, options in counted)
        # Beside True and False, 0 may be the first of them, or mean false.
        are_truths = zeros > 0 and not lasts and all(_is_true_or_false(x) for numbers, x in counted if 0 in numbers)
        self._named_first = 0 if first_label == "0" else 1
        self._first = (
            None if are_truths and first_label != "0" else _first_number(zeros, lasts, len(counted), title, first_label)
        )
        self.assumes_one = self._first == 1 and bool(counted) and not lasts and first_label != "1"
        is_any_a_label = any(len(key) == 1 and any(options) for key, options in rows)
        self.names_no_option = len(read) > 2 and not is_any_a_label and not any(each.ways for each, _ in read)

    def picks(self, key: str, options: Sequence[str]) -> Picks:
        """Raises `Unreadable`."""
        readings = _readings(key, options)
        if not readings.ways:
            raise Unreadable(f'its answer, "{key[:60]}", is not among its options')
        way = readings.ways[-1]
        usual = self._usual(way)
        if readings.by_text and (way == "text" or usual == "text"):
            return readings.by_text
        if way == "number" and usual == "text" and all(is_numeral(text) for text in options if text):
            raise Unreadable(f'its answer, "{key}", is not among its options')
        picks = readings.by_letter or self._counted(readings)
        is_offered = all(0 <= at < len(options) and options[at] for at in picks)
        if readings.by_text and not is_offered:
            return readings.by_text
        if readings.by_text and readings.by_text != picks and usual is None:
            said = "a letter" if way == "letter" else "a position"
            raise Unreadable(
                f'its answer, "{key}", may be {said} or the text of an option, and the other rows do not tell; '
                f'write "option {ascii_lowercase[min(picks)].upper()}" for the one, or '
                f'"option {ascii_lowercase[min(readings.by_text) % 26].upper()}" for the other'
            )
        if not is_offered:
            raise Unreadable(f'its answer, "{key}", names an option that it does not have')
        return picks

    def _usual(self, position: Way) -> Way | None:
        """Whether the column holds such positions or texts."""
        ways: tuple[Way, Way] = (position, "text")
        for way, other in (ways, ways[::-1]):
            if self.votes[way] and self.votes[way] >= _CLEAR_MAJORITY * self.votes[other]:
                return way
        return next((way for way in ways if _SAID_IN_TITLE[way].search(self._title)), None)

    def _counted(self, readings: _Readings) -> Picks:
        first = self._named_first if readings.is_named else self._first
        if first is None:
            raise Unreadable(
                f'the column "{self._title}" does not show whether its numbers count from 0 or from 1; '
                "give the answers as letters"
            )
        return frozenset(number - first for number in readings.numbers or ())


def _first_number(zeros: int, lasts: int, rows: int, title: str, first_label: str) -> int | None:
    """`zeros` rows have the key 0, and `lasts` the number of their options, which only counting from 1 reaches."""
    if said := re.search(r"\b(0|1|zero|one)(?:.?(?:based|indexed)| ?[-–] ?[3-6]\b)", title.lower().replace("_", " ")):
        return int(said[1] in ("1", "one"))
    if first_label == "0":
        return 0
    if zeros and lasts:
        if lasts >= zeros * (1 if first_label == "1" else _CLEAR_MAJORITY):
            return 1
        return 0 if zeros >= _CLEAR_MAJORITY * lasts else None
    if zeros:
        # Under "answer1", one 0 among many rows may as well mean that there is no key.
        return None if first_label == "1" and zeros == 1 and rows > 20 else 0
    # Programmers, who count from 0, call it an index.
    return None if not lasts and first_label != "1" and re.search("ind[ei][xc]|idx", title.lower()) else 1


def _count(options: Sequence[str]) -> int:
    return max((at for at, text in enumerate(options, start=1) if text), default=0)


def _readings(key: str, options: Sequence[str]) -> _Readings:
    by_text = _by_text(key, options)
    labelled = _LABELLED.fullmatch(key)
    if not by_text and labelled and not is_numeral(key) and (echoed := _option_like(labelled[2], options)):
        label = labelled[1].lower()
        # "B) Paris" is sure, unless Paris is not B.
        agrees = (int(label) - 1 if label.isdecimal() else ord(label) - ord("a")) in echoed
        return _Readings(echoed if agrees else None, None, None)
    if len(key) > _MAX_KEY_LENGTH:
        return _Readings(by_text, None, None)
    bare, names = re.subn(_NAMED, " ", key.lower())
    words = [word for word in _BETWEEN.split(re.sub(r"(?<=\d)\.0+$", "", bare)) if word]
    count = _count(options)
    if len(words) == 1 and not by_text and words[0].isalpha() and list(words[0]) == sorted(set(words[0])):
        words = list(words[0])
    if words and all(len(word) == 1 and word in ascii_lowercase[:count] for word in words):
        return _Readings(by_text, frozenset(map(ascii_lowercase.index, words)), None)
    # A spreadsheet with decimal commas makes 1.3 of "1,3". Among numbers, it is more likely one of them.
    is_a_value = len(words) > 1 and "." in key and any(map(is_numeral, options))
    if words and not is_a_value and all(word.isdecimal() and int(word) <= min(count, 25) for word in words):
        return _Readings(by_text, None, frozenset(map(int, words)), is_named=names > 0)
    return _Readings(by_text, None, None)


def _by_text(key: str, options: Sequence[str]) -> Picks | None:
    if whole := _option_like(key, options):
        return whole
    for separator in ("\n", "|", ";", ",", " and "):
        found = [_option_like(part, options) for part in listed(key, (separator,))[:30]]
        if found and all(found):
            return frozenset().union(*filter(None, found))
    return None


def _option_like(text: str, options: Sequence[str]) -> Picks | None:
    """By the strictest comparison that finds any. Repeats of one option count as one."""
    forms: list[Callable[[str], object]] = [str, _loose, _value]
    if _is_true_or_false(options) and not text.isdecimal():
        forms.append(lambda written: truth(written, short=True))
    for form in forms:
        wanted = form(text)
        found = [at for at, option in enumerate(options) if option and wanted is not None and form(option) == wanted]
        if found:
            return frozenset(found) if len({options[at] for at in found}) == 1 else None
    return None


def _is_true_or_false(options: Sequence[str]) -> bool:
    return {truth(option) for option in options if option} == {True, False}


def _loose(text: str) -> str:
    return " ".join(text.replace("’", "'").casefold().split()).rstrip(".")


def _value(text: str) -> object:
    try:
        return Numerals(frozenset(), "").value(text) if is_numeral(text) else None
    except Unreadable:
        return None
