"""Forms that a task names, and the ways in which students write what they know."""

import pytest

from tests.grading.keys import cases, expression, text
from tests.grading.test_as_students_type import asked
from tutor_core.grading import mark

# fmt: off
NAMED_FORMS = cases(
    asked("Write it in slope-intercept form.", "y=-2x+5", correct=["y=5-2x", "-2x+5"],
          wrong_form=["y=-2(x-2)+1", "x=(5-y)/2", "2x+y=5"]),
    asked("Write it in standard form.", "2x+y=5", correct=["y+2x=5"], wrong_form=["y=-2x+5", "2(x-2)+y=1"]),
    asked("Write it in point-slope form.", "y-1=2(x-3)", correct=["2(x-3)=y-1"], wrong_form=["y=2x-5"]),
    asked("Write 45000 in standard form.", "4.5*10^4", correct=["4.5x10^4"], wrong_form=["45*10^3"]),
    asked("Write it as an ordinary number.", "3200", correct=["3,200"], wrong_form=["32*10^2"]),
    asked("Write it as a single logarithm.", "ln(2x)", correct=["ln 2x"], wrong_form=["ln(4x)-ln(2)"]),
    asked("Write 32 as a power of 2.", "2^5", correct=["2⁵"], wrong_form=["2*16"]),
    asked("Leave it in terms of π.", "9pi", correct=["9 pi cm^2"], wrong_form=["28.27"]),
    asked("Give it in surd form.", "2sqrt(3)", correct=["2rt3"], wrong_form=["3.464"]),
    asked("Solve 2x+y=5 for y.", "y=5-2x", correct=["5-2x"], wrong_form=["x=(5-y)/2"]),
    asked("Find the equation of the vertical line.", "x=1", correct=["1=x"], wrong_form=["1"], incorrect=["2"]),
    asked("Write an equation for this, and solve it.", "x=1", correct=["1"]),
    asked("Simplify 12:18.", "2:3", correct=["2 to 3"], wrong_form=["4:6"], incorrect=["3:2"]),
)

CAPITALS = cases(
    asked("The radii are R and r. Find the smaller area.", "pi r^2", correct=["πr²"], wrong_form=["pi R^2"]),
    asked("A square has the side a. Find its area.", "a^2", correct=["A^2"]),
    (expression("x+1", case_sensitive=True), "", {"correct": ["1+x"], "wrong_form": ["X+1"]}),
)

SPELLINGS = cases(
    asked("Differentiate x^3.", "3x^2", correct=["dy/dx = 3x^2", "f'(x)=3x²", "y' = 3x^2"], incorrect=["dy/dx=3x"]),
    asked("Simplify (x^2-9)/(x+3).", "x-3", correct=["x-3, x≠-3", "x-3 where x != -3"], incorrect=["x+3, x≠-3"]),
    asked("Solve 3x-4=11.", "x=5", correct=["3x=15 => x=5"]),
    asked("Solve it.", "1<x<=3", correct=["3=>x>1", "]1,3]", "x>1 and 3=>x"], incorrect=["[1,3["]),
    asked("Write 72 as a product of primes.", "2^3*3^2", correct=["2x2x2x3x3"]),
    asked("Simplify a^5 * a^3.", "a^8", correct=["a to the 8th"]),
    asked("", "0.75", correct=["3/4ths", ".75 but idk"]),
    asked("", "2 3/4", wrong_form=["2-3/4"]),
    asked("What does it cost?", "$4.50", correct=["4 dollars and 50 cents"]),
)

WORDS = cases(
    (text("type I error"), "Which error is it?", {"correct": ["type 1"], "incorrect": ["type II"]}),
    (text("carbon dioxide"), "Which gas is it?", {"incorrect": ["carbon"]}),
    (text("independent"), "The events are …", {"correct": ["independent events"]}),
    (text("standard deviation"), "",
     {"correct": ["standard deviation (SD)"], "wrong_form": ["standard deviation (SE)"]}),
    (text("meiosis"), "", {"correct": ["meosis"], "unreadable": ["meitosis"]}),
)
# fmt: on


@pytest.mark.parametrize(("key", "prompt", "answer", "verdict"), [*NAMED_FORMS, *CAPITALS, *SPELLINGS, *WORDS])
def test_verdict(key, prompt, answer, verdict):
    assert mark(key, answer, prompt).verdict == verdict
