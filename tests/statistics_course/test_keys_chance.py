"""The keys of the topics on probability, worked out again from each prompt, mostly by listing every outcome."""

import operator
import re
from collections.abc import Callable, Iterable
from fractions import Fraction
from itertools import combinations, permutations, product
from math import perm

import numpy as np
import pytest
from scipy import stats

from tests.statistics_course.checking import (
    assert_accepts,
    assert_choice,
    assert_number,
    assert_sound,
    assert_truth,
    problems,
    question_ids,
    verdict,
)
from tests.statistics_course.reading import Checks, bold, integers, is_choice, is_number, lookup, numbers, table

TOPICS = ("probability", "conditional-probability", "expected-value")
DIE = range(1, 7)


def chance(outcomes: Iterable, event: Callable = bool, given: Callable = lambda _: True) -> Fraction:
    """By counting equally likely outcomes."""
    kept = [outcome for outcome in outcomes if given(outcome)]
    return Fraction(sum(map(event, kept)), len(kept))


def urn(share: Fraction, size: int = 10) -> list[bool]:
    assert (share * size).denominator == 1
    return [ball < share * size for ball in range(size)]


def two_groups(total: int, first: int, second: int, both: int) -> tuple[set[int], set[int]]:
    groups = set(range(first)), set(range(first - both, first - both + second))
    assert len(groups[0] & groups[1]) == both
    assert groups[0] | groups[1] <= set(range(total))
    return groups


checks = Checks(
    {
        "probability-lead": is_choice("small" if Fraction(2, 4) > Fraction(5, 20) else "big"),
        "probability-puzzle": is_choice(f"{100 * round(1 - perm(365, 23) / 365**23, 1):.0f}%"),
        "probability-sub-lead": is_choice("1 time in 5"),
        "probability-auxiliary-lead": is_number(100 / 4),
        "conditional-probability-lead": is_choice(f"1 in {1 / chance(DIE, lambda x: x == 6, lambda x: x % 2 == 0)}"),
        "conditional-probability-sub-lead": is_number(5),
        "conditional-probability-auxiliary-lead": is_number(4 + 3),
        "expected-value-lead": is_choice("behind" if sum(12 * (x == 6) - 3 for x in DIE) < 0 else "ahead"),
        "expected-value-meaning": is_choice("Over very many"),
        "expected-value-sub-lead": is_number(np.mean([10] * 2 + [0] * 8)),
        "expected-value-auxiliary-lead": is_number(stats.binom(200, 0.5).mean()),
    }
)


@checks.of("probability-count")
def _(p):
    bag = [kind for count, kind in re.findall(r"(\d+) (\w+)", p.prompt)[:3] for _ in range(int(count))]
    *negated, kind = bold(p).split()
    expected = chance(bag, lambda drawn: (drawn == kind) != bool(negated))
    assert_number(p, expected, places=3)
    assert_accepts(p, expected)


@checks.of("probability-dice")
def _(p):
    _, sides, target, _ = integers(p.prompt)
    compare = lookup({"exactly": operator.eq, "at most": operator.le, "at least": operator.ge}, bold(p))
    expected = chance(product(range(1, sides + 1), repeat=2), lambda roll: compare(sum(roll), target))
    assert_number(p, expected, places=3)
    assert_accepts(p, expected)


@checks.of("probability-or")
def _(p):
    total, *counts, _ = integers(p.prompt)
    assert_number(p, Fraction(len(set.union(*two_groups(total, *counts))), total), places=3)


@checks.of("probability-and")
def _(p):
    wanted = (True, not re.search("not|dry", bold(p)))
    assert_number(p, chance(product(*map(urn, numbers(p.prompt))), lambda pair: pair == wanted))


@checks.of("probability-at-least-one")
def _(p):
    each, tries, _ = numbers(p.prompt)
    assert_number(p, stats.binom(int(tries), float(each)).sf(0), places=3)
    nothing = 1.0
    for _ in range(int(tries)):
        nothing = round(nothing * float(1 - each), 3)
    assert_accepts(p, f"{1 - nothing:.3f}")


@checks.of("probability-no-memory")
def _(p):
    sides = lookup({"coin": 2, "four equal": 4, "five equal": 5, "six-sided": 6}, p.prompt)
    assert_choice(p, f"Exactly $1/{sides}$")


@checks.of("probability-formula")
def _(p):
    (known,) = integers(p.prompt)
    other = known if f"$x$ {bold(p)}" in p.prompt else "x"
    assert_accepts(p, f"1 - {other}/({known} + x)")


@checks.of("probability-sub")
def _(p):
    stars, circles = integers(p.prompt)
    assert_number(p, chance([True] * stars + [False] * circles))


@checks.of("probability-auxiliary")
def _(p):
    part, whole = numbers(p.prompt)
    assert_number(p, 100 * part / whole)


@checks.of("probability-supplementary")
def _(p):
    socks, *red = numbers(p.prompt)
    assert_choice(p, f"{red[0] / socks if red else int('All' in p.prompt)} (")


@checks.of("conditional-probability-table")
def _(p):
    (_, *columns, _), *rows, _ = table(p)
    people = [(row[0], column) for row in rows for i, column in enumerate(columns, 1) for _ in range(int(row[i]))]
    given, asked = p.prompt.splitlines()[-1].lower().split(", what is")
    expected = chance(
        people,
        event=lambda person: any(label.lower() in asked for label in person),
        given=lambda person: any(label.lower() in given for label in person),
    )
    assert_number(p, expected, places=3)


