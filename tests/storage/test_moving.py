"""`tutorloop database move`."""

from datetime import datetime

import pytest
from alembic import command
from alembic.config import Config
from click.testing import CliRunner
from sqlalchemy import create_engine, insert, inspect, select, text, update

from bot.cli import main
from tests.console.school import PASSWORD, Pupil, School
from tutor_core.inbox.items import Inbox
from tutor_core.privacy.records import erase_student
from tutor_core.storage import database, moving, tables
from tutor_core.storage.database import engine_for

pytestmark = pytest.mark.sqlite_only
AWKWARD = "tab\t line\n\r back\\slash \\N \\. 'quote\" é 😀"


@pytest.fixture
def old(tmp_path, small, quick_hashes):
    school = School(tmp_path, [small])
    school.stayer, leaver = school.pupil(AWKWARD), school.pupil()
    for pupil in (school.stayer, leaver):
        pupil.do("greet", AWKWARD)
        for number in range(6):
            pupil.step(right=number % 2)
        pupil.do("report", AWKWARD)
    erase_student(school.store, leaver.student)
    school.uploaded = school.site.uploads.add(small.folder, school.site.accounts.add("Instructor", PASSWORD), "Mine")
    school.store.close()
    return school


@pytest.fixture
def target(new_postgres_database):
    return new_postgres_database(empty=True)


def move(home, url):
    return CliRunner().invoke(main, ["database", "move", url, "--home", str(home)])


def everything(school):
    def plain(value):
        return value.replace(tzinfo=None) if isinstance(value, datetime) else value

    with school.store.reading() as connection:
        return {
            table.name: sorted(repr(list(map(plain, row))) for row in connection.execute(select(*columns)))
            for table in set(tables.metadata.sorted_tables) - {tables.course_archives}
            for columns in [[column for column in table.c if column.name not in ("upload", "lineage")]]
        }


def is_blank(url):
    return not inspect(engine_for(url)).get_table_names()


def test_the_class_carries_on_from_postgres_on_a_machine_that_has_nothing_else(old, target, tmp_path, small):
    file = old.site.home.database
    before = file.read_bytes()
    moved = move(old.site.home.path, target)
    assert (moved.exit_code, "8 turns" in moved.stdout, target in moved.output) == (0, True, False), moved.output
    assert file.read_bytes() == before
    assert sorted(path.name for path in file.parent.glob("*.db*")) + list(file.parent.glob(".moving*")) == [file.name]
    new = School(tmp_path / "elsewhere", [small], target)
    assert everything(new) == everything(old)
    new.site.uploads.serve_all()
    assert new.tutor.classrooms[old.uploaded].course.questions == small.questions
    assert Pupil(new.tutor, new.tutor.student_with(old.stayer.token), "").step().number == 9
    found = new.instructor("Another").data("courses/small/conversations", search="slash")["listing"]["rows"]
    assert len(found) == 2
    # The erased student's item had id 2.
    newcomer = new.pupil()
    newcomer.do("report", "A fault")
    assert sorted(item.id for group in Inbox(new.store, "small").groups() for item in group.items) == [1, 3]
    old.store.close()
    assert "not empty" in move(old.site.home.path, target).stderr


def test_a_source_in_use_or_missing_is_refused(old, target, tmp_path):
    old.pupil()
    assert "Stop the server" in move(old.site.home.path, target).stderr
    assert "no database at" in move(tmp_path / "mistyped", target).stderr
    assert "postgresql://" in move(old.site.home.path, f"sqlite:///{tmp_path}/other.db").stderr
    assert is_blank(target)


def test_a_move_that_fails_midway_leaves_nothing(old, target):
    with old.store.transaction() as connection:
        connection.execute(update(tables.turns).values(intent="x" * 41))
    old.store.close()
    assert "refused turns: value too long" in move(old.site.home.path, target).stderr
    assert is_blank(target)


def test_a_row_that_changes_on_the_way_is_noticed(old, target, monkeypatch):
    def migrate_with_a_fault(connection):
        database.migrate(connection)
        connection.execute(text("ALTER TABLE answers ALTER mastery_after TYPE real"))

    monkeypatch.setattr(moving, "migrate", migrate_with_a_fault)
    assert "answers did not read back" in move(old.site.home.path, target).stderr
    assert is_blank(target)


def test_an_older_database_moves_without_being_upgraded_itself(tmp_path, target, small):
    engine = create_engine(f"sqlite:///{tmp_path}/tutorloop.db")
    with engine.begin() as connection:
        config = Config(attributes={"connection": connection})
        config.set_main_option("script_location", "tutor_core.storage:migrations")
        command.upgrade(config, "0009")
        connection.execute(insert(tables.courses).values(id="small", access_key="key"))
        connection.execute(text("INSERT INTO students VALUES ('1', 'small', 'a' || char(0), '2026-09-01 09:00:00', 0)"))
        connection.execute(text("INSERT INTO snapshots (student_id, turn_number, learner) VALUES ('1', 0, '{}')"))
    engine.dispose()
    before = (tmp_path / "tutorloop.db").read_bytes()
    assert move(tmp_path, target).exit_code == 0
    assert (tmp_path / "tutorloop.db").read_bytes() == before
    new = School(tmp_path, [small], target)
    pupil = Pupil(new.tutor, new.store.student_by_id("1"), "")
    assert (pupil.student.name, pupil.do("greet").number) == ("a\ufffd", 1)
