"""The brackets that a student may have dropped when typing a fraction, power or root on one line."""

import re
from collections.abc import Iterator
from itertools import islice

_LONGEST = 120
_MAX_SPELLINGS = 24


def bracketings(text: str) -> list[str]:
    """Plain maths with one operator's sums put in brackets: "x/(x+12)" for "x/x+12"."""
    return list(islice(_bracketings(text), _MAX_SPELLINGS)) if len(text) <= _LONGEST else []


def _bracketings(text: str) -> Iterator[str]:
    for operator in re.finditer(r"/|\^|sqrt", text):
        before, after = text[: operator.start()], text[operator.end() :]
        # "x^2+x" is a polynomial as it stands.
        if operator[0] == "^" and re.match(r" ?\d+(?![\da-zA-Z])", after):
            continue
        tops = _sum_lengths(before[::-1], ")", "(") if operator[0] == "/" else []
        lefts = [before, *(f"{before[:-length]}({before[-length:]})" for length in tops)]
        rights = [after, *(f"({after[:length]}){after[length:]}" for length in _sum_lengths(after, "(", ")"))]
        yield from islice((left + operator[0] + right for left in lefts for right in rights), 1, None)


def _sum_lengths(text: str, opening: str, closing: str) -> list[int]:
    """How far a sum can reach from the start of `text`, furthest first."""
    ends, depth = [], 0
    for position, character in enumerate(text + closing):
        if depth == 0 and position and character in f"+-=<>,{closing}":
            ends.append(position)
            if character not in "+-":
                break
        depth += (character == opening) - (character == closing)
    # Nobody means x/5 by "x/2+3", so a sum must hold a variable.
    return [end for end in reversed(ends[1:]) if re.search(r"[a-zA-Z]", text[:end])]