@checks.of("conditional-probability-formula")
def _(p):
    given, both, _ = numbers(p.prompt)
    cases = zip(urn(both, 100), urn(given, 100), strict=True)
    assert_number(p, chance(cases, operator.itemgetter(0), operator.itemgetter(1)), places=2)


@checks.of("conditional-probability-two-draws")
def _(p):
    wanted, others, _ = integers(p.prompt)
    assert_number(p, chance(combinations([True] * wanted + [False] * others, 2), all), places=3)
    stages = round(wanted / (wanted + others), 3) * round((wanted - 1) / (wanted + others - 1), 3)
    assert_accepts(p, f"{stages:.3f}")


@checks.of("conditional-probability-routes")
def _(p):
    first, if_so, if_not = map(urn, numbers(p.prompt))
    assert_number(p, chance(second for happened in first for second in (if_so if happened else if_not)))


@checks.of("conditional-probability-reverse")
def _(p):
    total, affected, hit, _, false_alarm, _ = numbers(p.prompt)
    odds = affected / (total - affected) * hit / false_alarm
    assert_number(p, odds / (1 + odds), places=2)


@checks.of("conditional-probability-independent")
def _(p):
    total, *counts = integers(p.prompt)
    first, second = two_groups(total, *counts)
    assert_truth(p, len(first & second) * total == len(first) * len(second))


@checks.of("conditional-probability-notation")
def _(p):
    # In "x% of the B are A", the given event B is named first.
    conditionals = [re.findall(r"text\{(\w+)\}", o.text) for o in p.key.options if r"\mid" in o.text]
    ((event, given),) = [(a, b) for a, b in conditionals if p.prompt.index(b) < p.prompt.index(a)]
    assert_choice(p, rf"\text{{{event}}} \mid \text{{{given}}}")


@checks.of("conditional-probability-puzzle")
def _(p):
    ways = [sides for card in ("RR", "WW", "RW") for sides in permutations(card)]
    assert_number(p, chance(ways, lambda sides: sides[1] == "R", lambda sides: sides[0] == "R"), places=2)


@checks.of("conditional-probability-sub")
def _(p):
    people, hats, both = integers(p.prompt)
    assert_number(p, chance(range(people), lambda i: i < both, lambda i: i < hats))


@checks.of("conditional-probability-auxiliary")
def _(p):
    ((_, tea, coffee),) = [row for row in table(p)[1:] if row[0].lower() in bold(p)]
    assert_number(p, chance(["tea?"] * int(tea) + ["coffee?"] * int(coffee), p.prompt.endswith))


@checks.of("conditional-probability-supplementary")
def _(p):
    low, high, limit, target = integers(p.prompt)
    assert_number(p, chance(range(low, high + 1), lambda x: x == target, lambda x: x <= limit))


@checks.of("expected-value-table")
@checks.of("expected-value-missing")
def _(p):
    (_, *values), (_, *cells) = table(p)
    known = [float(cell) for cell in cells if cell != "?"]
    chances = [1 - sum(known) if cell == "?" else float(cell) for cell in cells]
    assert_number(p, stats.rv_discrete(values=([int(value) for value in values], chances)).mean())


@checks.of("expected-value-raffle")
def _(p):
    tickets, price, big, winners, small, _ = integers(p.prompt)
    prizes = np.zeros(tickets)
    prizes[: winners + 1] = [big] + [small] * winners
    assert_number(p, np.mean(prizes - price), places=2)


@checks.of("expected-value-total")
def _(p):
    gain, loss, bad, days = map(float, numbers(p.prompt))
    assert_number(p, stats.binom(days, bad).expect(lambda k: gain * (days - k) - loss * k), abs_error=1e-4, places=0)


@checks.of("expected-value-fair")
def _(p):
    price, lowest = integers(p.prompt)
    (prize,) = [prize for prize in range(100) if sum(prize * (roll >= lowest) - price for roll in DIE) == 0]
    assert_number(p, prize)


@checks.of("expected-value-formula")
def _(p):
    gain, loss = integers(p.prompt)
    # The straight line from -loss at p = 0 to gain at p = 1.
    assert_accepts(p, f"{gain + loss}p - {loss}")
    assert verdict(p, f"{gain + loss}p + {loss}") == "incorrect"


@checks.of("expected-value-puzzle")
def _(p):
    for guests in (3, 4, 5):
        assert_number(p, np.mean([np.sum(np.arange(guests) == coats) for coats in permutations(range(guests))]))


@checks.of("expected-value-sub")
def _(p):
    slices, points, winning = integers(p.prompt)
    assert_number(p, np.mean([points] * winning + [0] * (slices - winning)))


@checks.of("expected-value-auxiliary")
def _(p):
    each, plays = map(float, numbers(p.prompt))
    assert_number(p, stats.binom(plays, each).mean())


@checks.of("expected-value-supplementary")
def _(p):
    assert_number(p, np.mean([*integers(p.prompt), 0]))


def test_every_question_has_a_check():
    assert set(checks) == question_ids(TOPICS)


@pytest.mark.parametrize("question_id", checks)
def test_key(question_id):
    for problem in problems(question_id):
        checks[question_id](problem)
        assert_sound(problem)
