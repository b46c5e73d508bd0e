"""The students of a course, and adding a class list to them."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime

from sqlalchemy import insert, select

from tutor_core.roster.class_list import Listed
from tutor_core.roster.names import in_name_order
from tutor_core.roster.passes import add_personal_pass
from tutor_core.storage.locks import hold
from tutor_core.storage.store import Store, insert_student
from tutor_core.storage.tables import passes, roster, snapshots, students
from tutor_core.values import Value


class Member(Value):
    id: str
    name: str
    # None for a student who joined by themselves.
    email: str | None
    number: str | None
    turns: int
    personal_pass: str | None


def members_of(store: Store, course_id: str) -> list[Member]:
    """By name."""
    personal = (passes.c.student_id == students.c.id) & passes.c.expires_at.is_(None)
    query = (
        select(*students.c["id", "name"], *roster.c["email", "number"])
        .add_columns(snapshots.c.turn_number.label("turns"), passes.c.secret.label("personal_pass"))
        .select_from(students.join(snapshots).outerjoin(roster).outerjoin(passes, personal))
        .where(students.c.course_id == course_id, ~students.c.is_preview)
    )
    with store.reading() as connection:
        found = [Member(**row) for row in connection.execute(query).mappings()]
    return sorted(found, key=lambda member: (in_name_order(member.name), member.id))


def enrol(store: Store, course_id: str, listed: Sequence[Listed], now: datetime) -> int:
    """Adds those whom no earlier list had, and says how many. A name that a student typed proves nothing, so
    nobody who joined by themselves is taken for someone on the list."""
    with store.transaction() as connection:
        hold(connection, f"roster:{course_id}")
        earlier = [member for member in members_of(store, course_id) if member.email is not None]
        new = _not_among(listed, earlier)
        for entry in new:
            student = insert_student(connection, course_id, entry.name, now)
            connection.execute(insert(roster), {"student_id": student.id, "email": entry.email, "number": entry.number})
            add_personal_pass(connection, student.id)
    return len(new)


def _not_among(listed: Sequence[Listed], earlier: Sequence[Member]) -> list[Listed]:
    """By address or number; else by name, where neither of those tells them apart."""
    by_key = {key.casefold(): member.id for member in earlier for key in (member.email, member.number) if key}
    known = {entry: by_key.get(entry.email.casefold()) or by_key.get(entry.number.casefold()) for entry in listed}
    taken = set(known.values())
    namesakes: dict[str, list[Member]] = defaultdict(list)
    for member in earlier:
        if member.id not in taken:
            namesakes[member.name.casefold()].append(member)
    new = []
    for entry in (entry for entry in listed if not known[entry]):
        others = namesakes[entry.name.casefold()]
        same = [each for each in others if not (each.email and entry.email) and not (each.number and entry.number)]
        others.remove(same[0]) if same else new.append(entry)
    return new
