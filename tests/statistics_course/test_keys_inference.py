"""The keys of confidence intervals and hypothesis tests, against SciPy and rules stated here."""

import re
from itertools import count

import pytest
from scipy.stats import binom, norm

from tests.statistics_course.checking import (
    assert_accepts,
    assert_choice,
    assert_number,
    assert_truth,
    question_ids,
    right_options,
)
from tests.statistics_course.registry import Checks, assert_area, assert_rounded, assert_steps, printed_area

CHECKS = Checks()


def interval(level, mean, sigma, n):
    return norm.interval(level / 100, mean, sigma / n**0.5)


def width(level, mean, sigma, n):
    low, high = interval(level, mean, sigma, n)
    return round(high - low, 9)


@CHECKS.of("confidence-intervals-lead")
def _(problem, v):
    assert_choice(problem, "between {:.0f} and {:.0f} g".format(*interval(95, 152, 20, 25)))


@CHECKS.of("confidence-intervals-lead-build")
def _(problem, v):
    assert_number(problem, (20 + 3) - (20 - 3))


@CHECKS.of("confidence-intervals-lead-dog")
def _(problem, v):
    places = [owner for owner in range(60) if abs(owner - 30) <= 2]
    assert_choice(problem, f"{min(places)} and {max(places)}")


@CHECKS.of("confidence-intervals-mean")
def _(problem, v):
    upper = "upper end" in problem.prompt
    assert_number(problem, interval(v.level, v.xbar, v.sigma, v.n)[upper], places=1, abs_error=0.002)
    for z in {90: (1.64, 1.65), 95: (1.96, 2), 99: (2.57, 2.58)}[v.level]:
        assert_accepts(problem, f"{v.xbar + (z if upper else -z) * round(v.sigma / v.n**0.5, 2):.1f}")


@CHECKS.of("confidence-intervals-proportion")
def _(problem, v):
    se = binom.std(v.n, v.hits / v.n) / v.n
    assert_number(problem, norm.ppf(0.975) * se, places=3, abs_error=1e-5)
    assert_accepts(problem, f"{1.96 * round(se, 3):.3f}")
    assert_steps(problem, v.hits / v.n, se)


@CHECKS.of("confidence-intervals-meaning")
def _(problem, v):
    assert_choice(problem, "the population mean")  # not individuals, this sample or later samples


@CHECKS.of("confidence-intervals-width")
def _(problem, v):
    study = {"level": 95, "mean": v.xbar, "sigma": v.sigma, "n": v.n}
    fields = {"sample size": "n", "confidence level": "level", "standard deviation": "sigma", "sample mean": "mean"}
    for option in problem.key.options:
        name, value = re.fullmatch(r"A (.+) of (\d+)%?", option.text).groups()
        growth = width(**study | {fields[name]: int(value)}) - width(**study)
        assert option.correct == (growth > 0 if "wider" in problem.prompt else growth < 0), option.text


@CHECKS.of("confidence-intervals-sample-size")
def _(problem, v):
    for z in (1.96, norm.ppf(0.975)):
        assert_number(problem, next(n for n in count(1) if z * v.sigma / n**0.5 <= v.m))


@CHECKS.of("confidence-intervals-plausible")
def _(problem, v):
    assert_truth(problem, all(share > 50 for share in range(v.estimate - v.margin, v.estimate + v.margin + 1)))


@CHECKS.of("confidence-intervals-from-ends")
def _(problem, v):
    times = int(re.search(r"(\d+) times as large", problem.prompt)[1])
    sigma = (v.high - v.low) / width(95, 0, 1, 50)
    assert_rounded(problem, width(95, 0, sigma, 50 * times) / 2, 0)


@CHECKS.of("confidence-intervals-two-steps")
def _(problem, v):
    assert_rounded(problem, norm.interval(1 - 2 * norm.sf(2), v.xbar, v.se)["upper" in problem.prompt], 0)


@CHECKS.of("confidence-intervals-within-reach")
def _(problem, v):
    assert right_options(problem) == [o.text for o in problem.key.options if abs(int(o.text) - v.xbar) <= v.reach]


@CHECKS.of("confidence-intervals-give-or-take")
def _(problem, v):
    allowed = [share for share in range(101) if abs(share - v.estimate) <= v.margin]
    assert_number(problem, max(allowed) if "highest" in problem.prompt else min(allowed))


