"""A table's rows as one record a question, whichever way it lays out options and topics."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from string import ascii_lowercase

from tutor_core.delimited import Row
from tutor_core.importers.banks.categories import category_path
from tutor_core.importers.banks.tables.cells import listed, truth
from tutor_core.importers.banks.tables.columns import Columns

_LABEL = re.compile(r"\(?([A-Za-z]|\d\d?)(?:\)|[.:](?=\s))\s*(?=\S)")
_STARRED = re.compile(r"\*\s?([^*]+)|([^*]+[^*\s])\s?\*")


@dataclass(frozen=True)
class Record:
    row: Row
    category: tuple[str, ...]
    key: str
    # An empty cell keeps its place, as the key counts it.
    options: tuple[str, ...] = ()
    feedbacks: tuple[str, ...] = ()
    # The right options, where the row marks them and needs no key.
    marked: frozenset[int] = frozenset()


def records(rows: Sequence[Row], columns: Columns) -> list[Record]:
    """Each row has a cell for every column."""
    placed = list(zip(rows, _categories(rows, columns), strict=True))
    if _has_a_row_an_option(rows, columns):
        return list(_gathered(placed, columns))
    flags = [cell for row in rows for cell in columns.cells(row.cells, "keys")]
    has_flags = len(columns.series["keys"]) == len(columns.series["option"]) > 1 and _are_flags(flags)
    return [_record(row, category, columns, has_flags) for row, category in placed]


def with_key_as_option(record: Record, right: Sequence[str], wrong: Sequence[str]) -> Record:
    options = (*right, *(text for text in wrong if text and text not in right))
    return replace(record, options=options, marked=frozenset(range(len(right))), feedbacks=())


def _record(row: Row, category: tuple[str, ...], columns: Columns, has_flags: bool) -> Record:
    cells = row.cells
    given = [text for text in (columns.cell(cells, "key"), *columns.cells(cells, "keys")) if text]
    options = _without_labels(columns.options(cells) or _options_in(columns.cell(cells, "options")))
    by_label = {each.label: cells[each.column] for each in columns.series["feedbacks"]}
    feedbacks = tuple(by_label.get(x) or by_label.get(str(n), "") for n, x in enumerate(ascii_lowercase, start=1))
    record = Record(row, category, " | ".join(given), options, feedbacks if by_label else ())
    wrong = columns.cells(cells, "wrong")
    if has_flags:
        flags = columns.cells(cells, "keys")
        return replace(record, key="", marked=frozenset(at for at, x in enumerate(flags) if truth(x, short=True)))
    if given and any(wrong) and not any(options):
        return with_key_as_option(
            record, given, _options_in(wrong[0]) if len(wrong) == 1 and _is_plural(columns) else wrong
        )
    starred = {at: found[1] or found[2] for at, text in enumerate(options) if (found := _STARRED.fullmatch(text))}
    if starred and not given:
        return replace(
            record, options=tuple(starred.get(*each) for each in enumerate(options)), marked=frozenset(starred)
        )
    return record


def _is_plural(columns: Columns) -> bool:
    return bool(re.search(r"(?:s|en)\W*$", columns.titles[columns.series["wrong"][0].column].lower()))


def _options_in(cell: str) -> list[str]:
    options = listed(cell, ("\n", "|", ";", " / ", ", ", ","))
    # "A) red B) green", where a comma may be part of an option.
    lettered = re.split(r"[,;|]?\s+(?=\(?[B-Hb-h][.)]\s)", cell) if re.match(r"\(?[Aa][.)]\s", cell) else []
    return lettered if len(lettered) > 1 and _without_labels(lettered) != tuple(lettered) else options


def _without_labels(options: Sequence[str]) -> tuple[str, ...]:
    """Where they are written "A) red", "B) green"."""
    labels = {at: _LABEL.match(text) for at, text in enumerate(options) if text}
    in_order = all(x and x[1].lower() in (chr(ord("a") + at), str(at + 1)) for at, x in labels.items())
    if len(labels) < 2 or not in_order:
        return tuple(options)
    return tuple(_LABEL.sub("", text, count=1) for text in options)


def _are_flags(cells: Sequence[str]) -> bool:
    return all(not cell or truth(cell, short=True) is not None for cell in cells)


def _has_a_row_an_option(rows: Sequence[Row], columns: Columns) -> bool:
    if not {"options", "key"} <= columns.single.keys():
        return False
    prompts = [columns.cell(row.cells, "prompt") for row in rows]
    starts = sum(bool(prompt) for prompt, _ in groupby(filter(None, prompts)))
    return 2 * starts <= len(rows) and _are_flags([columns.cell(row.cells, "key") for row in rows])


def _gathered(placed: Sequence[tuple[Row, tuple[str, ...]]], columns: Columns) -> Iterator[Record]:
    groups: list[list[tuple[Row, tuple[str, ...]]]] = []
    for row, category in placed:
        if not groups or columns.cell(row.cells, "prompt") not in ("", columns.cell(groups[-1][0][0].cells, "prompt")):
            groups.append([])
        groups[-1].append((row, category))
    for group in groups:
        options, flags, remarks = (
            tuple(columns.cell(row.cells, role) for row, _ in group) for role in ("options", "key", "solution")
        )
        marked = frozenset(at for at, flag in enumerate(flags) if truth(flag, short=True))
        is_by_option = any(remarks[1:]) and len(set(remarks)) > 1
        yield Record(*group[0], "", options, remarks if is_by_option else (), marked)


def _categories(rows: Sequence[Row], columns: Columns) -> Iterator[tuple[str, ...]]:
    """A blank or merged cell means the same as above, until a wider column changes."""
    above = [""] * len(columns.topics)
    spellings: dict[str, str] = {}
    for row in rows:
        for level, column in enumerate(columns.topics):
            name = _with_its_zero(" ".join(row.cells[column].split()), above[level])
            name = spellings.setdefault(unicodedata.normalize("NFKC", name).casefold().rstrip("."), name)
            if name and name != above[level]:
                above[level:] = [name] + [""] * (len(above) - level - 1)
        names = (category_path(name) if name.startswith("$") else (name,) for name in above if name)
        yield tuple(dict.fromkeys(part for path in names for part in path))


def _with_its_zero(name: str, above: str) -> str:
    """A spreadsheet saves the 1.10 that follows 1.9 as 1.1."""
    if previous := re.fullmatch(r"(\d{1,3}[.,])(\d{1,3})", above):
        for meant in (above, f"{previous[1]}{int(previous[2]) + 1}"):
            if name == meant.rstrip("0"):
                return meant
    return name
