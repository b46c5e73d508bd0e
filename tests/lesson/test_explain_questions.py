"""Where explain questions come in a lesson, and what each verdict does."""

from pathlib import Path

import pytest

from tests.scripted import Scripted
from tests.small_courses import classroom_in, doubling, write_topic
from tutor_core import tutor
from tutor_core.course import load_course
from tutor_core.course.check import check_course
from tutor_core.language.model_files import ModelUnavailable
from tutor_core.learner.replay import replay
from tutor_core.lesson.classroom import Classroom
from tutor_core.storage.database import open_database
from tutor_core.storage.store import Store

REFERENCE = "The mean is pulled up by a few very large incomes."
MISTAKE = "The median is the most common value."
UNCLEAR = "billionaires inflate the average"
TASK = {
    "type": "explain",
    "prompt": "Why is the median better than the mean for incomes?",
    "answer": REFERENCE,
    "mistakes": [{"answer": MISTAKE, "feedback": "That is the mode."}],
}
WHY = {"id": "why", **TASK}


@pytest.fixture
def asked(tmp_path: Path) -> Scripted:
    write_topic(tmp_path, "pay", [WHY, doubling("twice")], "## Idea\nSome words.")
    student = Scripted(classroom_in(tmp_path))
    student.reach("reflection")
    return student


def test_a_right_explanation_counts_and_leads_to_the_check(asked: Scripted) -> None:
    assert "in a sentence" in asked.said
    before = asked.mastery("pay")
    asked.do("answer", "a few very large incomes pull the mean up")
    assert asked.mastery("pay") > before
    assert REFERENCE in asked.said
    assert asked.learner.question.purpose == "check"


def test_unsure_shows_the_model_answer_and_costs_nothing(asked: Scripted) -> None:
    before = asked.learner
    turn = asked.do("answer", UNCLEAR)
    assert turn.replies[0].verdict == "unsure"
    assert REFERENCE in asked.said
    assert asked.learner.topics == before.topics
    assert asked.learner.lesson == before.lesson.but(stage="check")
    assert asked.learner.questions["why"].seen
    assert replay(asked.events()) == asked.learner


def test_a_wrong_explanation_gets_a_second_try_and_costs_less_than_a_wrong_number(asked: Scripted) -> None:
    asked.do("answer", MISTAKE)
    assert "That is the mode." in asked.said
    assert REFERENCE not in asked.said
    (for_explanation,) = asked.events("answered")[-1].evidence
    asked.do("answer", "Zebras have stripes.")
    assert REFERENCE in asked.said
    other = Scripted(asked.classroom)
    other.reach("practice")
    other.step(right=False)
    (for_number,) = other.events("answered")[-1].evidence
    assert for_number.ratio < for_explanation.ratio < 1


def test_it_is_asked_once_even_if_skipped_and_the_check_fails(asked: Scripted) -> None:
    asked.do("skip")
    asked.until(lambda: asked.learner.record("pay").failed_checks, right=False)
    asked.until(lambda: asked.status("pay") == "mastered")
    assert asked.learner.questions["why"].times_asked == 1


def test_a_topic_of_explain_questions_alone_asks_each_and_holds_nobody_back(tmp_path: Path) -> None:
    write_topic(tmp_path, "pay", [WHY, WHY | {"id": "again", "mistakes": []}])
    student = Scripted(classroom_in(tmp_path))
    student.until(lambda: student.standing.is_settled("pay"), most=10)
    assert set(student.learner.questions) == {"why", "again"}
    assert student.status("pay") != "mastered"


def test_an_author_is_warned_of_a_question_without_misconceptions(tmp_path: Path) -> None:
    write_topic(tmp_path, "pay", [WHY, WHY | {"id": "bare", "mistakes": []}, doubling("twice")])
    (warning,) = check_course(tmp_path).warnings
    assert "'bare' lists no 'mistakes'" in str(warning)


def test_an_unsure_step_gives_way_to_the_question(tmp_path: Path) -> None:
    write_topic(tmp_path, "pay", [doubling("twice", hints=[TASK])])
    student = Scripted(classroom_in(tmp_path))
    student.reach("practice")
    student.do("hint")
    student.do("answer", UNCLEAR)
    assert REFERENCE in student.said
    assert not student.learner.question.step_is_open


def test_every_lesson_of_the_bundled_course_asks_one(classroom: Classroom) -> None:
    student = Scripted(classroom)
    student.until(lambda: len(student.standing.having("mastered")) == len(classroom.course.topics))
    explains = [event for event in student.events("question_asked") if event.problem.key.type == "explain"]
    assert sorted(event.problem.topics[0] for event in explains) == sorted(classroom.course.topics)
    assert {event.purpose for event in explains} == {"reflection"}


def test_placement_asks_none(student: Scripted) -> None:
    student.do("test_me", whole_course=True)
    student.until(lambda: student.learner.placement.stage == "finished")
    assert student.learner.record("sampling").placed
    assert all(event.problem.key.type != "explain" for event in student.events("question_asked"))


@pytest.mark.parametrize("model", ["sentence_encoder", "entailment_model"])
def test_a_missing_model_stops_the_start(tmp_path: Path, monkeypatch: pytest.MonkeyPatch, model: str) -> None:
    def unavailable() -> None:
        raise ModelUnavailable

    monkeypatch.setattr(tutor, model, unavailable)
    write_topic(tmp_path / "course", "pay", [WHY])
    store = Store(open_database(f"sqlite:///{tmp_path / 'tutor.db'}"))
    with pytest.raises(ModelUnavailable):
        tutor.Tutor(store, [load_course(tmp_path / "course")])
    store.close()


def test_without_misconceptions_no_explanation_is_called_wrong(tmp_path: Path) -> None:
    write_topic(tmp_path, "pay", [WHY | {"mistakes": []}])
    student = Scripted(classroom_in(tmp_path))
    student.reach("reflection")
    assert student.do("answer", "Penguins huddle together to keep warm.").replies[0].verdict == "unsure"
