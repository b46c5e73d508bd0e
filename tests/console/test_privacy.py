import threading
import zipfile
from datetime import timedelta

import pytest
from click.testing import CliRunner
from sqlalchemy import select

from bot.cli import main
from tests.console.school import School
from tutor_core.learner.replay import replay
from tutor_core.privacy.records import tables_about_students
from tutor_core.privacy.retention import purge
from tutor_core.storage import tables

DATA = "/console/courses/statistics/data"
WORD = "quokkafjord"


@pytest.fixture
def pupil(school):
    """Has used the telltale word in every way that is stored."""
    pupil = school.pupil("Telltale name")
    pupil.do("greet")
    pupil.step()
    for intent in ("human", "report", "ask_question", "nlu_fallback", "off_topic"):
        pupil.do(intent, f"what is a {WORD}")
    pupil.do("ask_question", f"what is a population {WORD}")
    while not pupil.learner.question:
        pupil.step()
    pupil.do("answer", WORD)
    pupil.step(right=False)
    return pupil


def on_disk(school):
    """Of PostgreSQL, whose files keep dead rows for a while, every row that it has."""
    if not school.store.is_sqlite:
        with school.store.reading() as connection:
            rows = [connection.execute(select(table)).all() for table in tables.metadata.sorted_tables]
        return repr([list(map(tuple, each)) for each in rows]).lower().encode()
    return b"".join(file.read_bytes() for file in school.site.home.path.rglob("*") if file.is_file()).lower()


def test_a_new_student_is_told_who_reads_the_chat(school):
    assert "instructor can read this chat" in school.pupil().do("greet").replies[0].text


def test_every_table_about_students_goes_with_them():
    for table in tables_about_students():
        assert any(key.ondelete == "CASCADE" for key in table.c.student_id.foreign_keys), table.name


@pytest.mark.both_databases
def test_the_export_has_everything_of_one_student_but_their_secret(school, instructor, pupil):
    other = school.pupil("Someone else")
    other.do("greet")
    assert pupil.id in instructor.visit(DATA, name="telltale").text
    answer = instructor.get(f"{DATA}/{pupil.id}/record.json")
    record = answer.json()
    assert record.keys() == {"students", *(table.name for table in tables_about_students())}
    assert [turn["number"] for turn in record["turns"]] == list(range(1, school.store.snapshot(pupil.student)[0] + 1))
    assert (WORD in answer.text, other.id in answer.text, "digest" in answer.text) == (True, False, False)


@pytest.mark.both_databases
def test_erasing_leaves_no_trace_on_disk(school, instructor, pupil):
    other = school.pupil("Someone else")
    other.do("greet")
    traces = (WORD.encode(), b"telltale name", pupil.id.encode())
    assert all(trace in on_disk(school) for trace in traces)
    instructor.submit(f"{DATA}/{pupil.id}/erase").raise_for_status()
    assert [trace for trace in traces if trace in on_disk(school)] == []
    assert school.stranger().get("/api/v1/messages", headers=pupil.headers).status_code == 401
    assert other.step().number == 2


@pytest.mark.both_databases
def test_retention_removes_old_words_and_keeps_the_evidence(school, instructor, pupil):
    school.now += timedelta(days=10)
    pupil.do("thanks", "recent words")
    mastery = school.tutor.progress(pupil.student)
    purge(school.store, school.now)
    instructor.submit(f"{DATA}/retention", days=11)
    assert WORD.encode() in on_disk(school)
    instructor.submit(f"{DATA}/retention", days=9)
    assert WORD.encode() not in on_disk(school)
    history = school.stranger().get("/api/v1/messages", headers=pupil.headers).json()["messages"]
    assert [message["text"] for message in history] == ["recent words"]
    assert school.tutor.progress(pupil.student) == mastery
    assert pupil.learner == replay(school.store.event_log(pupil.student))
    assert pupil.step().replies
    instructor.submit(f"{DATA}/retention", days="")
    assert instructor.data("courses/statistics/data")["retention_days"] is None


@pytest.mark.sqlite_only
def test_a_backup_made_amid_turns_restores(school, pupil, tmp_path, statistics):
    def back_up(home=school.site.home.path):
        return CliRunner().invoke(main, ["backup", str(tmp_path / "backup.zip"), "--home", str(home)])

    (school.site.home.uploads / "mine").mkdir(parents=True)
    (school.site.home.uploads / "mine" / "course.yml").write_text("title: Mine")
    assert "no database" in back_up(tmp_path / "elsewhere").stderr
    acknowledged = school.store.snapshot(pupil.student)[0]
    working = threading.Thread(target=lambda: [pupil.step() for _ in range(30)])
    working.start()
    assert back_up().exit_code == 0
    working.join()
    assert "exists already" in back_up().stderr
    assert (tmp_path / "backup.zip").stat().st_mode & 0o077 == 0
    zipfile.ZipFile(tmp_path / "backup.zip").extractall(tmp_path / "restored" / "home")
    assert (tmp_path / "restored/home/uploads/mine/course.yml").read_text() == "title: Mine"
    restored = School(tmp_path / "restored", [statistics])
    number, learner = restored.store.snapshot(restored.tutor.student_with(pupil.token))
    assert number >= acknowledged
    assert learner == replay(restored.store.event_log(pupil.student))
    with restored.store.reading() as connection:
        assert len(connection.execute(select(tables.turns.c.number)).all()) == number
