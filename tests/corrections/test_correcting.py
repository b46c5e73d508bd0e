"""Corrections as an instructor makes them, and as students meet them."""

from datetime import timedelta

import pytest
from sqlalchemy import select

from tests.console.school import School
from tests.console.test_studies import sit_test
from tests.small_courses import doubling, four_choice, write_topic
from tutor_core.corrections import settling
from tutor_core.course import load_course
from tutor_core.learner.replay import replay
from tutor_core.privacy.records import erase_student
from tutor_core.privacy.retention import purge, set_retention_days
from tutor_core.storage.tables import answers

API = "/api/v1/instructor/courses/small/corrections"
SEVEN = {"id": "q", "type": "number", "prompt": "How many?", "answer": "7", "solution": "Seven it is."}
SUMS = [doubling(f"sum{n}") for n in range(3)]


def post(instructor, path, **fields):
    return instructor.submit(f"{API}/{path}", **fields).raise_for_status().json()


def override(instructor, pupil, turn, verdict):
    return post(instructor, f"answers/{pupil.id}/{turn.number}", verdict=verdict)


def asked(school, name="Student"):
    pupil = school.pupil(name)
    pupil.do("next")
    return pupil


def rows(pupil, *columns):
    query = select(*answers.c[columns or tuple(answers.c.keys())]).filter_by(student_id=pupil.id)
    with pupil.tutor.store.reading() as connection:
        return [tuple(row) for row in connection.execute(query.order_by(answers.c.turn_number))]


def last_said(pupil):
    return "\n".join(reply.text for reply in pupil.tutor.store.history(pupil.student, None, True, 1)[0].replies)


def record(pupil):
    assert pupil.learner == replay(pupil.tutor.store.event_log(pupil.student))
    return pupil.learner.record("sums")


def in_check(school):
    pupil = asked(school)
    while pupil.learner.question.purpose != "check":
        pupil.step()
    return pupil


@pytest.mark.both_databases
def test_an_override_moves_mastery_keeps_the_record_and_can_be_undone(teaching):
    school, instructor = teaching(*SUMS)
    pupil, twin = asked(school), asked(school)
    first = pupil.step(right=False)
    pupil.step(right=False)
    twin.step()
    log, question, before, stored = (
        school.store.event_log(pupil.student),
        pupil.learner.question,
        record(pupil),
        rows(pupil),
    )
    made = override(instructor, pupil, first, "correct")
    assert made["moved"] == 1
    assert (record(pupil).trace, record(pupil).answered_unaided) == (record(twin).trace, 1)
    assert rows(pupil, "verdict", "original_verdict") == [("correct", "incorrect"), ("incorrect", None)]
    assert rows(pupil, "mastery_after")[0] == rows(twin, "mastery_after")[0]
    assert school.store.event_log(pupil.student)[: len(log)] == log
    assert pupil.learner.question == question
    assert "now counts as right" in last_said(pupil)
    transcript = instructor.visit(f"/console/courses/small/conversations/{pupil.id}").text
    assert "Now right; the tutor said wrong" in transcript
    post(instructor, f"{made['id']}/undo")
    assert (record(pupil), rows(pupil)) == (before, stored)
    [listed] = instructor.data("courses/small/corrections")["corrections"]
    assert (listed["made_by"], listed["moved"], listed["moved_back"]) == ("Instructor", 1, 1)
    assert "Undone by" in instructor.visit("/console/courses/small/corrections").text
    assert instructor.submit(f"{API}/{made['id']}/undo").status_code == 422


@pytest.mark.parametrize("text", ["987.6", "zebra"])
def test_the_open_question_ends_if_its_answer_is_now_right(teaching, text):
    school, instructor = teaching(*SUMS)
    pupil = asked(school)
    override(instructor, pupil, pupil.do("answer", text), "correct")
    assert (pupil.learner.question, record(pupil).answered_unaided) == (None, 1)
    pupil.do("next")
    assert pupil.learner.question


def test_what_was_no_answer_costs_no_try(teaching):
    school, instructor = teaching(*SUMS)
    pupil = asked(school)
    trace = record(pupil).trace
    override(instructor, pupil, pupil.step(right=False), "unreadable")
    assert (record(pupil).trace, pupil.learner.question.attempts) == (trace, 0)


def test_a_running_check_that_is_now_passed_confirms_the_topic(teaching):
    school, instructor = teaching(*SUMS)
    pupil, twin = in_check(school), in_check(school)
    turns = [pupil.step(right) for right in (True, False, True)]
    for _ in turns:
        twin.step()
    made = override(instructor, pupil, turns[1], "correct")
    assert record(pupil).confirmed
    assert record(pupil) == record(twin)
    post(instructor, f"{made['id']}/undo")
    assert not record(pupil).confirmed


