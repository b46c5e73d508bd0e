"""The class as CSV. Each batch is read on its own, so a slow download holds neither memory nor the database."""

from collections.abc import Iterator
from typing import Any

from sqlalchemy import Column, Row, Select, func, select

from tutor_core.class_view.cells import layout_of
from tutor_core.class_view.grid import Grid, cell_at
from tutor_core.class_view.spreadsheet import Rows
from tutor_core.corrections.rulebook import Rulebook
from tutor_core.grading.key import MARKED
from tutor_core.lesson.classroom import Classroom
from tutor_core.privacy.records import students_of
from tutor_core.storage.store import Store
from tutor_core.storage.tables import answers, snapshots, tallies, turns

_BATCH = 500


def grades(store: Store, classroom: Classroom) -> Rows:
    course, layout, grid = classroom.course, layout_of(classroom.course), Grid(store, classroom)
    assessed = {topic: position for topic, position in layout.position.items() if topic in layout.assessed}
    totals = select(func.coalesce(func.sum(tallies.c.tries), 0), func.coalesce(func.sum(tallies.c.rights), 0))
    titles = [f"{course.topics[topic].title} ({topic})" for topic in assessed]
    yield "student", "name", "topics_mastered", "topics", "first_tries", "first_tries_right", *titles
    for (student, name, cells), mastered in zip(grid.rows, grid.mastered, strict=True):
        with store.reading() as connection:
            tried = connection.execute(totals.where(tallies.c.student_id == student)).one()
        yield student, name, mastered, len(assessed), *tried, *(cell_at(cells, at).mastery for at in assessed.values())


def responses(store: Store, classroom: Classroom) -> Rows:
    lineage, rulings = classroom.lineage, Rulebook(store).read(classroom)
    yield "student", "name", "question", "topic", "correct", "time", "verdict", "answer", "own_first_try", "purpose"
    for student, name, row in _by_student(store, classroom, select(answers), answers.c.turn_number):
        counts = row.verdict in MARKED and (row.purpose == "study_test" or not rulings.is_retired(row.question))
        correct = row.verdict == "correct" if counts else None
        asked = lineage.questions.now(row.question), lineage.topics.now(row.topic)
        yield student, name, *asked, correct, row.at, row.verdict, row.text, row.is_own_first_try, row.purpose


def transcripts(store: Store, classroom: Classroom) -> Rows:
    yield "student", "name", "turn", "time", "channel", "speaker", "kind", "text"
    kept = select(*turns.c["number", "at", "channel", "intent", "text", "replies"]).where(
        snapshots.c.student_id == turns.c.student_id, turns.c.number > snapshots.c.purged_to
    )
    for student, name, turn in _by_student(store, classroom, kept, turns.c.number):
        shared = student, name, turn.number, turn.at, turn.channel
        if turn.channel != "console":
            yield *shared, "student", turn.intent, turn.text
        for reply in turn.replies:
            yield *shared, "instructor" if turn.channel == "console" else "tutor", reply["kind"], reply["text"]


def _by_student(
    store: Store, classroom: Classroom, query: Select[Any], number: Column[int]
) -> Iterator[tuple[str, str, Row[Any]]]:
    """Each row of `query` after its student's id and name, in order of name and then of turn."""
    for student in students_of(store, classroom.course.id):
        theirs, last = query.where(number.table.c.student_id == student["id"]).order_by(number).limit(_BATCH), 0
        while True:
            with store.reading() as connection:
                batch = connection.execute(theirs.where(number > last)).all()
            yield from ((student["id"], student["name"], row) for row in batch)
            if len(batch) < _BATCH:
                break
            last = getattr(batch[-1], number.name)
