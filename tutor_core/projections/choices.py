"""Each material that a student chose over others, as a row."""

from collections.abc import Sequence
from itertools import pairwise

from sqlalchemy import Connection, insert

from tutor_core.learner.events import Event, MaterialPicked, MaterialShown
from tutor_core.projections.committed import Committed
from tutor_core.storage.tables import choices

_INSERT = insert(choices)


def chosen_in(log: Sequence[Event]) -> MaterialShown | None:
    """In one turn's events. What the tutor shows of its own accord follows no pick."""
    picked = (event for before, event in pairwise(log) if isinstance(before, MaterialPicked))
    return next((event for event in picked if isinstance(event, MaterialShown)), None)


def project_choice(connection: Connection, committed: Committed) -> None:
    student, turn = committed.student, committed.turn
    if not student.is_preview and (shown := chosen_in(committed.log)):
        row = {"student_id": student.id, "turn_number": turn.number, "course_id": student.course_id, "at": turn.at}
        connection.execute(_INSERT, {**row, "topic": shown.topic, "material": shown.material})
