import pytest

from tutor_core.search.asking_words import tidy
from tutor_core.search.passages import passages_of
from tutor_core.search.prose import sentences
from tutor_core.search.query import read_query
from tutor_core.search.spelling import Speller


@pytest.mark.parametrize(
    "sentence",
    [
        r"It is $a. B + \text{c. D}$ here.",
        "**One thing. Then another.**",
        "Call `x. Y` on it (once. Not twice).",
        "Ask Dr. Snow, e.g. About cholera.",
        r"It costs \$5 or \$6.",
        "The slope is $m=2.$",
    ],
)
def test_sentences_are_never_cut_inside_markup(sentence):
    assert sentences(f"{sentence} Next one.") == [sentence, "Next one."]


def test_formulas_lists_and_code_stay_with_what_introduces_them(course_of):
    wanted = [
        "The area of a circle is\n\n$$A = \\pi\n\nr^2$$",
        "A square has:\n\n- four equal sides\n- four right angles",
        "Print it like this:\n\n```\nx = 1\n\n- print(x)\n```",
    ]
    course = course_of("Shapes", "\n\n".join(["## Shapes", *wanted, "*Figure 1:* A drawing of a round shape."]))
    assert [passage.text for passage in passages_of(course)] == wanted


def test_every_passage_of_the_bundled_course_is_whole_markdown(statistics):
    for passage in passages_of(statistics):
        assert passage.text.replace(r"\$", "").count("$") % 2 == 0
        assert passage.text.count("**") % 2 == 0
        assert "![" not in passage.text
        assert passage.material.question is None


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("varience", "variance"),
        ("fracitons", "fractions"),
        ("boxplot", "box plot"),
        ("poison", "poisson"),
        ("covariance", "covariance"),
        ("cosine", "cosine"),
        ("factor", "factor"),
    ],
)
def test_typos_are_mended_but_other_terms_are_left(typed, meant):
    speller = Speller(["variance fractions box plot Poisson coin factory"], {"poison", "factor"}.__contains__)
    assert speller.mend(typed) == meant


@pytest.mark.parametrize(
    ("typed", "asked"),
    [
        ("Hi, sorry, dumb question but I have a quiz tomorrow. Whats a quartile?", "what is a quartile"),
        ("teacher kept saying rise over run today and i just nodded, what is that", "what is rise over run"),
        ("can someone explain elimination", "what is elimination"),
    ],
)
def test_rambling_is_cut_down_to_the_question(typed, asked):
    assert read_query(tidy(typed)).text == asked


@pytest.mark.parametrize(
    ("typed", "follows_up"),
    [
        ("why?", True),
        ("how come?", True),
        ("what about its formula?", True),
        ("what does that mean", True),
        ("how is it different from the median", True),
        ("tell me more", True),
        ("what is the mean", False),
        ("what about the median?", False),
        ("what is a formula", False),
        ("what does it mean if r is 0", False),
        ("is it ok to extrapolate", False),
        ("what is this variance thing", False),
        ("chebyshev's rule, what is it", False),
    ],
)
def test_a_follow_up_is_told_from_a_new_question(typed, follows_up):
    assert read_query(tidy(typed)).is_follow_up is follows_up


def test_a_misspelt_word_from_outside_the_course_is_not_forced_into_it():
    english = ["supposed", "integral"]
    speller = Speller(["intervals derived"], english.__contains__, english)
    assert speller.mend("suposed intergrals") == "supposed integrals"
    assert speller.has("deriving")
    assert not speller.has("derivative")
