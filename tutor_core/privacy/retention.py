"""Removes the words of old conversations. The evidence stays, so mastery is unchanged and the log still replays."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from threading import Event as Signal

from sqlalchemy import Connection, bindparam, exists, func, select, update

from tutor_core.chats.forgetting import forget_stale_chats
from tutor_core.learner.events import EVENT, Event, LookedUp, PartsFilled
from tutor_core.learner.replay import replay
from tutor_core.learner.state import Learner
from tutor_core.privacy.records import tables_about_students
from tutor_core.storage.lapsing import sweep
from tutor_core.storage.store import Store
from tutor_core.storage.tables import courses, events, inbox_items, snapshots, students, turns

MAX_DAYS = 3650


def retention_days(store: Store, course_id: str) -> int | None:
    with store.reading() as connection:
        days: int | None = connection.scalar(select(courses.c.retention_days).where(courses.c.id == course_id))
    return days


def set_retention_days(store: Store, course_id: str, days: int | None) -> None:
    with store.transaction() as connection:
        connection.execute(update(courses).where(courses.c.id == course_id).values(retention_days=days))


def purge(store: Store, now: datetime, stop: Signal | None = None) -> None:
    """For every course that has a period, served or not. A student at a time, so that nobody's turn waits long."""
    forget_stale_chats(store, now)
    with store.transaction() as connection:
        sweep(connection, now)
    due = list(_due(store, now))
    for student, first, last in due:
        if stop and stop.is_set():
            return
        with store.transaction() as connection:
            _purge_turns(connection, student, first, last)
    if due:
        store.scrub()


def _due(store: Store, now: datetime) -> Iterator[tuple[str, int, int]]:
    """Each student with turns past the period, and the first and last of them."""
    with store.reading() as connection:
        for course, days in connection.execute(select(*courses.c["id", "retention_days"])).all():
            if days:
                query = select(turns.c.student_id, func.min(turns.c.number), func.max(turns.c.number))
                query = query.select_from(students.join(snapshots).join(turns)).group_by(turns.c.student_id)
                is_due = (turns.c.number > snapshots.c.purged_to, turns.c.at < now - timedelta(days=days))
                yield from connection.execute(query.where(students.c.course_id == course, *is_due)).all()


def _purge_turns(connection: Connection, student: str, first: int, last: int) -> None:
    theirs = snapshots.c.student_id == student
    # This locks the student, and finds out whether another server has been here first.
    if not connection.execute(
        update(snapshots).where(theirs, snapshots.c.purged_to < last).values(purged_to=last)
    ).rowcount:
        return
    # A proposal may quote the message that led to it.
    has_written_since = exists().where(
        turns.c.student_id == student, turns.c.number > last, turns.c.channel != "console"
    )
    connection.execute(update(snapshots).where(theirs, ~has_written_since).values(slots=None))
    # The replies go too, as they quote the student.
    old_turns = update(turns).where(turns.c.student_id == student, turns.c.number.between(first, last))
    connection.execute(old_turns.values(text="", replies=[], moves={}))
    for table in tables_about_students():
        if typed := {column.name: "" for column in table.c if column.info.get("typed")}:
            old = (table.c.student_id == student, table.c.turn_number.between(first, last))
            connection.execute(update(table).where(*old).values(typed))
    removed = _purge_events(connection, student, first, last)
    _purge_inbox(connection, student, last)
    stored = connection.scalar(select(snapshots.c.learner).where(theirs))
    if stored and removed.intersection(_words_in(Learner.model_validate_json(stored))):
        log = select(events.c.data).where(events.c.student_id == student).order_by(*events.primary_key)
        learner = replay(map(EVENT.validate_python, connection.scalars(log)))
        connection.execute(update(snapshots).where(theirs).values(learner=learner.model_dump_json()))


def _purge_inbox(connection: Connection, student: str, last: int) -> None:
    """An item that came up again has the later turn's number, and still holds the earlier turns' words."""
    flags = select(events.c.data).filter_by(student_id=student, kind="flagged").where(events.c.turn_number > last)
    kept = [data["text"] for data in connection.scalars(flags.order_by(*events.primary_key)) if data.get("text")]
    items = select(inbox_items).filter_by(student_id=student).where(inbox_items.c.turn_number > last)
    for item in connection.execute(items).all():
        earlier = (text for text in dict.fromkeys(kept) if f"\n{text}\n" in f"\n{item.earlier_text}\n")
        words = {"text": item.text if item.text in kept else "", "earlier_text": "\n".join(earlier)}
        connection.execute(update(inbox_items).filter_by(id=item.id).values(words))


def _purge_events(connection: Connection, student: str, first: int, last: int) -> set[str]:
    """Returns the words that it removed."""
    theirs = events.c.student_id == student
    query = select(*events.c["turn_number", "position", "data"]).where(
        theirs, events.c.turn_number.between(first, last)
    )
    removed: set[str] = set()
    changes = []
    for number, position, data in connection.execute(query).all():
        blank, words = _without_words(EVENT.validate_python(data))
        if any(words):
            removed.update(filter(None, words))
            changes.append({"number": number, "place": position, "data": blank.model_dump(mode="json")})
    if changes:
        one = (theirs, events.c.turn_number == bindparam("number"), events.c.position == bindparam("place"))
        connection.execute(update(events).where(*one), changes)
    return removed


def _without_words(event: Event) -> tuple[Event, tuple[str, ...]]:
    match event:
        case PartsFilled():
            return PartsFilled(answers=()), event.answers
        case LookedUp():
            return LookedUp(text="", found=None), (event.text, event.found.subject if event.found else "")
    text = getattr(event, "text", "")
    return (event.but(text="") if text else event), (text,)


def _words_in(learner: Learner) -> Iterator[str]:
    for question in filter(None, (learner.question, learner.last_missed)):
        yield from (question.last_attempt, *question.filled)
    if learner.lookup:
        yield learner.lookup.subject
