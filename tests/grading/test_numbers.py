import pytest

from tests.grading.keys import cases, number
from tutor_core.grading import Key, Mistake, mark

# fmt: off
SPELLINGS = cases(
    (number("0.2"), "", {
        "correct": ["1/5", ".2", "0,2", "0.20", "one fifth", "a fifth", "20%", "20 percent", "twenty per cent", "2e-1",
                    "it's 0.2 I think", "is it .2?", "um, maybe 0.2...", "zero point two", "point two", "1 in 5",
                    "2 out of 10", "p = 0.2", "P(A|B) = 0.2", "the probability is about 0.2", "2/10 = 0.2", "~0.2",
                    r"$\frac{1}{5}$", "⅕", "０.２", "0.2!", "0.2 because it is one of five", "Answer: 0.2", "so .2"],
        "incorrect": ["-0.2", "15", "2", "20", "0.24", "0.02", "minus one fifth", "it's -0.2", "five"],
        "unreadable": ["not 0.2", "it isn't 0.2", "0.2 or 0.3", "0.2, 0.3", "0.2 0.3", "less than 0.2", "x < 0.2", "",
                       "0.2x", "1/0", "no idea", "0.2.2", "between 0.1 and 0.3", "0.2 or more", "sqrt(-1)"],
    }),
    (number("1500"), "", {
        "correct": ["1,500", "1 500", "1500.0", "1.5e3", "1.5 x 10^3", "1.5×10³", "fifteen hundred", "$1,500",
                    "one thousand five hundred", "1.5 thousand", "1500 students"],
        "incorrect": ["1.500", "1501", "15,00"],
    }),
    (number("1234567.5"), "", {"correct": ["1,234,567.5", "1.234.567,5"]}),
    (number("5/2"), "", {
        "correct": ["2 1/2", "2½", "2.5", "2,5", "two and a half", "five halves", r"2\frac{1}{2}"],
        "incorrect": ["21/2", "3", "2"],
        "wrong_form": ["2,500"],
    }),
    (number("-5/2"), "", {"correct": ["-2 1/2", "5/-2"], "incorrect": ["-1.5"]}),
    (number("−4"), "", {"correct": ["−4", "–4", "-4", "- 4", "negative four", "x = -4", "-4 = x"], "incorrect": ["4"]}),
    (number("1.5e-05"), "", {"correct": ["0.000015", "1.5*10^-5"], "incorrect": ["0", "0.00015"]}),
    (number("0"), "", {"correct": ["0", "zero", "-0", "0.0"], "incorrect": ["0.001"]}),
)

UNITS = cases(
    (number("1500", unit="m"), "", {
        "correct": ["1500", "1500 m", "1500m", "1,500 metres"], "wrong_form": ["1500 km", "1.5 km", "9 kg"],
    }),
    (number("1500"), "She runs 1.5 km. How many metres is that?", {"correct": ["1500 m"], "wrong_form": ["1500 km"]}),
    (number("12", unit="cm²"), "", {
        "correct": ["12 cm^2", "12 cm2", "12 square centimetres"], "wrong_form": ["12 cm"],
    }),
    (number("9.8", unit="N/kg"), "", {"correct": ["9.8N/kg", "9.8 N/kg"]}),
    (number("4.5", unit="$"), "", {"correct": ["$4.50", "4.5 dollars"], "wrong_form": ["€4.50"]}),
    (number("13"), "What is the coefficient of $13a^3$?", {"correct": ["13"], "unreadable": ["13a^3", "13abc"]}),
    (number("25", unit="%"), "", {"correct": ["25", "25%", "25 %"], "wrong_form": ["0.25"], "incorrect": ["0.25%"]}),
    (number("25"), "What percent passed?", {"correct": ["25", "25%"]}),
    (number("25"), "How many passed?", {"wrong_form": ["25%"]}),
    (number("0.5"), "What percent of 200 is 1?", {"correct": ["0.5%"]}),
    (number("24"), "A card is 4 cm by 6 cm. Find its area.", {"correct": ["24 sq cm"], "wrong_form": ["24 kg"]}),
    (number("12"), "", {"correct": ['"12"', "**12**", "no, 12", "it's 12, isn't it?"]}),
    (number("25%"), "", {"correct": ["25", "25%", "0.25"]}),
)

