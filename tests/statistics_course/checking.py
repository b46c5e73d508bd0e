"""Helpers shared by the tests of the bundled course's keys."""

from collections.abc import Iterable
from fractions import Fraction
from functools import cache
from pathlib import Path

import pytest

from tutor_core.course import load_course
from tutor_core.grading import mark
from tutor_core.questions import draw

FOLDER = Path(__file__).resolve().parents[2] / "data" / "courses" / "statistics"
SEEDS = range(25)


@cache
def course():
    return load_course(FOLDER)


def question_ids(topics: Iterable[str]) -> set[str]:
    """Those with one exact key. The explain questions have a table of their own."""
    wanted = set(topics)
    return {q.id for q in course().questions.values() if q.topic in wanted and q.type != "explain"}


@cache
def problems(question_id: str) -> tuple:
    """The question, drawn once with each seed."""
    return tuple(draw(course().questions[question_id], seed) for seed in SEEDS)


def verdict(problem, text: str) -> str:
    return mark(problem.key, text, problem.prompt).verdict


def assert_accepts(problem, *answers: object) -> None:
    for answer in answers:
        assert verdict(problem, str(answer)) == "correct", f"{answer} is refused for: {problem.prompt}"


def assert_number(problem, expected: float | Fraction, *, places: int | None = None, abs_error: float = 1e-9) -> None:
    """The key is `expected`, and a student who types it (rounded to `places`, if given) is right."""
    assert float(Fraction(problem.key.accepted[0])) == pytest.approx(float(expected), abs=abs_error), problem.prompt
    assert_accepts(problem, f"{float(expected):.10f}".rstrip("0").rstrip("."))
    if places is not None:
        assert_accepts(problem, f"{float(expected):.{places}f}")


def right_options(problem) -> list[str]:
    return [option.text for option in problem.key.options if option.correct]


def assert_choice(problem, fragment: str) -> None:
    """The one right option holds `fragment`, and no other option does."""
    holders = [option.text for option in problem.key.options if fragment in option.text]
    assert len(holders) == 1, f"{fragment!r} is in {holders}"
    assert right_options(problem) == holders, problem.prompt


def assert_truth(problem, expected: bool) -> None:
    assert [text.lower() for text in right_options(problem)] == [str(bool(expected)).lower()], problem.prompt


def assert_sound(problem) -> None:
    """No option repeats, and every listed mistake is marked wrong."""
    texts = [option.text for option in problem.key.options]
    assert len(set(texts)) == len(texts), texts
    if not texts:
        for mistake in problem.key.mistakes:
            assert verdict(problem, mistake.answer) == "incorrect", f"{mistake.answer} for: {problem.prompt}"
