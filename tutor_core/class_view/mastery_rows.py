"""Keeps each student's row of the heat map up to date: turn by turn, day by day, and after an edit to the course."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import Any

from sqlalchemy import Connection, bindparam, insert, select, update

from tutor_core.class_view.cells import BLANK_CELL, layout_of, mastered_count, row_of
from tutor_core.learner.renaming import changed_ids, with_new_ids
from tutor_core.learner.standing import Standing
from tutor_core.learner.state import Learner
from tutor_core.lesson.classroom import Classroom
from tutor_core.projections.committed import Committed
from tutor_core.storage.locks import hold_students
from tutor_core.storage.store import Store
from tutor_core.storage.tables import mastery_rows, milestones, snapshots, students

_BATCH = 50
_UPDATE = update(mastery_rows).where(mastery_rows.c.student_id == bindparam("student"))
_INSERT = insert(mastery_rows)
_MILESTONE = insert(milestones)


def project_mastery(connection: Connection, committed: Committed) -> None:
    before, after, student = committed.before.learner, committed.after.learner, committed.student
    if student.is_preview or (committed.turn.number > 1 and _bearing(before) == _bearing(after)):
        return
    _save(connection, student.id, row_of(committed.after))
    layout = layout_of(committed.after.course)
    if (mastered := mastered_count(after, layout)) != mastered_count(before, layout):
        row = {"student_id": student.id, "turn_number": committed.turn.number, "at": committed.turn.at}
        connection.execute(_MILESTONE, row | {"mastered": mastered})


def _bearing(learner: Learner) -> tuple[object, ...]:
    """All of a snapshot that its row depends on."""
    return learner.topics, learner.lesson and learner.lesson.topic, learner.treatment


def _save(connection: Connection, student_id: str, row: dict[str, str]) -> None:
    if not connection.execute(_UPDATE, {"student": student_id, **row}).rowcount:
        connection.execute(_INSERT, {"student_id": student_id, **row})


def standing_today(classroom: Classroom, learner: Learner, now: datetime | None = None) -> Standing:
    """Under today's ids."""
    change = changed_ids(learner, classroom.lineage)
    return classroom.standing(with_new_ids(learner, change) if change else learner, now)


def current_rows(store: Store, classroom: Classroom) -> list[tuple[str, str, str]]:
    """Each student's id, name and cells. A row that an edit or a new day has outdated is worked out afresh."""
    stored, blank = _stored(store, classroom), BLANK_CELL * len(classroom.course.topics)
    fresh = {student: row["cells"] for batch in _redone(store, classroom, stored) for student, _, row in batch}
    marks = _current_marks(classroom)
    return [(row.id, row.name, fresh.get(row.id, row.cells if row.layout in marks else blank)) for row in stored]


def _current_marks(classroom: Classroom) -> tuple[str, str]:
    layout, now = layout_of(classroom.course), classroom.now()
    return layout.mark, layout.mark_on(now.toordinal() if now else None, classroom.withdrawn)


def refresh_rows(store: Store, classroom: Classroom) -> None:
    """Stores the rows that are out of date, but for those of students who take a turn meanwhile."""
    for batch in _redone(store, classroom, _stored(store, classroom)):
        latest = select(snapshots.c.student_id, snapshots.c.turn_number)
        latest = latest.where(snapshots.c.student_id.in_([student for student, _, _ in batch]))
        with store.transaction() as connection:
            hold_students(connection, [student for student, _, _ in batch])
            numbers = {row.student_id: row.turn_number for row in connection.execute(latest)}
            for student, number, row in batch:
                if numbers.get(student) == number:
                    _save(connection, student, row)


def _stored(store: Store, classroom: Classroom) -> Sequence[Any]:
    query = select(*students.c["id", "name"], snapshots.c.turn_number, *mastery_rows.c["layout", "cells", "strays"])
    query = query.select_from(students.join(snapshots).outerjoin(mastery_rows))
    with store.reading() as connection:
        return connection.execute(
            query.where(students.c.course_id == classroom.course.id, ~students.c.is_preview)
        ).all()


def _redone(
    store: Store, classroom: Classroom, stored: Sequence[Any]
) -> Iterator[list[tuple[str, int, dict[str, str]]]]:
    """The outdated rows in batches, each with its student and the turn that it is true of."""
    marks, renamed = _current_marks(classroom), classroom.lineage.topics.renamed.keys()
    outdated = [
        row.id
        for row in stored
        if row.turn_number and (row.layout not in marks or not renamed.isdisjoint(row.strays.splitlines()))
    ]
    for start in range(0, len(outdated), _BATCH):
        query = select(*snapshots.c["student_id", "turn_number", "learner"])
        with store.reading() as connection:
            found = connection.execute(query.where(snapshots.c.student_id.in_(outdated[start : start + _BATCH]))).all()
        yield [
            (student, number, row_of(standing_today(classroom, Learner.model_validate_json(learner))))
            for student, number, learner in found
        ]
