import itertools
from dataclasses import replace

import pytest

from tutor_core.explanations.paper import DISCOUNT, GRADES, grade_of, paper_process
from tutor_core.explanations.solver import Outcome, value_iteration
from tutor_core.explanations.teaching import DEFAULT_TABLES, Situation, Step, teaching_policy
from tutor_core.vocabulary import DEPTHS

ALL = frozenset(DEPTHS)
LOWER = ALL - {"basic"}


def test_reference_utilities_and_policy():
    solution = value_iteration(paper_process(), DISCOUNT)
    assert [solution.utility(("sub", grade)) for grade in GRADES] == pytest.approx([2.4910, 0.9435, 0.5255], abs=1e-4)
    assert [solution.best(("sub", grade)) == "basic" for grade in GRADES] == [True, False, False]


def test_the_papers_lower_depths_tie():
    values = value_iteration(paper_process(), DISCOUNT).values["basic", "L"]
    assert values["sub"] == pytest.approx(values["auxiliary"]) == pytest.approx(values["supplementary"])


@pytest.mark.parametrize("error", [1.0, 0.01])
def test_value_iteration_stops_within_its_error(error):
    solution = value_iteration({"s": {"stay": [Outcome(1.0, 1.0, "s")]}}, 0.9, error)
    assert error / 10 < 10 - solution.utility("s") <= error


def test_grades():
    assert [grade_of(mastery) for mastery in (0.8, 0.79, 0.4, 0.39)] == ["H", "M", "M", "L"]


@pytest.mark.parametrize("grade", ["M", "L"])
def test_each_miss_goes_one_depth_down(grade):
    for index, depth in enumerate(DEPTHS[:-1]):
        now = Situation(depth, grade, False, frozenset(DEPTHS[index + 1 :]))
        assert teaching_policy(ALL).best(now) == Step("down", DEPTHS[index + 1])


def test_a_pass_never_goes_down_and_below_the_top_goes_up():
    policy = teaching_policy(ALL)
    for now in policy.values:
        if now.passed and now.unseen.isdisjoint(DEPTHS[: DEPTHS.index(now.depth) + 1]):
            assert policy.best(now).direction in (("right", "jump") if now.depth == "basic" else ("up",))


def test_a_concept_already_known_is_jumped_over():
    assert [teaching_policy(ALL).best(Situation("basic", g, True, ALL)).direction for g in GRADES] == [
        "jump",
        "right",
        "right",
    ]


def test_only_depths_with_material_are_offered():
    for lower in itertools.combinations(LOWER, 1):
        depths = frozenset({"basic", *lower})
        assert {step.depth for steps in teaching_policy(depths).values.values() for step in steps} == depths


def test_the_policy_follows_its_tables():
    plainest_works_best = replace(DEFAULT_TABLES, new_explanation=(0.0, 0.0, 0.0, 6.0), per_depth_skipped=(0, 0, 0))
    now = Situation("basic", "M", False, LOWER)
    assert teaching_policy(ALL, plainest_works_best).best(now) == Step("down", "supplementary")
