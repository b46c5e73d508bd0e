"""All that is stored about one student. It is found through the schema, so that no new table can be missed."""

import json
from typing import Any

from sqlalchemy import Table, delete, select

from tutor_core.roster.names import in_name_order
from tutor_core.storage.locks import hold_students
from tutor_core.storage.records import Student
from tutor_core.storage.store import Store
from tutor_core.storage.tables import metadata, students


def tables_about_students() -> list[Table]:
    return [table for table in metadata.sorted_tables if "student_id" in table.c]


def students_of(store: Store, course_id: str) -> list[dict[str, Any]]:
    query = select(*students.c["id", "name", "joined_at"]).where(
        students.c.course_id == course_id, ~students.c.is_preview
    )
    with store.reading() as connection:
        found = [dict(row) for row in connection.execute(query).mappings()]
    return sorted(found, key=lambda each: (in_name_order(each["name"]), each["id"]))


def export_student(store: Store, student: Student) -> dict[str, list[dict[str, Any]]]:
    """Every row, by table, but for the secrets that they sign in with."""
    keys = {students: students.c.id} | {table: table.c.student_id for table in tables_about_students()}
    found: dict[str, list[dict[str, Any]]] = {}
    with store.reading() as connection:
        for table, key in keys.items():
            columns = [column for column in table.c if not column.info.get("secret")]
            query = select(*columns).where(key == student.id).order_by(*table.primary_key)
            found[table.name] = [dict(row) for row in connection.execute(query).mappings()]
    for snapshot in found["snapshots"]:
        snapshot["learner"] = json.loads(snapshot["learner"])
    return found


def erase_student(store: Store, student: Student) -> None:
    with store.transaction() as connection:
        hold_students(connection, [student.id])
        connection.execute(delete(students).where(students.c.id == student.id))
    store.scrub()
