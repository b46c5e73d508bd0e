"""Draws a problem from a question. The same seed gives the same problem."""

import re
from collections.abc import Callable
from random import Random
from typing import Any

from pydantic import TypeAdapter, ValidationError

from tutor_core.grading.key import Alternative, Key, Mistake, Option, Pair, QuestionType
from tutor_core.grading.picks import under_their_own_letters
from tutor_core.plots import TEXT_FIELDS, Plot
from tutor_core.questions.formulas import FormulaError, Formulas
from tutor_core.questions.functions import PURE, random_functions, show, show_exactly
from tutor_core.questions.problem import Hint, Problem
from tutor_core.questions.question import Question, Task, WrittenAlternative, WrittenKey, WrittenOption, gap_type

_MAX_TRIES = 2000
_TRUTH = TypeAdapter(bool)
_DECIMAL = TypeAdapter(float)
_PLOT: TypeAdapter[Plot] = TypeAdapter(Plot)
_NUMBER = re.compile(r"-?(0|[1-9]\d{0,15})(\.\d+)?")


def draw(question: Question, seed: int) -> Problem:
    """Raises FormulaError where the template is faulty."""
    rng = Random(f"{question.id}:{seed}")
    values = _draw_values(question, rng)
    writer = _Writer(Formulas(values, PURE), question.is_template, rng)
    return Problem(
        question=question.id,
        seed=seed,
        topics=tuple(dict.fromkeys((question.topic, *question.also_tests))),
        depth=question.depth,
        prompt=writer.text(question.prompt),
        key=writer.key(question),
        hints=tuple(writer.hint(rung) for rung in question.hints),
        solution=writer.text(question.solution),
        attribution=question.attribution,
        plot=writer.plot(question.plot) if question.plot else None,
        values=values,
    )


def _draw_values(question: Question, rng: Random) -> dict[str, Any]:
    values: dict[str, Any] = {}
    formulas = Formulas(values, PURE | random_functions(rng))
    failure = FormulaError("", "")
    for _ in range(_MAX_TRIES):
        values.clear()
        if question.cases:
            values.update({name: _typed(value) for name, value in rng.choice(question.cases).items()})
        try:
            for name, formula in question.variables.items():
                values[name] = formulas.value(formula)
            unmet = next((condition for condition in question.where if not formulas.value(condition)), None)
        except FormulaError as error:
            # An unlucky draw, such as a list of equal values, can divide by zero before `where` gets to refuse it.
            if not _is_bad_luck(error):
                raise
            failure = error
            continue
        if unmet is None:
            return values
        failure = FormulaError(unmet, f"none of {_MAX_TRIES} draws met all the 'where' conditions")
    raise failure


def _is_bad_luck(error: FormulaError) -> bool:
    return isinstance(error.__cause__, ZeroDivisionError) or "constant" in str(error.__cause__)


def _typed(value: object) -> object:
    """Course files are read as text throughout; in a case, what looks like a number is one."""
    if isinstance(value, list):
        return [_typed(item) for item in value]
    if isinstance(value, str) and (number := _NUMBER.fullmatch(value)):
        return float(value) if number[2] else int(value)
    return {"true": True, "false": False}.get(value, value) if isinstance(value, str) else value


def _truth(text: str) -> bool:
    try:
        return _TRUTH.validate_python(text)
    except ValidationError:
        raise FormulaError(text, "this must be true or false") from None


class _Writer:
    """Fills one draw's values into the parts of a question."""

    def __init__(self, formulas: Formulas, is_template: bool, rng: Random) -> None:
        self._formulas = formulas
        self._is_template = is_template
        self._rng = rng

    def text(self, written: str, render: Callable[[object], str] = show) -> str:
        return (self._formulas.fill(written, render) if self._is_template else written).strip()

    def hint(self, rung: str | Task) -> Hint:
        if isinstance(rung, str):
            return Hint(text=self.text(rung))
        return Hint(text=self.text(rung.prompt), key=self.key(rung))

    def key(self, task: Task) -> Key:
        key = self._key(task, task.type, self._rng if task.shuffle else None)
        # Gaps that offer the same words offer them in the same order.
        order = self._rng.random() if task.gaps else 0
        return key.but(
            pairs=tuple(Pair(left=self.text(pair.left), right=self.text(pair.right)) for pair in task.pairs),
            distractors=tuple(map(self.text, task.distractors)),
            gaps=tuple(self._key(gap, gap.type, Random(order) if task.shuffle else None) for gap in task.gaps),
        )

    def _key(self, written: WrittenKey, kind: QuestionType | None, shuffler: Random | None) -> Key:
        accepted = tuple(self.text(answer, show_exactly) for answer in written.answer)
        mistakes = tuple(
            Mistake(answer=self.text(mistake.answer, show_exactly), feedback=self.text(mistake.feedback))
            for mistake in written.mistakes
        )
        feedback = {"if_right": self.text(written.if_right), "if_wrong": self.text(written.if_wrong)}
        if kind == "true_false":
            return _true_false_key(_truth(accepted[0]), mistakes).but(**feedback)
        options = [self._option(option) for option in written.options]
        if shuffler:
            shuffler.shuffle(options)
        return Key(
            type=kind or gap_type(written, accepted),
            options=under_their_own_letters(options),
            accepted=accepted,
            alternatives=tuple(map(self._alternative, written.alternatives)),
            mistakes=mistakes,
            tolerance=self._tolerance(written.tolerance),
            decimals=written.decimals,
            unit=self.text(written.unit),
            case_sensitive=written.case_sensitive,
            wildcards=written.wildcards,
        ).but(**feedback)

    def plot(self, written: dict[str, Any]) -> Plot:
        fields = {
            name: self.text(str(value)) if name in TEXT_FIELDS else self._plot_data(value)
            for name, value in written.items()
        }
        try:
            return _PLOT.validate_python(fields)
        except ValidationError as error:
            first = error.errors()[0]
            raise FormulaError("plot", " ".join([*map(str, first["loc"][1:2]), first["msg"]])) from None

    def _option(self, written: WrittenOption) -> Option:
        correct = _truth(self.text(written.correct))
        # Where a formula decides, the feedback was written for the draws in which the option is wrong.
        feedback = "" if correct and "<<" in written.correct else self.text(written.feedback)
        return Option(text=self.text(written.text), correct=correct, feedback=feedback, credit=written.credit)

    def _alternative(self, written: WrittenAlternative) -> Alternative:
        return Alternative(
            answer=self.text(written.answer, show_exactly),
            credit=written.credit,
            feedback=self.text(written.feedback),
            tolerance=self._tolerance(written.tolerance),
        )

    def _plot_data(self, written: object) -> object:
        if isinstance(written, list):
            return [self._plot_data(item) for item in written]
        return self._formulas.value(str(written))

    def _tolerance(self, written: str | None) -> float | None:
        if written is None:
            return None
        try:
            return _DECIMAL.validate_python(self.text(written, show_exactly))
        except ValidationError:
            raise FormulaError(written, "a tolerance is a number, such as 0.01") from None


def _true_false_key(truth: bool, mistakes: tuple[Mistake, ...]) -> Key:
    feedback = {_truth(mistake.answer): mistake.feedback for mistake in mistakes}
    return Key(
        type="true_false",
        options=tuple(
            Option(text=str(value), correct=value == truth, feedback="" if value == truth else feedback.get(value, ""))
            for value in (True, False)
        ),
    )
