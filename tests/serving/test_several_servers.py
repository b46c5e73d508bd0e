"""The real Rasa takes up a sub-dialogue that it never saw begin."""

import pytest

from tests.console.school import Pupil
from tutor_core.inbox.replying import send_message
from tutor_core.lesson.moves import Move
from tutor_core.lesson.turn import Choice


@pytest.fixture
def student(server, elsewhere):
    joined = server.join()
    joined.elsewhere = Pupil(elsewhere, elsewhere.student_with(joined.token), joined.token)
    joined.say("hello")
    return joined


def propose_progress(turn):
    turn.say("notice", "Shall I show your progress?")
    turn.propose(Choice("Show it", Move(intent="progress")))


def test_yes_accepts_what_another_server_proposed_and_only_once(student, elsewhere):
    elsewhere.interject(student.elsewhere.student, "test", propose_progress)
    send_message(elsewhere, student.elsewhere.student, "Instructor", "Keep going!")
    assert [student.say("yes")["intent"] for _ in range(2)] == ["progress", "affirm"]


def test_a_topic_is_a_goal_only_while_one_is_awaited(student, statistics):
    title = list(statistics.topics.values())[3].title
    student.elsewhere.do("set_goal", "set a goal")
    assert student.say(title)["intent"] == "set_goal"
    assert student.say("I want to set a goal")["intent"] == "set_goal"
    student.elsewhere.do("thanks")
    assert student.say(title)["intent"] == "choose_topic"