@CHECKS.of("confidence-intervals-puzzle")
def _(problem, v):
    def variance(n, population):
        return 0.25 / n * (population - n) / (population - 1)

    needed = next(n for n in count(1) if variance(n, 10**8) <= variance(1000, 10**5))
    assert right_options(problem) == [f"{round(needed, -3):,}"]


@CHECKS.of("hypothesis-tests-lead")
def _(problem, v):
    assert f"{round(1 / binom.sf(18, 20, 0.5), -3):,.0f}" in problem.solution
    assert_choice(problem, "hardly ever")


@CHECKS.of("hypothesis-tests-lead-verdict")
def _(problem, v):
    assert_choice(problem, f"in {min(40, 10, 1)} trial ")


@CHECKS.of("hypothesis-tests-lead-luck")
def _(problem, v):
    assert_choice(problem, "train" if norm.sf(6, 0, 1) < norm.sf(6, 0, 5) else "bus")


@CHECKS.of("hypothesis-tests-hypotheses")
def _(problem, v):
    signs = {"underfilled": "<", "cut the wait": "<", "longer": ">", "heavier": ">", "either": "≠", "changed": "≠"}
    (sign,) = [sign for word, sign in signs.items() if word in problem.prompt]
    assert_choice(problem, rf"$H_0: \mu = {v.mu}$ and $H_a: \mu {sign} {v.mu}$")


@CHECKS.of("hypothesis-tests-statistic")
def _(problem, v):
    se = (v.sigma**2 / v.n) ** 0.5
    assert_rounded(problem, norm.ppf(norm.cdf(v.xbar, v.mu, se)), 2)
    assert_accepts(problem, f"{(v.xbar - v.mu) / round(se, 2):.2f}")
    assert_steps(problem, se)


@CHECKS.of("hypothesis-tests-p-value")
def _(problem, v):
    z = float(re.search(r"\$z = (\S+)\$", problem.prompt)[1])

    def p_value(left):
        return {"<": left, ">": 1 - left, "≠": 2 * min(left, 1 - left)}[v.sign]

    assert_area(problem, p_value(norm.cdf(z)), p_value(printed_area(problem, z)))


@CHECKS.of("hypothesis-tests-conclusion")
def _(problem, v):
    assert_choice(problem, "Do not reject $H_0$. There is too" if v.p > v.alpha else "Reject $H_0$. There is good")


@CHECKS.of("hypothesis-tests-meaning")
def _(problem, v):
    assert_choice(problem, f"did nothing, {v.percent}% of such studies")  # P(data | H0), not P(H0 | data)


@CHECKS.of("hypothesis-tests-errors")
def _(problem, v):
    test, truth = problem.prompt.split("The test ")[1].split("In truth")
    alarm = not re.search(r"\bno\b|too little", test)
    real = bool(re.search(r"too high|works|is off|loaded", truth))
    names = {
        (True, False): "Type I error",
        (False, True): "Type II error",
        (True, True): "rightly rejected",
        (False, False): "rightly not rejected",
    }
    assert_choice(problem, names[alarm, real])


@CHECKS.of("hypothesis-tests-whole-test")
def _(problem, v):
    n = int(re.search(r"sample of (\d+)", problem.prompt)[1])
    means = norm(v.mu, v.sigma / n**0.5)
    z = (v.xbar - v.mu) / means.std()
    left = printed_area(problem, z)
    assert_area(problem, *((means.sf(v.xbar), 1 - left) if "more" in v.suspicion else (means.cdf(v.xbar), left)))
    assert_steps(problem, means.std(), z)


@CHECKS.of("hypothesis-tests-compare")
def _(problem, v):
    assert_truth(problem, norm.isf(v.p) > norm.isf(0.05))


@CHECKS.of("hypothesis-tests-gap")
def _(problem, v):
    supposed, se, seen = map(int, re.findall(r"\d+", problem.prompt))
    assert_number(problem, len(range(supposed, seen, se)))


@CHECKS.of("hypothesis-tests-surprise")
def _(problem, v):
    rare = [o.text for o in problem.key.options if binom.sf(int(o.text.split()[2]) - 1, v.n, 0.5) < 0.05]
    assert right_options(problem) == rare


@CHECKS.of("hypothesis-tests-puzzle")
def _(problem, v):
    assert_choice(problem, f"{binom.sf(0, 20, 0.05):.0%}")


def test_every_question_has_a_check():
    assert set(CHECKS) == question_ids(["confidence-intervals", "hypothesis-tests"])


@pytest.mark.parametrize("question_id", CHECKS)
def test_key(question_id):
    CHECKS.run(question_id)
