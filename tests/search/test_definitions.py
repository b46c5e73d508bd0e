import pytest

from tests.scripted import Scripted
from tutor_core.lesson.classroom import Classroom
from tutor_core.search.passages import passages_of

INTEREST = """## Simple interest

The bank pays the same amount each year, worked out on the original sum alone: $I = Prt$.

### Compound interest

Unlike simple interest, compound interest is paid on earlier interest too, so it grows faster than simple interest.
"""


def reply_to(student, question):
    reply = student.do("ask_question", question).replies[0]
    assert reply.kind == "answer"
    return reply.text


@pytest.mark.parametrize(
    ("question", "entry"),
    [
        ("what is a p-value?", "p-value"),
        ("what is r squared", "r squared"),
        ("what is r^2", "r squared"),
        ("what is a confidence interval", "confidence interval"),
        ("whats stratified sampling", "stratified sampling"),
        ("what is the central limit theorem", "central limit theorem"),
        ("what is the CLT", "central limit theorem"),
        ("what is variance", "variance"),
        ("what is the mode", "mode"),
        ("what does mutually exclusive mean", "mutually exclusive"),
        ("whats the formula for the sd again", "standard deviation formula"),
        ("formula for standard error", "standard error"),
    ],
)
def test_a_term_or_formula_gets_its_glossary_entry(student, question, entry):
    assert reply_to(student, question).startswith(f"**{entry}**")


def test_a_comparison_gets_both_entries(student):
    text = reply_to(student, "whats the difference between one tailed and two tailed")
    assert "**one-tailed test**" in text
    assert "**two-tailed test**" in text


def test_every_bundled_topic_ends_with_key_terms_that_stand_alone(statistics):
    assert all(topic.materials[-1].title == "Key terms" for topic in statistics.topics.values())
    assert all(passage.headwords for passage in passages_of(statistics) if passage.material.title == "Key terms")


@pytest.mark.parametrize(("term", "words"), [("simple interest", "The bank pays"), ("compound interest", "earlier")])
def test_a_heading_names_what_comes_straight_after_it(course_of, term, words):
    student = Scripted(Classroom(course_of("Interest", INTEREST), "key"))
    assert words in reply_to(student, f"what is {term}").removeprefix("### Compound interest\n\n").split("\n\n")[0]


def test_a_long_glossary_entry_is_not_left_at_its_first_sentences(course_of):
    setting = " ".join(f"Picture trader number {number} at a busy market with one stall." for number in range(5))
    afterwards = " ".join(f"Later studies of harbour town {number} found much the same pattern." for number in range(7))
    entry = f"**Gresham's law**: {setting} Bad money then drives out good money in every such market. {afterwards}"
    student = Scripted(Classroom(course_of("Money", f"## Key terms\n\n{entry}\n"), "key"))
    assert "drives out good" in reply_to(student, "what is gresham's law")
