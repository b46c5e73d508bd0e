"""What a student can ask for along the way."""

import pytest

from tests.scripted import Scripted
from tests.small_courses import classroom_in, doubling, write_topic
from tutor_core.lesson.format_words import format_named_in
from tutor_core.style import style_beliefs


def labels(turn):
    return [button.label for reply in turn.replies for button in reply.buttons]


def test_a_visit_is_a_lead_then_the_explanation_then_a_check(student):
    assert student.learner.question.purpose == "lead"
    assert [reply.kind for reply in student.step(right=True).replies] == ["feedback", "lesson"]
    student.press("Try a question")
    assert student.learner.question.purpose == "practice"


@pytest.mark.parametrize("intent", ["progress", "help", "thanks", "off_topic", "example", "explain_again", "greet"])
def test_a_digression_brings_the_same_question_back(student, intent):
    problem, options = student.learner.question.problem, labels(student.turns[-1])[2:]
    back = student.do(intent, "well").replies[-1]
    assert student.learner.question.problem == problem
    assert problem.prompt in back.text
    assert [button.label for button in back.buttons] == options


def test_an_old_questions_button_is_not_marked(student):
    old_option = next(move for move in student.turns[-1].moves.values() if move.intent == "answer")
    student.reach("practice")
    before = student.learner
    assert "earlier question" in student.play(old_option).replies[0].text
    assert student.learner == before


def test_a_known_mistake_gets_its_own_feedback(tmp_path):
    mistake = {"answer": "<<n + 1000>>", "feedback": "You added a thousand."}
    write_topic(tmp_path, "main", [doubling("twice", mistakes=[mistake])])
    student = Scripted(classroom_in(tmp_path))
    student.reach("practice")
    assert "You added a thousand." in student.step(right=False).replies[0].text


def test_an_example_is_a_sibling_of_the_open_question_and_never_the_question_itself(student):
    student.reach("practice")
    asked = student.learner.question.problem
    for _ in range(3):
        student.do("example")
    examples = [event.problem for event in student.events("example_worked")]
    assert examples[0].question == asked.question
    assert len({asked.fingerprint, *(problem.fingerprint for problem in examples)}) == 4


def test_each_other_explanation_is_new(student):
    student.step(right=True)
    assert len({student.do("explain_again").replies[0].text for _ in range(8)}) == 8


def test_a_locked_topic_names_what_it_needs_and_can_be_tested_into(student):
    turn = student.do("choose_topic", "let's do the binomial distribution")
    assert "**Conditional probability** and **Expected value**" in turn.replies[0].text
    before = student.mastery("expected-value")
    student.press("Test into it")
    student.until(lambda: student.learner.lesson is None, most=6)
    assert student.status("binomial") == "mastered"
    assert student.mastery("expected-value") > before


def test_a_student_who_only_ever_asks_for_questions_still_moves_on(student):
    for _ in range(40):
        student.step(right=True) if student.learner.question else student.do("practice", "give me a question")
    assert student.status("histograms") == "mastered"


@pytest.mark.parametrize("test", [{"whole_course": True}, {"topic": "regression"}])
def test_any_test_can_be_stopped(student, test):
    student.do("test_me", **test)
    student.do("progress")
    student.press("Stop the")
    assert student.learner.question is None
    assert student.status("sampling") == "ready"


def test_asking_why_an_answer_was_wrong(tmp_path):
    mistake = {"answer": "<<n + 1000>>", "feedback": "You added a thousand."}
    write_topic(tmp_path, "main", [doubling("twice", mistakes=[mistake], hints=["Add it to itself."])])
    student = Scripted(classroom_in(tmp_path))
    student.reach("practice")
    key = student.learner.question.problem.key.accepted[0]
    student.step(right=False)
    student.do("why_wrong")
    assert "You added a thousand." in student.said
    assert "Add it to itself." in student.said
    assert "Answer:" not in student.said
    student.step(right=False)
    assert f"**Answer:** ${key}$" in student.do("why_wrong").replies[0].text


def test_needing_help_once_earns_another_question_and_twice_a_simpler_explanation(student):
    student.reach("practice")
    for depth in ("basic", "sub"):
        student.do("example")
        student.step(right=True)
        assert student.learner.lesson.depth == depth


