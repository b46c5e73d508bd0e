"""The keys of correlation and regression, against SciPy and NumPy on data that have the stated summaries."""

import re

import numpy as np
import pytest
from scipy.stats import linregress, pearsonr, zscore

from tests.statistics_course.checking import assert_accepts, assert_choice, assert_number, question_ids, right_options
from tests.statistics_course.registry import Checks, assert_refuses, assert_rounded, assert_steps

CHECKS = Checks()


def data(r, sx=1, sy=1, mx=0, my=0, n=12):
    """Pairs with exactly this correlation, these sample standard deviations and these means."""
    x, noise = np.random.default_rng(0).normal(size=(2, n))
    x = zscore(x, ddof=1)
    noise = zscore(noise - np.polyval(np.polyfit(x, noise, 1), x), ddof=1)
    return mx + sx * x, my + sy * (r * x + (1 - r**2) ** 0.5 * noise)


def number_in(text):
    return float(re.search(r"-?\d+(\.\d+)?", text)[0])


def assert_nearest(problem, target):
    texts = [option.text for option in problem.key.options]
    assert right_options(problem) == [min(texts, key=lambda text: abs(number_in(text) - target))]


def printed_line(problem):
    intercept, slope = re.search(r"\\hat\{y\} = (\d+) ([+-] [\d.]+)x", problem.prompt).groups()
    return np.poly1d([float(slope.replace(" ", "")), float(intercept)])


def plotted_line(problem):
    return np.poly1d(np.polyfit(problem.plot.x, problem.plot.y, 1))


@CHECKS.of("correlation-lead")
def _(problem, v):
    assert pearsonr(problem.plot.x, problem.plot.y).statistic > 0.8
    assert min(np.diff(problem.plot.y)) < 0
    assert_choice(problem, "tend to sell more")


@CHECKS.of("correlation-lead-votes")
def _(problem, v):
    against = [o.text for o in problem.key.options if ("Taller" in o.text) != ("heavier" in o.text)]
    assert right_options(problem) == against


@CHECKS.of("correlation-lead-reading")
def _(problem, v):
    assert_number(problem, problem.plot.x[np.argmax(problem.plot.y)])


@CHECKS.of("correlation-estimate")
def _(problem, v):
    assert_nearest(problem, pearsonr(problem.plot.x, problem.plot.y).statistic)


@CHECKS.of("correlation-strongest")
def _(problem, v):
    ranked = sorted((option.text for option in problem.key.options), key=lambda text: number_in(text) ** 2)
    assert right_options(problem) == [ranked[-1 if "strongest" in problem.prompt else 0]]


@CHECKS.of("correlation-from-summary")
def _(problem, v):
    x, y = data(float(problem.key.accepted[0]), v.sx, v.sy, n=v.n)
    assert x @ y == pytest.approx(v.total)
    assert_rounded(problem, pearsonr(x, y).statistic, 2)


@CHECKS.of("correlation-from-data")
def _(problem, v):
    x, y = np.array(re.findall(r"\| (\d+) \| (\d+) \|", problem.prompt), dtype=float).T
    assert (x.mean(), y.mean(), y.std(ddof=1)) == pytest.approx((v.mx, v.my, v.b))
    assert_rounded(problem, pearsonr(x, y).statistic, 2)
    assert_steps(problem, 4 * np.cov(x, y)[0, 1], x.std(ddof=1))


@CHECKS.of("correlation-units")
def _(problem, v):
    x, y = data(v.r, mx=5, my=10)
    changes = {
        "centimetres": (100 * x, y),
        "tonnes": (x / 1000, y),
        "doubles": (x, 2 * y),
        "adds 5": (x, y + 5),
        "swapped": (y, x),
        "halved": (x, y / 2),
        "wrong answers": (x, 20 - y),
        "used up": (x, 100 - y),
    }
    (changed,) = [pairs for word, pairs in changes.items() if word in v.change]
    assert_rounded(problem, pearsonr(*changed).statistic, 2)


@CHECKS.of("correlation-cause")
def _(problem, v):
    lurkers = {"feet": "in age", "firefighters": "bigger to begin", "drinks": "Hot", "bakeries": "population"}
    lurkers |= {"dishwashers": "richer", "gloves": "winter"}
    (lurker,) = [lurker for word, lurker in lurkers.items() if word in problem.prompt]
    assert_choice(problem, lurker)


