"""Which planner a course runs, and what an instructor sees and gets of it."""

import csv
import io
import json
import subprocess
import sys
import threading
from dataclasses import replace
from datetime import timedelta

import pytest

from bot.gateway.refitting import catch_up
from tests.console.school import School
from tests.planning.conftest import compared, liking, trained_for, write_diamond
from tests.small_courses import doubling, write_topic
from tutor_core.corrections.rulebook import Correction
from tutor_core.course import load_course
from tutor_core.planning.learned import LearnedPlanner
from tutor_core.planning.stored import Planners, setup_of
from tutor_core.planning.trained import shipped
from tutor_core.tutor import Tutor

PAGE = "/console/courses/diamond/planner"


@pytest.fixture
def course(tmp_path):
    return load_course(write_diamond(tmp_path / "diamond"))


@pytest.fixture
def school(tmp_path, course, quick_hashes):
    return School(tmp_path, [course])


def add(school, course, **savings):
    Planners(school.store, course).add(trained_for(course, **savings), school.now)
    catch_up(school.tutor, {}, threading.Event())


def is_learned(tutor):
    return isinstance(tutor.classrooms["diamond"].planner, LearnedPlanner)


def past_the_first_topic(school):
    pupil = school.pupil()
    while not pupil.learner.record("a").confirmed:
        pupil.step()
    return pupil


@pytest.mark.parametrize(
    ("savings", "passes", "beats_plain"),
    [
        ({}, True, True),
        ({"over_fixed": 0.19}, False, True),
        ({"in_one_family": -0.015}, False, True),
        ({"in_one_family": -0.015, "reach": 0.05}, True, True),
        ({"in_one_family": -0.03, "reach": 0.05}, False, True),
        ({"over_fixed": 0.1, "over_plain": 0.005}, False, False),
    ],
)
def test_the_verdict(savings, passes, beats_plain):
    verdict = compared(**savings).verdict()
    assert (verdict.passes, verdict.beats_plain) == (passes, beats_plain)


def test_a_dqn_goes_live_only_once_one_passes(school, course):
    assert "No DQN has been trained" in school.instructor().visit(PAGE).text
    add(school, course, over_fixed=0.1)
    assert not is_learned(school.tutor)
    add(school, course)
    assert is_learned(school.tutor)
    for _ in range(11):
        add(school, course, over_fixed=0)
    assert is_learned(Tutor(school.store, [course]))


def test_an_instructor_goes_back_to_the_plain_planner_on_every_server(school, course):
    add(school, course)
    instructor, other_server = school.instructor(), Tutor(school.store, [course])
    assert "It passed the comparison" in instructor.visit(PAGE).text
    assert "You chose it" in instructor.submit(PAGE, wish="plain").text
    instructor.submit(PAGE, explores="false")
    catch_up(other_server, {}, threading.Event())
    assert not is_learned(other_server)
    assert other_server.classrooms["diamond"].planner.exploration == 0


def test_one_that_did_not_pass_can_be_tried_only_if_it_beat_the_plain_planner(school, course):
    instructor = school.instructor()
    add(school, course, over_fixed=0, over_plain=0)
    assert instructor.submit(PAGE, wish="learned").status_code == 422
    add(school, course, over_fixed=0)
    assert "did not pass the comparison" in instructor.submit(PAGE, wish="learned").text
    assert is_learned(school.tutor)


def test_a_pass_outlives_small_edits_but_not_a_new_prerequisite(school, course):
    add(school, course)
    write_topic(course.folder, "e", [doubling("another")], "## Idea\nOther words.", title="Renamed")
    school.tutor.teach(load_course(course.folder))
    assert is_learned(school.tutor)
    write_topic(course.folder, "e", [doubling("another")], "## Idea\nWords.", requires=["d"])
    school.tutor.teach(load_course(course.folder))
    assert not is_learned(school.tutor)
    assert "--keep-weights" in school.instructor().visit(PAGE).text


