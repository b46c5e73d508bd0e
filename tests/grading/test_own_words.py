"""Answers with the student's own words, signs and shorthand round them."""

import pytest

from tests.grading.keys import cases, choice, expression, number, true_false
from tutor_core.grading import Key, Mistake, answer_fit, key_text, mark
from tutor_core.grading.written_keys import maths_key

TEST = choice(
    "Reject $H_0$. There is good evidence that it works",
    "Do not reject $H_0$. The study has shown that it does nothing",
    "Reject $H_0$. The study has proved for certain that it works",
    "Do not reject $H_0$. There is too little evidence that it works",
    right="D",
)
FLAW = choice("Undercoverage", "A leading question", "Non-response", "Voluntary response", right="B")
TREND = choice("Strong negative", "Weak negative", "Strong positive", "Weak positive")
HAT = choice(
    "50 names drawn from a hat of all 900", "The first 50 in the canteen queue", "50 students from the cookery club"
)
APPLES = choice("All 5,000 apples", "The 30 cut apples", "Every apple in the country")
DIE = choice("Exactly $1/4$", "More than $1/4$", "Less than $1/4$", "It can't be worked out")
SAMPLES = choice("A cluster sample of streets", "A stratified sample of homes")
MARGIN = "A sample has mean 150 g. What is the margin of error?"

# fmt: off
LETTERS = cases(
    (TEST, "", {
        "correct": ["d, we fail to reject", "D - not enough evidence", "not enough evidence so d", "d) can't reject"],
        "incorrect": ["a, we reject"],
        "unreadable": ["a, we fail to reject", "A - not enough evidence", "d, we reject", "d is wrong", "d, not that",
                       "d, I don't get it", "d isn't right", "fail to reject"],
    }),
    (FLAW, "", {
        "correct": ["b its a leading q", "b, the wording pushes people", "leading (b)"],
        "unreadable": ["a hint please", "a bit lost", "b or c", "not b", "b, maybe c", "b, or a", "c you later",
                       "c its a leading q", "b, what does leading mean?", "b is leading?", "b, hint please",
                       "a) leading question", "b, maybe a", "b, no wait", "b makes no sense",
                       "b) i have a question", "b: not a chance"],
    }),
    (TREND, "", {
        "correct": ["A, strong negative", "strong negative so a", "a its strongly negative", "a - it slopes down"],
        "unreadable": ["A, weak positive", "a. weak positive", "weak positive so a", "a, it's weak", "a, not strong"],
    }),
    (true_false(True), "", {"unreadable": ["a, false", "not really true", "a bit lost"]}),
)

DESCRIPTIONS = cases(
    (HAT, "", {
        "correct": ["the hat one", "random names out of a hat", "the one with the hat", "is it the hat one?"],
        "incorrect": ["the queue", "cookery club"],
        "unreadable": ["not the hat one", "hat or queue", "the 50", "the first 50 names", "the hat one is biased",
                       "names from a hat is biased", "why a hat?", "anything but the hat", "100 names from a hat",
                       "b, the hat one", "is a hat random"],
    }),
    (HAT, "Which students should be asked?", {"correct": ["hat"], "unreadable": ["students"]}),
    (APPLES, "", {
        "correct": ["the 5000", "all 5,000"], "incorrect": ["the 30"],
        "unreadable": ["apples", "30 of the 5000", "half the 5000 apples", "the 500", "-5000"],
    }),
    (DIE, "", {
        "correct": ["still 1/4", "1/4"], "incorrect": ["still less than 1/4"],
        "unreadable": ["not 1/4", "still 1/2", "over 1/4", "it can be worked out"],
    }),
    (choice("More than 1/4", "Less than 1/8"), "", {"unreadable": ["1/4"]}),
    (choice("Skewed left (negatively)", "Skewed right (positively)"), "", {"correct": ["negatively skewed"]}),
    (choice("Skewed left", "Skewed right", "Bimodal"), "", {
        "correct": ["negatively skewed"], "incorrect": ["positive skew"], "unreadable": ["skewed", "not left"],
    }),
    (choice("The mean is above the median", "They are equal"), "", {"unreadable": ["median above mean"]}),
    (choice("A Type II error", "A Type I error"), "", {"unreadable": ["1", "2"]}),
    (SAMPLES, "", {"unreadable": ["what is a cluster sample?", "tell me about cluster samples"]}),
)

