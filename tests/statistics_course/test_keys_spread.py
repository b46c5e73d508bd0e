"""The keys of the topics on spread, worked out again from each prompt and plot."""

from fractions import Fraction
from itertools import combinations_with_replacement

import numpy as np
import pytest
from scipy import stats

from tests.statistics_course.checking import (
    assert_accepts,
    assert_choice,
    assert_number,
    assert_sound,
    assert_truth,
    course,
    problems,
    question_ids,
    right_options,
)
from tests.statistics_course.reading import Checks, bold, integers, is_choice, is_number, listed, lookup, numbers

TOPICS = ("box-plots", "standard-deviation")

checks = Checks(
    {
        "box-plots-lead": is_choice("Route 1"),
        "box-plots-whisker": lambda p: assert_choice(p, "The top" if longer_whisker(p) == "right" else "The bottom"),
        "box-plots-sub-lead": is_number(np.median([2, 5, 7])),
        "box-plots-auxiliary-lead": is_number(24 / 4),
        "standard-deviation-lead": is_choice("How far"),
        "standard-deviation-meaning": is_choice("typically differ from the mean"),
        "standard-deviation-sub-lead": is_number(sum(np.array([3, 4, 8]) - np.mean([3, 4, 8]))),
        "standard-deviation-auxiliary-lead": is_number(np.sqrt(25)),
    }
)


def quartiles(data, *, include_median: bool) -> tuple[float, float]:
    ordered = np.sort(data)
    size = (len(data) + include_median) // 2
    return np.median(ordered[:size]), np.median(ordered[-size:])


def longer_whisker(problem) -> str:
    gaps = np.diff(problem.plot.values)
    side = "right" if gaps[-1] > gaps[0] else "left"
    assert f"the {side} whisker" in problem.prompt
    return side


@checks.of("box-plots-quartile")
def _(p):
    which = int("third" in bold(p))
    excluded, included = (quartiles(listed(p), include_median=rule)[which] for rule in (False, True))
    assert_number(p, excluded)
    assert_accepts(p, included)
    assert {float(answer) for answer in p.key.accepted} == {excluded, included}


@checks.of("box-plots-iqr")
def _(p):
    for rule in (False, True):
        assert_number(p, np.ptp(quartiles(listed(p), include_median=rule)))


@checks.of("box-plots-read")
def _(p):
    assert_number(p, stats.iqr(p.plot.values))


@checks.of("box-plots-share")
def _(p):
    people, low, high = integers(p.prompt)
    below_low, below_high = np.interp([low, high], p.plot.values, np.linspace(0, people, 5))
    assert_number(p, below_high - below_low)


def fences(q1: Fraction, q3: Fraction) -> tuple[Fraction, Fraction]:
    return (5 * q1 - 3 * q3) / 2, (5 * q3 - 3 * q1) / 2


@checks.of("box-plots-fence")
def _(p):
    q1, _, q3 = numbers(p.prompt)
    assert_number(p, fences(q1, q3)["upper" in bold(p)])


@checks.of("box-plots-outliers")
def _(p):
    low, high = fences(*numbers(p.prompt)[:2])
    assert right_options(p) == [o.text for o in p.key.options if not low <= int(o.text) <= high]


@checks.of("box-plots-puzzle")
def _(p):
    (puzzle,) = [m for m in course().topics["box-plots"].materials if m.question == p.question]
    shown = integers(puzzle.text.split("]")[0])
    sets = zip("ABCD", np.reshape(shown[5:], (4, 12)), strict=True)
    five = {name: list(np.percentile(data, range(0, 101, 25), method="averaged_inverted_cdf")) for name, data in sets}
    assert right_options(p) == [f"Set {name}" for name in five if five[name] == shown[:5]]


@checks.of("box-plots-sub")
def _(p):
    for rule in (False, True):
        assert_number(p, quartiles(listed(p), include_median=rule)["Q_3" in p.prompt])


@checks.of("box-plots-auxiliary")
def _(p):
    percent, people = numbers(p.prompt)
    assert_number(p, people * percent / 100)


@checks.of("box-plots-supplementary")
def _(p):
    assert_number(p, np.concatenate(np.split(np.arange(integers(p.prompt)[0]), 4)[1:3]).size)


@checks.of("standard-deviation-sample")
def _(p):
    assert_number(p, np.std(listed(p), ddof=1), places=2)
    assert_accepts(p, f"{np.sqrt(round(np.var(listed(p), ddof=1), 1)):.2f}")


@checks.of("standard-deviation-from-squares")
def _(p):
    size, squares, _ = integers(p.prompt)
    data = np.zeros(size)
    data[:2] = np.sqrt(squares / 2) * np.array([1, -1])
    ddof = int("a sample of" in p.prompt)
    assert_number(p, data.std(ddof=ddof), places=2)
    assert_accepts(p, f"{np.sqrt(round(data.var(ddof=ddof), 1)):.2f}")


@checks.of("standard-deviation-compare")
def _(p):
    assert right_options(p) == [max((o.text for o in p.key.options), key=lambda text: np.std(integers(text)))]


@checks.of("standard-deviation-change")
def _(p):
    mean, sd, *factor, added = integers(p.prompt)
    data = np.array([mean - sd, mean, mean + sd])
    assert_number(p, np.std(data * np.prod(factor) + added, ddof=1))


@checks.of("standard-deviation-deviations")
def _(p):
    known = integers(p.prompt)
    (data,) = [[*known, last] for last in range(-30, 31) if np.mean([*known, last]) == 0]
    assert_number(p, np.var(data, ddof=1))


@checks.of("standard-deviation-facts")
def _(p):
    def sd(*values):
        return np.std(values, ddof=1)

    rules = {
        "are negative": sd(-1, -4, -9) < 0,
        "larger mean": sd(50, 51) > sd(0, 9),
        "7, 7": sd(7, 7, 7, 7) == 7,
        "variance is in cm": sd(100, 300) ** 2 == pytest.approx(100 * sd(1, 3) ** 2),
        "deviation is in cm": sd(100, 300) == pytest.approx(100 * sd(1, 3)),
        "is 0": all((sd(*v) == 0) == (len(set(v)) == 1) for v in combinations_with_replacement(range(3), 3)),
        "extreme": sd(1, 2, 3, 90) > 10 * sd(1, 2, 3),
        "101": sd(1, 2, 6) == sd(101, 102, 106),
    }
    assert_truth(p, lookup(rules, p.prompt))


@checks.of("standard-deviation-puzzle")
def _(p):
    assert_choice(p, ", ".join(map(str, max(combinations_with_replacement(range(11), 4), key=np.std))))


@checks.of("standard-deviation-sub")
def _(p):
    *data, mean = listed(p)
    assert np.mean(data) == mean
    assert_number(p, len(data) * np.var(data))


@checks.of("standard-deviation-auxiliary")
def _(p):
    base, power = integers(p.prompt)
    assert_number(p, base**power)


@checks.of("standard-deviation-supplementary")
def _(p):
    buses = [o.text for o in p.key.options if o.text.startswith("The bus")]
    assert right_options(p) == [{"bigger": max, "smaller": min}[bold(p)](buses, key=lambda bus: np.std(integers(bus)))]


def test_every_question_has_a_check():
    assert set(checks) == question_ids(TOPICS)


@pytest.mark.parametrize("question_id", checks)
def test_key(question_id):
    for problem in problems(question_id):
        checks[question_id](problem)
        assert_sound(problem)


def test_some_quartile_draws_tell_the_two_rules_apart():
    assert any(len(set(problem.key.accepted)) == 2 for problem in problems("box-plots-quartile"))
