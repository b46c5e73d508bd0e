"""The order of every list of students."""

import re

_NUMBER = re.compile(r"[0-9]+")


def in_name_order(name: str) -> str:
    """Puts "Student 2" before "Student 10"."""
    return _NUMBER.sub(lambda number: number[0].zfill(12), name.casefold())
