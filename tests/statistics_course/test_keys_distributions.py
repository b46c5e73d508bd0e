"""The keys of the binomial, normal and sampling distributions, against SciPy and enumeration."""

import operator
import re
from itertools import combinations, product
from math import prod

import pytest
from scipy.optimize import brentq
from scipy.stats import binom, norm

from tests.statistics_course.checking import (
    assert_accepts,
    assert_choice,
    assert_number,
    assert_truth,
    question_ids,
    right_options,
)
from tests.statistics_course.registry import (
    Checks,
    assert_area,
    assert_refuses,
    assert_rounded,
    assert_steps,
    printed_area,
)

CHECKS = Checks()


def orders(n, k):
    return sum(sum(run) == k for run in product((0, 1), repeat=n))


def mean_of(n, mu, sigma):
    """The distribution of a mean, from the rule that the variances of independent values add."""
    return norm(mu, (n * sigma**2 / n**2) ** 0.5)


@CHECKS.of("binomial-lead")
def _(problem, v):
    assert orders(4, 2) == 6 * orders(4, 4)
    assert_choice(problem, "Exactly 2")


@CHECKS.of("binomial-lead-orders")
def _(problem, v):
    assert_number(problem, orders(4, 1))


@CHECKS.of("binomial-lead-run")
def _(problem, v):
    assert_number(problem, 100 * binom.pmf(2, 2, 0.5))


@CHECKS.of("binomial-exact")
def _(problem, v):
    assert_rounded(problem, binom.pmf(v.k, v.n, v.p), 3)
    assert_accepts(problem, round(orders(v.n, v.k) * round(v.p**v.k * (1 - v.p) ** (v.n - v.k), 4), 3))
    assert_steps(problem, orders(v.n, v.k))


@CHECKS.of("binomial-at-least-one")
def _(problem, v):
    assert_rounded(problem, binom.sf(0, v.n, v.p), 3)
    assert_steps(problem, binom.pmf(0, v.n, v.p))


@CHECKS.of("binomial-conditions")
def _(problem, v):
    signs = {"until": "not fixed", "keep them": "not independent", "different people": "not independent"}
    signs |= {"total of": "not just success", "number of points": "not just success"}
    assert_choice(problem, next((fault for sign, fault in signs.items() if sign in problem.prompt), "Yes"))


@CHECKS.of("binomial-mean-sd")
def _(problem, v):
    count = binom(v.n, v.p)
    assert_rounded(problem, count.mean() + count.std() * (1 if "above" in problem.prompt else -1), 1)
    assert_steps(problem, count.mean(), count.std())


@CHECKS.of("binomial-range")
def _(problem, v):
    fits = {"at least": operator.ge, "more than": operator.gt, "at most": operator.le, "fewer than": operator.lt}
    chances = [binom.pmf(wins, 5, v.p) for wins in range(6) if fits[v.phrase](wins, v.k)]
    assert_rounded(problem, sum(chances), 3)
    assert_accepts(problem, f"{sum(round(chance, 3) for chance in chances):.3f}")


@CHECKS.of("binomial-formula")
def _(problem, v):
    ways = orders(v.n, v.k)
    assert_accepts(problem, f"(1-p)^{v.n - v.k} * p^{v.k} * {ways}", f"{ways}p^{v.k}(1-p)^{v.n - v.k}")
    assert_refuses(problem, f"{ways + 1}p^{v.k}(1-p)^{v.n - v.k}")


@CHECKS.of("binomial-read-chart")
def _(problem, v):
    heights = problem.plot.heights
    assert heights == pytest.approx(binom.pmf(range(v.n + 1), v.n, v.p))
    assert_choice(problem, f"{sum(k * height for k, height in enumerate(heights)) / v.n:.1f}")


@CHECKS.of("binomial-count-orders")
def _(problem, v):
    assert_number(problem, len(list(combinations(range(v.n), 2))))


@CHECKS.of("binomial-one-run")
def _(problem, v):
    assert_rounded(problem, prod(v.p if day == "green" else 1 - v.p for day in v.run.split(", then ")), 3)


