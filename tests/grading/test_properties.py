from fractions import Fraction
from random import Random

from hypothesis import assume, given, settings
from hypothesis import strategies as st

from tests.grading.keys import choice, expression, number, text, true_false
from tutor_core.grading import answer_fit, key_faults, key_text, mark, typed_key

seeded = settings(derandomize=True, max_examples=150, deadline=None, database=None)

PIECES = [*"0123456789xye+-*/^()[]{}|,.=<>%!$ ±√²½\\_", "sqrt", r"\frac", " or ", " and ", "inf", "pi", "one ", " m"]
noise = st.text(max_size=30) | st.lists(st.sampled_from(PIECES), max_size=14).map("".join)
formulas = st.recursive(
    st.sampled_from(["x", "y", "2", "3", "0.5", "17", "pi", "e"]),
    lambda inner: (
        st.builds("({}){}({})".format, inner, st.sampled_from(["+", "-", "*", "/", ""]), inner)
        | st.builds(str.format, st.sampled_from(["-({})", "({})^2", "({})^-1", "sqrt({})", "abs({})"]), inner)
    ),
    max_leaves=6,
)
KEYS = [
    number("0.2"),
    number("25", unit="%", decimals=1),
    expression("x + 1"),
    expression("x = 2"),
    expression("1 < x <= 2"),
    expression("(1, 2), (3, 4)"),
    text("mean"),
    choice("1", "$x$", "Mean", right="AB"),
    true_false(True),
]


@seeded
@given(noise)
def test_anything_typed_gets_a_verdict_and_an_unmarked_answer_a_nudge(answer: str) -> None:
    for key in KEYS:
        marking = mark(key, answer, "Simplify $2x$.")
        assert marking.feedback or marking.verdict not in ("unreadable", "wrong_form")
        assert answer_fit(key, answer) in ("certain", "possible", "none")


@seeded
@given(noise)
def test_a_key_without_faults_accepts_itself(written: str) -> None:
    for key in (number(written), expression(written), text(written)):
        assert key_faults(key) or (key_text(key) and mark(key, typed_key(key)).verdict == "correct")


@seeded
@given(noise)
def test_readability_and_fit_do_not_depend_on_the_keys_value(answer: str) -> None:
    first, second = number("1"), number("-0.37")
    assert (mark(first, answer).verdict == "unreadable") == (mark(second, answer).verdict == "unreadable")
    assert answer_fit(first, answer) == answer_fit(second, answer)


@seeded
@given(formulas)
def test_a_formula_reads_back_the_same_from_both_ways_of_writing_it(formula: str) -> None:
    key = expression(formula)
    assume("cannot be read" not in "".join(key_faults(key)))
    assert [mark(key, written).verdict for written in (formula, typed_key(key), key_text(key))] == ["correct"] * 3
    assert mark(key, f"({formula}) + 1").verdict == "incorrect"


@seeded
@given(st.lists(st.integers(-9, 9).filter(bool), min_size=2, max_size=5), st.randoms(use_true_random=False))
def test_a_polynomial_is_right_in_any_order_and_wrong_with_a_sign_changed(
    coefficients: list[int], random: Random
) -> None:
    terms = [f"{coefficient:+}x^{power}" for power, coefficient in enumerate(coefficients, start=2)]
    key = expression("".join(terms))
    random.shuffle(terms)
    assert mark(key, "".join(terms), "Simplify.").verdict == "correct"
    terms[0] = terms[0].translate(str.maketrans("+-", "-+"))
    assert mark(key, "".join(terms), "Simplify.").verdict == "incorrect"


@seeded
@given(st.fractions(-1000, 1000, max_denominator=500).filter(bool))
def test_a_template_key_accepts_its_fraction_and_refuses_the_opposite(value: Fraction) -> None:
    key = number(f"{float(value):.12g}")
    assert mark(key, str(value)).verdict == mark(key, typed_key(key)).verdict == "correct"
    assert mark(key, str(-value)).verdict == "incorrect"
