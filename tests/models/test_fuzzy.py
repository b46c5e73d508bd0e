import pytest

from tutor_core.mastery.checks import CheckAnswer, check_evidence, check_outcome
from tutor_core.mastery.evidence import LEARNED_AT, Trace
from tutor_core.mastery.fuzzy import performance


def answers(marks, guess=0.25):
    return [CheckAnswer(right=mark == "r", guess=guess) for mark in marks]


@pytest.mark.parametrize(
    ("pre_test", "topic_test", "expected"),
    [(0, 0, 37.5), (0, 75, 50.0), (0, 80, 87.4), (45, 100, 86.2), (50, 50, 87.4)],
)
def test_reference_performances(pre_test, topic_test, expected):
    assert performance(pre_test, topic_test) == pytest.approx(expected, abs=0.2)


@pytest.mark.parametrize("belief", [0.0, 0.5, 0.79])
@pytest.mark.parametrize("length", [1, 2, 10])
def test_half_marks_never_master_a_topic(belief, length):
    evidence = check_evidence("t", answers("rw" * length, guess=0.05), belief)
    assert Trace().after(evidence).mastery(belief) <= belief + 1e-9 < LEARNED_AT


def test_more_and_less_guessable_questions_weigh_more():
    def weight(marks, guess):
        return check_evidence("t", answers(marks, guess), 0.2).ratio

    assert 1 < weight("rrr", 0.5) < weight("rrr", 0.25) < weight("rrrr", 0.25) < weight("rrrr", 0.1)


def test_the_pre_test_decides_a_middling_check():
    middling = answers("rrw")
    assert check_evidence("t", middling, 0.1).ratio < 1 < check_evidence("t", middling, 0.6).ratio


@pytest.mark.parametrize(
    ("marks", "guess", "failed_before", "outcome"),
    [
        ("rr", 0.05, 0, "open"),
        ("rrr", 0.25, 0, "passed"),
        ("rrr", 0.5, 0, "open"),
        ("rrr", 0.25, 1, "open"),
        ("rwrr", 0.25, 0, "open"),
        ("rwrrr", 0.25, 0, "passed"),
        ("wrw", 0.25, 0, "failed"),
    ],
)
def test_a_check_runs_until_luck_is_ruled_out(marks, guess, failed_before, outcome):
    assert check_outcome(answers(marks, guess), failed_before) == outcome
