import pytest

from tests.scripted import Scripted
from tutor_core.lesson.classroom import Classroom
from tutor_core.search.pasting import SetProblem

FACTOR = "Factor $x^{2}+5x+6$."
SCORES = "Five quiz scores are 4, 9, 12, 15, 20. What is their standard deviation?"
SALARIES = "A few huge salaries join a list of ordinary ones. Which moves more, the mean or the median?"
BOOK = r"""## Trinomials

A **factor** is one of the expressions that are multiplied together to make a product.

Take $x^{2}+5x+6$. Its factors are $(x+2)(x+3)$, since 2 and 3 add to 5.

## The method

To factor a trinomial, find two numbers that multiply to its last term and add to its middle coefficient.

## Worked {type=example}

Factor $x^{2}+5x+6$. The two numbers that factor this trinomial are two and three, and so the answer is $(x+2)(x+3)$.
"""
QUESTIONS = f"- {{id: q, type: expression, prompt: '{FACTOR}', answer: (x+2)(x+3), hints: [Look for two numbers.]}}"


@pytest.mark.parametrize(
    ("prompt", "message"),
    [
        (FACTOR, "how do i factor x² + 5x + 6"),
        (FACTOR, "x^2+5x+6?"),
        (SCORES, SCORES),
        (SCORES, "what is their standard deviation"),
        (SCORES, "whats the sd of 4 9 12 15 20"),
        (SALARIES, "which moves more, the mean or the median?"),
        (SALARIES, "if some huge salarys join ordinary ones does the mean or median move more"),
        ("What is a parameter?", "whats a paramter"),
        (r"Simplify $\sqrt{49}$.", "what is the square root of 49"),
    ],
)
def test_the_problem_is_recognised_whole_in_part_and_reworded(prompt, message):
    assert SetProblem(prompt).is_pasted_in(message)


@pytest.mark.parametrize(
    ("prompt", "message"),
    [
        (FACTOR, "what's a factor?"),
        (FACTOR, "what does x^2 mean"),
        (SCORES, "what is standard deviation"),
        (SCORES, "why do we divide by n-1"),
        (SALARIES, "what's the difference between the mean and the median"),
    ],
)
def test_asking_about_its_terms_is_not_pasting(prompt, message):
    assert not SetProblem(prompt).is_pasted_in(message)


@pytest.fixture
def factoring(course_of):
    student = Scripted(Classroom(course_of("Factoring", BOOK, QUESTIONS), "key"))
    student.do("practice")
    return student


@pytest.mark.parametrize("intent", ["ask_question", "off_topic"])
def test_pasting_the_open_question_offers_a_hint_and_costs_nothing(factoring, intent):
    turn = factoring.do(intent, "Factor x^2+5x+6")
    assert [reply.kind for reply in turn.replies] == ["notice", "question"]
    assert turn.events == []
    assert factoring.press("Give me a hint").replies[0].text == "Look for two numbers."


def test_text_that_works_the_same_problem_is_never_quoted_while_it_is_open(factoring):
    factoring.do("ask_question", "how do i factor a trinomial")
    assert "find two numbers" in factoring.said
    for text in ("why?", "tell me more", "what are the factors of this trinomial", "which two numbers factor it"):
        factoring.do("ask_question", text)
        assert "(x+2)" not in factoring.said
