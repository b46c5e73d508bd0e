"""A stretch of one conversation, with the reasons for each turn."""

from collections import defaultdict
from datetime import UTC, datetime
from typing import Any

from sqlalchemy import ColumnElement, Connection, select

from tutor_core.conversations import reasons
from tutor_core.conversations.flags import flags_of
from tutor_core.learner.events import EVENT, Answered, Event, Planned, StepTaken
from tutor_core.learner.replay import apply
from tutor_core.learner.state import Learner
from tutor_core.lesson.classroom import Classroom
from tutor_core.lesson.replies import Reply
from tutor_core.storage.records import Student, TurnRecord
from tutor_core.storage.store import Store
from tutor_core.storage.tables import events, messages, snapshots, turns
from tutor_core.values import Value

TURNS_A_PAGE = 40
# Replaying these alone gives a student's style and their arm of a study.
_ABOUT_THE_STUDENT = ("material_picked", "format_preferred", "route_taken", "style_corrected", "participation_changed")
_TURNS = select(*turns.c[tuple(TurnRecord.model_fields)]).order_by(turns.c.number)


class Said(Value):
    text: str
    pressed: bool


class MasteryChange(Value):
    topic: str
    before: float
    after: float


class ShownTurn(Said):
    number: int
    at: datetime
    channel: str
    replies: tuple[Reply, ...]
    flags: tuple[str, ...]
    intent: str
    meaning: str
    confidence: float
    answer: Answered | None
    verdicts: tuple[str, ...]
    mastery: tuple[MasteryChange, ...]
    style: str
    choices: tuple[reasons.Choice, ...]
    plans: tuple[str, ...]


class Transcript(Value):
    turns: tuple[ShownTurn, ...]
    total: int
    purged_to: int
    earlier: int | None
    """The first turn of the page before."""
    later: int | None
    next_said: Said | None
    """What the student did after the last of these turns."""


def topic_title(classroom: Classroom, topic: str) -> str:
    found = classroom.course.topics.get(classroom.lineage.topics.now(topic))
    return found.title if found else topic


def transcript(store: Store, classroom: Classroom, student: Student, start: int | None = None) -> Transcript:
    """From the turn `start`, or else the latest turns."""
    with store.reading() as connection:
        extent = select(snapshots.c.turn_number, snapshots.c.purged_to).where(snapshots.c.student_id == student.id)
        total, purged_to = connection.execute(extent).one()
        first = max(total - TURNS_A_PAGE + 1 if start is None or start > total else start, purged_to + 1)
        last = min(first + TURNS_A_PAGE - 1, total)
        theirs = _TURNS.where(turns.c.student_id == student.id)
        rows = connection.execute(theirs.where(turns.c.number.between(first, last))).mappings().all()
        following = theirs.where(turns.c.number > last, turns.c.channel != "console").limit(1)
        after = connection.execute(following).first()
        logs = _logs(connection, student, events.c.turn_number.between(first, last))
        earlier = _logs(connection, student, events.c.turn_number < first, events.c.kind.in_(_ABOUT_THE_STUDENT))
        changes = select(messages.c.turn_number, messages.c.mastery).where(
            messages.c.student_id == student.id, messages.c.turn_number.between(first, last)
        )
        mastery = {number: moved for number, moved in connection.execute(changes) if moved}
    learner, shown = _following(Learner(), [event for log in earlier.values() for event in log]), []
    for record in (TurnRecord(**row) for row in rows):
        learner = _following(learner, logs[record.number])
        shown.append(_shown(classroom, record, logs[record.number], learner, mastery.get(record.number, {})))
    return Transcript(
        turns=tuple(shown),
        total=total,
        purged_to=purged_to,
        earlier=max(first - TURNS_A_PAGE, purged_to + 1) if first > purged_to + 1 else None,
        later=last + 1 if last < total else None,
        next_said=Said(text=after.text, pressed=after.pressed) if after else None,
    )


def _logs(connection: Connection, student: Student, *which: ColumnElement[bool]) -> dict[int, list[Event]]:
    query = select(events.c.turn_number, events.c.data).where(events.c.student_id == student.id, *which)
    logs = defaultdict(list)
    for number, data in connection.execute(query.order_by(*events.primary_key)):
        logs[number].append(EVENT.validate_python(data))
    return logs


def _following(learner: Learner, log: list[Event]) -> Learner:
    for event in log:
        if event.kind in _ABOUT_THE_STUDENT:
            learner = apply(learner, event)
    return learner


def _shown(
    classroom: Classroom, record: TurnRecord, log: list[Event], learner: Learner, mastery: dict[str, Any]
) -> ShownTurn:
    return ShownTurn(
        number=record.number,
        at=record.at.replace(tzinfo=record.at.tzinfo or UTC),
        channel=record.channel,
        text=record.text,
        pressed=record.pressed,
        replies=record.replies,
        flags=tuple(flags_of(record, log)),
        intent=record.intent,
        meaning=reasons.meaning(record),
        confidence=record.confidence,
        answer=next((event for event in log if isinstance(event, Answered)), None),
        verdicts=tuple(reasons.verdicts(log)),
        mastery=tuple(
            MasteryChange(topic=topic_title(classroom, topic), before=before, after=after)
            for topic, (before, after) in mastery.items()
        ),
        style=reasons.style(learner, classroom.fit.style),
        choices=tuple(reasons.choice(event, learner) for event in log if isinstance(event, StepTaken)),
        plans=tuple(
            reasons.plan(each, topic_title(classroom, each.topic)) for each in log if isinstance(each, Planned)
        ),
    )
