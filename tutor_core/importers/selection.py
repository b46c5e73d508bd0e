"""Choosing one of a source's several courses or books by the name that the user gave."""

import re
from collections.abc import Sequence

from rapidfuzz import fuzz

from tutor_core.importers.draft import ImportRefused

_SIMILAR_WORD = 72


def choose(names: Sequence[str], select: str | None, holder: str, kind: str) -> int:
    """The index of the name. `holder` and `kind` word the refusal, as in "This pool holds several courses"."""
    matching = list(names) if select is None else _matching(names, select)
    if len(matching) == 1:
        return names.index(matching[0])
    if select is None:
        cause = f"This {holder} holds several {kind}s"
    else:
        cause = f'Several {kind}s match "{select}"' if matching else f'No {kind} matches "{select}"'
    listed = "".join(f"\n  {name}" for name in matching or names)
    raise ImportRefused(f"{cause}. Choose one with --select:{listed}")


def _matching(names: Sequence[str], select: str) -> list[str]:
    """The names that are the same, or else have words that start as given, or else words much like them."""

    def words(text: str) -> list[str]:
        return re.findall(r"[^\W_]+", text.casefold())

    def starts(given: str, word: str) -> bool:
        return word == given if given.isdigit() else word.startswith(given)

    def abbreviates(short: str, long: str) -> bool:
        return len(short) > 3 and long.startswith(short.removesuffix("s"))

    def resembles(given: str, word: str) -> bool:
        abbreviated = abbreviates(word, given) or abbreviates(given, word)
        return starts(given, word) or abbreviated or (given.isalpha() and fuzz.ratio(given, word) >= _SIMILAR_WORD)

    wanted = words(select)
    matching = [name for name in names if words(name) == wanted]
    for alike in (starts, resembles):
        matching = matching or [
            name for name in names if all(any(alike(given, word) for word in words(name)) for given in wanted)
        ]
    return matching
