import pytest

from tests.grading.keys import cases, expression, number
from tutor_core.grading import Key, Mistake, mark

# fmt: off
EQUIVALENCE = cases(
    (expression(r"\frac{1}{2a-2b}"), "Simplify.", {
        "correct": ["1/(2(a-b))", "-1/(2b-2a)", r"$\dfrac{1}{2\left(a-b\right)}$"],
        "incorrect": ["1/(2a+2b)", "1/(2x-2y)"], "wrong_form": ["1/2(a-b)", "1/2a-2b"],
    }),
    (expression("2x + 3"), "", {
        "correct": ["3+2x", "2*x+3", "2X+3", "y = 2x+3", "f(x) = 2x + 3", "two x plus three", "I think it's 2x+3"],
        "incorrect": ["2x-3", "2x+3.001", "5", "2y+3"],
        "unreadable": ["2x+", "(2x+3", "2x+3)", "x2+3", "2x+3 or 2x-3", "not 2x+3", "hint", "what is x", "2x @ 3"],
    }),
    (expression("x^2 y"), "", {"correct": ["x²y", "y x**2", "xxy", "x squared y"], "incorrect": ["x^(2y)"]}),
    (expression("x^20 + 1"), "", {"incorrect": ["x^20 + 2"]}),
    (expression("-x^2"), "", {"incorrect": ["(-x)^2"]}),
    (expression("|x|"), "", {"correct": ["abs(x)", "sqrt(x^2)"], "incorrect": ["x"]}),
    (expression(r"\sqrt{x-30}"), "", {"correct": ["(x-30)^0.5"], "incorrect": ["sqrt(x-31)"]}),
    (expression(r"\sqrt[3]{x}"), "", {"correct": ["cbrt(x)", "x^(1/3)", "∛x"]}),
    (expression(r"\frac{\sigma}{\sqrt{n}}"), "", {"correct": ["sigma/sqrt(n)", "σ/√n", "sigma/sqrt n"]}),
    (expression(r"\pi r^2"), "", {"correct": ["pi r^2", "πr²", "pi*r*r"]}),
    (expression("1"), "", {"correct": ["sin(x)^2 + cos^2(x)"], "incorrect": ["x"]}),
    (expression("x_1 + x_2"), "", {"correct": ["x₂ + x₁"], "incorrect": ["2x_1"]}),
    (expression("R - r"), "", {"incorrect": ["r - R"]}),
    (expression("0.333333333333x + 2"), "", {"correct": ["x/3 + 2", "0.333x + 2"], "incorrect": ["0.3x + 2"]}),
    (expression("y = 1.236x + 40.5", tolerance=0.01), "", {
        "correct": ["ŷ = 40.5 + 1.24x", "1.24x + 40.5"], "incorrect": ["1.26x + 40.5", "1.236x + 40.6"],
    }),
)

STATEMENTS = cases(
    (expression("x=7"), "Solve $2x = 14$.", {
        "correct": ["7", "x = 7", "7 = x", "X=7", "x is 7", "seven", "x = 14/2 = 7"],
        "incorrect": ["no solution", "y=7", "x=-7", "7x", "x<7"],
        "wrong_form": ["2x=14", "x-7=0"], "unreadable": ["7 or 8"],
    }),
    (expression("x<3"), "Solve $2x < 6$.", {
        "correct": ["3>x", "(-inf, 3)", "(−∞,3)", "x is less than 3"],
        "incorrect": ["x<=3", "x ≤ 3", "x>3", "3", "y<3", "(-inf,3]"], "wrong_form": ["2x<6", "-x>-3"],
    }),
    (expression(r"1 < x \le 4"), "", {
        "correct": ["4>=x>1", "x>1 and x<=4", "(1,4]"], "incorrect": ["1<x<4", "x>1 or x<=4", "[1,4]", "x>1"],
    }),
    (expression("x<1 or x>4"), "", {"correct": ["x>4 or x<1", "(-inf,1) U (4,inf)"], "incorrect": ["x<1 and x>4"]}),
    (expression(r"[2, \infty)"), "Answer in interval notation.", {"correct": ["[2,inf)"], "wrong_form": ["x>=2"]}),
    (expression("2, 5"), "", {
        "correct": ["x=5 or x=2", "5,2", "2 and 5", "{2, 5}", "x = 2, 5", "2; 5"],
        "partial": ["2", "x=5"], "incorrect": ["2, 6", "2, 5, 7", "2.5", "(2,5)"],
    }),
    (expression("x=-3, x=3"), "", {"correct": ["±3", "x = +/-3", "3, -3"]}),
    (expression(r"x = 1 \pm \sqrt{2}"), "", {"correct": ["1+sqrt2, 1-sqrt2", "2.414, -0.414"]}),
    (expression("(1,4)"), "", {
        "correct": ["(1, 4)", "1,4", "y=4, x=1", "(2/2, 4)"], "incorrect": ["(4,1)", "4, 1", "1<x<4", "[1,4]", "1.4"],
    }),
    (expression("x=1, y=4"), "", {"correct": ["(1,4)", "y=4 and x=1"], "incorrect": ["4, 1", "x=4, y=1"]}),
    (expression("(7.12, 8.88)"), "Find the confidence interval.", {
        "correct": ["7.12 to 8.88", "[7.12, 8.88]", "8 ± 0.88", "between 7.12 and 8.88", "(7.118, 8.882)"],
    }),
    (expression("y = 2x + 3"), "", {"correct": ["2x - y = -3", "2y = 4x + 6"], "incorrect": ["y = 2x - 3", "0 = 0"]}),
    (expression("y = 2x + 3"), "Solve for y.", {"wrong_form": ["y - 2x = 3"]}),
    (expression("p != 0.5"), "", {"correct": ["p ≠ 0.5", "H1: p is not equal to .5"], "incorrect": ["p = 0.5"]}),
    (expression("no solution"), "", {"correct": ["No solutions.", "DNE"], "incorrect": ["5", "all real numbers"]}),
    (expression("1500"), "How many metres?", {"correct": ["1500m", "1,500"], "wrong_form": ["1500 km"]}),
    (expression("t = d/r"), "Solve $d = rt$ for t.", {"correct": ["d/r"], "wrong_form": ["d = rt", "tr = d"]}),
)

