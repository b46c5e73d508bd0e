"""Closes the items that a correction settles, and opens them again when it is undone."""

from collections.abc import Collection
from datetime import datetime
from typing import Any

from sqlalchemy import Connection, Row, or_, select, update

from tutor_core.inbox.items import reopen_item
from tutor_core.lesson.turn import Turn
from tutor_core.storage.tables import answers, inbox_items

_item = inbox_items.c


def follow_correction(
    connection: Connection, student: str, turn: Turn, corrected: Collection[str], at: datetime
) -> None:
    """After the student's answers are rewritten. `corrected` holds the questions, under today's ids."""
    ids = turn.classroom.lineage
    query = select(inbox_items).where(_item.student_id == student, _item.kind.in_(["report", "unsure", "stuck"]))
    for item in connection.execute(query.where(or_(_item.closed_at.is_(None), _item.outcome == "corrected"))).all():
        if item.kind == "stuck":
            is_settled = any(turn.learner.record(topic).confirmed for topic in (item.cause, ids.topics.now(item.cause)))
        elif (question := ids.questions.now(item.cause)) in corrected:
            is_settled = turn.rulings.is_retired(question) or _is_marked_again(connection, item)
        else:
            continue
        if is_settled and item.closed_at is None:
            connection.execute(update(inbox_items).filter_by(id=item.id).values(closed_at=at, outcome="corrected"))
        elif item.closed_at and not is_settled:
            reopen_item(connection, item.id)


def _is_marked_again(connection: Connection, item: Row[Any]) -> bool:
    """A student who disputed a mark and is still not right is owed a word, so their report stays."""
    theirs = select(answers.c.verdict).filter_by(student_id=item.student_id)
    changed = theirs.where(answers.c.turn_number == item.answer_turn, answers.c.original_verdict.is_not(None))
    verdict: str | None = connection.scalar(changed)
    if item.kind == "report" or verdict is None:
        return verdict == "correct"
    # An item that came up again shows only the latest of its answers.
    return item.times == 1 or connection.scalar(theirs.filter_by(question=item.cause, verdict="unsure")) is None
