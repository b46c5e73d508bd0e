"""A course's conversations by latest activity, and the messages that match a search."""

from collections.abc import Sequence
from datetime import UTC, date, datetime, time
from typing import Any
from zoneinfo import ZoneInfo

from sqlalchemy import ColumnElement, Select, func, select

from tutor_core.conversations.transcript import topic_title
from tutor_core.conversations.words import highlighted, phrases_of
from tutor_core.lesson.classroom import Classroom
from tutor_core.projections.messages import id_at
from tutor_core.storage.full_text import Phrase, by_postgres_index, by_reading, by_sqlites_index, spaced
from tutor_core.storage.store import Store
from tutor_core.storage.tables import messages, snapshots, students, turns
from tutor_core.storage.tables.conversations import NOT_WEB
from tutor_core.values import Value

ROWS_A_PAGE = 50
FEW_MESSAGES = 100_000
RECENT_MESSAGES = 10_000
_LEAD_IN, _MOST_SHOWN = 80, 240

_ROWS = (
    select(
        *messages.c["id", "student_id", "turn_number", "topic", "flags"],
        *turns.c["at", "text", "pressed", "channel"],
        students.c.name,
        snapshots.c.purged_to,
    )
    .select_from(messages.join(turns).join(students).join(snapshots))
    .order_by(messages.c.id.desc())
)


class Filters(Value):
    search: str = ""
    student: str = ""
    topic: str = ""
    channel: str = ""
    flag: str = ""
    since: date | None = None
    until: date | None = None
    zone: ZoneInfo = ZoneInfo("UTC")
    """Whose days those are."""

    @property
    def is_empty(self) -> bool:
        return not any((self.search.strip(), self.student, self.topic, self.channel, self.flag, self.since, self.until))


class Found(Value):
    student: str
    name: str
    turn: int
    at: datetime
    pieces: tuple[str, ...]
    """The message, shortened. Every second piece is a match."""
    pressed: bool
    is_purged: bool
    channel: str
    topic: str | None
    flags: tuple[str, ...]


class Listing(Value):
    rows: tuple[Found, ...]
    older: str | None
    """The `before` of the next page. It is text, as JavaScript would round so large a number."""


def latest_of_each(store: Store, classroom: Classroom, before: int | None = None) -> Listing:
    """Each student's own last message."""
    own = select(messages.c.id).where(messages.c.student_id == students.c.id, messages.c.channel != "console")
    latest = own.order_by(messages.c.turn_number.desc()).limit(1).scalar_subquery().label("id")
    each = select(latest).where(students.c.course_id == classroom.course.id).subquery()
    query = select(each.c.id).where(each.c.id.is_not(None) if before is None else each.c.id < before)
    return _listing(store, classroom, query.order_by(each.c.id.desc()), [])


def matching(store: Store, classroom: Classroom, filters: Filters, before: int | None = None) -> Listing:
    phrases = phrases_of(filters.search)
    if filters.search.strip() and not phrases:
        return Listing(rows=(), older=None)
    query = _narrowed(classroom, filters)
    if not phrases:
        search = by_reading
    elif store.is_sqlite:
        is_narrowed = any((filters.student, filters.topic, filters.flag, filters.channel))
        search = by_reading if is_narrowed and _are_few(store, query) else by_sqlites_index
    else:
        query = _within(query, messages.c.id, filters, before)
        search = by_reading if _fills_a_page_soon(store, query, phrases) else by_postgres_index
    query, order = search(query, phrases)
    return _listing(store, classroom, _within(query, order, filters, before).order_by(order.desc()), phrases)


def _within(query: Select[Any], order: ColumnElement[int], filters: Filters, before: int | None) -> Select[Any]:
    if filters.since:
        query = query.where(order >= id_at(datetime.combine(filters.since, time.min, filters.zone)))
    ends = [] if before is None else [before - 1]
    if filters.until:
        ends.append(id_at(datetime.combine(filters.until, time.max.replace(fold=1), filters.zone)))
    return query.where(order <= min(ends)) if ends else query


def _narrowed(classroom: Classroom, filters: Filters) -> Select[Any]:
    query = select(messages.c.id).where(messages.c.course_id == classroom.course.id)
    if filters.student:
        query = query.where(messages.c.student_id == filters.student)
    if filters.topic:
        ids = classroom.lineage.topics
        now = ids.now(filters.topic)
        query = query.where(messages.c.topic.in_([now, *(old for old, new in ids.renamed.items() if new == now)]))
    if filters.channel:
        query = query.where(messages.c.channel == filters.channel)
        query = query if filters.channel == "web" else query.where(NOT_WEB)
    if filters.flag:
        has_flag = messages.c.flags.contains(spaced([filters.flag]), autoescape=True)
        query = query.where(messages.c.flags.is_not(None), has_flag)
    return query


def _are_few(store: Store, query: Select[Any]) -> bool:
    """Then reading them all is quicker than going through every use of a common word."""
    with store.reading() as connection:
        return connection.scalar(query.offset(FEW_MESSAGES).limit(1)) is None


def _fills_a_page_soon(store: Store, query: Select[Any], phrases: Sequence[Phrase]) -> bool:
    """PostgreSQL's index would fetch every use of a common word, where reading from the newest stops at a page."""
    with store.reading() as connection:
        oldest = connection.scalar(query.order_by(messages.c.id.desc()).offset(RECENT_MESSAGES).limit(1))
        if oldest is None:
            return True
        recent = by_reading(query.where(messages.c.id > oldest), phrases)[0].limit(ROWS_A_PAGE + 1).subquery()
        return connection.execute(select(func.count()).select_from(recent)).scalar_one() > ROWS_A_PAGE


def _listing(store: Store, classroom: Classroom, newest_first: Select[Any], phrases: Sequence[Phrase]) -> Listing:
    with store.reading() as connection:
        ids = connection.scalars(newest_first.limit(ROWS_A_PAGE + 1)).all()
        rows = connection.execute(_ROWS.where(messages.c.id.in_(ids[:ROWS_A_PAGE]))).all()
    older = str(ids[ROWS_A_PAGE - 1]) if len(ids) > ROWS_A_PAGE else None
    return Listing(rows=tuple(_found(classroom, row, phrases) for row in rows), older=older)


def _found(classroom: Classroom, row: Any, phrases: Sequence[Phrase]) -> Found:
    return Found(
        student=row.student_id,
        name=row.name,
        turn=row.turn_number,
        at=row.at.replace(tzinfo=row.at.tzinfo or UTC),
        pieces=(row.text,) if row.pressed else _shortened(highlighted(row.text, phrases) if phrases else [row.text]),
        pressed=row.pressed,
        is_purged=row.turn_number <= row.purged_to,
        channel=row.channel,
        topic=row.topic and topic_title(classroom, row.topic),
        flags=tuple((row.flags or "").split()),
    )


def _shortened(pieces: list[str]) -> tuple[str, ...]:
    """From a little before the first match."""
    if len(pieces) > 1 and len(pieces[0]) > _LEAD_IN:
        pieces = ["…" + pieces[0][-_LEAD_IN:], *pieces[1:]]
    room = _MOST_SHOWN
    for place, piece in enumerate(pieces):
        if len(piece) > room:
            return (*pieces[:place], piece[:room] + "…")
        room -= len(piece)
    return tuple(pieces)
