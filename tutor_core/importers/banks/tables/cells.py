"""What people write in one cell: a list, a truth value, a number, or what a spreadsheet made of it."""

import json
import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal

from tutor_core.importers.banks.tables.workbook import NO_RESULT
from tutor_core.importers.sources import Unreadable

_TRUTHS = {
    **dict.fromkeys(("true", "vrai", "verdadero", "cierto", "wahr", "richtig", "vero", "verdadeiro"), True),
    **dict.fromkeys(("false", "faux", "falso", "falsch"), False),
}
_SHORT_TRUTHS = {
    **dict.fromkeys(("t", "v", "w", "y", "yes", "oui", "sí", "si", "ja", "1", "x", "✓", "✔", "correct", "right"), True),
    **dict.fromkeys(("f", "n", "no", "non", "nein", "0", "incorrect", "wrong"), False),
}
_LOOKALIKES = str.maketrans({"\u00a0": " ", "\u200b": "", "\ufeff": ""})
_FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
_QUOTED = r"""'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+"|[-\d.]++"""
_PYTHON_LIST = re.compile(rf"\[\s*+(?:(?:{_QUOTED})\s*+,?\s*+)++\]")
_NUMERAL = re.compile(r"[-+]?(?:\d{1,3}(?:[ '’.,]\d{3}){1,20}|\d{0,60})(?:[.,]\d{1,60})?(?<=\d)(?:[eE][-+]?\d\d?)?")
_EITHER_WAY = re.compile(r"[-+]?[1-9]\d{0,2}([.,])\d{3}")
_MONTH = "Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec|Mrz|Mai|Okt|Dez|janv|févr|mars|avr|ene|abr"
_MADE_DATE = re.compile(rf"\d\d?(?:-|\. )(?:{_MONTH})\.?|(?:{_MONTH})-\d\d", re.IGNORECASE)
_RECENT_DATE = re.compile(r"20[2-9]\d-\d\d-\d\d")
_ABOUT_DATES = re.compile(r"\b(?:when|dates?|day|month|quand|jour|cuándo|fecha|día|wann|datum|tag)\b", re.IGNORECASE)
_ERROR = re.compile(r"#(?:NAME\?|VALUE!|REF!|DIV/0!|N/A|NUM!|ERROR!)")
_ABOUT_ERRORS = re.compile(r"\b(?:errors?|excel|spreadsheet|cell)\b|=[A-Z]+\(", re.IGNORECASE)


def cleaned(cell: str) -> str:
    """Without what looks the same and compares differently."""
    text = unicodedata.normalize("NFC", cell).translate(_LOOKALIKES).strip()
    narrow = text.translate(_FULL_WIDTH)
    return narrow if narrow.isascii() else text


def truth(text: str, *, short: bool = False) -> bool | None:
    """With `short`, also what means true or false only where one is expected, such as "F" or "1"."""
    word = text.strip().rstrip(".").casefold()
    return _TRUTHS.get(word, _SHORT_TRUTHS.get(word) if short else None)


def listed(text: str, separators: Sequence[str] = ("\n", "|", ";")) -> list[str]:
    """The items of a JSON or Python list, or those between the first of the `separators` that the text has."""
    if _PYTHON_LIST.fullmatch(text):
        return [_unquoted(item) for item in re.findall(_QUOTED, text)]
    for separator in separators:
        if len(items := _split(text, separator)) > 1:
            return items
    return [text] if text else []


def _unquoted(item: str) -> str:
    if item[0] not in "'\"":
        return item
    try:
        return str(json.loads(item))
    except ValueError:
        return re.sub(r"""\\(['"\\])""", r"\1", item[1:-1])


def _split(text: str, separator: str) -> list[str]:
    """Not inside brackets, as in P(A|B), nor at the bars of |x|."""
    if separator == "|" and " | " in text:
        separator = " | "
    elif separator == "|" and text.startswith("|"):
        return [text]
    items: list[list[str]] = []
    depth = 0
    for piece in text.split(separator):
        if depth > 0:
            items[-1].append(piece)
        else:
            items.append([piece])
        depth = max(depth, 0) + sum(map(piece.count, "([{")) - sum(map(piece.count, ")]}"))
    joined = text.split(separator) if depth > 0 else [separator.join(item) for item in items]
    while joined and not joined[-1].strip():
        joined.pop()
    return [item.strip() for item in joined]


def is_numeral(text: str) -> bool:
    return bool(_NUMERAL.fullmatch(_tidied(text)))


def _tidied(text: str) -> str:
    return " ".join(text.replace("−", "-").split())


@dataclass(frozen=True)
class Numerals:
    """Reads numbers as their table writes them."""

    # The decimal marks that the table is seen to use.
    marks: frozenset[str]
    delimiter: str

    @staticmethod
    def of(cells: Iterable[str], delimiter: str) -> "Numerals":
        texts = (_tidied(cell).rstrip("% ") for cell in cells)
        clear = (text for text in texts if _NUMERAL.fullmatch(text) and not _EITHER_WAY.fullmatch(text))
        return Numerals(frozenset(filter(None, map(_decimal_mark, clear))), delimiter)

    def value(self, text: str) -> Decimal:
        """Raises `Unreadable`."""
        written = _tidied(text)
        if not _NUMERAL.fullmatch(written):
            raise Unreadable(f'"{written[:60]}" is not a number')
        mark = _decimal_mark(written)
        if unclear := _EITHER_WAY.fullmatch(written):
            mark = self._meant_mark(written, unclear[1])
        whole, _, decimals = written.rpartition(mark) if mark else (written, "", "")
        return Decimal(re.sub(r"[ '’.,]", "", whole) + (f".{decimals}" if mark else ""))

    def _meant_mark(self, written: str, mark: str) -> str:
        if mark == "." and (self.marks != {","} or self.delimiter != ";"):
            return mark
        if mark == "," and self.marks == {","}:
            return mark
        if mark == "," and "," not in self.marks and (self.marks or self.delimiter == ","):
            return ""
        decimal = f"{written}0" if mark == "." else written.replace(",", ".")
        raise Unreadable(
            f'"{written}" may have a decimal or a thousands mark; write {decimal} or {written.replace(mark, "")}'
        )


def _decimal_mark(numeral: str) -> str:
    marks = re.findall(r"[.,]", numeral)
    return marks[-1] if marks and marks.count(marks[-1]) == 1 else ""


def refuse_mangled(prompt: str, answers: Sequence[str]) -> None:
    """Raises `Unreadable` if a spreadsheet has replaced what the author typed."""
    if NO_RESULT in (prompt, *answers):
        raise Unreadable("a formula in it was saved without its result; open the workbook in Excel and save it again")
    are_all_dates = len(answers) > 2 and all(_RECENT_DATE.fullmatch(text) for text in answers[1:] if text)
    for text in (prompt, *answers):
        if _ERROR.fullmatch(text) and not _ABOUT_ERRORS.search(prompt):
            raise Unreadable(f"a cell holds the error {text}; format it as Text and type it again")
        is_date = _MADE_DATE.fullmatch(text) or (_RECENT_DATE.fullmatch(text) and not are_all_dates)
        if is_date and not _ABOUT_DATES.search(prompt):
            raise Unreadable(
                f"a cell holds the date {text}, which is what a spreadsheet makes of 1/2 or 3-4; "
                "format it as Text and type it again, or write the date in words"
            )
