"""Reading which options a student picked: by letter, by text, by value or by place."""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache
from string import ascii_lowercase, ascii_uppercase

from tutor_core.grading.key import Option
from tutor_core.grading.literals import as_shown, as_typed
from tutor_core.grading.marker import Unreadable
from tutor_core.grading.maths.evaluate import close
from tutor_core.grading.maths.parser import Reading, parse
from tutor_core.grading.maths.shape import shape
from tutor_core.grading.maths.tree import is_numeral
from tutor_core.grading.phrasing import NO_WORDS, YES_WORDS, is_request, peelings
from tutor_core.grading.quantities import Quantity, read_quantity
from tutor_core.grading.spelling import Words, nearly_same_words, same_words, words_of
from tutor_core.grading.units import same_unit

# Past this length, only the whole message and the bare answer are tried, to bound the work.
_LONG_TEXT = 150

_LETTER = re.compile(r"(?:(?:option|choice|answer|letter) )?[(\[*]*([a-z])[)\].:*!]*", re.IGNORECASE | re.ASCII)
_LETTER_AND_TEXT = re.compile(r"\(?([a-z])(?:[).:,]| -)? (.+)", re.IGNORECASE | re.ASCII)
_PLACES = ("first", "second", "third", "fourth", "fifth", "sixth")
_PLACE = re.compile(rf"(?:the )?({'|'.join(_PLACES)}|last)(?: one| option| choice| answer)?")
_SEPARATOR = re.compile(r" ?[,;&+] ?(?:and )?| and ", re.IGNORECASE)
_YES = {*YES_WORDS, "t", "true", "ture", "correct", "right"}
_NO = {*NO_WORDS, "f", "false", "flase", "fasle", "incorrect", "wrong", "untrue"}


def picked_option(options: Sequence[Option], text: str) -> int | None:
    """The index of the one option that `text` plainly names."""
    forms = peelings(text)
    if len(text) > _LONG_TEXT:
        del forms[1:-1]
    # A letter on its own is what a button sends. Only where options read "A" and "a" is the small one a text.
    index = _by_letter(options, text) if len(text) == 1 else None
    if index is not None and (text.isupper() or as_shown(options[index].text) != text.upper()):
        return index
    if (index := _by_spelling(options, forms[0])) is not None:
        return index
    for find in (_by_letter, _by_text, _by_maths, _by_value, _by_letter_and_text, _by_yes_or_no, _by_place, _by_slip):
        for form in forms:
            if (index := find(options, form)) is not None:
                return index
    return None


def picked_options(options: Sequence[Option], text: str) -> frozenset[int]:
    """The options that `text` lists, as in "A, C", "a and c" or "ac". Empty unless all of it can be read."""
    if (only := picked_option(options, text)) is not None:
        return frozenset({only})
    bare = re.sub(r"^(?:both|options|only) | only$", "", peelings(text)[-1], flags=re.IGNORECASE)
    if re.fullmatch(r"all(?: of (?:them|these|the above))?", bare, re.IGNORECASE):
        return frozenset(range(len(options)))
    splits = [_SEPARATOR.split(bare), re.split(r"[ ,/]+", re.sub(r" and ", " ", bare))]
    if bare.isalpha() and len(set(bare.lower())) == len(bare) and not is_request(bare):
        splits.append(list(bare))
    for number, pieces in enumerate(splits):
        find = picked_option if number == 0 else _by_letter
        picks = [find(options, piece) for piece in pieces if piece] if len(pieces) <= len(options) else [None]
        if None not in picks:
            return frozenset(pick for pick in picks if pick is not None)
    return frozenset()


def begun_option(options: Sequence[Option], text: str) -> int | None:
    """The one option that starts with `text`, and alone holds its words: "median" for "The median, as it resists …"."""
    given = _typed_words(peelings(text)[-1])
    if sum(len(word) for word in given if word.isalpha()) < 4:
        return None
    index = _only(options, lambda option: set(given) <= set(_option_words(option)))
    return index if index is not None and _option_words(options[index].text)[: len(given)] == given else None


def under_their_own_letters(options: Sequence[Option]) -> tuple[Option, ...]:
    """The options with any that reads "B" moved to place B, so that a typed letter has only one meaning."""
    placed = list(options)
    for index, letter in enumerate(ascii_uppercase[: len(placed)]):
        names = [as_shown(option.text).strip("$().") for option in placed]
        if name := next((name for name in (letter, letter.lower()) if name in names), None):
            other = names.index(name)
            placed[index], placed[other] = placed[other], placed[index]
    return tuple(placed)