def test_a_failed_check_is_passed_and_a_passed_one_lost(teaching):
    school, instructor = teaching(*SUMS)
    failing, passing = in_check(school), in_check(school)
    missed = [failing.step(right) for right in (False, True, True, False)]
    passed = [passing.step() for _ in range(3)]
    override(instructor, failing, missed[0], "correct")
    assert (record(failing).confirmed, record(failing).failed_checks) == (True, 0)
    assert record(failing).trace == record(passing).trace
    assert "You've now mastered" in last_said(failing)
    override(instructor, passing, passed[0], "incorrect")
    assert (record(passing).confirmed, record(passing).failed_checks) == (False, 1)


@pytest.mark.both_databases
def test_an_accepted_answer_counts_for_its_equivalents_past_and_future(teaching):
    school, instructor = teaching(SEVEN | {"mistakes": [{"answer": "0.5", "feedback": "No."}]})
    half, wrong, right, waiting = (asked(school) for _ in range(4))
    for pupil, text in ((half, "1/2"), (wrong, "3"), (right, "7")):
        pupil.do("answer", text)
    made = post(instructor, "questions/q/accept", answer="0.5")
    assert made["moved"] == 1
    assert record(half).trace == record(right).trace != record(wrong).trace
    later = asked(school)
    for pupil in (waiting, later):
        assert pupil.do("answer", ".50").replies[0].verdict == "correct"
    assert post(instructor, f"{made['id']}/undo")["moved"] == 3
    assert record(half).trace == record(later).trace == record(waiting).trace == record(wrong).trace


def test_a_wrong_key_is_replaced_by_the_options_text(teaching):
    school, instructor = teaching(four_choice("q", solution="Alpha, of course."))
    pupils = {text: [asked(school) for _ in range(4)] for text in ("alpha", "beta")}
    seen = pupils["beta"][0].learner.question.problem.fingerprint
    for text, group in pupils.items():
        for pupil in group:
            pupil.do(
                "answer", "ABCD"[[option.text for option in pupil.learner.question.problem.key.options].index(text)]
            )
    rewarded = record(pupils["alpha"][0]).trace
    assert post(instructor, "questions/q/accept", answer="beta", replaces=True)["moved"] == 8
    assert {record(pupil).trace for pupil in pupils["beta"]} == {rewarded}
    assert {rows(pupil, "verdict")[0] for pupil in pupils["alpha"]} == {("incorrect",)}
    page = instructor.data("courses/small/questions/q")
    assert (page["question"]["rights"], page["example"]["options"][:2]) == (4, [["alpha", False], ["beta", True]])
    later = asked(school)
    assert later.learner.question.problem.fingerprint == seen
    solution = later.do("give_up").replies[0].text
    assert ("beta" in solution, "Alpha" in solution) == (True, False)


def test_one_gap_takes_another_answer(teaching):
    school, instructor = teaching({"id": "q", "type": "gaps", "prompt": "[[1]] and [[2]]", "gaps": ["salt", "pepper"]})
    pupil = asked(school)
    pupil.do("answer", "salt, vinegar")
    post(instructor, "questions/q/accept", answer="vinegar", gap=2)
    assert rows(pupil, "verdict", "original_verdict") == [("correct", "partial")]


@pytest.mark.parametrize(
    ("question", "fields", "cause"),
    [
        (doubling("q"), {"answer": "8"}, "changes with its numbers"),
        (SEVEN, {"answer": "7.0"}, "right already"),
        (SEVEN, {"answer": "zebra"}, "cannot be read"),
        (SEVEN, {"answer": " "}, "Give one answer"),
        (SEVEN, {"answer": "8", "gap": 3}, "gaps"),
        (four_choice("q"), {"answer": "B"}, "Letters differ"),
        (four_choice("q", type="multiple"), {"answer": "beta"}, "one right set"),
        ({"id": "q", "type": "true_false", "prompt": "So?", "answer": "true"}, {"answer": "False"}, "Every option"),
    ],
)
def test_what_cannot_be_accepted_is_refused_with_its_cause(teaching, question, fields, cause):
    _, instructor = teaching(question)
    refusal = instructor.submit(f"{API}/questions/q/accept", **fields)
    assert (refusal.status_code, cause in refusal.text) == (422, True)
    assert instructor.data("courses/small/corrections")["corrections"] == []


@pytest.mark.both_databases
def test_a_retired_question_is_closed_void_and_never_asked(teaching):
    school, instructor = teaching(SEVEN, *SUMS)
    missed, gave_up, waiting = (asked(school) for _ in range(3))
    untouched = record(waiting).trace
    missed.step(right=False)
    gave_up.do("give_up")
    before = record(gave_up), rows(missed)
    made = post(instructor, "questions/q/retire")
    assert made["moved"] == 2
    assert [(record(pupil).trace, record(pupil).answered) for pupil in (missed, gave_up)] == [(untouched, 0)] * 2
    assert (waiting.learner.question, "withdrawn" in last_said(waiting)) == (None, True)
    assert instructor.data("courses/small/questions/q")["question"]["tries"] == 0
    assert rows(missed, "is_own_first_try") == [(False,)]
    later = asked(school)
    for _ in range(12):
        later.step()
    assert "q" not in later.learner.questions
    post(instructor, f"{made['id']}/undo")
    assert (record(gave_up), rows(missed)) == before


