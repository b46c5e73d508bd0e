"""Each turn as a row to search and filter by."""

from datetime import UTC, datetime, timedelta

from sqlalchemy import BigInteger, Connection, bindparam, case, exists, select
from sqlalchemy.dialects import postgresql, sqlite

from tutor_core.conversations.flags import flags_of
from tutor_core.conversations.words import words_of
from tutor_core.learner.events import Answered, IdsChanged, LookedUp
from tutor_core.projections.committed import Committed
from tutor_core.storage.full_text import spaced
from tutor_core.storage.tables import messages

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_MOMENT = bindparam("moment", type_=BigInteger)
_TAKEN, _NEXT = messages.alias(), messages.alias()
_NEXT_FREE = (
    select(_TAKEN.c.id + 1)
    .where(_TAKEN.c.id >= _MOMENT, ~exists().where(_NEXT.c.id == _TAKEN.c.id + 1))
    .order_by(_TAKEN.c.id)
    .limit(1)
)
_ID = case((exists().where(_TAKEN.c.id == _MOMENT), _NEXT_FREE.scalar_subquery()), else_=_MOMENT)
_INSERT = {
    "sqlite": sqlite.insert(messages).values(id=_ID).inline(),
    "postgresql": postgresql.insert(messages).values(id=_ID).inline().on_conflict_do_nothing(index_elements=["id"]),
}


def id_at(moment: datetime) -> int:
    """SQLite gives times back without their zone, which is UTC."""
    return (moment.replace(tzinfo=moment.tzinfo or UTC) - _EPOCH) // timedelta(microseconds=1)


def project_message(connection: Connection, committed: Committed) -> None:
    student, turn = committed.student, committed.turn
    if student.is_preview:
        return
    row = {
        "moment": id_at(turn.at),
        "course_id": student.course_id,
        "topic": _topic(committed),
        "channel": turn.channel,
        "flags": spaced(flags_of(turn, committed.log)) or None,
        "student_id": student.id,
        "turn_number": turn.number,
        "words": "" if turn.pressed else spaced(words_of(turn.text)),
        "mastery": _mastery_changes(committed) or None,
    }
    # A turn that was still being committed may have had the same id, and the next try sees it.
    while not connection.execute(_INSERT[connection.dialect.name], row).rowcount:
        pass


def _topic(committed: Committed) -> str | None:
    """What the message was about, which need not be where the tutor went next."""
    before, after = committed.before.learner, committed.after.learner
    for event in committed.log:
        if isinstance(event, LookedUp) and event.found:
            return event.found.topic
        if isinstance(event, Answered) and before.question:
            return before.question.problem.topics[0]
    lesson = after.lesson or before.lesson
    return lesson.topic if lesson else None


def _mastery_changes(committed: Committed) -> dict[str, tuple[float, float]]:
    before, after = committed.before, committed.after
    renamed = {new for event in committed.log if isinstance(event, IdsChanged) for new in event.topics.values()}
    return {
        topic: (round(before.mastery[topic], 3), round(after.mastery[topic], 3))
        for topic, record in after.learner.topics.items()
        if record is not (earlier := before.learner.record(topic))
        and record.trace != earlier.trace
        and topic in after.course.topics
        and topic not in renamed
    }
