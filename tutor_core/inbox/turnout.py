"""How many students a course has, and how many of them come."""

from datetime import datetime, timedelta

from sqlalchemy import and_, case, func, select

from tutor_core.storage.store import Store
from tutor_core.storage.tables import students, turns
from tutor_core.values import Value


class Turnout(Value):
    enrolled: int
    started: int
    in_the_last_week: int


def turnout(store: Store, course_id: str, now: datetime) -> Turnout:
    own_turns = and_(turns.c.student_id == students.c.id, turns.c.channel != "console")
    last = select(turns.c.at).where(own_turns).order_by(turns.c.number.desc()).limit(1).scalar_subquery()
    seen = select(last.label("at")).where(students.c.course_id == course_id, ~students.c.is_preview).subquery()
    recent = case((seen.c.at > now - timedelta(days=7), 1))
    with store.reading() as connection:
        enrolled, started, lately = connection.execute(
            select(func.count(), func.count(seen.c.at), func.count(recent))
        ).one()
    return Turnout(enrolled=enrolled, started=started, in_the_last_week=lately)
