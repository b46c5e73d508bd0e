"""The bullets and numbers that start the items of a list."""

import re
from typing import NamedTuple

_BOXES = "☐☑☒"
_BULLETS = f"•◦▪▫■□●○‣⁃∙·▶►▸▹▷➢➤➔❖◆◇♦✓✔{_BOXES}★⋆∗・\ufffd"
_MARKER = re.compile(
    rf"[{_BULLETS}] ?|[-–—*o] "
    r"|(?P<number>\d{1,3})(?:[.)] |[、．])"
    r"|(?P<label>\(?(?:[a-zA-H]|[ivx]{2,4}|\d{1,2})\) |(?:[a-hA-H]|[ivx]{1,4})\. )"
)


# The dots that lead to a page number in a table of contents.
LEADER = re.compile(r"(?:[.·…_] ?){4} ?(\d{1,4}|[ivx]{1,5})(?:, ?\d{1,4})*$")


class Marker(NamedTuple):
    # How many letters of the line to leave out. A label such as "(b)" stays, and so does a box, which may be ticked.
    length: int
    number: int | None
    # A line of prose may start with a dash or a number too.
    is_sure: bool


def marker_of(line: str) -> Marker | None:
    found = _MARKER.match(line)
    if not found or found.end() == len(line):
        return None
    number = int(found["number"]) if found["number"] else None
    return Marker(0 if found["label"] or line[0] in _BOXES else found.end(), number, line[0] in _BULLETS[:-1])


def is_marker(text: str) -> bool:
    return bool(_MARKER.fullmatch(f"{text} "))
