import pytest

from tests.grading.keys import cases, choice, text, true_false
from tutor_core.grading import Key, Mistake, mark

CENTRES = choice("The median", "The **mean**", "The mode", right="B")
SEVERAL = choice("Height", "Eye colour", "Weight", "Postcode", right="AC")

# fmt: off
CHOICES = cases(
    (CENTRES, "", {
        "correct": ["B", "b", "b)", "(b)", "option b", "B.", "mean", "The Mean!", "I think it's b", "B. The mean",
                    "the second one", "is it the mean?", "b because it uses every value", "I mean b"],
        "incorrect": ["a", "median", "the meadian", "last"],
        "unreadable": ["d", "a or b", "not a", "a, b", "2", "A. The mean", "banana", "mean or median"],
    }),
    (choice("$3$", "$1$", r"$\frac{1}{2}$", "20%", right="C"), "", {
        "correct": ["0.5", "1/2", "a half", "c"], "incorrect": ["3", "1", "20", "0.2"], "unreadable": ["4"],
    }),
    (choice("$x^2+1$", "$(x+1)^2$", "$x^2+2x+1$", right="B"), "", {
        "correct": ["(x+1)^2", "(1+x)²"], "incorrect": ["1+x^2", "x^2+2x+1"],
    }),
    (choice("b", "a", "x"), "", {"correct": ["a"], "incorrect": ["b", "x"]}),
    (choice("Do not reject", "Reject", "One or both"), "", {
        "correct": ["do not reject"], "incorrect": ["one or both"],
    }),
    (choice("Yes", "No"), "", {"correct": ["yeah", "y"], "incorrect": ["nope"]}),
    (choice("Yes, since they overlap", "No, since they are apart"), "", {"correct": ["yes"], "incorrect": ["no"]}),
    (choice("Stratified sampling", "Cluster sampling"), "", {"correct": ["stratified"], "unreadable": ["sampling"]}),
    (choice("$x < 3$", "$x > 3$", "$-3$", "$3$"), "", {"correct": ["x<3", "3>x"], "incorrect": ["x>3", "-3"]}),
    (true_false(False), "", {
        "correct": ["false", "F", "no", "b", "it's false", "No, it's false."],
        "incorrect": ["True", "yes", "t"], "unreadable": ["true or false", "maybe", "yes no"],
    }),
    (SEVERAL, "", {
        "correct": ["A, C", "a and c", "ac", "CA", "a c", "a & c", "height and weight", "both a and c"],
        "partial": ["a", "weight"], "incorrect": ["a, b", "abc", "all", "d"], "unreadable": ["a or c", "a, z", "not b"],
    }),
)

WORDS = cases(
    (text("variance"), "", {
        "correct": ["Variance", "the varience", "VARIANCE.", "it's the variance I think", "variances", "varaince"],
        "incorrect": ["covariance", "invariance", "variable", "variant", "mean"],
        "wrong_form": ["mean variance mode"],
        "unreadable": ["not variance", "variance or mean", "???", "I have been wondering about this one for a while"],
    }),
    (text("quartile"), "", {"incorrect": ["quantile", "quintile"]}),
    (text("independent"), "", {"correct": ["independant"], "incorrect": ["dependent"]}),
    (text("unimodal"), "", {"incorrect": ["bimodal"]}),
    (text("mode"), "", {"incorrect": ["model", "mole"]}),
    (text("alkane"), "", {"incorrect": ["alkene"]}),
    (text("hypotonic"), "", {"incorrect": ["hypertonic"]}),
    (text("Type I error"), "", {"correct": ["type 1 error", "a type one error"], "incorrect": ["type II error"]}),
    (text("box plot", "box-and-whisker plot"), "", {"correct": ["boxplot", "box and whisker plot"]}),
    (text("not significant"), "", {"correct": ["Not significant"], "incorrect": ["significant"]}),
    (text("Poincaré"), "", {"correct": ["poincare"]}),
    (text("C++"), "", {"correct": ["c++"], "incorrect": ["C"]}),
    (text("москва"), "", {"correct": ["Москва"]}),
)
# fmt: on


@pytest.mark.parametrize(("key", "prompt", "answer", "verdict"), CHOICES + WORDS)
def test_verdict(key: Key, prompt: str, answer: str, verdict: str) -> None:
    marking = mark(key, answer, prompt)
    assert marking.verdict == verdict
    assert marking.feedback or verdict not in ("wrong_form", "unreadable")


def test_the_picked_options_feedback_is_passed_on() -> None:
    assert [mark(CENTRES, letter).feedback for letter in "ab"] == ["About A.", "About B."]
    assert mark(SEVERAL, "abd").feedback == "About B. About D."


def test_a_true_false_mistake_has_feedback() -> None:
    key = true_false(True).model_copy(update={"mistakes": (Mistake(answer="false", feedback="Look again."),)})
    assert mark(key, "no").feedback == "Look again."


def test_a_known_term_is_never_a_misspelling() -> None:
    assert mark(text("sulfonyl"), "sulfinyl").verdict == "correct"
    assert mark(text("sulfonyl"), "sulfinyl", terms=["sulfinyl groups"]).verdict == "incorrect"
    assert mark(text("sulfonyl"), "sulfinyl", "Is it sulfinyl or sulfonyl?").verdict == "incorrect"
    listed = text("sulfonyl", mistakes=(Mistake(answer="sulfinyl", feedback="Count the oxygens."),))
    assert mark(listed, "sulfinyl").feedback == "Count the oxygens."
    assert mark(listed, "sulfanyl").verdict == "unreadable"


@pytest.mark.parametrize(
    ("key", "prompt", "answer", "verdict"),
    [
        ("mitosis", "How do skin cells divide?", "by mitosis", "correct"),
        ("mitosis", "How do skin cells divide?", "by meiosis", "incorrect"),
        ("mitosis", "How do skin cells divide?", "not by mitosis", "unreadable"),
        ("mitosis", "How do skin cells divide?", "after mitosis", "wrong_form"),
        ("nucleus", "Where is the DNA?", "in the nucleus", "correct"),
        ("igneous", "What type of rock is basalt?", "an igneous rock", "correct"),
        ("independent", "What do we call two events that do not affect each other?", "independent events", "correct"),
        ("independent", r"Two events are \_\_\_ if neither affects the other.", "independent events", "correct"),
        ("dependent", "When one event affects another, they are what?", "in dependent", "incorrect"),
        ("carbon", "Which element is in both methane and carbon dioxide?", "carbon dioxide", "wrong_form"),
        ("home", r"I walk \_\_\_ every day.", "by home", "wrong_form"),
    ],
)
def test_words_that_only_fit_an_answer_to_its_question(key, prompt, answer, verdict):
    assert mark(text(key), answer, prompt).verdict == verdict
