"""What can be asked of a key besides marking."""

import pytest

from tests.grading.keys import cases, choice, expression, number, text, true_false
from tutor_core.grading import Key, Mistake, answer_fit, guess_chance, key_faults, key_text, mark, typed_key

NINE_OPTIONS = choice(*(f"Choice {number}" for number in range(9)), right="HI")
EVERY_TYPE = [
    number("1"),
    expression("h i n t + s k p + d e l x"),
    expression("x = 1"),
    text("variance"),
    choice("The mean", "1", "x"),
    NINE_OPTIONS,
    true_false(True),
]
REQUESTS = ["hint", "skip", "next", "idk", "help", "a hint please", "one more", "hi", "ok", "2 more please", "wait"]

# fmt: off
FITS = cases(
    (number("0.2"), "", {
        "certain": ["7", "it's 0.2 I think", "is it 5?", "one fifth", "3/4", "12 cm", "mean = 4"],
        "possible": ["3 or 4", "not 3", "one second", "2 questions", "I added them and came to 12 in the end"],
        "none": ["what is a mean?", "b", "this is hard"],
    }),
    (expression("2x + 1"), "", {
        "certain": ["x", "3x - 2", "y = 4", "5", "(x+1)^2"], "possible": ["2x or 3x", "2x +", "k"],
        "none": ["what's a factor?", "yes", "no", "lol"],
    }),
    (choice("mean", "pass", "4"), "", {
        "certain": ["mean", "pass", "b)", "4", "option c"], "possible": ["a or b", "not c", "7"],
        "none": ["what does mean mean?", "tell me a joke"],
    }),
    (true_false(True), "", {"certain": ["yes", "no", "True", "false"], "none": ["no idea", "why?"]}),
    (choice("p", "q", "r", "s", right="AC"), "", {"certain": ["ac", "b, d"], "possible": ["bad"]}),
    (text("variance", mistakes=(Mistake(answer="range", feedback="No."),)), "", {
        "certain": ["varience", "the range"], "possible": ["standard deviation"],
        "none": ["can you go over all of that for me one last time"],
    }),
)
# fmt: on


@pytest.mark.parametrize(("key", "prompt", "message", "fit"), FITS)
def test_fit(key: Key, prompt: str, message: str, fit: str) -> None:
    assert answer_fit(key, message) == fit


@pytest.mark.parametrize("key", EVERY_TYPE)
def test_a_request_is_never_certainly_an_answer(key: Key) -> None:
    assert [request for request in REQUESTS if answer_fit(key, request) == "certain"] == []


@pytest.mark.parametrize(
    ("key", "shown", "typed"),
    [
        (choice("The median", "The mean", right="B"), "B. The mean", "B"),
        (choice("x", "y", "z", right="AC"), "A. x; C. z", "A, C"),
        (true_false(False), "False", "false"),
        (number("3/4"), r"$\frac{3}{4}$", "3/4"),
        (number("0.333333333333", unit="kg"), "$0.3333$ kg", "0.3333"),
        (number("1.23456789e-05"), "$0.0000123$", "0.0000123"),
        (number("2.50003"), "$2.5000$", "2.5000"),
        (number("-2.675", decimals=2), "$-2.68$", "-2.68"),
        (number("25", unit="%"), r"$25\%$", "25"),
        (number("4.5", unit="$"), r"\$4.50", "4.5"),
        (expression(r"$\frac{x+1}{2y} \leq \sqrt{z}$"), r"$\frac{x + 1}{2y} \le \sqrt{z}$", "(x + 1)/(2y) <= sqrt(z)"),
        (text("a_b"), r"a\_b", "a_b"),
    ],
)
def test_showing_and_typing_the_key(key: Key, shown: str, typed: str) -> None:
    assert (key_text(key), typed_key(key)) == (shown, typed)
    assert mark(key, typed).verdict == "correct"
    assert key_faults(key) == []


def test_guess_chance() -> None:
    keys = [choice(*"wxyz"), true_false(True), choice(*"xyz", right="AB"), NINE_OPTIONS, number("1")]
    assert [guess_chance(key) for key in keys] == pytest.approx([1 / 4, 1 / 2, 1 / 7, 0.03, 0.05])


def mistake(answer: str) -> tuple[Mistake, ...]:
    return (Mistake(answer=answer, feedback="No."),)


@pytest.mark.parametrize(
    ("key", "prompt", "fault"),
    [
        (number(), "", "has no answer"),
        (number("lots"), "", '"lots" cannot be read'),
        (number("2x"), "", '"2x" cannot be read'),
        (number("1", "1/0"), "", '"1/0" cannot be read'),
        (number("1", tolerance=-1), "", "tolerance"),
        (number("1", tolerance=0.5, mistakes=mistake("1.2")), "", '"1.2" would be marked right'),
        (number("1", mistakes=mistake("some")), "", '"some" cannot be read'),
        (expression("(x+1"), "", "cannot be read"),
        (expression("x^2+5x+6"), "Factor $x^2+5x+6$.", "only repeats the question"),
        (number("6/8"), "Write the share in lowest terms.", "not in lowest terms"),
        (expression("2x", mistakes=mistake("x+x")), "", "would be marked right"),
        (text("mean", mistakes=mistake("Mean")), "", "would be marked right"),
        (choice("x", "y", right=""), "", "No option is marked correct"),
        (choice("x", "y", "x"), "", '"x" appears 2 times'),
        (choice("x"), "", "from 2 to 26 options"),
    ],
)
def test_faults(key: Key, prompt: str, fault: str) -> None:
    [found] = key_faults(key, prompt)
    assert fault in found
