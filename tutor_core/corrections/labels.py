"""What instructors say that misread messages meant."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any

from sqlalchemy import Connection, delete, exists, func, insert, select

from tutor_core.conversations import reasons
from tutor_core.corrections.rulebook import CorrectionRefused
from tutor_core.lesson.moves import Intent
from tutor_core.projections.committed import Committed
from tutor_core.storage.locks import hold_students
from tutor_core.storage.records import Student
from tutor_core.storage.store import Store
from tutor_core.storage.tables import doubts, labels, retrainings, students, turns

MEANINGS = {intent: meaning for intent, meaning in reasons.MEANINGS.items() if intent != "nlu_fallback"}
DOUBTFUL_BELOW = 0.6
PAGE_SIZE = 30
_NOTE_DOUBT = insert(doubts)


def project_doubt(connection: Connection, committed: Committed) -> None:
    turn, student = committed.turn, committed.student
    if (turn.intent == "nlu_fallback" or turn.confidence < DOUBTFUL_BELOW) and not student.is_preview:
        row = {"student_id": student.id, "turn_number": turn.number, "course_id": student.course_id, "at": turn.at}
        connection.execute(_NOTE_DOUBT, row)


def doubtful(store: Store, course_id: str) -> list[dict[str, Any]]:
    """The latest that have no label yet."""
    query = select(*turns.c["student_id", "number", "at", "text", "intent", "confidence"], students.c.name)
    is_labelled = exists().where(
        labels.c.student_id == doubts.c.student_id, labels.c.turn_number == doubts.c.turn_number
    )
    query = query.select_from(doubts.join(turns).join(students, students.c.id == turns.c.student_id))
    query = query.where(doubts.c.course_id == course_id, turns.c.text != "", ~turns.c.pressed, ~is_labelled)
    with store.reading() as connection:
        return [dict(row) for row in connection.execute(query.order_by(doubts.c.at.desc()).limit(PAGE_SIZE)).mappings()]


def labels_of(store: Store, course_id: str, page: int) -> list[dict[str, Any]]:
    """Newest first, and one more than a page holds if there are more."""
    query = select(labels).join(students, students.c.id == labels.c.student_id)
    query = query.where(students.c.course_id == course_id, labels.c.text != "").order_by(labels.c.id.desc())
    with store.reading() as connection:
        rows = connection.execute(query.offset((page - 1) * PAGE_SIZE).limit(PAGE_SIZE + 1))
        return [dict(row) for row in rows.mappings()]


def label(store: Store, student: Student, number: int, intent: Intent, author: str, now: datetime) -> None:
    """Raises LookupError if the student has no such turn."""
    if intent not in MEANINGS:
        raise CorrectionRefused("Say what the message meant.")
    with store.transaction() as connection:
        # So that a purge cannot slip in between reading the text and copying it.
        hold_students(connection, [student.id])
        turn = connection.execute(
            select(*turns.c["text", "pressed"]).filter_by(student_id=student.id, number=number)
        ).first()
        if turn is None:
            raise LookupError(number)
        if turn.pressed or not turn.text.strip():
            raise CorrectionRefused("Only a typed message that is still kept can be labelled.")
        key = {"student_id": student.id, "turn_number": number}
        connection.execute(delete(labels).filter_by(**key))
        connection.execute(
            insert(labels), {**key, "text": turn.text, "intent": intent, "made_by": author, "made_at": now}
        )


def unlabel(store: Store, student: Student, number: int) -> None:
    with store.transaction() as connection:
        connection.execute(delete(labels).filter_by(student_id=student.id, turn_number=number))


def every_label(store: Store) -> Sequence[tuple[str, str]]:
    """Each text and its intent, from every course, oldest first."""
    query = select(*labels.c["text", "intent"]).where(labels.c.text != "", labels.c.intent.in_(list(MEANINGS)))
    with store.reading() as connection:
        return [(text, intent) for text, intent in connection.execute(query.order_by(labels.c.id))]


def ask_for_retraining(store: Store, now: datetime) -> None:
    with store.transaction() as connection:
        connection.execute(insert(retrainings), {"asked_at": now})


def retrainings_asked(store: Store) -> int:
    """How many there have ever been, on any server."""
    with store.reading() as connection:
        return connection.execute(select(func.count()).select_from(retrainings)).scalar_one()