def _only(options: Sequence[Option], matches: Callable[[str], bool]) -> int | None:
    found = [index for index, option in enumerate(options) if matches(option.text)]
    return found[0] if len(found) == 1 else None


def _by_letter(options: Sequence[Option], text: str) -> int | None:
    found = _LETTER.fullmatch(text)
    index = ascii_lowercase.index(found[1].lower()) if found else len(options)
    return index if index < len(options) else None


def _by_spelling(options: Sequence[Option], text: str) -> int | None:
    """Tells apart options that differ only in case or punctuation."""
    typed = as_typed(text)
    shown = _only(options, lambda option: as_shown(option) == typed)
    return _only(options, lambda option: as_typed(option) == typed) if shown is None else shown


def _by_text(options: Sequence[Option], text: str) -> int | None:
    if (exact := _by_spelling(options, text)) is not None:
        return exact
    folded = as_typed(text).casefold()
    if (recased := _only(options, lambda option: as_shown(option).casefold() == folded)) is not None:
        return recased
    given = _typed_words(text)
    return _only(options, lambda option: same_words(_option_words(option), given))


def _by_maths(options: Sequence[Option], text: str) -> int | None:
    given = _shape_of(text)
    return _only(options, lambda option: _shape_of(option) == given) if given else None


def _by_value(options: Sequence[Option], text: str) -> int | None:
    given = _numeral_of(text)
    if not given:
        return None

    def has_the_value(option: str) -> bool:
        held = _numeral_of(option)
        if not held or (held.unit and given.unit and not same_unit(held.unit, given.unit)):
            return False
        sign_left_off = held.is_percent and not given.is_percent and held.amount.value * 100 == given.amount.value
        unit_fits = bool(held.unit) or given.unit in ("", "$")
        return (sign_left_off or close(held.amount.value, given.amount.value)) and unit_fits

    return _only(options, has_the_value)


def _by_letter_and_text(options: Sequence[Option], text: str) -> int | None:
    found = _LETTER_AND_TEXT.fullmatch(text)
    index = _by_letter(options, found[1]) if found else None
    if not found or index is None:
        return None
    alone = options[index : index + 1]
    return index if any(find(alone, found[2]) == 0 for find in (_by_text, _by_maths, _by_value, _by_slip)) else None


def _by_yes_or_no(options: Sequence[Option], text: str) -> int | None:
    """Also finds "Yes, since …" when no other option starts that way."""
    meanings = [_meaning(re.split(r"[,.:;]", option.text)[0]) for option in options]
    given = {_meaning(word) for word in re.sub(r"\b(?:it is|it'?s|that'?s)\b", "", text.lower()).split()}
    if len(given) != 1 or None in given or not {True, False} <= set(meanings):
        return None
    meant = given.pop()
    return meanings.index(meant) if meanings.count(meant) == 1 else None


def _meaning(text: str) -> bool | None:
    word = text.lower().strip(" .,!")
    return True if word in _YES else False if word in _NO else None


def _by_place(options: Sequence[Option], text: str) -> int | None:
    found = _PLACE.fullmatch(text.lower())
    # Among options such as "The second quartile", "the second" does not name a place.
    if not found or any(word in (*_PLACES, "last") for option in options for word in _option_words(option.text)):
        return None
    index = len(options) - 1 if found[1] == "last" else _PLACES.index(found[1])
    return index if 0 <= index < len(options) else None


def _by_slip(options: Sequence[Option], text: str) -> int | None:
    given = _typed_words(text)
    terms = {word for option in options for word in _option_words(option.text)}
    return _only(options, lambda option: nearly_same_words(_option_words(option), given, terms))


def _typed_words(text: str) -> Words:
    """The "a" of "a) mean" is a letter, and must not be dropped as an article."""
    words = words_of(text)
    return ("a", *words) if re.match(r"\(?a[).:,;] ", text, re.IGNORECASE) and words[:1] != ("a",) else words


@lru_cache(maxsize=1024)
def _option_words(text: str) -> Words:
    return words_of(text)


@lru_cache(maxsize=1024)
def _shape_of(text: str) -> str:
    """Options are told apart by how they are written, since wrong ones are often equivalent to the right one."""
    if not re.search(r"[\d^=<>+/\\]", text):
        return ""
    try:
        return shape(parse(text, Reading(frozenset("abcmnpqrstuvwxyz"), commas_in_numbers=False)))
    except Unreadable:
        return ""


@lru_cache(maxsize=1024)
def _numeral_of(text: str) -> Quantity | None:
    try:
        quantity = read_quantity(text)
    except Unreadable:
        return None
    return quantity if is_numeral(quantity.number) else None