PRECISION = cases(
    (number("3.1"), "Give π to one decimal.", {
        "correct": ["3.1", "3.10"], "wrong_form": ["3.14"], "incorrect": ["3.2"],
    }),
    (number("3.14159", decimals=2), "", {
        "correct": ["3.14"], "wrong_form": ["3.142", "3.1", "pi"], "incorrect": ["3.15"],
    }),
    (number("2.675", decimals=2), "", {"correct": ["2.68"], "incorrect": ["2.67"]}),
    (number("0.333333333333"), "", {
        "correct": ["1/3", "0.33", "0.333", "33.3%", "0.3333333333333333"],
        "wrong_form": ["0.3"], "incorrect": ["0.34", "0", "0.330"],
    }),
    (number("2/3"), "", {"correct": ["0.667"], "wrong_form": ["0.67", "0.66", "0.7"]}),
    (number("2/3"), "Find the chance of exactly one head.", {"correct": ["0.67", "67%"], "wrong_form": ["0.66"]}),
    (number("2/3"), "Give 2 decimal places.", {"correct": ["0.67"]}),
    (number("2/3"), "Give the exact value.", {"correct": ["2/3"], "wrong_form": ["0.667"]}),
    (number("2.33333333333"), "Round to the nearest tenth.", {"correct": ["2.3", "2.33"]}),
    (number("0.455"), "", {"correct": ["5/11", "0.4545"], "wrong_form": ["0.46"], "incorrect": ["0.456"]}),
    (number("0.25"), "", {"incorrect": ["0.251", "0.3"]}),
    (number("12"), "", {"incorrect": ["12.1", "12.001"]}),
    (number("1.41421356237"), "Find the length.", {"correct": ["sqrt(2)", "√2", "1.41"]}),
    (number("0.9772", tolerance=0.001), "", {
        "correct": ["0.9782", "0.977"], "incorrect": ["0.9783"], "wrong_form": ["0.98"],
    }),
)

FORM = cases(
    (number("14"), "Evaluate $2 + 3 \\times 4$.", {
        "correct": ["14", "2+12 = 14"], "wrong_form": ["2+3*4", "4*3+2", "2+12", "28/2"], "incorrect": ["20"],
    }),
    (number("3/4"), "Write 6/8 in lowest terms.", {"correct": ["3/4"], "wrong_form": ["6/8", "9/12"]}),
    (number("3/4"), "Six of 8 coins land heads. What share is that?", {"correct": ["6/8", "75%"]}),
    (number("0.62"), "Write 62% as a decimal.", {"correct": ["0.62"], "wrong_form": ["62%", "31/50"]}),
    (number("3/8"), "Convert 0.375 to a fraction.", {"correct": ["3/8"], "wrong_form": ["0.375"]}),
    (number("62", unit="%"), "Write 0.62 as a percent.", {"correct": ["62", "62%"], "wrong_form": ["0.62"]}),
    (number("1/2"), "A coin shows heads with chance 0.5. What is the chance of tails?", {"correct": ["0.5"]}),
    (number("3.7*10^4"), "Write 37,000 in scientific notation.", {
        "correct": ["3.7*10^4", "3.7e4"], "wrong_form": ["37000"],
    }),
)
# fmt: on


@pytest.mark.parametrize(("key", "prompt", "answer", "verdict"), SPELLINGS + UNITS + PRECISION + FORM)
def test_verdict(key: Key, prompt: str, answer: str, verdict: str) -> None:
    marking = mark(key, answer, prompt)
    assert marking.verdict == verdict
    assert bool(marking.feedback) == (verdict in ("wrong_form", "unreadable"))


def test_a_listed_mistake_gets_its_feedback_however_it_is_written() -> None:
    key = number("0.5", mistakes=(Mistake(answer="0.333333333333", feedback="Count again."),))
    assert [mark(key, answer).feedback for answer in ("1/3", "0.33", "0.4")] == ["Count again.", "Count again.", ""]


def test_a_listed_mistake_outranks_a_nudge() -> None:
    key = number("25", unit="%", mistakes=(Mistake(answer="0.25", feedback="That is the proportion."),))
    assert mark(key, "0.25").feedback == "That is the proportion."


@pytest.mark.parametrize(
    ("answer", "read_as"),
    [("5", ""), ("it's -5.5", ""), ("0,2", "$0.2$"), ("1,500", "$1500$"), ("2½", r"$2 \frac{1}{2}$"), ("ten", "$10$")],
)
def test_the_reading_is_shown_when_it_says_something_new(answer: str, read_as: str) -> None:
    assert mark(number("7"), answer).read_as == read_as
