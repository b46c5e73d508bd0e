"""From a course's log to a live fit and back: by command and in the console."""

import json
import threading
from datetime import timedelta
from random import Random

import pytest
from click.testing import CliRunner
from sqlalchemy import select

from bot.cli import main
from bot.gateway.refitting import catch_up
from bot.launcher.home import Home
from tests.console.school import Pupil, School
from tests.databases import database_for
from tests.fitting.classes import is_right, traced_rows, write_course
from tests.live_server import wait_until
from tutor_core.corrections.rulebook import Correction
from tutor_core.course import load_course
from tutor_core.fitting.history import read_history, stored_logs
from tutor_core.fitting.report import Comparison, Learned, Refit, Report
from tutor_core.fitting.versions import Versions
from tutor_core.grading import Marking
from tutor_core.privacy.records import erase_student
from tutor_core.privacy.retention import purge, set_retention_days
from tutor_core.storage.tables import events
from tutor_core.studies.design import designed

PAGE = "/console/courses/chain/model"


@pytest.fixture
def school(tmp_path, quick_hashes):
    return School(tmp_path, [load_course(write_course(tmp_path / "chain"))])


@pytest.fixture
def model(school, tmp_path):
    home = Home(tmp_path / "home")
    where = ["--course", str(tmp_path / "chain"), "--home", str(home.path), "--database", database_for(home)]
    return lambda *arguments: CliRunner().invoke(main, ["model", *map(str, arguments), *where], catch_exceptions=False)


def at_work(school, students, turns=16):
    pupils, rng = [school.pupil(f"Student {number:02}") for number in range(students)], Random(0)
    for pupil in pupils:
        for _ in range(turns):
            question = pupil.learner.question
            pupil.step(question is None or is_right(question, 2.5 if question.purpose != "lead" else -9, rng))
    return pupils


def rows_of(school):
    classroom = school.tutor.classrooms["chain"]
    return read_history(stored_logs(school.store, "chain"), classroom, school.tutor.rulebook.read(classroom)).rows


def caught_up(school):
    catch_up(school.tutor, {}, threading.Event())
    return school.tutor.classrooms["chain"].fit.version


def better(fit):
    report = Report(parts={"answers": Comparison(verdict="better", students=20, records=400)})
    return Refit(report=report, learned=Learned(fit=fit, seen_until={}))


@pytest.mark.both_databases
def test_a_file_is_fitted_goes_live_in_a_running_server_and_is_rolled_back(school, model, tmp_path):
    rows = traced_rows(30, {"alone": (0.7, 0.3, 0.4, 0.05), "elsewhere": (0.5, 0.5, 0.5, 0.1)}, eases=(-2, 2))
    written = (f"{row.student},{row.question},{row.topic},{row.right}\n" for row in rows)
    (tmp_path / "last year.csv").write_text("student,question,topic,correct\n" + "".join(written))
    result = model("fit", tmp_path / "last year.csv")
    assert "Version 1 is live" in result.stdout
    assert "withdrawn: 240" in result.stderr
    assert caught_up(school) == "fit-1"
    [pupil] = at_work(school, 1, turns=2)
    with school.store.reading() as connection:
        assert set(connection.scalars(select(events.c.model_version))) == {"fit-1"}
    assert school.tutor.progress(pupil.student).topics[1].mastery > 0.4

    assert "no better than version 1" in model("fit", tmp_path / "last year.csv").stdout
    assert "not kept" in model("use", 2).stderr
    assert "no version 99999999999" in model("use", 99999999999).stderr
    assert json.loads(model("versions", "--json").stdout)["live"] == 1
    assert "the defaults" in model("rollback").stdout
    assert caught_up(school) == "defaults-2"
    assert "nothing before them" in model("rollback").stderr
    model("use", 1)
    assert "1  live" in model("versions").stdout


def test_too_few_students_change_nothing(school, model):
    at_work(school, 2, turns=4)
    assert "needs answers from at least 8 students" in model("fit").stdout
    assert caught_up(school) == "defaults-2"


