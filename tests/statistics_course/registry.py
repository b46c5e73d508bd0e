"""A table of one check for each question, and helpers for questions that come with a z-table."""

import re
from collections.abc import Callable
from types import SimpleNamespace

import pytest
from scipy.stats import norm

from tests.statistics_course.checking import assert_accepts, assert_number, assert_sound, course, problems, verdict


class Checks(dict[str, Callable]):
    """Question id -> a function of the problem and its drawn values, which works the key out for itself."""

    def of(self, question_id: str) -> Callable[[Callable], Callable]:
        def register(check: Callable) -> Callable:
            self[question_id] = check
            return check

        return register

    def run(self, question_id: str) -> None:
        drawn = problems(question_id)
        for problem in drawn if course().questions[question_id].is_template else drawn[:1]:
            self[question_id](problem, SimpleNamespace(**problem.values))
            assert_sound(problem)


def assert_rounded(problem, expected: float, places: int) -> None:
    assert_number(problem, expected, places=places, abs_error=1e-7)


def assert_refuses(problem, *answers: object) -> None:
    for answer in answers:
        assert verdict(problem, str(answer)) == "incorrect", f"{answer} passes for: {problem.prompt}"


def assert_steps(problem, *expected: float) -> None:
    """The scaffold steps among the hints have these keys, in this order."""
    keys = [float(hint.key.accepted[0]) for hint in problem.hints if hint.key]
    assert keys == pytest.approx(expected, abs=1e-7), problem.prompt


def printed_area(problem, z: float) -> float:
    """The area that a student reads beside `z` in the prompt's table, every row of which must be right."""
    rows = re.findall(r"\| \$(-?\d\.\d\d)\$ \| (0\.\d{4}) \|", problem.prompt)
    table = {float(row): float(area) for row, area in rows}
    assert len(table) == len(rows) >= 4, problem.prompt
    assert table == {row: round(norm.cdf(row), 4) for row in table}
    return table[round(z, 2)]


def assert_area(problem, exact: float, from_table: float) -> None:
    """A calculator's value and the table's both pass, to 3 or 4 decimals."""
    assert_rounded(problem, exact, 4)
    assert_accepts(problem, f"{exact:.3f}", f"{from_table:.4f}", f"{from_table:.3f}")
