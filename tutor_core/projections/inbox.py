"""Opens an inbox item when a turn calls for one, and closes those that sort themselves out."""

import secrets
from datetime import UTC, timedelta

from sqlalchemy import Connection, bindparam, delete, func, insert, select, update

from tutor_core.grading.key import MARKED
from tutor_core.inbox.kinds import HASTY_SECONDS, RACING_AFTER_HINTS, STUCK_AFTER_ATTEMPTS, Kind
from tutor_core.inbox.likeness import most_alike
from tutor_core.learner import events
from tutor_core.learner.renaming import with_new_ids
from tutor_core.learner.state import Learner, OpenQuestion
from tutor_core.projections.committed import Committed
from tutor_core.storage.locks import hold
from tutor_core.storage.store import Store
from tutor_core.storage.tables import answers, inbox_items, inbox_tallies, saved_answers, turns

_GROUPS_COMPARED = 300
_MOST_EARLIER_CHARACTERS = 4000

_item, _tally = inbox_items.c, inbox_tallies.c
_IS_OPEN = (_item.student_id == bindparam("student"), _item.kind == bindparam("of"), _item.closed_at.is_(None))
_OPEN_ITEM = select(inbox_items).where(*_IS_OPEN, _item.cause == bindparam("about"))
_THE_TALLY = (
    _tally.student_id == bindparam("student"),
    _tally.kind == bindparam("of"),
    _tally.cause == bindparam("about"),
)
_COUNT = update(inbox_tallies).where(*_THE_TALLY).values(tally=_tally.tally + 1).returning(_tally.tally)
_START_TALLY = insert(inbox_tallies)
_FORGET_TALLY = delete(inbox_tallies).where(*_THE_TALLY)
_TIME_OF_TURN = select(turns.c.at).where(turns.c.student_id == bindparam("student"), turns.c.number == bindparam("n"))
# Each open group is known by its first question, so that a chain of near ones cannot drift.
_FIRSTS = (
    select(func.min(_item.id))
    .where(_item.course_id == bindparam("course"), _item.closed_at.is_(None), _item.kind == "no_answer")
    .group_by(_item.cause)
    .order_by(func.max(_item.at).desc())
    .limit(_GROUPS_COMPARED)
)
_GROUPS = select(_item.text, _item.cause).where(_item.id.in_(_FIRSTS))


def prepare_inbox(store: Store, committed: Committed) -> None:
    """Before the transaction, in which other turns would wait: the embeddings that filing needs are remembered."""
    for event in committed.log:
        if isinstance(event, events.Flagged) and event.reason == "no_answer" and not committed.student.is_preview:
            with store.glancing() as connection:
                _group_like(connection, committed.student.course_id, event.text)


def _group_like(connection: Connection, course_id: str, text: str) -> str | None:
    groups: dict[str, str] = dict(connection.execute(_GROUPS, {"course": course_id}).all())
    alike = most_alike(text, groups)
    return groups[alike] if alike else None


def project_inbox(connection: Connection, committed: Committed) -> None:
    if committed.student.is_preview:
        return
    filing, question = _Filing(connection, committed), committed.before.learner.question
    has_tried = False
    for event in committed.log:
        match event:
            case events.Flagged():
                filing.flagged(event, next(state for state, step in committed.steps() if step is event))
            case events.Answered(verdict="unsure") if question:
                filing.open("unsure", event.question, question=question)
            case events.Answered() if event.verdict in MARKED:
                has_tried = True
            case events.QuestionClosed(outcome="missed"):
                has_tried = True
            case events.HintShown() if committed.turn.intent == "hint":
                filing.hint_taken(question)
            case events.TopicClosed(outcome="mastered"):
                filing.mastered(event.topic)
            case events.IdsChanged():
                filing.renamed(event)
                question = with_new_ids(committed.before.learner, event).question
            case events.SavedAnswerGiven():
                given = update(saved_answers).where(saved_answers.c.id == event.answer)
                connection.execute(given.values(times_given=saved_answers.c.times_given + 1))
    if has_tried and question:
        filing.attempted(question)


