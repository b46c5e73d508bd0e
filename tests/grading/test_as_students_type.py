"""Marking where only the prompt and the key's text are known, as in `tutorloop grade`."""

import pytest

from tests.grading.keys import cases, text
from tutor_core.grading import Key, key_faults, mark
from tutor_core.grading.written_keys import maths_key


def asked(prompt: str, key: str, **answers: list[str]) -> tuple[Key, str, dict[str, list[str]]]:
    return maths_key(key, prompt), prompt, answers


# fmt: off
TALK = cases(
    asked("What is the probability?", "0.2",
          correct=["a 20% chance", "1/5 or 0.2", "0.2 (20%)", "not sure, 0.2?", "we get 0.2", "0·2", "0.2 thanks"],
          unreadable=["no way it is 0.2", "I doubt it is 0.2", "0.2 is incorrect", "0.2 nope", "0.2 max", "0.3 = 0.2",
                      "0.2 (0.3)", "idk"]),
    asked("", "1/3", correct=["0.3 recurring", "1/3 or 0.33"], wrong_form=["0.33"]),
    asked("", "5/2", correct=["2 and 1/2", "2 & 1/2", "2,5"], unreadable=["2, 5"]),
    asked("How cold is it?", "-12", correct=["12 below zero", "12 degrees below zero"]),
    asked("Factor x²-x-12", "(x-4)(x+3)", correct=["(x+3).(x-4)"]),
    asked("Solve 2x-1>=9", "x>=5", correct=["x > = 5", "5 or more"], incorrect=["5 or less"]),
    asked("Solve 2x-1=9", "x=5", unreadable=["5 or more"]),
    asked("Where do the lines meet?", "(2,-3)", correct=["they meet at (2,-3)", "the lines cross at (2, -3)"]),
)

UNITS = cases(
    asked("How far is it, in metres?", "1500", correct=["1500 metres away"],
          wrong_form=["1500 km", "1500 kilometres away", "1500 nanometres", "1500 light years", "1500 newtons"]),
    asked("Convert 1.5 km to metres.", "1500", correct=["1500 m"], wrong_form=["1500 km", "1.5 km"]),
    asked("The track is 1.5 km. Give its length (m).", "1500", correct=["1500 m"], wrong_form=["1500 km"]),
    asked("Find the area in cm^2.", "60", correct=["60 cm²"], wrong_form=["60 cm"]),
    asked("Find the cost in dollars.", "4.5", correct=["4.5 each", "$4.50 per ticket"]),
    asked("How many miles per gallon?", "30", correct=["30 mpg"]),
    asked("How many days?", "5", correct=["5 working days"], wrong_form=["5 weeks"]),
    asked("", r"1500\text{ m}", correct=["1500", "1500m"], wrong_form=["1500 km"]),
    asked("", "10 N", correct=["10", "10 newtons"], wrong_form=["10 kg"]),
    asked("", "20°C", correct=["20 degrees", "20 C"], wrong_form=["20°F"]),
    asked("Simplify 2m + 3m.", "5m", correct=["m*5"], incorrect=["5"]),
)

ROUNDING = cases(
    asked("Give π to one decimal.", "3.1", correct=["3.1 (1 dp)"], wrong_form=["3.14", "3"], incorrect=["3.2"]),
    asked("Answer to two decimal places.", "2.5", correct=["2.50"], wrong_form=["2.499"]),
    asked("Round 1,482 to the nearest hundred.", "1500", wrong_form=["1482", "1480"], incorrect=["1400"]),
    asked("How long, to the nearest metre?", "12", wrong_form=["12.3 m"]),
    asked("Give it to two significant figures.", "0.046", wrong_form=["0.0457"], incorrect=["0.047"]),
    asked("Give it to 2 s.f.", "4600", wrong_form=["4567"]),
    asked("What share, to the nearest percent?", "0.67", correct=["67%"], incorrect=["1"]),
    asked("Solve, to one decimal.", "1.4, -1.4", correct=["±1.4"], wrong_form=["1.41, -1.41"]),
)

