"""A question with variables as a template, whose cases are the sets of values that the bank lists."""

import keyword
import re
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal

from tutor_core.grading import Alternative, Key
from tutor_core.importers.sources import Unreadable
from tutor_core.questions.functions import show

# Letters and digits alone, which come through every markup unchanged.
_MARKER = re.compile(r"TLVAR(\d+)RAVLT")
_NAME = re.compile(r"[A-Za-z][A-Za-z0-9_]{0,30}")
_SMALLEST, _LARGEST = Decimal("1e-7"), Decimal("1e15")


@dataclass(frozen=True)
class Calculated:
    """An answer's value and absolute tolerance in each case."""

    values: Sequence[Decimal]
    tolerances: Sequence[Decimal]
    weight: float = 1
    feedback: str = ""


class Template:
    def __init__(self) -> None:
        # For `TaskDraft.tolerances`.
        self.tolerances: dict[str, str] = {}
        self._columns: dict[str, list[str]] = {}
        self._placeholders: list[str] = []

    def marker(self, name: str, values: Sequence[Decimal]) -> str:
        """What to put in a text that shows these values, before it is turned into Markdown."""
        column = self._column(name, values)
        formula = column
        if not _is_extreme(values) and any(Decimal(show(float(value))) != value for value in values):
            places = max(len(written.partition(".")[2]) for written in self._columns[column])
            formula = f"fixed({column}, {min(places, 20)})"
        self._placeholders.append(f"<<{formula}>>")
        return f"TLVAR{len(self._placeholders) - 1}RAVLT"

    def filled(self, markdown: str) -> str:
        placeholders = {str(position): written for position, written in enumerate(self._placeholders)}
        return _MARKER.sub(lambda found: placeholders.get(found[1], found[0]), markdown.replace("<<", "< <"))

    def number_key(self, answers: Sequence[Calculated], unit: str = "") -> Key:
        right = next((answer for answer in answers if answer.weight >= 1), None)
        if right is None:
            raise Unreadable("none of its answers earns full marks")
        first = self._alternative("answer", right)
        others = [answer for answer in answers if answer is not right and (answer.weight > 0 or answer.feedback)]
        return Key(
            type="number",
            accepted=(first.answer,),
            tolerance=first.tolerance,
            unit=unit,
            if_right=first.feedback,
            alternatives=tuple(self._alternative("other", answer) for answer in others),
        )

    def cases(self) -> tuple[dict[str, str | float], ...]:
        rows = dict.fromkeys(zip(*self._columns.values(), strict=True))
        return tuple(dict(zip(self._columns, row, strict=True)) for row in rows)

    def _alternative(self, name: str, answer: Calculated) -> Alternative:
        written = f"<<{self._column(name, answer.values)}>>"
        margins = [abs(margin) for margin in answer.tolerances]
        if len(set(margins)) > 1:
            self.tolerances[written] = f"<<{self._column('margin', margins)}>>"
        return Alternative(
            answer=written,
            credit=min(max(answer.weight, 0), 1),
            feedback=answer.feedback,
            tolerance=None if written in self.tolerances else float(margins[0]) or None,
        )

    def _column(self, wanted: str, values: Sequence[Decimal]) -> str:
        # A course takes 1.6e-19 as text, and so shows it as it stands.
        style = "e" if _is_extreme(values) else "f"
        written = [format(value.normalize(), style).replace("e+", "e") if value else "0" for value in values]
        name = stem = wanted if _NAME.fullmatch(wanted) and not keyword.iskeyword(wanted) else "value"
        copy = 1
        while name in self._columns and (self._columns[name] != written or stem == "other"):
            copy += 1
            name = f"{stem}{copy}"
        self._columns[name] = written
        return name


def _is_extreme(values: Sequence[Decimal]) -> bool:
    return any(value and not _SMALLEST <= abs(value) < _LARGEST for value in values)
