"""Holds what the database has against what the students were told."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, NamedTuple

from sqlalchemy import Table, insert, select, update

from bot.gateway.pipeline import Answer
from tutor_core.class_view.mastery_rows import refresh_rows
from tutor_core.course import Course
from tutor_core.learner.replay import replay
from tutor_core.storage import tables
from tutor_core.storage.database import open_database
from tutor_core.storage.records import Student
from tutor_core.storage.store import Store
from tutor_core.tutor import Tutor

LOST = "no acknowledged turn is lost or changed"
TWICE = "no message counts twice"
ORDER = "each student's order holds"
REPLAY = "replaying the log gives the snapshot"
PROJECTIONS = "the projections agree with the log"

_LOG = (tables.courses, tables.students, tables.snapshots, tables.turns, tables.events)
_PROJECTED = (
    *(tables.answers, tables.tallies, tables.wrong_answers, tables.mastery_rows, tables.milestones),
    *(tables.messages, tables.doubts, tables.inbox_items, tables.inbox_tallies),
)
# These depend on the order in which different students' turns came.
_NOT_COMPARED = {("messages", "id"), ("inbox_items", "id"), ("inbox_items", "cause")}


class Conversation(NamedTuple):
    student: Student
    answers: dict[str, list[dict[str, Any]]]
    """What came back for each copy of each message, by its id, in the order of sending."""


def faults_in(
    store: Store, course: Course, conversations: Sequence[Conversation], scratch: Path
) -> dict[str, list[str]]:
    faults: dict[str, list[str]] = {check: [] for check in (LOST, TWICE, ORDER, REPLAY)}
    for conversation in conversations:
        for check, fault in _faults_of(store, conversation):
            faults[check].append(f"{conversation.student.name}: {fault}")
    return faults | {PROJECTIONS: list(_misprojected(store, course, scratch))}


def _faults_of(store: Store, conversation: Conversation) -> Iterator[tuple[str, str]]:
    history, sent = store.turns_with_events(conversation.student), conversation.answers
    stored = {turn.message_id: Answer(intent=turn.intent, replies=turn.replies) for turn, _ in history}
    for message, answers in sent.items():
        if stored.get(message) != Answer.model_validate(answers[0]):
            yield LOST, f"{message} is not stored as it was answered"
        if any(answer != answers[0] for answer in answers):
            yield TWICE, f"the copies of {message} were answered differently"
    if len(history) > len(sent):
        yield TWICE, f"{len(history)} turns for {len(sent)} messages"
    if [(turn.number, turn.message_id) for turn, _ in history] != list(enumerate(sent, start=1)):
        yield ORDER, "the turns are not numbered in the order of sending"
    if store.snapshot(conversation.student) != (len(history), replay(event for _, log in history for event in log)):
        yield REPLAY, "the snapshot differs"


def _misprojected(store: Store, course: Course, scratch: Path) -> Iterator[str]:
    """Against projections that are made afresh from a copy of the log, undisturbed."""
    with closing(Store(open_database(f"sqlite:///{scratch / 'afresh.db'}"))) as afresh:
        with store.reading() as source, afresh.transaction() as copy:
            for table in _LOG:
                if rows := source.execute(select(table)).mappings().all():
                    copy.execute(insert(table), [dict(row) for row in rows])
            copy.execute(update(tables.snapshots).values(is_projected=False))
        classroom = Tutor(afresh, [course]).classrooms[course.id]
        # Opening the course has done this to the copy: a row from before midnight is out of date, not wrong.
        refresh_rows(store, classroom)
        for table in _PROJECTED:
            found, expected = _rows(store, table), _rows(afresh, table)
            if found != expected:
                yield f"{table.name}: {(found - expected).total()} rows too many, {(expected - found).total()} missing"


def _rows(store: Store, table: Table) -> Counter[str]:
    columns = [column for column in table.c if (table.name, column.name) not in _NOT_COMPARED]
    with store.reading() as connection:
        return Counter(repr(list(map(_comparable, row))) for row in connection.execute(select(*columns)))


def _comparable(value: object) -> object:
    if isinstance(value, datetime):
        return value.replace(tzinfo=value.tzinfo or UTC).isoformat()
    return round(value, 9) if isinstance(value, float) else value
