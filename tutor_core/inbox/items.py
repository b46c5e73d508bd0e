"""Reading the inbox, and closing and reopening what is in it."""

from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Annotated, Any

from pydantic import AfterValidator, Field, Json
from sqlalchemy import ColumnElement, Connection, and_, case, exists, func, select, update

from tutor_core.inbox.kinds import KINDS, Kind, Outcome
from tutor_core.questions import Problem
from tutor_core.storage.locks import hold_students
from tutor_core.storage.store import Store
from tutor_core.storage.tables import answers, inbox_items, students
from tutor_core.values import Value

# SQLite keeps no time zone.
Moment = Annotated[datetime, AfterValidator(lambda at: at.astimezone(UTC) if at.tzinfo else at.replace(tzinfo=UTC))]

_item = inbox_items.c
_URGENCY = case({kind: rank for rank, kind in enumerate(KINDS)}, value=_item.kind)
_ITEMS = (
    select(inbox_items, students.c.name, answers.c.text.label("answer"), answers.c.verdict)
    .join(students, students.c.id == _item.student_id)
    .outerjoin(answers, and_(answers.c.student_id == _item.student_id, answers.c.turn_number == _item.answer_turn))
)


class Item(Value):
    id: int
    course_id: str = Field(exclude=True)
    kind: Kind
    cause: str = Field(exclude=True)
    student_id: str
    name: str
    turn_number: int
    at: Moment
    times: int
    text: str
    earlier_text: str
    topic: str | None
    problem: Json[Problem] | None
    answer_turn: int | None
    answer: str | None
    verdict: str | None
    closed_at: Moment | None
    outcome: Outcome | None
    reply_turn: int | None


class Group(Value):
    """The items of one kind and cause, which one reply can answer. `items` may be only some of the `size`."""

    kind: Kind
    size: int
    latest: Moment
    items: tuple[Item, ...]


class Inbox:
    def __init__(self, store: Store, course_id: str) -> None:
        self._store = store
        self._in_course = _item.course_id == course_id

    def counts(self) -> dict[Kind, int]:
        """Of open groups, most urgent kind first."""
        groups = select(_item.kind).where(self._in_course, _item.closed_at.is_(None)).group_by(_item.kind, _item.cause)
        kinds = groups.subquery().c.kind
        with self._store.reading() as connection:
            found = dict(connection.execute(select(kinds, func.count()).group_by(kinds)).all())
        return {kind: found.get(kind, 0) for kind in KINDS}

    def groups(
        self, kinds: Sequence[Kind] = KINDS, is_done: bool = False, skip: int = 0, most: int = 20, most_each: int = 4
    ) -> list[Group]:
        """Open ones by urgency, then size, then the longest waiting. Done ones, the latest first."""
        key = (_item.closed_at, _item.kind, _item.cause)
        query = select(*key).where(self._in_course, _item.kind.in_(kinds)).group_by(*key)
        if is_done:
            query = query.where(_item.closed_at.is_not(None)).order_by(*(column.desc() for column in key))
        else:
            query = query.where(_item.closed_at.is_(None))
            query = query.order_by(_URGENCY, func.count().desc(), func.min(_item.at), _item.cause)
        with self._store.reading() as connection:
            keys = connection.execute(query.offset(skip).limit(most)).all()
            return [group for key in keys if (group := _group(connection, self._sharing(*key), 0, most_each))]

    def group_of(self, item_id: int, alone: bool = False, skip: int = 0, most: int | None = None) -> Group | None:
        own = and_(self._in_course, _item.id == item_id)
        with self._store.reading() as connection:
            key = connection.execute(select(_item.closed_at, _item.kind, _item.cause).where(own)).first()
            return _group(connection, own if alone else self._sharing(*key), skip, most) if key else None

    def open_with(self, item: Item) -> tuple[Item, ...]:
        """The open items of its kind and cause, whether or not it is still one of them."""
        with self._store.reading() as connection:
            group = _group(connection, self._sharing(None, item.kind, item.cause), 0, None)
        return group.items if group else ()

    def close(self, items: Sequence[Item], now: datetime) -> None:
        with self._store.transaction() as connection:
            hold_students(connection, [item.student_id for item in items])
            for item in items:
                close_item(connection, item, now, "done")

    def reopen(self, items: Sequence[Item]) -> int:
        """How many were: one stays closed if the student has raised the same thing again."""
        with self._store.transaction() as connection:
            hold_students(connection, [item.student_id for item in items])
            return sum(reopen_item(connection, item.id) for item in items)

    def _sharing(self, closed_at: datetime | None, kind: str, cause: str) -> ColumnElement[bool]:
        return and_(self._in_course, _item.closed_at == closed_at, _item.kind == kind, _item.cause == cause)


def close_item(connection: Connection, item: Item, now: datetime, outcome: Outcome) -> None:
    """Not if the student has added to it since it was read."""
    unchanged = (_item.id == item.id, _item.times == item.times, _item.closed_at.is_(None))
    connection.execute(update(inbox_items).where(*unchanged).values(closed_at=now, outcome=outcome))


def reopen_item(connection: Connection, item_id: int) -> bool:
    other = inbox_items.alias()
    is_raised_again = exists().where(
        other.c.closed_at.is_(None), *(other.c[name] == _item[name] for name in ("student_id", "kind", "cause"))
    )
    reopening = update(inbox_items).where(_item.id == item_id, ~is_raised_again)
    return bool(connection.execute(reopening.values(closed_at=None, outcome=None)).rowcount)


def _group(connection: Connection, members: ColumnElement[bool], skip: int, most: int | None) -> Group | None:
    size, latest = connection.execute(select(func.count(), func.max(_item.at)).where(members)).one()
    query = _ITEMS.where(members).order_by(_item.at, _item.id).offset(skip).limit(most)
    rows: Sequence[Any] = connection.execute(query).mappings().all()
    items = tuple(Item(**row) for row in rows)
    return Group(kind=items[0].kind, size=size, latest=latest, items=items) if items else None
