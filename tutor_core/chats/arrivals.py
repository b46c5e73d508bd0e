"""Messages that an app has handed over, until they have been answered."""

from datetime import UTC, datetime
from typing import Literal

from sqlalchemy import Connection, delete, exists, insert, select, update
from sqlalchemy.exc import IntegrityError

from tutor_core.chats.chat import Chat
from tutor_core.chats.marks import is_seen, mark_seen
from tutor_core.storage.records import Student
from tutor_core.storage.store import Store, digest_of
from tutor_core.storage.tables import events
from tutor_core.storage.tables.chat_apps import chat_accounts, chat_arrivals
from tutor_core.values import Value

MOST_WAITING = 50

# An "early" text came before the open question was sent. "named" is talk about the tutor, and "mention" talk to it.
Kind = Literal["text", "early", "mention", "named", "button", "attachment", "edit", "group", "too_long", "too_many"]


class Incoming(Value):
    event: str
    """The same for each delivery of one event."""
    position: int
    kind: Kind = "text"
    text: str = ""
    button: str | None = None
    """The one that was pressed. With a text, the first one of the message that it replies to."""
    at: datetime | None = None
    """When it was written, if that was well before it came."""
    name: str = ""
    """Of the sender, where the app gives it with each message."""


class Waiting(Incoming):
    id: int
    student_id: str | None
    message_id: str | None


def keep(store: Store, chat: Chat, incoming: Incoming, now: datetime) -> None:
    """Once, however often it is delivered and to whichever servers."""
    event = digest_of(f"{chat.app}:{incoming.event}")
    try:
        with store.transaction() as connection:
            mark_seen(connection, event, now)
            _add(connection, chat, incoming.but(event=event), now)
    except IntegrityError:
        with store.reading() as connection:
            if not is_seen(connection, event):
                raise


def _add(connection: Connection, chat: Chat, incoming: Incoming, now: datetime) -> None:
    waiting = connection.scalars(select(chat_arrivals.c.kind).where(chat.rows_in(chat_arrivals))).all()
    if "too_many" in waiting:
        return
    if len(waiting) >= MOST_WAITING:
        incoming = Incoming(event=incoming.event, position=incoming.position, kind="too_many")
    current = select(chat_accounts.c.student_id).where(chat.rows_in(chat_accounts), chat_accounts.c.is_current)
    row = {**dict(incoming), **chat._asdict(), "student_id": connection.scalar(current), "at": incoming.at or now}
    connection.execute(insert(chat_arrivals), row)


def next_waiting(store: Store, chat: Chat) -> Waiting | None:
    """One that has been begun is finished first, even if an earlier one has come in since."""
    query = select(*chat_arrivals.c[tuple(Waiting.model_fields)]).where(chat.rows_in(chat_arrivals))
    query = query.order_by(chat_arrivals.c.message_id.is_(None), chat_arrivals.c.position, chat_arrivals.c.id)
    with store.reading() as connection:
        row = connection.execute(query.limit(1)).mappings().first()
    return Waiting(**row).but(at=row["at"].replace(tzinfo=row["at"].tzinfo or UTC)) if row else None


def mark_early(store: Store, chat: Chat, student_id: str, turn_number: int) -> None:
    """Called as a turn's replies go out. If it asks a question, what is waiting was written without seeing that."""
    theirs = (events.c.student_id == student_id, events.c.turn_number == turn_number)
    typed = select(chat_arrivals.c.id).where(chat.rows_in(chat_arrivals)).filter_by(kind="text", message_id=None)
    with store.reading() as connection:
        early = connection.scalars(typed.where(exists().where(*theirs, events.c.kind == "question_asked"))).all()
    if early:
        with store.transaction() as connection:
            connection.execute(update(chat_arrivals).where(chat_arrivals.c.id.in_(early)).values(kind="early"))


def put_back(connection: Connection, chat: Chat, waiting: Waiting, student: Student, now: datetime) -> None:
    """Its words alone wait once more, next in line, while the message itself becomes another turn."""
    words = Incoming(event=waiting.event, position=waiting.position, text=waiting.text, at=now)
    connection.execute(insert(chat_arrivals), {**dict(words), **chat._asdict(), "student_id": student.id})


def claim(connection: Connection, waiting: Waiting) -> bool:
    """False if it has been settled or erased meanwhile. Else nothing can do so until this transaction ends."""
    unsettled = update(chat_arrivals).filter_by(id=waiting.id, message_id=None)
    return bool(connection.execute(unsettled.values(message_id=None)).rowcount)


def make_a_turn(
    connection: Connection, waiting: Waiting, student: Student, message_id: str, text: str, button: str | None
) -> None:
    turn = {"student_id": student.id, "message_id": message_id, "text": text, "button": button}
    connection.execute(update(chat_arrivals).filter_by(id=waiting.id).values(turn))


def finish(connection: Connection, waiting: Waiting) -> bool:
    return bool(connection.execute(delete(chat_arrivals).filter_by(id=waiting.id)).rowcount)
