"""Which students an account is."""

from datetime import datetime

from sqlalchemy import Connection, delete, exists, insert, select, update

from tutor_core.chats.chat import Chat
from tutor_core.storage.locks import hold_students
from tutor_core.storage.records import Student
from tutor_core.storage.store import insert_student
from tutor_core.storage.tables import credentials, passes, snapshots, students
from tutor_core.storage.tables.chat_apps import chat_accounts, chat_arrivals, chat_outbox
from tutor_core.values import Value


class Seat(Value):
    """An account's place in a course."""

    student: Student
    is_current: bool
    is_origin: bool
    turns: int


def seats_of(connection: Connection, chat: Chat) -> list[Seat]:
    """In the order in which the students joined."""
    query = select(students, *chat_accounts.c["is_current", "is_origin"], snapshots.c.turn_number)
    query = query.select_from(chat_accounts.join(students).join(snapshots)).where(chat.rows_in(chat_accounts))
    return [
        Seat(
            student=Student(**{name: row[name] for name in Student.model_fields}),
            is_current=row["is_current"],
            is_origin=row["is_origin"],
            turns=row["turn_number"],
        )
        for row in connection.execute(query.order_by(students.c.joined_at, students.c.id)).mappings()
    ]


def sign_up(connection: Connection, chat: Chat, course_id: str, name: str, now: datetime) -> Student:
    """The only place where a chat app makes a new student."""
    student = insert_student(connection, course_id, name, now)
    _add_seat(connection, chat, student, is_origin=True)
    return student


def link(connection: Connection, chat: Chat, student: Student) -> Chat | None:
    """Returns the other account in this app that was the student until now, if there was one."""
    hold_students(connection, [student.id])
    theirs = select(chat_accounts.c.account).filter_by(student_id=student.id, app=chat.app)
    earlier = connection.scalar(theirs)
    if earlier == chat.account:
        switch_to(connection, chat, student)
        return None
    if earlier:
        unlink(connection, student, chat.app)
    _add_seat(connection, chat, student, is_origin=False)
    return Chat(chat.app, earlier) if earlier else None


def _add_seat(connection: Connection, chat: Chat, student: Student, is_origin: bool) -> None:
    seat = {**chat._asdict(), "student_id": student.id, "is_current": True, "is_origin": is_origin}
    connection.execute(insert(chat_accounts), seat)
    switch_to(connection, chat, student)


def switch_to(connection: Connection, chat: Chat, student: Student) -> None:
    is_theirs = chat_accounts.c.student_id == student.id
    connection.execute(update(chat_accounts).where(chat.rows_in(chat_accounts)).values(is_current=is_theirs))
    connection.execute(update(chat_arrivals).where(chat.rows_in(chat_arrivals)).values(student_id=student.id))


def unlink(connection: Connection, student: Student, app: str | None = None) -> None:
    """From one app, or from all. Nothing more of theirs is sent there, and no waiting message is taken as theirs."""
    theirs = {"student_id": student.id} | ({"app": app} if app else {})
    connection.execute(delete(chat_accounts).filter_by(**theirs))
    connection.execute(delete(chat_outbox).filter_by(**theirs))
    connection.execute(update(chat_arrivals).filter_by(**theirs).values(student_id=None, message_id=None))


def has_another_way_in(connection: Connection, student: Student, app: str) -> bool:
    """A browser, a personal link or another app. A one-time code that nobody has used is none."""
    ways = (
        exists().where(credentials.c.student_id == student.id),
        exists().where(passes.c.student_id == student.id, passes.c.expires_at.is_(None)),
        exists().where(chat_accounts.c.student_id == student.id, chat_accounts.c.app != app),
    )
    return any(connection.execute(select(*ways)).one())


def discard_if_unused(connection: Connection, seat: Seat, app: str) -> bool:
    """Someone who opens the class link and then links their real record should not be in the class twice."""
    hold_students(connection, [seat.student.id])
    turns = connection.scalar(select(snapshots.c.turn_number).filter_by(student_id=seat.student.id)) or 0
    if not seat.is_origin or turns > 1 or has_another_way_in(connection, seat.student, app):
        return False
    connection.execute(delete(students).where(students.c.id == seat.student.id))
    return True