SIGNS = cases(
    (number("6", unit="g"), MARGIN, {
        "correct": ["±6", "+/- 6 g", "it's plus or minus 6"], "incorrect": ["±5", "-6"], "wrong_form": ["±6 kg"],
        "unreadable": ["150 ± 6", "±6 or ±7"],
    }),
    (expression("6"), "Find the uncertainty.", {"correct": ["±6"]}),
    (number("6"), "The margin of error is 2. What is the upper end?", {"unreadable": ["±6"]}),
    (number("6"), "What sample size gives a margin of 3?", {"unreadable": ["±6"]}),
    *((key, "She works for 3 hours. How much does she get?", {
        "correct": ["30 dollars", "$30", "30$", "30"], "incorrect": ["$31"],
    }) for key in (number("30"), number("$30"), number(r"\$30"), number("30", unit="dollars"), maths_key("$30"))),
    (number("30"), r"Time is in hours. At \$10 each, what do 3 hours cost?", {"correct": ["$30", "30 dollars"]}),
    (number("$30"), "", {"wrong_form": ["€30", "30 hours"]}),
    (number("4.5"), "Find the price to the nearest cent.", {"correct": ["$4.50", "4.50 dollars"]}),
    (number("30", unit="dollars per hour"), "", {"correct": ["$30", "$30 per hour"]}),
    (number("3"), r"How many hours does it take to earn \$30?", {"wrong_form": ["$3"]}),
    *((key, "How far is it, in metres?", {"correct": ["$1500$"], "wrong_form": ["$1500", "1500 dollars"]})
      for key in (number("1500"), number("1500", unit="m"), expression("1500"))),
)

BRACKETS = cases(
    (expression("x/(x+12)", mistakes=(Mistake(answer="13", feedback="No."),)), "", {
        "wrong_form": ["x/x+12", "it's x / x + 12"], "incorrect": ["13", "x/x+11"],
    }),
    (expression(r"\frac{1}{2a-2b}"), "", {"wrong_form": ["1/2a-2b"]}),
    (expression("y = (x+1)/(x-2) + 3"), "", {"wrong_form": ["y = x+1/x-2 + 3"]}),
    (expression("2^(n-1)"), "", {"wrong_form": ["2^n-1"]}),
    (expression("sqrt(x+1)"), "", {"wrong_form": ["√x+1"]}),
    (expression("x/5"), "", {"incorrect": ["x/2+3"]}),
)
# fmt: on


@pytest.mark.parametrize(("key", "prompt", "answer", "verdict"), LETTERS + DESCRIPTIONS + SIGNS + BRACKETS)
def test_verdict(key: Key, prompt: str, answer: str, verdict: str) -> None:
    assert mark(key, answer, prompt).verdict == verdict


@pytest.mark.parametrize(("key", "answer"), [(HAT, "the hat one"), (APPLES, "the 5000"), (DIE, "still 1/4")])
def test_a_description_is_shown_back_and_is_never_certain(key: Key, answer: str) -> None:
    assert mark(key, answer).read_as == f"A. {key.options[0].text}"
    assert answer_fit(key, answer) == "possible"


@pytest.mark.parametrize(
    ("key", "message", "fit"),
    [
        (TEST, "d, we fail to reject", "certain"),
        (FLAW, "a bit lost", "none"),
        (SAMPLES, "what is a cluster sample?", "none"),
        (number("6"), "+/- 6 g", "certain"),
        (number("6"), "is it 3 or 4?", "possible"),
        (number("6"), "so is it the probability the null is true?", "none"),
        (number("6"), "is cluster sampling biased", "none"),
        (number("6"), "so is it the probability that H0 is true?", "none"),
        (number("6"), "does this one need a z score", "none"),
    ],
)
def test_fit(key: Key, message: str, fit: str) -> None:
    assert answer_fit(key, message) == fit


@pytest.mark.parametrize(
    ("key", "prompt", "shown"),
    [
        (number("62.41", unit="%", tolerance=0.6), "Give the nearest whole percent.", r"$62\%$"),
        (number("62.41", unit="%", tolerance=0.6), "", r"$62.41\%$"),
        (number("2/3"), "Give 2 decimal places.", "$0.67$"),
        (number("1482"), "Round to the nearest hundred.", "$1500$"),
        (number("0.04567"), "Give it to 2 s.f.", "$0.046$"),
        (number("0.6241"), "What share, to the nearest percent?", "$0.6241$"),
        (number("3.14", tolerance=0.001), "Measured to one decimal.", "$3.14$"),
    ],
)
def test_the_key_is_shown_rounded_as_asked_if_that_is_right(key: Key, prompt: str, shown: str) -> None:
    assert key_text(key, prompt) == shown