def test_corrections_outlast_restarts_edits_and_new_ids(teaching, tmp_path, folder):
    school, instructor = teaching(SEVEN)
    pupil = asked(school)
    pupil.do("answer", "9")
    post(instructor, "questions/q/accept", answer="8")
    (folder / "topics" / "sums.md").unlink()
    (folder / "topics" / "sums.yml").unlink()
    write_topic(folder, "adding", [SEVEN | {"id": "new", "formerly": "q", "prompt": "Count."}], formerly="sums")
    school = School(tmp_path, [load_course(folder)])
    later = asked(school)
    assert later.do("answer", "8").replies[0].verdict == "correct"
    assert post(school.instructor("Another"), "questions/new/accept", answer="9")["moved"] == 1
    assert pupil.learner.record("adding").trace == later.learner.record("adding").trace
    write_topic(folder, "adding", [SEVEN | {"id": "new", "answer": "70"}])
    school.tutor.teach(load_course(folder))
    assert asked(school).do("answer", "8").replies[0].verdict == "incorrect"


def test_a_key_that_was_fixed_in_the_file_can_still_be_fixed_for_earlier_answers(teaching, folder):
    school, instructor = teaching(SEVEN)
    pupil = asked(school)
    pupil.do("answer", "8")
    write_topic(folder, "sums", [SEVEN | {"answer": "8"}])
    school.tutor.teach(load_course(folder))
    assert post(instructor, "questions/q/accept", answer="8", replaces=True)["moved"] == 1


def test_an_interrupted_correction_is_finished_later_and_once(teaching, tmp_path, folder, monkeypatch):
    school, instructor = teaching(SEVEN)
    pupils = [asked(school) for _ in range(3)]
    for pupil in pupils:
        pupil.do("answer", "8")
    monkeypatch.setattr("bot.console.corrections._RECOUNTING_SECONDS", -1)
    assert post(instructor, "questions/q/accept", answer="8")["waiting"] == 3
    erase_student(school.store, pupils.pop().student)
    restarted = School(tmp_path, [load_course(folder)])
    for _ in range(2):
        settling.settle(restarted.tutor)
    assert [(record(pupil).answered_unaided, school.store.snapshot(pupil.student)[0]) for pupil in pupils] == [
        (1, 3)
    ] * 2


def test_a_new_mark_outlasts_the_words_of_its_answer(teaching):
    school, instructor = teaching(SEVEN)
    pupil = asked(school)
    pupil.do("answer", "8")
    made = post(instructor, "questions/q/accept", answer="8")
    set_retention_days(school.store, "small", 1)
    purge(school.store, school.now + timedelta(days=2))
    assert post(instructor, "questions/q/accept", answer="9")["moved"] == 0
    assert rows(pupil, "text", "verdict") == [("", "correct")]
    post(instructor, f"{made['id']}/undo")
    assert (rows(pupil, "verdict"), record(pupil).answered_unaided) == ([("incorrect",)], 0)


def test_a_study_test_changes_its_score_and_no_mastery(teaching):
    school, instructor = teaching(*(doubling(f"sum{n}") for n in range(9)))
    instructor.submit("/console/courses/small/studies", title="Trial", size=5, arms=["both", "control"])
    pupil = school.pupil()
    override(instructor, pupil, sit_test(pupil, right=3)[1], "incorrect")
    [scores] = school.tutor.studies.participants(school.tutor.studies.running("small"))
    assert (scores.pre, pupil.learner.topics, last_said(pupil)) == (40, {}, "")
    history = instructor.get("/api/v1/messages", headers=pupil.headers).json()["messages"]
    assert all(message["replies"] for message in history)


def test_a_closed_studys_scores_follow_corrections_though_the_student_has_moved_on(teaching):
    school, instructor = teaching(*(SEVEN | {"id": f"q{n}", "prompt": f"How many in {n}?"} for n in range(12)))
    studies = "/console/courses/small/studies"
    study = instructor.submit(studies, title="T", size=5, arms=["both", "control"]).url.path
    pupil = school.pupil()
    turns = sit_test(pupil, 4)
    tested = rows(pupil, "question")[1][0]
    instructor.submit(f"{study}/phase", phase="closed")
    pupil.do("next")

    def score():
        return instructor.get(f"{study}/scores.csv").text.splitlines()[1].split(",")[2]

    made = override(instructor, pupil, turns[1], "incorrect")
    assert score() == "60.0"
    post(instructor, f"questions/{tested}/accept", answer="8", replaces=True)
    assert score() == "40.0"
    post(instructor, f"{made['id']}/undo")
    assert score() == "60.0"


def test_a_retired_questions_answers_are_exported_with_no_score(teaching):
    school, instructor = teaching(SEVEN)
    asked(school).do("answer", "8")

    def exported():
        return instructor.get("/console/courses/small/exports/responses.csv").text.splitlines()[1].split(",")[4:7:2]

    assert exported() == ["0", "incorrect"]
    post(instructor, "questions/q/retire")
    assert exported() == ["", "incorrect"]