def test_the_shipped_weights_are_for_todays_bundled_course_alone(statistics):
    network, record = shipped()["statistics"]
    assert record.holds_for(statistics)
    assert record.comparison.policy == network.name
    assert setup_of(statistics, []).is_learned == record.comparison.verdict().passes
    assert setup_of(replace(statistics, id="copy"), []).best is None


def test_the_students_page_and_transcript_show_the_plan(school, course):
    add(school, course)
    Planners(school.store, course).choose(explores=False)
    catch_up(school.tutor, {}, threading.Event())
    pupil, instructor = past_the_first_topic(school), school.instructor()
    plan = instructor.data(f"courses/diamond/class/{pupil.id}")["student"]["plan"]
    assert plan == {
        "topic": "B",
        "mode": "practise",
        "reason": "it builds on A",
        "then": ["C", "D", "E"],
        "is_learned": True,
    }
    assert "it builds on A" in instructor.visit(f"/console/courses/diamond/class/{pupil.id}").text
    assert (
        "Practise B: the first choice of dqn-"
        in instructor.visit(f"/console/courses/diamond/conversations/{pupil.id}").text
    )


def test_the_export_has_each_choice_with_its_chance_and_what_came_of_it(school):
    pupil = past_the_first_topic(school)
    asked, promised = pupil.learner.questions_asked, pupil.learner.planned.topic
    pupil.do("choose_topic", "E" if promised != "e" else "B")
    text = school.instructor().get("/console/courses/diamond/exports/plans.csv").content.decode("utf-8-sig")
    first, second = csv.DictReader(io.StringIO(text))
    names = "policy", "topic", "mode", "chance", "followed", "questions", "outcome"
    assert [first[name] for name in names] == ["plain-1", "a", "teach", "1.0", "1", str(asked), "mastered"]
    assert (second["topic"], second["followed"], second["outcome"]) == (promised, "0", "")
    chances = {topic: chance for topic, _, chance in json.loads(second["offered"])}
    assert chances == pytest.approx({"b": 0.9333, "c": 0.0333, "e": 0.0333}, abs=1e-3)
    assert float(second["chance"]) == chances[promised]


def test_the_export_tells_finished_practice_from_a_topic_that_was_left(school, course):
    Planners(school.store, course).add(trained_for(course, liking(settled=10, practise=1)), school.now)
    Planners(school.store, course).choose(explores=False)
    catch_up(school.tutor, {}, threading.Event())
    pupil = school.pupil()
    while pupil.learner.detours < 2:
        pupil.step()
    pupil.do("choose_topic", "E")
    text = school.instructor().get("/console/courses/diamond/exports/plans.csv").content.decode("utf-8-sig")
    assert [row["outcome"] for row in csv.DictReader(io.StringIO(text))][-2:] == ["practised", "left"]


def test_a_topic_whose_questions_are_all_retired_is_not_due(school):
    pupil, classroom = past_the_first_topic(school), school.tutor.classrooms["diamond"]
    school.now += timedelta(days=30)
    instructor = school.instructor()

    def statuses():
        catch_up(school.tutor, {}, threading.Event())
        cell = instructor.data("courses/diamond/class")["students"][0]["topics"]["a"]
        return {school.tutor.progress(pupil.student).topics[0].status, cell["state"]}

    for question in ("a0", "a1", "a2"):
        assert statuses() == {"review"}
        last = school.tutor.rulebook.add(classroom, Correction(kind="retire", question=question), "", school.now)
    assert statuses() == {"mastered"}
    school.tutor.rulebook.undo(classroom, last, "", school.now)
    assert statuses() == {"review"}


def test_planning_and_simulating_import_no_torch():
    imports = "tutor_core.simulation.comparing, tutor_core.simulation.training"
    subprocess.run([sys.executable, "-c", f"import sys, {imports}; assert 'torch' not in sys.modules"], check=True)
