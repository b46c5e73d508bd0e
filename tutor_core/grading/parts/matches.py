"""The ways of typing an answer that belong to matching alone: "1b 2a", "bac" and "Canada - Ottawa"."""

import re
from collections.abc import Iterator, Sequence

from tutor_core.grading.key import Key, Option
from tutor_core.grading.literals import as_shown, as_typed
from tutor_core.grading.parts.keys import parts_of
from tutor_core.grading.picks import begun_option, picked_option
from tutor_core.grading.spelling import nearly_same_words, words_of

_JOINING_WORDS = r"\b(?:(?:goes|go|matches|pairs) (?:with|to)|matches|with|is|are|to)\b"
_TALK = re.compile(rf"{_JOINING_WORDS}|\b(?:and|then)\b", re.IGNORECASE)
_JOINT = re.compile(rf" ?(?:<?[-=]{{1,2}}>|[-–—=:→↔]|{_JOINING_WORDS}) ?", re.IGNORECASE)
_NUMBER_FIRST = re.compile(r"\(?[0-9]{1,2}[.)] ")
_MOST_JOINTS = 6
_SPARE_CHARACTERS = 30


def labelled_pairs(items: int, text: str) -> dict[int, str] | None:
    """Numbers and letters in turn, whichever comes first and whatever lies between them."""
    tokens = re.findall(r"[0-9]{1,3}|[^\W\d_]+", _TALK.sub(" ", text))
    numbers, letters = tokens[::2], tokens[1::2]
    if tokens and not tokens[0].isdecimal():
        numbers, letters = letters, numbers
    if len(numbers) != len(letters) or not all(map(str.isdecimal, numbers)):
        return None
    if not all(len(letter) == 1 and letter.isascii() and letter.isalpha() for letter in letters):
        return None
    pairs = {int(number) - 1: letter.upper() for number, letter in zip(numbers, letters, strict=True)}
    return pairs if len(pairs) == len(numbers) and set(pairs) <= set(range(items)) else None


def named_pairs(key: Key, pieces: Sequence[str], separator: str) -> dict[int, str] | None:
    """Each item by name, with its match. A name that holds the separator runs over several pieces."""
    texts = [as_shown(text) for pair in key.pairs for text in (pair.left, pair.right)]
    # Between the two names there may be a few words, such as "goes with".
    longest_run = 2 * max(text.count(separator) for text in texts) + (4 if separator == " " else 1)
    longest_text = 2 * max(map(len, texts)) + _SPARE_CHARACTERS
    found: dict[int, str] = {}
    start = 0
    while start < len(pieces):
        ends = range(start + 1, min(start + longest_run, len(pieces)) + 1)
        runs = [(end, separator.join(pieces[start:end]).strip()) for end in reversed(ends)]
        runs = [(end, run) for end, run in runs if len(run) <= longest_text]
        pairs = (
            (end, pair) for loosely in (False, True) for end, run in runs for pair in _pairs(key, run, found, loosely)
        )
        if (first := next(pairs, None)) is None:
            return None
        start, (item, answer) = first
        found[item] = answer
    return found


def _pairs(key: Key, text: str, taken: dict[int, str], loosely: bool) -> Iterator[tuple[int, str]]:
    options = parts_of(key)[0].options
    lefts = {index: pair.left for index, pair in enumerate(key.pairs) if index not in taken}
    halves = list(_halves(text, loosely))
    for left, right in (*halves, *((second, first) for first, second in halves)):
        item = _item_named(lefts, left, loosely)
        if item is not None and _is_an_option(options, right, loosely):
            yield item, right


def _halves(text: str, loosely: bool) -> Iterator[tuple[str, str]]:
    for form in dict.fromkeys((text, _NUMBER_FIRST.sub("", text, count=1))):
        joints = list(_JOINT.finditer(form))
        joints = joints[:_MOST_JOINTS] if loosely else [*joints, *re.finditer(" ", form)]
        if loosely and not joints:
            joints = list(re.finditer(" ", form))[:_MOST_JOINTS]
        yield from ((form[: joint.start()].strip(), form[joint.end() :].strip()) for joint in joints)


def _item_named(lefts: dict[int, str], text: str, loosely: bool) -> int | None:
    typed = as_typed(text)
    if not loosely:
        return next((index for index, left in lefts.items() if typed and as_shown(left) == typed), None)
    given = words_of(text)
    same = [index for index, left in lefts.items() if as_shown(left).casefold() == typed.casefold()]
    near = [index for index, left in lefts.items() if nearly_same_words(words_of(as_shown(left)), given, ())]
    if same or len(near) == 1:
        return (same or near)[0]
    begun = begun_option([Option(text=left) for left in lefts.values()], text) if given else None
    return None if begun is None else list(lefts)[begun]


def _is_an_option(options: Sequence[Option], text: str, loosely: bool) -> bool:
    if not loosely:
        return any(as_shown(option.text) == as_typed(text) for option in options)
    return bool(text) and (picked_option(options, text) is not None or begun_option(options, text) is not None)
