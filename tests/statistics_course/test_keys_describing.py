"""The keys of the topics on samples, histograms and centres, worked out again from each prompt and plot."""

from fractions import Fraction

import numpy as np
import pytest
from scipy import signal, stats

from tests.statistics_course.checking import (
    assert_accepts,
    assert_choice,
    assert_number,
    assert_sound,
    assert_truth,
    problems,
    question_ids,
    right_options,
)
from tests.statistics_course.reading import Checks, bold, integers, is_choice, is_number, listed, lookup, numbers, table

TOPICS = ("sampling", "histograms", "mean-median")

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
    }
)


def spread_out(plot) -> np.ndarray:
    """Values that have this histogram, evenly spaced inside each bin."""
    bins = zip(plot.edges, plot.edges[1:], plot.counts, strict=False)
    return np.concatenate([np.linspace(low, high, int(count) + 2)[1:-1] for low, high, count in bins])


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


def test_every_question_has_a_check():
    assert set(checks) == question_ids(TOPICS)


@pytest.mark.parametrize("question_id", checks)
def test_key(question_id):
    for problem in problems(question_id):
        checks[question_id](problem)
        assert_sound(problem)