FORM = cases(
    asked("Factor x²+5x+6", "(x+2)(x+3)", correct=["x^2+5x+6 = (x+2)(x+3)"],
          wrong_form=["(x+2)(x+3)=0", "x(x+5+6/x)"], incorrect=["x^2+5x+7 = (x+2)(x+3)"]),
    asked("Can you factor x^4-16?", "(x-2)(x+2)(x^2+4)", wrong_form=["(x^2-4)(x^2+4)"]),
    asked("Factor it.", "x^3-x", correct=["x(x-1)(x+1)"], wrong_form=["x(x^2-1)", "(x^2+x)(x-1)"]),
    asked("Remove the brackets: 3(x+2)", "3x+6", wrong_form=["3(x+1)+3"]),
    asked("Simplify 3x+2x-4+1", "5x-3", wrong_form=["5x+0y-3"]),
    asked("Reduce 6/8 to lowest terms.", "3/4", wrong_form=["0.75"]),
    asked("Evaluate log(100)", "2", wrong_form=["2log(10)"]),
    asked("What is 12 ÷ 4?", "3", wrong_form=["12/4", "6/2"]),
    asked("Evaluate 5!", "120", correct=["120!"], wrong_form=["5!"]),
    asked("Write as a single fraction: 1/x+1/y", "(x+y)/(xy)", wrong_form=["y/(xy)+x/(xy)", "(1+y/x)/y"]),
    asked("Write as a single fraction.", "(sqrt(x)+1)/2", correct=["(x^(1/2)+1)/2"]),
    asked("Complete the square: x^2+4x+1", "(x+2)^2-3", wrong_form=["x(x+4)+1"]),
)

STATEMENTS = cases(
    asked("Solve 2x+1=15", "x=7", correct=["2x=14, x=7", "2x=14 so x=7", "the solution is x = 7"],
          wrong_form=["x=14/2"], unreadable=["x=6, x=7"]),
    asked("Solve 2x<6", "x<3", correct=["{x | x<3}", "x ∈ (-inf, 3)", "less than 3"], wrong_form=["x<6/2"],
          unreadable=["x<3 or x<2", "x<3 or x<=3"]),
    asked("Solve x^2-7x+10=0", "2,5", correct=["x1=2, x2=5", "x=2 x=5", "2 5", "the roots are 2 and 5"],
          partial=["2, 2"], wrong_form=["(x-2)(x-5)=0", "4/2, 10/2"], incorrect=["(x-2)(x-6)=0"]),
    asked("Solve x^2=9", r"x=\pm 3", correct=["x=+-3"], wrong_form=["|x|=3", "±sqrt(9)"]),
    asked("Solve.", "0.5, 2", correct=["0,5; 2"]),
    asked("Solve |x|<3", "-3<x<3", correct=["x is between -3 and 3"], wrong_form=["x^2<9"], incorrect=["x^2<=9"]),
    asked("Solve.", "x<-3 or x>3", correct=["x<-3, x>3"]),
    asked("", "x<0 or x>=1 and x<=3", correct=["x<0 or 1<=x<=3"], incorrect=["x<0 or x>=1"]),
    asked("", "y = 6/x", correct=["xy = 6"], incorrect=["xy = 5", "(xy)^2 = 36", "0y = 0"]),
    asked("", "y = 2x", incorrect=["ay = 2ax", "xy = 2x^2"]),
    asked("Solve for y.", "y = 6/x", wrong_form=["xy = 6"]),
    asked("Solve x+y=5, x-y=-3", "x=1, y=4", wrong_form=["x+y=5, x-y=-3"], incorrect=["x=1 or y=4"]),
    asked("Find the point.", "(1,4)", correct=["(x,y)=(1,4)", "P(1,4)", "x=1 y=4"],
          unreadable=["(1,4) or (4,1)", "{1,4}"]),
    asked("", r"\emptyset", correct=["no solution", "{}", "none"], incorrect=["0"]),
    asked("", r"x \in \mathbb{R}", correct=["all real numbers", "(-inf, inf)"]),
    asked("", r"x \geq 1,000", correct=["x>=1000"]),
    asked("", "y = a + x", correct=["Y = a + x"], wrong_form=["Y = A + X"]),
)

