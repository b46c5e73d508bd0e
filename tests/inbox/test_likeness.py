import pytest

from tutor_core.inbox.likeness import is_about_the_class, most_alike, prepare_judge, same_question

SAME = [
    ("When is the exam?", "whens the exam"),
    ("When is the exam?", "what day is our exam on?"),
    ("When is the exam?", "hi, could you tell me the exam date please"),
    ("When is the exam?", "when will the test take place"),
    ("When is the exam?", "when is the exma"),
    ("When is the final?", "what date is the final exam?"),
    ("When is homework 2 due?", "whats the deadline for hw2"),
    ("When is homework 2 due?", "when is the second assignment due"),
    ("Can I use a calculator in the exam?", "are calculators allowed in the exam?"),
    ("How do I submit my homework?", "how do i hand in the assignment"),
    ("How do I submit my homework?", "where do I upload my homework?"),
    ("What is kurtosis?", "what does kurtosis mean"),
    ("Are lectures recorded?", "are there recordings of the lectures"),
    ("When are office hours?", "what are your office hours?"),
    ("Where is the exam?", "which room is the exam in"),
]
DIFFERENT = [
    ("When is the midterm?", "when is the final?"),
    ("When is the exam?", "where is the exam?"),
    ("When is the exam?", "how long is the exam?"),
    ("When is the exam?", "what is on the exam?"),
    ("When is the exam?", "is there an exam?"),
    ("When is the exam?", "when is the exam review session?"),
    ("When is the exam?", "when are the exam results out?"),
    ("When is the exam?", "when is the resit exam?"),
    ("When is homework 2 due?", "when is homework 3 due?"),
    ("Can I submit my homework?", "can I submit my homework late?"),
    ("What is a t test?", "what is a paired t test?"),
    ("Can I work in a group?", "must I work in a group?"),
    ("How do I contact the professor?", "how do I contact the TA?"),
    ("What is a t test?", "what is a z test?"),
    ("What is a type I error?", "what is a type II error?"),
    ("What is the geometric mean?", "what is the harmonic mean?"),
    ("What is a square?", "what is a mean square?"),
    ("Can I use a calculator in the exam?", "can I use a laptop in the exam?"),
    ("How do I convert Celsius to Fahrenheit?", "how do I convert Fahrenheit to Celsius?"),
    ("What happens in mitosis?", "what happens in meiosis?"),
    ("What is an endothermic reaction?", "what is an exothermic reaction?"),
]


@pytest.fixture(scope="module", autouse=True)
def _judge():
    prepare_judge()


def test_other_words_for_the_same_thing():
    assert same_question("which program do we use", ["What software do we use?"])
    assert same_question("how is our final grade worked out", ["How is the final grade calculated?"])


@pytest.mark.parametrize(("saved", "asked"), SAME)
def test_the_same_question(saved, asked):
    assert same_question(asked, ["Who marks the essays?", saved]) == most_alike(asked, [saved]) == saved


@pytest.mark.parametrize(("saved", "asked"), DIFFERENT)
def test_another_question(saved, asked):
    assert same_question(asked, [saved]) is None
    assert same_question(saved, [asked]) is None


def test_only_questions_about_the_class_are_the_instructors():
    assert is_about_the_class("when are office hours")
    assert not is_about_the_class("who won the world cup?")
    assert not is_about_the_class("I had a boring class today")
