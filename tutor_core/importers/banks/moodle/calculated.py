"""Calculated questions as templates. Each item of their datasets is a case, with its answers worked out."""

import html
import re
from collections.abc import Callable
from dataclasses import replace
from decimal import ROUND_HALF_UP, Context, Decimal

from tutor_core.importers.banks import keys
from tutor_core.importers.banks.moodle import tasks
from tutor_core.importers.banks.moodle.formulas import VARIABLE, value_of
from tutor_core.importers.banks.moodle.question import Question, weight, written
from tutor_core.importers.banks.templates import Calculated, Template
from tutor_core.importers.banks.wording import Wording
from tutor_core.importers.draft import TaskDraft
from tutor_core.importers.pictures import Pictures
from tutor_core.importers.rich_text import Relocate
from tutor_core.importers.safe_xml import Element, text_of
from tutor_core.importers.sources import SourceFile, Unreadable

Values = dict[str, Decimal]

_IN_TEXT = re.compile(r"\{=((?:[^{}]|\{[^{}]{1,100}\}){1,1000})\}")
_NOMINAL = ("2", "nominal")
_SIGNIFICANT_FIGURES = "2"


class CalculatedQuestion(Question):
    """Its texts show a variable as {x}, and a formula's value as {={x} + 1}."""

    def __init__(self, element: Element, source: SourceFile, pictures: Pictures, wording: Wording) -> None:
        super().__init__(element, source, pictures, wording)
        self._template = Template()
        self._is_choice = element.get("type") == "calculatedmulti"
        self._answers = [answer for answer in element.findall("answer") if written(answer) not in ("", keys.ANY)]
        self._sets = self._usable(_datasets(element))

    def cases(self) -> tuple[dict[str, str | float], ...]:
        return self._template.cases()

    def task(self) -> TaskDraft:
        if self._is_choice:
            return tasks.choice(self)
        prompt = self.prompt()
        key = self._template.number_key(list(map(self._calculated, self._answers)), tasks.unit_of(self))
        others = (answer for answer in self.element.findall("answer") if answer not in self._answers)
        key = key.but(if_wrong=next((tasks.feedback_on(self, answer) for answer in others), ""))
        return replace(keys.task(prompt, key), tolerances=self._template.tolerances)

    def _calculated(self, answer: Element) -> Calculated:
        values = [value_of(written(answer), each) for each in self._sets]
        tolerance = keys.number(text_of(answer.find("tolerance")) or "0")
        # A geometric tolerance is a little narrower below the answer, and is read as a relative one.
        is_nominal = text_of(answer.find("tolerancetype")) in _NOMINAL
        margins = [tolerance if is_nominal else Context(prec=6).multiply(tolerance, value) for value in values]
        return Calculated(values, margins, weight(answer), tasks.feedback_on(self, answer))

    def _converted(self, convert: Callable[[str, Relocate], str], markup: str, field: Element | None) -> str:
        return self._template.filled(super()._converted(convert, markup, field))

    def _html(self, text: str, field: Element | None) -> str:
        def formula(found: re.Match[str]) -> str:
            values = [_as_shown(value_of(html.unescape(found[1]), each), field) for each in self._sets]
            return self._template.marker("shown", values)

        def variable(found: re.Match[str]) -> str:
            name = found[1]
            return (
                self._template.marker(name, [each[name] for each in self._sets]) if name in self._sets[0] else found[0]
            )

        return super()._html(VARIABLE.sub(variable, _IN_TEXT.sub(formula, text)), field)

    def _usable(self, sets: list[Values]) -> list[Values]:
        usable, fault = [], Unreadable("the export lists no values for its variables")
        for values in sets:
            try:
                self._check(values)
                usable.append(values)
            except Unreadable as error:
                fault = error
        if not usable:
            raise fault
        if len(usable) < len(sets):
            self.wording.remarks.append(f"{len(sets) - len(usable)} of its sets of values are not used, as {fault}")
        return usable

    def _check(self, values: Values) -> None:
        if not self._is_choice:
            for answer in self._answers:
                value_of(written(answer), values)
        elif len({_option_text(answer, values) for answer in self._answers}) < len(self._answers):
            raise Unreadable("two of its options come out the same")


def _option_text(answer: Element, values: Values) -> str:
    def shown(found: re.Match[str]) -> str:
        return f"{_as_shown(value_of(html.unescape(found[1]), values), answer).normalize():f}"

    text = _IN_TEXT.sub(shown, written(answer))
    return VARIABLE.sub(lambda found: f"{values[found[1]].normalize():f}" if found[1] in values else found[0], text)


def _datasets(question: Element) -> list[Values]:
    columns = {
        text_of(dataset.find("name")): {
            text_of(item.find("number")) or str(position): keys.number(text_of(item.find("value")))
            for position, item in enumerate(dataset.iter("dataset_item"), 1)
        }
        for dataset in question.iter("dataset_definition")
    }
    if not columns:
        return [{}]
    return [
        {name: column[item] for name, column in columns.items()}
        for item in next(iter(columns.values()))
        if all(item in column for column in columns.values())
    ]


def _as_shown(value: Decimal, field: Element | None) -> Decimal:
    """An option says how its numbers are rounded."""
    length = "" if field is None else text_of(field.find("correctanswerlength"))
    if field is None or not re.fullmatch(r"\d\d?", length):
        return value
    if text_of(field.find("correctanswerformat")) == _SIGNIFICANT_FIGURES:
        return Context(prec=max(int(length), 1), rounding=ROUND_HALF_UP).plus(value)
    return value.quantize(Decimal(1).scaleb(-int(length)), ROUND_HALF_UP, Context(prec=500))