NOTATION = cases(
    asked("", r"\sin 2x", correct=["2 sin x cos x"], incorrect=["x sin(2)"]),
    asked("", r"\sin^{-1}(x)", correct=["asin(x)"], incorrect=["1/sin(x)"]),
    asked("", r"\sec^2 x", correct=["1/cos(x)^2"]),
    asked("", r"\log_2 x", correct=["ln(x)/ln(2)"], incorrect=["log(x)"]),
    asked("", r"\binom{5}{2}", correct=["10"]),
    asked("", r"0.1\overline{6}", correct=["1/6"]),
    asked("", r"3{ab}^2", correct=["3ab^2"]),
    asked("", "1/(n-1)!", correct=["n/n!"]),
    asked("", "e^{2x}", wrong_form=["e^2x"]),
    asked("", r"\sqrt{2x}", wrong_form=["√2x"]),
    asked("", r"\sqrt{x-1}\sqrt{x-4}", wrong_form=["sqrt((x-1)(x-4))"]),
    asked("", r"\sqrt{x}\sqrt{y}", correct=["sqrt(xy)"]),
    asked("", "x^{mn}", correct=["x^(nm)"], wrong_form=["(x^m)^n"]),
)

WORDS = cases(
    (text("variance"), "", {"incorrect": ["co-variance"], "unreadable": ["I don't know", "variance is wrong"]}),
    (text("model"), "", {"incorrect": ["mode"]}),
    (text("median"), "", {"correct": ["medain"], "incorrect": ["medium"], "unreadable": ["media"]}),
    (text("parameter"), "", {"correct": ["paramater", "parametre"], "incorrect": ["perimeter"]}),
    (text("dependent"), "", {"correct": ["dependant"], "incorrect": ["independent"]}),
    (text("continuous"), "", {"correct": ["continous"], "unreadable": ["contiguous"]}),
    (text("intersection"), "", {"incorrect": ["interaction"]}),
    (text("probability"), "", {"correct": ["probibilty"]}),
    (text("microeconomics"), "", {"incorrect": ["macroeconomics"]}),
    (text("center"), "", {"correct": ["centre"]}),
    (text("hypothesis"), "", {"correct": ["hypotheses"]}),
    (text("skewed right"), "", {"correct": ["right-skewed", "skewed to the right"], "incorrect": ["left-skewed"]}),
    (text("do not reject"), "", {"correct": ["don't reject"], "incorrect": ["reject"]}),
    (text("width = 3, height = 4"), "", {"correct": ["height = 4, width = 3"], "incorrect": ["height = 3, width = 4"]}),
)
# fmt: on


@pytest.mark.parametrize(
    ("key", "prompt", "answer", "verdict"), TALK + UNITS + ROUNDING + FORM + STATEMENTS + NOTATION + WORDS
)
def test_verdict(key: Key, prompt: str, answer: str, verdict: str) -> None:
    marking = mark(key, answer, prompt)
    assert marking.verdict == verdict
    assert bool(marking.feedback) == (verdict in ("wrong_form", "unreadable", "partial"))


@pytest.mark.parametrize(
    ("written", "type_"),
    [
        *((written, "number") for written in ("1,500", "0,2", "12 kg", r"$\frac{1}{2}$", "25%", "$4.50", "5 apples")),
        *((written, "expression") for written in ("2x", "5m", "2,5", "x=7", r"2\pi", "[1, 4)", "no solution")),
        *((written, "text") for written in ("Bimodal", "3:4")),
    ],
)
def test_the_keys_text_decides_its_type(written: str, type_: str) -> None:
    assert maths_key(written).type == type_


def test_an_unknown_latex_command_is_not_read_as_letters() -> None:
    assert "oint" in key_faults(maths_key(r"\oint x"))[0]


@pytest.mark.parametrize("piece", ["9^", "(", "x+", r"\frac{1}{", "one ", "x<1 or "])
@pytest.mark.parametrize("key", [maths_key("1"), maths_key("x<3"), text("mean")])
def test_four_thousand_characters_are_unreadable(key: Key, piece: str) -> None:
    assert mark(key, (piece * 4000)[:4000]).verdict == "unreadable"
