"""A column of times: numbers of seconds, or dates."""

import math
import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, datetime

from dateutil import parser  # type: ignore[import-untyped]

from tutor_core.course.faults import FileFault

MISSING = ("", "-", "–", "na", "n/a", "#n/a", "nan", "nat", "null", "none")
_NUMBER = re.compile(r"[+-]?\d{1,19}(?:\.\d*)?(?:e\+?\d{1,2})?")
_GROUPED = re.compile(r"\d{1,3}(?:[, '’]\d{3})+(?:\.\d+)?")
_YEAR_LAST = re.compile(r"(?<![\d:])(\d{1,2})([/.-])(\d{1,2})\2(?:\d{4}|\d\d)(?!\d)")
_HAS_A_YEAR = re.compile(r"\d{4}|[a-z]{3}[ ,-]+\d\d\b")
_MOST_CHARACTERS = 60
# The years 2000 to 2050.
_SPREADSHEET_DAYS = (36_526, 54_789)
# As seconds since 1970 this is the year 5138, so a larger number is of milliseconds or finer.
_MOST_SECONDS = 1e11


def seconds_in(cells: Sequence[str], lines: Sequence[int], has_decimal_commas: bool) -> list[float]:
    """NaN where there is none. A date without a zone is in UTC. Raises `FileFault`."""
    first_lines = dict(zip(reversed(cells), reversed(lines), strict=True))
    written = sorted((cell for cell in first_lines if cell.casefold() not in MISSING), key=first_lines.__getitem__)
    numbers = {cell: number for cell in written if (number := _number(cell, has_decimal_commas)) is not None}
    is_day_count = all(_SPREADSHEET_DAYS[0] < number < _SPREADSHEET_DAYS[1] for number in numbers.values())
    if is_day_count and (cell := next((cell for cell, number in numbers.items() if round(number, 3) != number), None)):
        raise FileFault(first_lines[cell], f'"{cell}" looks like a spreadsheet\'s count of days; format it as a date')
    dates = [cell for cell in written if cell not in numbers]
    is_day_first = _is_day_first(dates, first_lines)
    found = numbers | {cell: _date(cell, first_lines[cell], is_day_first) for cell in dates}
    if numbers and dates:
        line = max(first_lines[next(iter(numbers))], first_lines[dates[0]])
        raise FileFault(line, "the time column mixes dates and numbers of seconds; use one kind")
    return [found.get(cell, math.nan) for cell in cells]


def _number(cell: str, has_decimal_commas: bool) -> float | None:
    text = cell.casefold().replace(",", ".") if has_decimal_commas and cell.count(",") == 1 else cell.casefold()
    text = re.sub("[, '’]", "", text) if _GROUPED.fullmatch(text) else text.replace(",", ".")
    if not _NUMBER.fullmatch(text):
        return None
    number = float(text)
    while abs(number) > _MOST_SECONDS:
        number /= 1000
    return number


def _is_day_first(dates: Sequence[str], lines: dict[str, int]) -> bool:
    parts = {cell: found for cell in dates if (found := _YEAR_LAST.search(cell[:_MOST_CHARACTERS]))}
    day_first = next((cell for cell, found in parts.items() if int(found[1]) > 12 or found[2] == "."), None)
    month_first = next((cell for cell, found in parts.items() if int(found[3]) > 12), None)
    if day_first and month_first:
        raise FileFault(
            lines[month_first], f'"{month_first}" has the month first, and "{day_first}" the day; use one way'
        )
    unclear = next((cell for cell, found in parts.items() if int(found[1]) != int(found[3])), None)
    if unclear and not (day_first or month_first):
        raise FileFault(lines[unclear], f'"{unclear}" may have the day or the month first; write it as 2026-03-01')
    return day_first is not None


def _date(cell: str, line: int, is_day_first: bool) -> float:
    moment, is_year_last = None, _YEAR_LAST.search(cell[:_MOST_CHARACTERS]) is not None
    with suppress(ValueError):
        moment = datetime.fromisoformat(cell)
    if moment is None and len(cell) <= _MOST_CHARACTERS and (is_year_last or _HAS_A_YEAR.search(cell.casefold())):
        with suppress(ValueError, OverflowError):
            moment = parser.parse(cell, default=datetime(1970, 1, 1), dayfirst=is_day_first and is_year_last)
    with suppress(ValueError, OverflowError):
        if moment:
            return moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()
    raise FileFault(line, f'the time "{cell[:40]}" is neither a number of seconds nor a date such as 2026-03-01 14:30')
