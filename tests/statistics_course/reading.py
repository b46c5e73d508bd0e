"""Reads a drawn problem as a student sees it, so that a check owes nothing to the template's own variables."""

import re
from collections.abc import Callable
from fractions import Fraction

from tests.statistics_course.checking import assert_choice, assert_number


def numbers(text: str) -> list[Fraction]:
    return [Fraction(found.replace(",", "")) for found in re.findall(r"(?<![\w.])-?\d+(?:,\d{3})*(?:\.\d+)?", text)]


def integers(text: str) -> list[int]:
    return [int(number) for number in numbers(text) if number.denominator == 1]


def listed(problem) -> list[int]:
    """The numbers in the prompt's first sentence."""
    return integers(problem.prompt.split(". ")[0])


def bold(problem) -> str:
    """The last bold words of the prompt, which name what is asked."""
    return re.findall(r"\*\*(.+?)\*\*", problem.prompt)[-1]


def table(problem) -> list[list[str]]:
    """The prompt's table, with its heading row."""
    rows = [line for line in problem.prompt.splitlines() if line.startswith("|") and "---" not in line]
    return [[cell.strip(" *") for cell in row[1:-1].split("|")] for row in rows]


def lookup(rules: dict, text: str):
    """The value of the one rule whose phrase is in `text`."""
    (value,) = [value for phrase, value in rules.items() if phrase in text]
    return value


def is_number(expected) -> Callable:
    return lambda problem: assert_number(problem, expected)


def is_choice(fragment: str) -> Callable:
    return lambda problem: assert_choice(problem, fragment)


class Checks(dict[str, Callable]):
    """Question id -> a function that asserts the key of one drawn problem."""

    def of(self, question_id: str) -> Callable:
        def register(check: Callable) -> Callable:
            self[question_id] = check
            return check

        return register
