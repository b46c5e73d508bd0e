"""The stored corrections, and the students whose recount each still waits for."""

import json
import threading
from collections import defaultdict
from datetime import datetime
from typing import Literal

from sqlalchemy import Connection, false, insert, literal, or_, select, true, update

from tutor_core.corrections.rulings import Acceptance, Rulings
from tutor_core.grading import Marking
from tutor_core.lesson.classroom import Classroom
from tutor_core.storage.revisions import revise, revision_of
from tutor_core.storage.store import Store
from tutor_core.storage.tables import corrections, recounts, snapshots, students
from tutor_core.values import Value

_IN_FORCE = corrections.c.undone_at.is_(None)


class CorrectionRefused(Exception):
    pass


class Correction(Value):
    kind: Literal["override", "accept", "retire"]
    question: str
    detail: str = ""
    """An override's `Marking` or an `Acceptance`, as JSON."""
    student_id: str | None = None
    turn_number: int | None = None


def earlier_ids(classroom: Classroom, question: str) -> list[str]:
    """Today's id, and every one that the question has had."""
    ids = classroom.lineage.questions
    return [ids.now(question), *(old for old, new in ids.renamed.items() if new == ids.now(question))]


class Rulebook:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._known: dict[str, tuple[str, Rulings]] = {}
        # Held for one student's recount.
        self.recounting = threading.Lock()

    def rulings(self, classroom: Classroom, revision: str | None = None) -> Rulings:
        """A caller who has just read the course's revision saves a query by giving it."""
        course_id = classroom.course.id
        revision = revision_of(self._store, course_id) if revision is None else revision
        known_at, known = self._known.get(course_id, (None, None))
        if known is None or known_at != revision or known.ids is not classroom.lineage.questions:
            known = self.read(classroom)
            self._known[course_id] = revision, known
        return known

    def read(self, classroom: Classroom) -> Rulings:
        ids, retired, accepted = classroom.lineage.questions, set(), defaultdict[str, dict[int, Acceptance]](dict)
        query = select(*corrections.c["id", "kind", "question", "detail"]).order_by(corrections.c.id)
        query = query.where(corrections.c.course_id == classroom.course.id, corrections.c.kind != "override", _IN_FORCE)
        with self._store.reading() as connection:
            for number, kind, question, detail in connection.execute(query):
                if kind == "retire":
                    retired.add(ids.now(question))
                else:
                    accepted[ids.now(question)][number] = Acceptance.model_validate_json(detail)
        return Rulings(ids, frozenset(retired), dict(accepted))

    def overrides(self, student_id: str) -> dict[int, Marking]:
        """By turn. The latest of several holds."""
        query = select(*corrections.c["turn_number", "detail"]).where(corrections.c.student_id == student_id, _IN_FORCE)
        with self._store.reading() as connection:
            rows = connection.execute(query.order_by(corrections.c.id))
            return {turn: Marking.model_validate_json(detail) for turn, detail in rows}

    def add(self, classroom: Classroom, correction: Correction, author: str, now: datetime) -> int:
        row = {**dict(correction), "course_id": classroom.course.id, "made_by": author, "made_at": now}
        with self._store.transaction() as connection:
            revise(connection, classroom.course.id)
            number: int = connection.execute(insert(corrections).returning(corrections.c.id), row).scalar_one()
            _queue(connection, classroom, number, correction, is_undoing=False)
        return number

    def undo(self, classroom: Classroom, number: int, author: str, now: datetime) -> None:
        """Raises LookupError if the course has no such correction."""
        it = (corrections.c.id == number, corrections.c.course_id == classroom.course.id)
        with self._store.transaction() as connection:
            revise(connection, classroom.course.id)
            row = connection.execute(select(*corrections.c[tuple(Correction.model_fields)]).where(*it)).first()
            if row is None:
                raise LookupError(number)
            undoing = update(corrections).where(*it, _IN_FORCE).values(undone_by=author, undone_at=now)
            if not connection.execute(undoing).rowcount:
                raise CorrectionRefused("That correction has been undone already.")
            _queue(connection, classroom, number, Correction(**row._asdict()), is_undoing=True)


def _queue(connection: Connection, classroom: Classroom, number: int, correction: Correction, is_undoing: bool) -> None:
    """With the correction itself, so that an interruption loses nobody."""
    if correction.student_id:
        touched = students.c.id == correction.student_id
    else:
        # A snapshot has a record under the id of every question that was ever asked.
        keys = (json.dumps(name, ensure_ascii=False) + ":" for name in earlier_ids(classroom, correction.question))
        touched = or_(*(snapshots.c.learner.contains(key, autoescape=True) for key in keys))
    rows = select(literal(number), students.c.id, literal(is_undoing), true(), false()).join(snapshots)
    rows = rows.where(students.c.course_id == classroom.course.id, touched)
    columns = ["correction_id", "student_id", "is_undoing", "is_due", "has_moved"]
    connection.execute(insert(recounts).from_select(columns, rows))