@CHECKS.of("correlation-cautions")
def _(problem, v):
    x, y = np.array(problem.plot.x), np.array(problem.plot.y)
    r = pearsonr(x, y).statistic
    assert number_in(problem.prompt) == pytest.approx(r, abs=0.0051)
    weakest = min(abs(np.corrcoef(np.delete(x, i), np.delete(y, i))[0, 1]) for i in range(len(x)))
    parabola = np.corrcoef(np.polyval(np.polyfit(x, y, 2), x), y)[0, 1]
    findings = {
        "strong straight-line": weakest > 0.85,
        "curved": abs(r) < 0.2 and parabola > 0.9,
        "One unusual dot": abs(r) > 0.8 and weakest < 0.3,
    }
    (finding,) = [name for name, holds in findings.items() if holds]
    assert_choice(problem, finding)


@CHECKS.of("correlation-one-vote")
def _(problem, v):
    mx, my, x, y = map(int, re.findall(r"= (\d+)", problem.prompt))
    assert_number(problem, x * y - x * my - mx * y + mx * my)


@CHECKS.of("correlation-read-dot")
def _(problem, v):
    assert_number(problem, dict(zip(problem.plot.x, problem.plot.y, strict=True))[number_in(problem.prompt)])


@CHECKS.of("correlation-direction")
def _(problem, v):
    falls = re.search("heating|candle|runner", problem.prompt)
    assert_accepts(problem, "negative" if falls else "positive")
    assert_refuses(problem, "positive" if falls else "negative")


@CHECKS.of("correlation-puzzle")
def _(problem, v):
    r = pearsonr([1, 2, 3, 4, 50], [4, 3, 2, 1, 50]).statistic
    assert r > 0.99
    assert_nearest(problem, r)


@CHECKS.of("regression-lead")
def _(problem, v):
    assert_number(problem, plotted_line(problem)(6), places=0, abs_error=0.5)
    assert_accepts(problem, 60, 65)


@CHECKS.of("regression-lead-predict")
def _(problem, v):
    assert_number(problem, 5 + 3 + 3)


@CHECKS.of("regression-lead-lines")
def _(problem, v):
    assert_number(problem, linregress([1, 2, 3], [5, 7, 9]).slope)


@CHECKS.of("regression-predict")
@CHECKS.of("regression-plug-in")
def _(problem, v):
    assert_rounded(problem, printed_line(problem)(v.at), 1)


@CHECKS.of("regression-residual")
def _(problem, v):
    assert_number(problem, v.actual - printed_line(problem)(v.at))
    assert_steps(problem, printed_line(problem)(v.at))


@CHECKS.of("regression-slope")
def _(problem, v):
    assert_rounded(problem, linregress(*data(v.r, v.sx, v.sy)).slope, 2)
    assert_accepts(problem, f"{v.r * round(v.sy / v.sx, 2):.2f}")


@CHECKS.of("regression-equation")
def _(problem, v):
    fit = linregress(*data(v.r, v.sx, v.sy, v.mx, v.my))
    line = f"{fit.slope:g}x + {fit.intercept:g}"
    assert_accepts(problem, line, f"y = {line}", f"ŷ = {line}", f"{v.my} + ({fit.slope:g})(x - {v.mx})")
    assert_steps(problem, fit.slope, fit.intercept)


@CHECKS.of("regression-meaning")
def _(problem, v):
    line = printed_line(problem)
    step = line(2) - line(1)
    assert_choice(problem, f" {abs(step):g} {v.unit} {v.more if step > 0 else v.less}, on average")


@CHECKS.of("regression-extrapolation")
def _(problem, v):
    assert problem.plot.line == pytest.approx(plotted_line(problem).coefficients[::-1])
    for option in problem.key.options:
        assert option.correct == (min(problem.plot.x) <= number_in(option.text) <= max(problem.plot.x))


@CHECKS.of("regression-r-squared")
def _(problem, v):
    x, y = data(v.r)
    residuals = y - np.polyval(np.polyfit(x, y, 1), x)
    assert_rounded(problem, 100 * (1 - residuals.var() / y.var()), 0)


@CHECKS.of("regression-rise")
def _(problem, v):
    km, fares = np.array(re.findall(r"(\d+) km costs (\d+)", problem.prompt), dtype=float).T
    assert_number(problem, np.polyfit(km, fares, 1)[0])


@CHECKS.of("regression-read-line")
def _(problem, v):
    assert_nearest(problem, plotted_line(problem)(v.at))


@CHECKS.of("regression-puzzle")
def _(problem, v):
    assert_number(problem, np.polyval(np.polyfit(*data(0.5, 10, 10, 50, 50), 1), 70))


def test_every_question_has_a_check():
    assert set(CHECKS) == question_ids(["correlation", "regression"])


@pytest.mark.parametrize("question_id", CHECKS)
def test_key(question_id):
    CHECKS.run(question_id)