@CHECKS.of("binomial-from-list")
def _(problem, v):
    runs = re.findall(r"\b[HT]{3}\b", problem.prompt)
    assert len(set(runs)) == 8
    assert_number(problem, sum(run.count(v.side[0].upper()) == v.k for run in runs) / 8)


@CHECKS.of("binomial-puzzle")
def _(problem, v):
    chances = {6 * k: binom.sf(k - 1, 6 * k, 1 / 6) for k in (1, 2, 3)}
    assert_choice(problem, f"Roll {max(chances, key=chances.get)} dice")
    assert all(f"{chance:.3f}" in problem.solution for chance in chances.values())


@CHECKS.of("normal-lead")
def _(problem, v):
    assert_choice(problem, "History" if norm.sf(70, 60, 5) < norm.sf(70, 60, 20) else "Chemistry")


@CHECKS.of("normal-lead-steps")
def _(problem, v):
    assert_number(problem, len(range(50, 62, 4)))


@CHECKS.of("normal-lead-area")
def _(problem, v):
    assert_number(problem, 100 - 30)


@CHECKS.of("normal-z-score")
@CHECKS.of("normal-count-steps")
def _(problem, v):
    assert_rounded(problem, norm.ppf(norm.cdf(v.x, v.mu, v.sigma)), 2)


@CHECKS.of("normal-compare")
def _(problem, v):
    rows = re.findall(r"\| (\w+) \| (\d+) \| (\d+) \| (\d+) \|", problem.prompt)
    assert len(rows) == 4
    assert_choice(problem, max(rows, key=lambda row: norm.cdf(*map(int, row[1:])))[0])


@CHECKS.of("normal-rule")
def _(problem, v):
    exact = 100 * (norm.cdf(v.high, v.mu, v.sigma) - norm.cdf(v.low, v.mu, v.sigma))
    assert_number(problem, exact, places=0, abs_error=0.4)


@CHECKS.of("normal-tail")
def _(problem, v):
    values, left = norm(v.mu, v.sigma), printed_area(problem, (v.x - v.mu) / v.sigma)
    assert_area(problem, *((values.sf(v.x), 1 - left) if "more than" in problem.prompt else (values.cdf(v.x), left)))


@CHECKS.of("normal-between")
def _(problem, v):
    below_low, below_high = norm.cdf([v.low, v.high], v.mu, v.sigma)
    low, high = (printed_area(problem, (x - v.mu) / v.sigma) for x in (v.low, v.high))
    assert_area(problem, below_high - below_low, high - low)
    assert_steps(problem, below_low)


@CHECKS.of("normal-cut-off")
def _(problem, v):
    top = f"**{v.top}" in problem.prompt
    assert_rounded(problem, (norm.isf if top else norm.ppf)(v.percent / 100, v.mu, v.sigma), 1)
    for z in {5: (1.64, 1.645, 1.65), 10: (1.28,), 20: (0.84,)}[v.percent]:
        assert_accepts(problem, f"{v.mu + (z if top else -z) * v.sigma:.1f}")


@CHECKS.of("normal-claims")
def _(problem, v):
    waits = norm(v.mu, v.sigma)
    for option in problem.key.options:
        numbers = [int(number) for number in re.findall(r"-?\d+", option.text)]
        if "$z" in option.text:
            stated, actual = norm.cdf(numbers[1]), waits.cdf(numbers[0])
        elif "half" in option.text:
            stated, actual = 0.5, waits.sf(numbers[0])
        elif "95%" in option.text:
            stated, actual = 0.95, waits.cdf(numbers[2]) - waits.cdf(numbers[1])
        else:
            stated, actual = waits.cdf(numbers[0]), (waits.sf if "over" in option.text else waits.cdf)(numbers[1])
        assert option.correct == (abs(stated - actual) < 0.01), option.text


@CHECKS.of("normal-other-side")
def _(problem, v):
    assert_number(problem, norm.sf(v.x, 150, 20), places=2, abs_error=0.005)


@CHECKS.of("normal-rarest")
def _(problem, v):
    texts = [option.text for option in problem.key.options]
    assert right_options(problem) == [min(texts, key=lambda text: norm.pdf(int(text.split()[0]), v.mu, 7))]


