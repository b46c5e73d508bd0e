import pytest

from tests.scripted import Scripted
from tutor_core.course import load_course
from tutor_core.learner.events import EVENT
from tutor_core.learner.replay import replay
from tutor_core.lesson.classroom import Classroom

HISTORY = """## The fall of the Bastille

On 14 July 1789 a Paris crowd stormed the Bastille, a royal prison, in search of gunpowder.

## The Terror

Maximilien Robespierre was the lawyer who led the Committee of Public Safety during the Terror.
"""


def ask(student, text, intent="ask_question"):
    return student.do(intent, text).replies[0]


@pytest.mark.parametrize(
    ("question", "topic", "words"),
    [
        ("what is a median", "Mean and median", "middle value"),
        ("wat is relative frequncy", "Frequency tables", "frequency ÷ total"),
        ("sorry, dumb question lol, i have a quiz tomorrow. what's a residual??", "The regression line", "minus"),
        ("why do we divide by n-1", "Standard deviation", "closer to its own mean"),
        ("when is something binomal", "The binomial", "the trials are independent"),
    ],
)
def test_a_question_gets_the_sentences_that_answer_it(student, question, topic, words):
    reply = ask(student, question)
    assert reply.kind == "answer"
    assert words in reply.text
    assert len(reply.text.split()) < 170
    assert reply.sources[0].title.startswith(topic)
    assert [button.label for button in reply.buttons[:2]] == ["An example of that", "Practise that"]


@pytest.mark.parametrize("question", ["what is logistic regression", "how do vaccines work", "how are you", "why?"])
def test_what_the_course_does_not_cover_is_noted_for_the_instructor(student, question):
    assert ask(student, question).kind == "no_answer"
    assert [(flag.reason, flag.text) for flag in student.events("flagged")] == [("no_answer", question)]


@pytest.mark.parametrize("text", ["", "???", "$", "\\frac{" * 300, "mean " * 2000, "平均とは", "9^9^9", "** [x]( `"])
def test_odd_text_gets_a_reply(student, text):
    student.reach("lead")
    assert ask(student, text).kind in ("answer", "no_answer")


def test_follow_ups_keep_the_subject_and_never_repeat(student):
    replies = [ask(student, text) for text in ("what is standard deviation", "what about its formula?", "why?")]
    assert [reply.sources[0].title.partition(":")[0] for reply in replies] == ["Standard deviation"] * 3
    assert r"\sqrt" in replies[1].text
    paragraphs = [paragraph for reply in replies for paragraph in reply.text.split("\n\n")]
    assert len(paragraphs) == len(set(paragraphs))


def test_a_pronoun_stands_for_the_last_subject(student):
    ask(student, "what is standard deviation")
    assert "never negative" in ask(student, "can it be negative?").text


def test_a_follow_up_that_was_just_answered_points_back(student):
    ask(student, "what is a z score")
    assert "quoted above" in ask(student, "what about its formula?").text


def test_whether_it_is_on_the_exam_is_for_the_instructor(student):
    ask(student, "what is a z score")
    assert ask(student, "is that on the exam?").kind == "no_answer"


def test_the_current_topic_wins_a_tie(course_of):
    text = "## Force\n\nA **force** is a push or a pull on an object."
    folder = course_of("Physics A", text).folder
    (folder / "topics" / "other.md").write_text(f"---\nid: other\ntitle: Physics B\n---\n\n{text}\n")
    classroom = Classroom(load_course(folder), "key")
    for topic in classroom.course.topics.values():
        student = Scripted(classroom)
        student.do("choose_topic", topic=topic.id)
        assert ask(student, "what is a force").sources[0].title.startswith(topic.title)


def test_follow_ups_run_out_and_still_keep_the_subject(student):
    ask(student, "what is a residual")
    assert any(ask(student, "why?").kind == "no_answer" for _ in range(15))
    assert "residual" in student.events("flagged")[-1].text
    assert student.learner.lookup.topic == "regression"


def test_a_typed_request_is_about_the_last_answer_but_the_lesson_s_button_is_not(student):
    student.reach("practice")
    ask(student, "what is a residual")
    assert ask(student, "an example of that", "example").sources[0].title.startswith("The regression line")
    assert "The regression line" in ask(student, "practice that", "practice").text
    student.do("example")
    assert student.learner.lookup is None


def test_once_the_lesson_moves_on_a_follow_up_is_about_the_lesson(student):
    student.reach("lead")
    ask(student, "what is a residual")
    student.step(right=True)
    assert ask(student, "how come?").sources[0].title.startswith("Sampling:")


def test_the_log_replays_to_the_same_subject(student):
    ask(student, "what is a median")
    ask(student, "why?")
    log = [EVENT.validate_json(EVENT.dump_json(event)) for event in student.events()]
    assert [event.text for event in log if event.kind == "looked_up"] == ["what is a median", "why?"]
    assert replay(log) == student.learner


@pytest.mark.parametrize(("question", "helps"), [("what does undercoverage mean", True), ("what's a residual", False)])
def test_the_open_question_comes_back_and_is_helped_only_by_its_own_topic(student, question, helps):
    student.reach("practice")
    before = student.learner.question
    turn = student.do("ask_question", question)
    assert [reply.kind for reply in turn.replies] == ["answer", "question"]
    assert student.learner.question == before.but(helped=helps)


@pytest.mark.parametrize("text", ["who won the world cup", "what time is the bus", "do you like coffee", "why?"])
def test_chit_chat_is_declined_and_not_flagged(student, text):
    assert ask(student, text, "off_topic").kind == "notice"
    assert student.events() == []


def test_a_course_question_taken_for_chit_chat_is_answered(course_of):
    student = Scripted(Classroom(course_of("The French Revolution", HISTORY), "key"))
    assert "Committee of Public Safety" in ask(student, "who was robespiere", "off_topic").text
    assert "14 July" in ask(student, "when was the bastille stormed?", "off_topic").text
    assert ask(student, "what's the weather in paris", "off_topic").kind == "notice"


def test_a_term_taken_for_an_answer_to_nothing_is_looked_up(student):
    assert "frequency ÷ total" in ask(student, "relative frequency??", "answer").text
    assert ask(student, "42", "answer").kind == "notice"


def test_a_course_with_no_text_offers_practice_and_needs_no_model(course_of, monkeypatch):
    monkeypatch.delattr("tutor_core.search.course_search.PassageIndex")
    course = course_of("Fractions", "", "- {id: half, type: number, prompt: Halve 3., answer: 1.5}")
    student = Scripted(Classroom(course, "key"))
    reply = ask(student, "what are fractions")
    assert (reply.kind, reply.buttons[0].label) == ("no_answer", "Practise Fractions")
    assert ask(student, "tell me a joke", "off_topic").kind == "notice"


@pytest.mark.parametrize("term", ["a median", "a residual", "a p-value", "variance", "a confidence interval"])
def test_why_after_a_definition_gets_more_on_the_same_subject(student, term):
    first, second = ask(student, f"what is {term}"), ask(student, "why?")
    assert second.kind == "answer"
    assert second.text not in first.text
    assert term.split()[-1] in second.text.casefold()


def test_an_answer_does_not_offer_what_the_lesson_s_own_buttons_do(student):
    student.until(lambda: student.learner.lesson and student.learner.lesson.stage == "explained")
    labels = [button.label for button in ask(student, "what does undercoverage mean").buttons]
    assert "Try a question" in labels
    assert "Practise that" not in labels
