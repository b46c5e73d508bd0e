"""Finds a class link, a personal link or a one-time code in a message."""

import re
from typing import NamedTuple
from urllib.parse import unquote

from tutor_core.roster.passes import ALPHABET, CODE_LENGTH, LINK_LENGTH

_IN_A_LINK = re.compile(r"(?:/chat/[^\s?#]{1,800}\?code|#pass|\bt\.me/\w{1,40}\?start)=([A-Za-z0-9_-]{1,64})")
_COURSE_PAGE = re.compile(r"https?://[^\s/]{1,300}/chat/([^\s?#/]{1,800})/?")
_ONE_TIME = re.compile(f"(?=.*[A-Za-z])(?=.*[A-Z0-9])(?i:[{ALPHABET}]{{4}}-[{ALPHABET}]{{4}}-[{ALPHABET}]{{4}})")
_CLASS_CODE_LENGTH = 16
_GROUP = f"[{ALPHABET}]{{4}}"
_AMONG_WORDS = re.compile(rf"(?<![\w.-])(?:{_GROUP}-{_GROUP}-{_GROUP}|[0-9a-f]{{{_CLASS_CODE_LENGTH}}})(?![\w-])", re.I)
_SPACED = re.compile(f"{_GROUP} {_GROUP} {_GROUP}", re.I)
_BETWEEN_GROUPS = re.compile(r"[\s\-‐-―.,!\"'“”`*]")


class Code(NamedTuple):
    text: str
    is_certain: bool
    """Else it only looks like one, and may as well be an answer."""
    is_likely: bool = False
    """It has the very shape of one, and so is worth trying even in the middle of a lesson."""


def code_in(message: str) -> Code | None:
    if found := _IN_A_LINK.search(message):
        return Code(found[1].lower(), is_certain=True)
    bare = as_code(message)
    if _ONE_TIME.fullmatch(message):
        return Code(bare, is_certain=True)
    for found in filter(None, (_SPACED.fullmatch(message), *_AMONG_WORDS.finditer(message))):
        if _is_no_word_or_number(found[0]):
            return Code(as_code(found[0]), is_certain=False, is_likely=True)
    has_the_length = len(bare) in (CODE_LENGTH, _CLASS_CODE_LENGTH, LINK_LENGTH)
    return Code(bare, is_certain=False) if has_the_length and _has_the_letters(bare) else None


def as_code(typed: str) -> str:
    return _BETWEEN_GROUPS.sub("", typed).lower()


def _is_no_word_or_number(typed: str) -> bool:
    groups = re.split("[ -]", typed)
    is_mixed = any(not group.isalpha() and not group.isdecimal() for group in groups)
    return is_mixed or ("-" in typed and typed.isupper())


def _has_the_letters(bare: str) -> bool:
    return set(bare) <= set("0123456789abcdef" if len(bare) == _CLASS_CODE_LENGTH else ALPHABET)


def course_page_in(message: str) -> str | None:
    """The course of a link that has no code, as an open server's has none."""
    found = _COURSE_PAGE.fullmatch(message)
    return unquote(found[1]) if found else None