class _Filing:
    def __init__(self, connection: Connection, committed: Committed) -> None:
        self._connection = connection
        self._student = committed.student
        self._turn = committed.turn
        self._after = committed.after.learner

    def flagged(self, flag: events.Flagged, learner: Learner) -> None:
        in_view = (learner.question, learner.last_missed)
        if flag.reason == "report" and flag.is_about_the_last:
            in_view = in_view[::-1]
        question = next((each for each in in_view if each and each.problem.question == flag.question), None)
        if flag.reason == "no_answer":
            self.open("no_answer", self._group_of(flag.text), flag.text, topic=flag.topic)
        elif flag.reason == "care":
            self.open("care", self._student.id, flag.text)
        else:
            cause = flag.question if flag.reason == "report" and flag.question else self._student.id
            self.open(flag.reason, cause, flag.text, question, flag.topic)

    def attempted(self, question: OpenQuestion) -> None:
        topic = question.problem.topics[0]
        if self._after.record(topic).confirmed or self._count("stuck", topic) < STUCK_AFTER_ATTEMPTS:
            return
        # Someone who is part of the way through a check, with nothing wrong so far, is about to master it.
        check = self._after.lesson.check if self._after.lesson else ()
        if not (check and all(answer.right for answer in check)):
            self._forget("stuck", topic)
            self.open("stuck", topic, question=question)

    def hint_taken(self, question: OpenQuestion | None) -> None:
        before = self._connection.scalar(_TIME_OF_TURN, {"student": self._student.id, "n": self._turn.number - 1})
        shown, asked = (time.replace(tzinfo=time.tzinfo or UTC) for time in (before or self._turn.at, self._turn.at))
        if asked - shown >= timedelta(seconds=HASTY_SECONDS):
            self._forget("racing", "")
        elif self._count("racing", "") >= RACING_AFTER_HINTS:
            self._forget("racing", "")
            self.open("racing", self._student.id, question=question)

    def mastered(self, topic: str) -> None:
        self._forget("stuck", topic)
        closing = update(inbox_items).where(*_IS_OPEN, _item.cause == topic)
        closing = closing.values(closed_at=self._turn.at, outcome="mastered")
        self._connection.execute(closing, {"student": self._student.id, "of": "stuck"})

    def renamed(self, change: events.IdsChanged) -> None:
        own = _item.student_id == self._student.id
        for kinds, names in ((["stuck"], change.topics), (["report", "unsure"], change.questions)):
            held = select(_item.id, _item.cause).where(own, _item.kind.in_(kinds))
            for item, cause in self._connection.execute(held).all():
                if cause in names:
                    self._connection.execute(update(inbox_items).where(_item.id == item).values(cause=names[cause]))

    def open(
        self, kind: Kind, cause: str, text: str = "", question: OpenQuestion | None = None, topic: str | None = None
    ) -> None:
        """Or brings up to date the one that is open."""
        row = {
            "turn_number": self._turn.number,
            "at": self._turn.at,
            "topic": question.problem.topics[0] if question else topic,
            "problem": question.problem.model_dump_json() if question else None,
            "answer_turn": self._answer_turn(kind, question) if question else None,
        }
        held = self._connection.execute(_OPEN_ITEM, self._key(kind, cause)).first()
        if held is None:
            new = {"course_id": self._student.course_id, "student_id": self._student.id, "kind": kind, "cause": cause}
            self._connection.execute(insert(inbox_items), row | new | {"times": 1, "text": text, "earlier_text": ""})
            return
        if text and text != held.text:
            earlier = f"{held.earlier_text}\n{held.text}".strip()[-_MOST_EARLIER_CHARACTERS:]
            row |= {"text": text, "earlier_text": earlier}
        self._connection.execute(update(inbox_items).where(_item.id == held.id), row | {"times": held.times + 1})

    def _answer_turn(self, kind: Kind, question: OpenQuestion) -> int | None:
        if not question.attempts and kind not in ("unsure", "stuck"):
            return None
        latest = select(func.max(answers.c.turn_number)).where(
            answers.c.student_id == self._student.id,
            answers.c.turn_number <= self._turn.number,
            answers.c.question == question.problem.question,
        )
        number: int | None = self._connection.scalar(latest)
        return number if question.attempts or number == self._turn.number else None

    def _group_of(self, text: str) -> str:
        # Or two students who ask the same thing at once would each start a group.
        hold(self._connection, f"unanswered:{self._student.course_id}")
        return _group_like(self._connection, self._student.course_id, text) or secrets.token_hex(8)

    def _key(self, kind: Kind, cause: str) -> dict[str, str]:
        return {"student": self._student.id, "of": kind, "about": cause}

    def _count(self, kind: Kind, cause: str) -> int:
        if tally := self._connection.scalar(_COUNT, self._key(kind, cause)):
            return int(tally)
        self._connection.execute(
            _START_TALLY, {"student_id": self._student.id, "kind": kind, "cause": cause, "tally": 1}
        )
        return 1

    def _forget(self, kind: Kind, cause: str) -> None:
        self._connection.execute(_FORGET_TALLY, self._key(kind, cause))