@pytest.mark.both_databases
def test_the_log_is_read_as_it_stands_today(school, tmp_path):
    kept, erased = at_work(school, 2, turns=8)
    preview = Pupil(school.tutor, school.store.add_student("chain", "Preview", "p", school.now, is_preview=True), "")
    for _ in range(4):
        preview.step()
    erase_student(school.store, erased.student)
    before, classroom = rows_of(school), school.tutor.classrooms["chain"]
    assert {row.student for row in before} == {kept.id}
    assert (before[0].question, before[0].right) == ("a-lead", 0)

    right = Marking(verdict="correct").model_dump_json()
    override = Correction(kind="override", question="a-lead", detail=right, student_id=kept.id, turn_number=2)
    for correction in (override, Correction(kind="retire", question=before[1].question)):
        school.tutor.rulebook.add(classroom, correction, "Instructor", school.now)
    set_retention_days(school.store, "chain", 1)
    purge(school.store, school.now + timedelta(days=9))
    for path in (tmp_path / "chain" / "topics").iterdir():
        path.write_text(path.read_text().replace("id: a\n", "id: first\nformerly: a\n").replace("- a\n", "- first\n"))
    school.tutor.teach(load_course(tmp_path / "chain"))
    after = rows_of(school)
    assert (after[0].topic, after[0].right) == ("first", 1)
    assert before[1].question not in {row.question for row in after}


def test_a_fit_follows_new_ids(school, tmp_path, class_fit):
    Versions(school.store, "chain").add(better(class_fit), 0, "", "Instructor", school.now)
    caught_up(school)
    pupil = school.pupil()
    before = {each.id: each.mastery for each in school.tutor.progress(pupil.student).topics}
    for path in (tmp_path / "chain" / "topics").iterdir():
        text = path.read_text().replace("id: b\n", "id: second\nformerly: b\n").replace("- b\n", "- second\n")
        path.write_text(text.replace("id: b0\n", "id: hard\n"))
    school.tutor.teach(load_course(tmp_path / "chain"))
    assert [each.mastery for each in school.tutor.progress(pupil.student).topics] == list(before.values())
    assert school.tutor.classrooms["chain"].model.fit.terms("second", "hard") == class_fit.answers.terms("b", "b0")


def test_a_fit_waits_for_a_study_and_does_not_undo_a_choice_made_meanwhile(school, class_fit):
    versions = Versions(school.store, "chain")
    for based_on in (0, 0):
        versions.add(better(class_fit), based_on, "", "Instructor", school.now)
    assert versions.live() == 1
    study = designed(school.tutor.classrooms["chain"].course, "T", ["both", "control"], (), 5, seed=1)
    school.tutor.studies.start("chain", study, school.now)
    versions.add(better(class_fit), 1, "", "Instructor", school.now)
    assert versions.live() == 1


@pytest.mark.both_databases
def test_one_server_fits_at_a_time_and_one_that_stopped_is_not_waited_for(school):
    versions = Versions(school.store, "chain")
    assert (versions.begin_fitting(school.now), versions.begin_fitting(school.now)) == (True, False)
    later = school.now + timedelta(minutes=2)
    assert "stopped" in versions.activity(later).failure
    assert versions.begin_fitting(later)


def test_the_console_fits_in_another_process_and_rolls_back(school):
    browser = school.instructor()
    assert "The tutor is using its defaults" in browser.visit(PAGE).text
    pupils = at_work(school, 10)
    before = [school.tutor.progress(pupil.student).topics[0] for pupil in pupils]
    assert "Fitting. Students can work meanwhile" in browser.submit(f"{PAGE}/fit").text
    assert "already under way" in browser.submit(f"{PAGE}/fit").text
    wait_until(lambda: not browser.data("courses/chain/model")["is_fitting"], 600, "the fit")
    shown = browser.data("courses/chain/model")
    assert (shown["failure"], shown["live"], school.tutor.classrooms["chain"].fit.version) == ("", 1, "fit-1")
    assert shown["shown"]["report"]["after"]["log_loss"] < shown["shown"]["report"]["before"]["log_loss"]
    assert '<circle class="new"' in browser.visit(PAGE).text
    assert [school.tutor.progress(pupil.student).topics[0] for pupil in pupils] == before
    assert "now taught with the defaults" in browser.submit(f"{PAGE}/use", version=0).text
    assert school.tutor.classrooms["chain"].fit.version == "defaults-2"
    assert browser.submit(f"{PAGE}/use", version=7).status_code == 422


def test_the_map_and_the_heat_map_fade_together(school):
    pupil = school.pupil()
    while not pupil.learner.record("a").confirmed:
        pupil.step()
    school.now += timedelta(days=365)
    browser, own = school.instructor(), school.tutor.progress(pupil.student).topics[0]
    assert (own.status, own.mastery) == ("review", pytest.approx(0.5, abs=0.01))
    for _ in ("worked out afresh", "stored"):
        assert browser.data("courses/chain/class")["students"][0]["topics"]["a"] == {"state": "review", "mastery": 0.5}
        caught_up(school)
