"""An instructor's message, on its way into a student's chat."""

from datetime import datetime

from sqlalchemy import Connection, update

from tutor_core.inbox.items import Item, close_item
from tutor_core.lesson.instructor import deliver
from tutor_core.projections.committed import Committed
from tutor_core.storage.records import Student, TurnRecord
from tutor_core.storage.tables import inbox_items
from tutor_core.tutor import Tutor

INTENT = "instructor"


def send_message(tutor: Tutor, student: Student, author: str, text: str) -> TurnRecord:
    return tutor.interject(student, INTENT, lambda turn: deliver(turn, author, text))


def reply_to(tutor: Tutor, item: Item, author: str, text: str, closing_at: datetime | None) -> None:
    """A student is quoted only their own words. The reply and the closing commit together."""

    def note_reply(connection: Connection, committed: Committed) -> None:
        connection.execute(update(inbox_items).filter_by(id=item.id).values(reply_turn=committed.turn.number))
        if closing_at:
            close_item(connection, item, closing_at, "answered")

    # Words written in distress are not put in front of the student again.
    asked = "" if item.kind == "care" else item.text or (item.kind in ("report", "unsure") and item.answer) or ""
    if student := tutor.store.student_by_id(item.student_id):
        tutor.interject(student, INTENT, lambda turn: deliver(turn, author, text, asked), note_reply)
