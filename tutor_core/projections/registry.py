"""Runs every projection: on a new turn, and on the turns from before there were any."""

from collections.abc import Callable
from datetime import UTC
from functools import reduce

from sqlalchemy import Connection, select, update

from tutor_core.chats.outbox import project_outbox
from tutor_core.class_view.mastery_rows import project_mastery
from tutor_core.class_view.tallies import project_first_try
from tutor_core.corrections.labels import project_doubt
from tutor_core.learner.replay import apply
from tutor_core.learner.state import Learner
from tutor_core.lesson.classroom import Classroom
from tutor_core.projections.answers import project_answer
from tutor_core.projections.choices import project_choice
from tutor_core.projections.committed import Committed
from tutor_core.projections.inbox import project_inbox
from tutor_core.projections.messages import project_message
from tutor_core.storage.records import Student
from tutor_core.storage.store import Store
from tutor_core.storage.tables import snapshots, students
from tutor_core.studies.register import project_scores

# Each runs inside the turn's transaction, while the student waits, so it has to be quick.
PROJECTIONS: tuple[Callable[[Connection, Committed], None], ...] = (
    project_answer,
    project_choice,
    project_message,
    project_first_try,
    project_mastery,
    project_scores,
    project_doubt,
    project_inbox,
    project_outbox,
)


def project(connection: Connection, committed: Committed) -> None:
    for projection in PROJECTIONS:
        projection(connection, committed)


def project_earlier_turns(store: Store, classroom: Classroom) -> None:
    """A student at a time, so that an interrupted upgrade goes on where it stopped."""
    waiting = select(*students.c[tuple(Student.model_fields)]).join(snapshots)
    waiting = waiting.where(students.c.course_id == classroom.course.id, ~snapshots.c.is_projected)
    with store.reading() as connection:
        found = [Student(**row) for row in connection.execute(waiting).mappings()]
    for student in found:
        history = store.turns_with_events(student)
        done = update(snapshots).where(snapshots.c.student_id == student.id, ~snapshots.c.is_projected)
        with store.transaction() as connection:
            if not connection.execute(done.values(is_projected=True)).rowcount:
                continue
            learner = Learner()
            for turn, log in history:
                # As of the turn's own time, since mastery fades.
                at = turn.at.replace(tzinfo=turn.at.tzinfo or UTC)
                before, learner = classroom.standing(learner, at), reduce(apply, log, learner)
                project(connection, Committed(student, turn, log, before, classroom.standing(learner, at)))
