"""The keys of the topics on collecting and describing data, worked out again from each prompt and plot."""

from fractions import Fraction
from itertools import combinations_with_replacement

import numpy as np
import pytest
from scipy import signal, stats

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
from tests.statistics_course.reading import Checks, bold, integers, is_choice, is_number, lookup, numbers, table

TOPICS = ("sampling", "histograms", "mean-median", "box-plots", "standard-deviation")

checks = Checks(
    {
        "sampling-lead": is_choice("hat"),
        "sampling-puzzle": is_choice("engines"),
        "sampling-sub-lead": is_choice("5,000"),
        "sampling-auxiliary-lead": is_number(50 / 10),
        "histograms-auxiliary-lead": is_choice("and over"),
        "mean-median-lead": is_choice("not typical"),
        "mean-median-sub-lead": is_number(np.mean([2, 3, 7])),
        "mean-median-auxiliary-lead": is_number(np.mean([4, 10])),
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


def listed(problem) -> list[int]:
    """The numbers in the prompt's first sentence."""
    return integers(problem.prompt.split(". ")[0])


def spread_out(plot) -> np.ndarray:
    """Values that have this histogram, evenly spaced inside each bin."""
    bins = zip(plot.edges, plot.edges[1:], plot.counts, strict=False)
    return np.concatenate([np.linspace(low, high, int(count) + 2)[1:-1] for low, high, count in bins])


def quartiles(data, *, include_median: bool) -> tuple[float, float]:
    ordered = np.sort(data)
    size = (len(data) + include_median) // 2
    return np.median(ordered[:size]), np.median(ordered[-size:])


def longer_whisker(problem) -> str:
    gaps = np.diff(problem.plot.values)
    side = "right" if gaps[-1] > gaps[0] else "left"
    assert f"the {side} whisker" in problem.prompt
    return side


@checks.of("sampling-terms")
def _(p):
    total, checked = integers(p.prompt)[:2]
    rules = {(True, total): "population", (True, checked): "sample"}
    rules |= {(False, total): "parameter", (False, checked): "statistic"}
    assert_accepts(p, rules["average" not in bold(p), integers(bold(p))[0]])


@checks.of("sampling-method")
def _(p):
    rules = {"computer picks": "Simple", "drum": "Simple", "from each of": "Stratified", "tenth of each": "Stratified"}
    rules |= {"each passenger": "Cluster", "each home": "Cluster", "after it": "Systematic", "after that": "Systematic"}
    assert_choice(p, lookup(rules, p.prompt))


@checks.of("sampling-bias")
def _(p):
    rules = {"car owners": "Undercoverage", "email list": "Undercoverage", "ring in": "Voluntary"}
    rules |= {"decide to post": "Voluntary", "Only 60": "Non-response", "never answer": "Non-response"}
    assert_choice(p, lookup(rules | {"wasting": "leading", "Don't you agree": "leading"}, p.prompt))


@checks.of("sampling-estimate")
def _(p):
    total, size, hits, _ = numbers(p.prompt)
    assert_number(p, total * hits / size, places=0)


@checks.of("sampling-strata")
def _(p):
    *groups, size = numbers(p.prompt)
    asked = numbers(p.prompt.split(f" {bold(p)}")[0])[-1]
    assert_number(p, size * asked / sum(groups), places=0)


@checks.of("sampling-size")
def _(p):
    false = ("remove its bias", "must be closer", "done badly", "gives exactly")
    true = ("tends to land closer", "slightly different", "can be more trustworthy", "still be biased")
    assert_truth(p, lookup(dict.fromkeys(false, False) | dict.fromkeys(true, True), p.prompt))


@checks.of("sampling-sub")
def _(p):
    assert_number(p, numbers(p.prompt)[["population", "sample"].index(bold(p))])


@checks.of("sampling-auxiliary")
def _(p):
    whole, part = numbers(p.prompt)
    assert_number(p, 100 * part / whole)
    assert_accepts(p, f"{100 * part / whole}%")


@checks.of("sampling-supplementary")
def _(p):
    assert_choice(p, lookup({"soup": "spoonful", "pool": "cup", "bunch": "grape", "book": "page"}, p.prompt))


@checks.of("histograms-lead")
def _(p):
    tallest = np.argmax(p.plot.counts)
    assert_choice(p, f"{p.plot.edges[tallest]:g} to {p.plot.edges[tallest + 1]:g}")


@checks.of("histograms-count-bin")
def _(p):
    *data, low, high = integers(p.prompt)[-14:]
    assert_number(p, np.histogram(data, [low, high, 1000])[0][0])


@checks.of("histograms-read")
def _(p):
    below = spread_out(p.plot) < integers(bold(p))[0]
    assert_number(p, np.sum(below if "less than" in bold(p) else ~below))


@checks.of("histograms-relative")
def _(p):
    counts = {label: int(count) for label, count in table(p)[1:]}
    assert_number(p, Fraction(counts[p.prompt.split('"')[1]], sum(counts.values())), places=2)


@checks.of("histograms-shape")
def _(p):
    peaks, _ = signal.find_peaks([0, *p.plot.counts, 0], prominence=5)
    skew = stats.skew(spread_out(p.plot))
    assert len(peaks) == 2 or abs(skew) < 0.25 or abs(skew) > 0.6, "the shape is too close to call"
    assert_choice(
        p, "Bimodal" if len(peaks) == 2 else "Symmetric" if abs(skew) < 0.4 else "right" if skew > 0 else "left"
    )


@checks.of("histograms-missing")
def _(p):
    total = numbers(p.prompt)[0]
    assert_number(p, total - sum(total * Fraction(share) for _, share in table(p)[1:] if share != "?"))


@checks.of("histograms-claims")
def _(p):
    waits = spread_out(p.plot)
    facts = {
        "in all": [len(waits)],
        "who waited under": [10, np.sum(waits < 10)],
        "most common": list(p.plot.edges[np.argmax(p.plot.counts) :][:2]),
        "longest": "cannot be known",
    }
    assert right_options(p) == [o.text for o in p.key.options if integers(o.text) == lookup(facts, o.text)]


@checks.of("histograms-puzzle")
def _(p):
    assert_number(p, p.plot.edges[np.argmax(np.diff(p.plot.counts)) + 1])


@checks.of("histograms-sub-lead")
@checks.of("histograms-sub")
def _(p):
    assert_number(p, np.histogram(spread_out(p.plot), integers(p.prompt))[0][0])


@checks.of("histograms-auxiliary")
def _(p):
    assert right_options(p) == [o.text for o in p.key.options if integers(p.prompt)[0] in range(*integers(o.text))]


@checks.of("histograms-supplementary")
def _(p):
    assert_number(p, dict(table(p))[bold(p)].count("■"))


@checks.of("mean-median-mean")
def _(p):
    assert_number(p, np.mean(listed(p)), places=1)


@checks.of("mean-median-median")
def _(p):
    assert_number(p, np.median(listed(p)))


@checks.of("mean-median-table")
def _(p):
    values, frequencies = np.array(table(p)[1:], dtype=int).T
    assert_number(p, np.repeat(values, frequencies).mean(), places=2)


@checks.of("mean-median-needed")
def _(p):
    *marks, _, target = integers(p.prompt)
    (needed,) = [mark for mark in range(101) if np.mean([*marks, mark]) == target]
    assert_number(p, needed)


@checks.of("mean-median-outlier")
def _(p):
    *before, old, new = integers(p.prompt)
    after = [new if value == old else value for value in before]
    mean, median = ({1: "rises", 0: "stays", -1: "falls"}[np.sign(f(after) - f(before))] for f in (np.mean, np.median))
    assert_choice(p, f"The mean {mean}, and the median {median}")


@checks.of("mean-median-skew")
def _(p):
    values = spread_out(p.plot)
    assert_choice(p, "above" if values.mean() > np.median(values) else "below")


@checks.of("mean-median-combined")
def _(p):
    given = integers(p.prompt)[:4]
    assert_number(p, np.repeat(given[1::2], given[::2]).mean(), places=1)


@checks.of("mean-median-puzzle")
def _(p):
    strong, weak = integers(p.prompt)[:4], integers(p.prompt)[4:]
    (moved,) = [
        x for x in strong if np.mean(np.setdiff1d(strong, x)) > np.mean(strong) and np.mean([*weak, x]) > np.mean(weak)
    ]
    assert_number(p, moved)


@checks.of("mean-median-sub")
def _(p):
    assert_number(p, {"mean": np.mean, "median": np.median}[bold(p)](listed(p)))


@checks.of("mean-median-auxiliary")
@checks.of("mean-median-supplementary")
def _(p):
    assert_number(p, np.mean(listed(p)))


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
