"""The corrections as the console shows them."""

from datetime import datetime
from typing import Any

from sqlalchemy import ColumnElement, ScalarSelect, func, select

from tutor_core.corrections.making import any_draw, why_not_acceptable
from tutor_core.corrections.rulings import Acceptance, Rulings, right_answers
from tutor_core.grading import Key, Marking, Verdict
from tutor_core.lesson.classroom import Classroom
from tutor_core.storage.store import Store
from tutor_core.storage.tables import answers, corrections, recounts, students
from tutor_core.values import Value

PAGE_SIZE = 30


class Listed(Value):
    id: int
    kind: str
    question: str
    made_by: str
    made_at: datetime
    undone_by: str | None
    undone_at: datetime | None
    student_id: str | None
    student: str | None
    turn_number: int | None
    moved: int
    moved_back: int
    waiting: int
    verdict: Verdict | None = None
    accepted: Acceptance | None = None
    is_outdated: bool = False
    """The course now gives another answer, so it holds only for the answers from before."""


class Part(Value):
    gap: int | None
    options: tuple[str, ...]
    takes_several: bool
    right: tuple[str, ...]


class Correctable(Value):
    """What the forms need to know of a question."""

    id: str
    is_retired: bool
    why_not: str
    parts: tuple[Part, ...]
    is_amended: bool


def correctable(classroom: Classroom, rulings: Rulings, question_id: str) -> Correctable | None:
    question = classroom.course.questions.get(classroom.lineage.questions.now(question_id))
    if question is None:
        return None
    why_not = why_not_acceptable(question)
    problem = None if why_not else any_draw(question)
    problem = problem and rulings.amended(problem)
    keys: dict[int | None, Key] = (dict(enumerate(problem.key.gaps, 1)) or {None: problem.key}) if problem else {}
    parts = (
        Part(
            gap=gap,
            options=tuple(option.text for option in key.options),
            takes_several=key.type == "multiple",
            right=right_answers(key),
        )
        for gap, key in keys.items()
    )
    return Correctable(
        id=question.id,
        is_retired=rulings.is_retired(question.id),
        why_not=why_not,
        parts=tuple(parts),
        is_amended=bool(problem and problem.as_written),
    )


def answer_at(store: Store, student_id: str, turn: int) -> dict[str, Any] | None:
    query = select(*answers.c["question", "text", "verdict", "original_verdict"])
    with store.reading() as connection:
        row = connection.execute(query.filter_by(student_id=student_id, turn_number=turn)).mappings().first()
    return dict(row) if row else None


def _students(*conditions: ColumnElement[bool]) -> ScalarSelect[int]:
    counted = students.alias()
    query = select(func.count()).select_from(recounts.join(counted)).where(~counted.c.is_preview, *conditions)
    return query.where(recounts.c.correction_id == corrections.c.id).scalar_subquery()


def listed(store: Store, classroom: Classroom, before: int | None = None, limit: int = PAGE_SIZE) -> list[Listed]:
    """Newest first."""
    query = select(
        *(column for column in corrections.c if column.name != "course_id"),
        students.c.name.label("student"),
        _students(recounts.c.has_moved, ~recounts.c.is_undoing).label("moved"),
        _students(recounts.c.has_moved, recounts.c.is_undoing).label("moved_back"),
        _students(recounts.c.is_due).label("waiting"),
    )
    query = query.select_from(corrections.outerjoin(students, students.c.id == corrections.c.student_id))
    query = query.where(corrections.c.course_id == classroom.course.id).order_by(corrections.c.id.desc()).limit(limit)
    with store.reading() as connection:
        rows = connection.execute(query.where(corrections.c.id < before) if before else query).mappings()
        return [_listed(classroom, dict(row)) for row in rows]


def _listed(classroom: Classroom, row: dict[str, Any]) -> Listed:
    detail, name = row.pop("detail"), classroom.lineage.questions.now(row["question"])
    found = Listed(**row).but(question=name)
    if found.kind == "override":
        return found.but(verdict=Marking.model_validate_json(detail).verdict)
    if found.kind == "accept":
        accepted, question = Acceptance.model_validate_json(detail), classroom.course.questions.get(name)
        problem = question and any_draw(question)
        return found.but(accepted=accepted, is_outdated=not (problem and accepted.holds_for(problem.key)))
    return found
