from datetime import UTC
from random import Random

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import event, insert, select, text
from sqlalchemy.exc import IntegrityError

from tutor_core.grading import typed_key
from tutor_core.learner.replay import replay
from tutor_core.lesson.asking import ask
from tutor_core.lesson.moves import Move
from tutor_core.questions import draw
from tutor_core.storage import tables
from tutor_core.storage.database import DatabaseUnusable, open_database
from tutor_core.storage.full_text import INDEX_NAME, Phrase, by_postgres_index
from tutor_core.storage.store import Store, TurnConflict
from tutor_core.tutor import Message, Tutor


@pytest.fixture
def engine(database_url):
    return open_database(database_url)


@pytest.fixture
def tutor(engine, statistics):
    return Tutor(Store(engine), [statistics])


@pytest.fixture
def student(tutor):
    return tutor.join("statistics", "Student")[0]


def take(tutor, student, message_id, intent, words="words"):
    return tutor.take_turn(tutor.receive(student, Message(id=message_id, text=words)), Move(intent=intent, text=words))


def test_the_migrations_make_the_schema(engine):
    with engine.connect() as connection:
        listed = {"include_name": lambda name, *_: not (name or "").startswith(INDEX_NAME)}
        assert compare_metadata(MigrationContext.configure(connection, opts=listed), tables.metadata) == []


def test_a_search_on_postgres_is_written_as_its_index_is(postgres_url):
    engine = open_database(postgres_url)
    query, _ = by_postgres_index(select(tables.messages.c.id), [Phrase(("mean",), is_prefix=True)])
    with engine.connect() as connection:
        connection.execute(text("SET enable_seqscan = off"))
        connection.execute(query)
        assert connection.scalar(text(f"SELECT pg_stat_get_xact_numscans('{INDEX_NAME}'::regclass)")) == 1


def test_a_database_from_a_newer_version_is_refused(engine, database_url):
    with engine.begin() as connection:
        connection.execute(text("UPDATE alembic_version SET version_num = '9999'"))
    with pytest.raises(DatabaseUnusable, match="newer"):
        open_database(database_url)


def test_replaying_the_stored_log_gives_the_stored_snapshot(tutor, student, engine, statistics):
    for number in range(40):
        question = tutor.store.snapshot(student)[1].question
        intent = "next" if question is None else ("answer", "answer", "hint", "example", "give_up")[number % 5]
        take(tutor, student, str(number), intent, typed_key(question.problem.key) if question else "on")
    turns, snapshot = tutor.store.snapshot(student)
    assert (turns, snapshot) == (40, replay(tutor.store.event_log(student)))
    with engine.connect() as connection:
        assert set(connection.scalars(select(tables.events.c.course_version))) == {statistics.version}


def test_a_message_seen_before_returns_its_turn(tutor, student):
    taken = take(tutor, student, "same", "greet")
    assert tutor.receive(student, Message(id="same", text="different")).replies == taken.record.replies


def test_a_turn_worked_out_on_an_old_state_is_refused(tutor, student):
    late = tutor.receive(student, Message(id="late", text="hi"))
    take(tutor, student, "prompt", "greet")
    before = tutor.store.snapshot(student)
    with pytest.raises(TurnConflict):
        tutor.take_turn(late, Move(intent="greet"))
    assert tutor.store.snapshot(student) == before


def test_a_turn_that_fails_midway_leaves_nothing(tutor, student, engine):
    @event.listens_for(engine, "before_cursor_execute")
    def fail_near_the_end(connection, cursor, statement, *_):
        if statement.startswith("INSERT INTO messages"):
            raise OSError("disk full")

    with pytest.raises(OSError, match="disk full"):
        take(tutor, student, "lost", "greet")
    assert tutor.store.event_log(student) == []
    assert tutor.store.turn_of_message(student, "lost") is None
    assert tutor.store.snapshot(student)[0] == 0


def test_an_unrelated_broken_constraint_does_not_pass_for_a_conflict(tutor, student):
    def add_the_course_again(connection, _):
        connection.execute(insert(tables.courses), {"id": "statistics", "access_key": "key"})

    with pytest.raises(IntegrityError):
        tutor.interject(student, "instructor", lambda turn: None, add_the_course_again)


def test_any_text_is_stored_and_comes_back_the_same_from_either_database(tutor, student):
    endless = Random(0).randbytes(1900).hex()
    for number, (typed, kept) in enumerate(
        [("a\0b \ud83d é😀 %s \\u0000", "a\ufffdb \ufffd é😀 %s \\u0000"), (endless,) * 2]
    ):
        arrival = tutor.receive(student, Message(id=f"{number}\0", text=typed))
        taken = tutor.take_turn(arrival, Move(intent="report", text=arrival.text), 1 / 3).record
        stored = tutor.receive(student, Message(id=f"{number}\0"))
        assert (stored.text, stored.confidence, stored.at.replace(tzinfo=UTC)) == (kept, 1 / 3, taken.at)
    assert tutor.store.student_by_id("\0") is None


def test_two_students_may_draw_the_same_plot(tutor, statistics):
    problem = draw(next(question for question in statistics.questions.values() if question.plot), 1)
    for name in "ab":
        student = tutor.join("statistics", name)[0]
        take(tutor, student, "1", "greet")
        tutor.interject(student, "instructor", lambda turn: ask(turn, problem, "practice"))
    assert tutor.store.plot(problem.plot.id) == problem.plot


def test_no_token_is_stored_or_signs_in_as_the_terminal_student(tutor, engine):
    joined, token = tutor.join("statistics", "Student")
    assert tutor.student_with(token) == joined
    with engine.connect() as connection:
        assert token not in str(connection.execute(select(tables.credentials)).all())
    assert tutor.local_student("statistics", "Terminal") == tutor.local_student("statistics", "Terminal")
    assert tutor.student_with("terminal:statistics/Terminal") is None
