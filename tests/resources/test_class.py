import uuid
from dataclasses import replace
from functools import partial

import pytest
from alembic import command
from alembic.config import Config
from click.testing import CliRunner
from sqlalchemy import select, text, update

from bot.cli import main
from tests.console.school import School, take_turn
from tests.databases import database_for
from tests.small_courses import write_topic
from tutor_core.course import load_course
from tutor_core.privacy.records import erase_student, export_student
from tutor_core.resources import trial
from tutor_core.resources.stored import follow
from tutor_core.storage.tables import choices, students
from tutor_core.tutor import Message

TOPICS = ("ants", "bees", "cats")


def course_in(folder, first="ants", **header):
    for name in (first, *TOPICS[1:]):
        body = f"## About {name}\nWords on {name}.\n## More {name}\nMore on {name}."
        write_topic(folder / "zoo", name, body=body, **(header if name == first else {}))
    return load_course(folder / "zoo")


@pytest.fixture
def school(tmp_path):
    made = School(tmp_path, [course_in(tmp_path)])
    yield made
    made.store.close()


def choose(pupil, label, asking="something on cats"):
    offer = pupil.do("recommend", asking)
    button = next(button for button in offer.replies[0].buttons if label in button.label)
    take_turn(pupil.tutor, pupil.student, Message(id=uuid.uuid4().hex, button=button.id), "")
    return pupil


def told(school, asking="something on cats"):
    follow(school.store, "zoo", school.tutor.classrooms["zoo"].library)
    return school.pupil().do("recommend", asking).replies[0].text


def rows_of(school):
    with school.store.reading() as connection:
        return sorted(connection.execute(select(choices)).all())


@pytest.mark.both_databases
def test_a_classs_choices_count_only_with_enough_students_behind_them(school):
    alone = told(school)
    keen = [choose(school.pupil(), "More cats") for _ in range(9)]
    assert told(school) == alone

    preview = school.pupil()
    with school.store.transaction() as connection:
        connection.execute(update(students).where(students.c.id == preview.id).values(is_preview=True))
    preview.student = school.store.student_by_id(preview.id)
    choose(preview, "More cats")
    assert told(school) == alone

    choose(school.pupil(), "About bees", "something on bees")
    assert "1. **Read: More cats**  \n   You asked about **Cats**. Other students often pick this" in told(school)
    assert "students" not in told(school, "something on bees")

    assert [row["material"] for row in export_student(school.store, keen[0].student)["choices"]] == ["more-cats"]
    erase_student(school.store, keen[0].student)
    assert told(school) == alone


def test_what_the_tutor_shows_is_no_choice(school):
    pupil = school.pupil()
    pupil.do("greet"), pupil.do("next"), pupil.do("recommend")
    assert pupil.learner.record("ants").shown
    assert not rows_of(school)


@pytest.mark.both_databases
def test_choices_from_before_the_table_are_kept(school):
    choose(choose(school.pupil(), "More cats"), "About bees", "something on bees")
    before = rows_of(school)
    with school.store.transaction() as connection:
        version = connection.scalar(text("SELECT version_num FROM alembic_version"))
        for table in ("choices", "resource_policies"):
            connection.execute(text(f"DROP TABLE {table}"))
        config = Config(attributes={"connection": connection})
        config.set_main_option("script_location", "tutor_core.storage:migrations")
        command.stamp(config, "0013")
        command.upgrade(config, "0014")
        command.stamp(config, version)
    assert len(before) == 2
    assert rows_of(school) == before


def fit(school, tmp_path, *options):
    places = ["--course", str(tmp_path / "zoo"), "--home", str(school.site.home.path)]
    database = database_for(school.site.home)
    result = CliRunner().invoke(main, ["model", "fit-resources", *places, "--database", database, *options])
    assert result.exit_code == 0, result.output
    return result.output


@pytest.fixture
def quick_training(monkeypatch):
    pytest.importorskip("torch")
    from tutor_core.resources.training import run

    monkeypatch.setattr(trial, "LEAST_CASES", 20)
    monkeypatch.setattr(run, "train", partial(run.train, settings=replace(run.DEFAULT, embedding_steps=5)))


def policy_used(school):
    classroom = school.tutor.classrooms["zoo"]
    follow(school.store, "zoo", classroom.library)
    return classroom.library.live.policy_name


@pytest.mark.both_databases
def test_a_policy_that_does_better_goes_live_and_outlasts_an_edit(school, tmp_path, quick_training):
    assert "there are 0 by 0" in fit(school, tmp_path)
    # Everyone passes over what the untrained policy puts first.
    for _ in range(24):
        choose(school.pupil(), "About bees", "what next?")
    assert "1. **Read: About bees" not in told(school, "what next?")
    assert "The trained policy is live" in fit(school, tmp_path)
    assert policy_used(school).startswith("trained")
    assert "1. **Read: About bees" in told(school, "what next?")

    (tmp_path / "zoo/topics/ants.md").unlink(), (tmp_path / "zoo/topics/ants.yml").unlink()
    write_topic(tmp_path / "zoo", "dogs", body="## About dogs\nWoof.")
    school.tutor.teach(course_in(tmp_path, "antelopes", formerly=["ants"]))
    assert "About bees" in told(school, "what next?")
    library = school.tutor.classrooms["zoo"].library
    assert [library.live.policy.vectors[:, library.node(name)].any() for name in ("antelopes", "dogs")] == [True, False]

    fit(school, tmp_path, "--reset")
    assert policy_used(school) == "untrained"


def test_a_policy_that_does_no_better_is_not_used(school, tmp_path, quick_training):
    for _ in range(24):
        choose(school.pupil(), "About ants", "what next?")
    assert "not clearly better" in fit(school, tmp_path)
    assert policy_used(school) == "untrained"