def test_a_failed_test_leaves_the_topic_locked(student):
    student.do("test_me", topic="regression")
    student.until(lambda: student.learner.lesson is None, right=False, most=3)
    assert student.status("regression") == "locked"


def test_a_goal_is_reached_by_its_prerequisites_alone(student):
    student.do("set_goal", "I need regression")
    student.until(lambda: student.learner.goal is None)
    path = ["sampling", "histograms", "mean-median", "standard-deviation", "correlation", "regression"]
    assert [topic.id for topic in student.standing.having("mastered")] == path


def test_only_the_students_own_picks_feed_the_style(student):
    student.until(lambda: student.status("histograms") == "mastered")
    assert student.learner.picks == ()


@pytest.mark.parametrize(("picked", "style"), [("Puzzle", "activist"), ("Example", "reflector")])
def test_picks_order_what_is_offered_next(classroom, picked, style):
    student = Scripted(classroom)
    for topic in ("sampling", "histograms", "mean-median"):
        student.until(lambda: student.learner.lesson and student.learner.lesson.stage == "explained")
        offered = labels(student.turns[-1])[1:]
        student.press(picked)
        student.until(lambda topic=topic: student.status(topic) == "mastered")
    assert style_beliefs(student.learner.picks)[style] > 0.7
    assert offered[0].startswith(picked)


def test_a_student_who_keeps_picking_videos_gets_pictures_without_asking(student):
    for topic in ("sampling", "histograms"):
        student.until(lambda topic=topic: student.learner.record(topic).explained)
        assert "/media/" not in student.said
        student.press("Video")
    student.until(lambda: student.learner.record("mean-median").explained)
    assert "/media/" in student.said


def test_a_format_that_was_asked_for_is_shown_now_and_first_from_then_on(student):
    assert ".mp4" in student.do("prefer_format", "I'd rather watch something").replies[0].text
    student.until(lambda: student.learner.record("histograms").explained)
    assert ".mp4" in student.said


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("a diagram pls", "picture"),
        ("no more videos", "text"),
        ("I don't like videos, show me a picture", "picture"),
        ("text instead of video", "text"),
        ("less text more pictures", "picture"),
        ("I prefer text, no pictures or videos", "text"),
        ("no videos, pictures please", "picture"),
        ("pick something on photosynthesis", None),
        ("another format", None),
    ],
)
def test_the_format_in_a_request(text, wanted):
    assert format_named_in(text) == wanted


def test_without_materials_hints_and_prerequisites_are_the_way_down(tmp_path):
    write_topic(tmp_path, "base", body="## Ground\nThe ground idea.")
    write_topic(tmp_path, "drill", [doubling("twice", hints=["Add it to itself."])], suggests=["base"])
    student = Scripted(classroom_in(tmp_path))
    student.do("choose_topic", topic="drill")
    student.until(lambda: student.learner.lesson is None, right=False)
    assert "guided" in [event.purpose for event in student.events("question_asked")]
    assert [event.topic for event in student.events("material_shown")] == ["base"]
    assert student.events("example_worked")


def test_editing_the_course_leaves_the_open_question_as_it_was_asked(tmp_path):
    write_topic(tmp_path, "main", [doubling("twice")])
    student = Scripted(classroom_in(tmp_path))
    student.reach("practice")
    write_topic(tmp_path, "main", [doubling("renamed", answer="0")])
    student.classroom = classroom_in(tmp_path)
    assert student.step(right=True).replies[0].verdict == "correct"


def test_removing_the_topic_in_hand_moves_the_student_on(tmp_path):
    write_topic(tmp_path / "before", "gone", [doubling("twice")])
    write_topic(tmp_path / "after", "kept", [doubling("twice")])
    student = Scripted(classroom_in(tmp_path / "before"))
    student.reach("check")
    student.classroom = classroom_in(tmp_path / "after")
    student.do("next")
    assert student.learner.lesson.topic == "kept"
    assert "gone" in student.learner.topics


@pytest.mark.parametrize(
    ("intent", "words"),
    [("hint", ""), ("example", ""), ("explain_again", ""), ("prefer_format", "is there a picture of this")],
)
def test_help_in_a_check_says_once_what_it_costs(student, intent, words):
    student.do(intent, words)
    assert "won't count" not in student.said
    student.reach("check")
    student.do(intent, words)
    assert "won't count toward the check" in student.said
    student.do(intent, words)
    assert "won't count" not in student.said
