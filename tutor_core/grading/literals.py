"""Comparing text character by character, for code, patterns, and options that differ by a comma or a capital."""

import re
import unicodedata
from functools import lru_cache

from markdown_it import MarkdownIt

_MARKDOWN = MarkdownIt("commonmark", {"html": False})
# What a phone puts in place of the characters that were typed.
_KEYBOARD = str.maketrans({"‘": "'", "’": "'", "“": '"', "”": '"', "…": "...", "\u200b": "", "\ufe0f": ""})
_CODE = re.compile(r"[{}@\\`~]|&&|\|\||::|->|;$|\w[(\[]|_\w|^[$.:/&!][^\W\d]|^--?[a-z]|</?[a-z]|^\W+$", re.IGNORECASE)
_MATHS = re.compile(r"\$[^$]+\$")
_SPACE_BY_A_SIGN = re.compile(r"(?<=\W) | (?=\W)")
_WILDCARD = re.compile(r"(?<!\\)\*")


def as_typed(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", text).translate(_KEYBOARD).split())


@lru_cache(maxsize=2048)
def as_shown(markdown: str) -> str:
    """What a student would type on reading `markdown`. A picture reads as its description."""
    words = []
    for block in _MARKDOWN.parse(markdown):
        # An option such as "1." or "-" is not the start of a list.
        if block.type in ("list_item_open", "blockquote_open", "hr"):
            words.append(f"{block.info}{block.markup} ")
        for token in block.children or [block]:
            words.append(" " if token.type.endswith("break") else token.content)
        words.append(" ")
    return as_typed("".join(words))


def is_code(text: str) -> bool:
    """Whether the punctuation in `text` is part of what it says."""
    return bool(_CODE.search(text.strip())) and not _MATHS.search(text)


def same_literal(wanted: str, given: str, *, case_sensitive: bool) -> bool:
    """Equal but for the spaces round signs."""
    one, other = (_SPACE_BY_A_SIGN.sub("", _cased(text, case_sensitive)) for text in (wanted, given))
    return one == other


def pieces_of(pattern: str) -> list[str]:
    r"""What lies between the wildcards. `\*` is a star itself."""
    return [piece.replace(r"\*", "*") for piece in _WILDCARD.split(pattern)]


def fits_pattern(pattern: str, given: str, *, case_sensitive: bool) -> bool:
    first, *middle, last = pieces_of(_cased(pattern, case_sensitive))
    rest = _cased(given, case_sensitive)
    if not rest.startswith(first):
        return False
    rest = rest.removeprefix(first)
    for piece in filter(None, middle):
        _, found, rest = rest.partition(piece)
        if not found:
            return False
    return rest.endswith(last)


def _cased(text: str, case_sensitive: bool) -> str:
    return as_typed(text) if case_sensitive else as_typed(text).casefold()