FORM = cases(
    (expression("(x+2)(x+3)"), "Factor x²+5x+6", {
        "correct": ["(x+3)(x+2)", "(3+x)*(2+x)", "(-x-2)(-x-3)"],
        "wrong_form": ["x^2+5x+6", "6+5x+x²", "x(x+5)+6", "1(x^2+5x+6)"], "incorrect": ["(x+1)(x+6)"],
    }),
    (expression("2(x-2)(x+2)"), "Factor completely: $2x^2-8$", {"wrong_form": ["2(x^2-4)", "(2x-4)(x+2)"]}),
    (expression("3x(x+2)"), "Factorise $3x^2+6x$.", {"correct": ["(x+2)3x"], "wrong_form": ["x(3x+6)", "3(x^2+2x)"]}),
    (expression("(x+1)^2"), "Factor $x^2+2x+1$.", {"correct": ["(x+1)(x+1)"]}),
    (expression("2^2*3"), "Find the prime factorization of 12.", {"correct": ["2*2*3"], "wrong_form": ["12", "4*3"]}),
    (expression("x^2+5x+6"), "Expand $(x+2)(x+3)$.", {
        "correct": ["6+5x+x^2"], "wrong_form": ["(x+3)(x+2)", "x^2+2x+3x+6", "x(x+5)+6"],
    }),
    (expression("5x"), "Simplify 2x + 3x.", {"wrong_form": ["3x+2x", "4x+x", "10x/2", "x(2+3)"]}),
    (expression("x+1"), r"Simplify $\frac{x^2-1}{x-1}$.", {"wrong_form": ["(x^2-1)/(x-1)", "(x+1)(x-1)/(x-1)"]}),
    (expression("x^5"), "Simplify $x^2 x^3$.", {"wrong_form": ["x^3*x^2", "x^(2+3)", "x^4x"]}),
    (expression(r"6\sqrt{2}"), r"Simplify $\sqrt{72}$.", {
        "correct": ["6√2", "6*2^(1/2)"], "wrong_form": ["sqrt(72)", "72^(1/2)", "3sqrt(8)", "8.485"],
    }),
    (expression(r"\frac{1}{x^2}"), "Simplify $x^3/x^5$.", {"wrong_form": ["x^-2"]}),
    (expression("8"), "Simplify $2^{1/2} 2^{5/2}$.", {"wrong_form": ["2^(1/2)*2^(5/2)"]}),
    (expression("x^2+4"), "Factor $x^2+4$ if you can.", {"correct": ["4+x^2"]}),
    (expression("(x+2)(x+3)"), "Rewrite $x^2+5x+6$.", {"wrong_form": ["5x+6+x^2"]}),
    (expression("2(x+3)"), "A rectangle is x by 3. What is its perimeter?", {"correct": ["2x+6", "x+x+3+3"]}),
)
# fmt: on

RUNAWAY = [
    "9^9^9^9",
    "x^9^9^9^9",
    "(" * 200 + "1" + ")" * 200,
    "-" * 150 + "1",
    "sqrt" * 100 + "2",
    "1e999999999",
    "9" * 400,
    "99999!+1",
    "6*170!",
    "x+" * 240 + "x",
    "1+" * 50_000 + "1",
    "__import__('os').system('true')",
    "lambda x: x + 1",
    "[x for x in range(9)]",
]


@pytest.mark.parametrize(("key", "prompt", "answer", "verdict"), EQUIVALENCE + STATEMENTS + FORM)
def test_verdict(key: Key, prompt: str, answer: str, verdict: str) -> None:
    marking = mark(key, answer, prompt)
    assert marking.verdict == verdict
    assert bool(marking.feedback) == (verdict in ("wrong_form", "unreadable", "partial"))


@pytest.mark.parametrize("key", [number("1"), expression("x + 1")])
@pytest.mark.parametrize("answer", RUNAWAY, ids=lambda answer: answer[:20])
def test_runaway_input_is_unreadable(key: Key, answer: str) -> None:
    assert mark(key, answer).verdict == "unreadable"


def test_the_reading_shows_where_the_fraction_bar_went() -> None:
    assert mark(expression("a"), "1/2a-2b").read_as == r"$\frac{1}{2}a - 2b$"


def test_a_listed_mistake_is_matched_in_any_form() -> None:
    key = expression("x^2+2x+1", mistakes=(Mistake(answer="x^2+1", feedback="There is a middle term."),))
    assert mark(key, "1 + x*x").feedback == "There is a middle term."


def test_echoed_text_stays_text() -> None:
    assert r"\#" in mark(expression("x"), "x # y").feedback
