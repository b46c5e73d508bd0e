"""What a correction does to the inbox."""

import re

import pytest

from tests.corrections.test_correcting import SEVEN, SUMS, asked, in_check, override, post, record
from tutor_core.learner.events import Answered
from tutor_core.projections import inbox


def waiting(instructor, **parameters):
    groups = instructor.data("courses/small/inbox", **parameters)["groups"]
    return [(group["kind"], [item["name"] for item in group["items"]]) for group in groups]


def disputing(school, name, text):
    pupil = asked(school, name)
    turn = pupil.do("answer", text)
    pupil.do("report", "my answer was right")
    return pupil, turn


def left_unmarked(pupil):
    unsure = Answered(question=pupil.learner.question.problem.question, text="my own words", verdict="unsure")
    return pupil.tutor.interject(pupil.student, "answer", lambda turn: turn.record(unsure))


@pytest.mark.parametrize(
    ("path", "fields", "closed", "left"),
    [("accept", {"answer": "8"}, ["A", "B"], [("report", ["C"])]), ("retire", {}, ["A", "B", "C"], [])],
)
def test_correcting_a_question_closes_the_reports_that_it_settles(teaching, path, fields, closed, left):
    school, instructor = teaching(SEVEN)
    for name, text in zip("ABC", "889", strict=True):
        disputing(school, name, text)
    made = post(instructor, f"questions/q/{path}", **fields)
    assert (waiting(instructor), waiting(instructor, done=True)) == (left, [("report", closed)])
    assert "Settled by a correction" in instructor.visit("/console/courses/small/inbox", done=True).text
    post(instructor, f"{made['id']}/undo")
    assert waiting(instructor) == [("report", ["A", "B", "C"])]


def test_a_report_waits_until_its_answer_is_right(teaching):
    school, instructor = teaching(SEVEN)
    pupil, turn = disputing(school, "A", "8")
    override(instructor, pupil, turn, "partial")
    assert waiting(instructor) == [("report", ["A"])]
    override(instructor, pupil, turn, "correct")
    assert waiting(instructor) == []


def test_any_mark_settles_an_unmarked_answer_but_not_the_others_of_its_item(teaching):
    school, instructor = teaching(SEVEN)
    pupil = asked(school, "A")
    first, second = left_unmarked(pupil), left_unmarked(pupil)
    override(instructor, pupil, second, "incorrect")
    assert waiting(instructor) == [("unsure", ["A"])]
    override(instructor, pupil, first, "partial")
    assert waiting(instructor) == []


def test_marking_one_of_a_group_leads_back_to_the_rest(teaching):
    school, instructor = teaching(SEVEN)
    pupil, turn = disputing(school, "First", "8")
    disputing(school, "Second", "9")
    then = re.search(r'name="then" value="(.+?)"', instructor.visit("/console/courses/small/inbox/items/1").text)[1]
    path = f"/console/courses/small/corrections/answers/{pupil.id}/{turn.number}"
    assert "Second reported" in instructor.submit(path, verdict="correct", then=then).text


def test_mastery_from_a_correction_closes_a_stuck_item(teaching, monkeypatch):
    monkeypatch.setattr(inbox, "STUCK_AFTER_ATTEMPTS", 2)
    school, instructor = teaching(*SUMS)
    pupil = in_check(school)
    turns = [pupil.step(right) for right in (False, True, True, False)]
    assert waiting(instructor) == [("stuck", ["Student"])]
    made = override(instructor, pupil, turns[0], "correct")
    assert (record(pupil).confirmed, waiting(instructor)) == (True, [])
    post(instructor, f"{made['id']}/undo")
    assert waiting(instructor) == [("stuck", ["Student"])]