@CHECKS.of("normal-puzzle")
def _(problem, v):
    assert_choice(problem, f"{norm.sf(210, 170, 20) / norm.sf(210, 150, 20):.0f} times")


@CHECKS.of("sampling-distributions-lead")
def _(problem, v):
    assert_choice(problem, "One adult" if norm.sf(180, 170, 9) > mean_of(25, 170, 9).sf(180) else "25 adults")


@CHECKS.of("sampling-distributions-lead-root")
def _(problem, v):
    gains = {n: mean_of(n, 0, 1).std() - mean_of(n + 10, 0, 1).std() for n in (1, 1000)}
    assert_choice(problem, f"Weighing {max(gains, key=gains.get) + 10:,} fish")


@CHECKS.of("sampling-distributions-lead-estimates")
def _(problem, v):
    assert_truth(problem, False)  # sample means vary with no mistake made


@CHECKS.of("sampling-distributions-se-mean")
@CHECKS.of("sampling-distributions-divide")
def _(problem, v):
    assert_rounded(problem, mean_of(v.n, 0, v.sigma).std(), 2)
    assert_accepts(problem, f"{v.sigma / round(v.n**0.5, 2):.2f}")


@CHECKS.of("sampling-distributions-se-proportion")
def _(problem, v):
    assert_rounded(problem, binom.std(v.n, v.p) / v.n, 3)


@CHECKS.of("sampling-distributions-probability")
def _(problem, v):
    means = mean_of(v.n, v.mu, v.sigma)
    z = (v.x - v.mu) / means.std()
    left = printed_area(problem, z)
    assert_area(problem, *((means.sf(v.x), 1 - left) if "is above" in problem.prompt else (means.cdf(v.x), left)))
    assert_steps(problem, means.std(), z)


@CHECKS.of("sampling-distributions-sample-size")
def _(problem, v):
    sigma = v.se * v.n**0.5
    assert_number(problem, round(brentq(lambda n: sigma / n**0.5 - v.target, 1, 1e5)))


@CHECKS.of("sampling-distributions-shape")
def _(problem, v):
    of_means = "**sample means**" in problem.prompt
    shape, spread = ("Roughly normal", mean_of(v.n, 0, v.sigma).std()) if of_means else ("Clearly skewed", v.sigma)
    assert right_options(problem) == [f"{shape}, with SD near {spread:g}"]


@CHECKS.of("sampling-distributions-claims")
def _(problem, v):
    facts = {
        "cluster more tightly": True,
        "individual values in it": False,
        "Doubling": False,
        "population is normal": True,
        "samples of 3": False,
        "is centred on": True,
        "exactly": False,
        "more varied population": True,
    }
    (truth,) = [truth for sign, truth in facts.items() if sign in problem.prompt]
    assert_truth(problem, truth)


@CHECKS.of("sampling-distributions-formula")
def _(problem, v):
    assert_accepts(problem, f"sqrt({v.sigma**2}/n)", f"{v.sigma} / √n")


@CHECKS.of("sampling-distributions-which-number")
def _(problem, v):
    wrong, right = ("statistic", "parameter") if "all of them" in problem.prompt else ("parameter", "statistic")
    assert_accepts(problem, right, f"a {right}")
    assert_refuses(problem, wrong)


@CHECKS.of("sampling-distributions-handful")
def _(problem, v):
    steadiest = min((v.small, v.medium, v.large), key=lambda n: binom.std(n, v.percent / 100) / n)
    assert right_options(problem) == [f"A scoop of {steadiest}"]


@CHECKS.of("sampling-distributions-puzzle")
def _(problem, v):
    sizes = {"very small": 20, "middle-sized": 300, "very large": 2000}
    assert_choice(problem, max(sizes, key=lambda name: mean_of(sizes[name], 100, 15).cdf(95)))


def test_every_question_has_a_check():
    assert set(CHECKS) == question_ids(["binomial", "normal", "sampling-distributions"])


@pytest.mark.parametrize("question_id", CHECKS)
def test_key(question_id):
    CHECKS.run(question_id)
