"""Brings each student whom a correction touches into line with it, in a turn of their own, one student at a time."""

import logging
import time
from collections.abc import Callable
from textwrap import shorten
from typing import Any

from sqlalchemy import Connection, bindparam, select, tuple_, update

from tutor_core.corrections.recount import PastAnswer, PastTurn, Recount
from tutor_core.grading import Verdict
from tutor_core.learner.events import Recounted
from tutor_core.learner.renaming import changed_ids
from tutor_core.lesson.asking import close_question
from tutor_core.lesson.corrected import follow_rulings
from tutor_core.lesson.turn import Turn
from tutor_core.lesson.wording import CONTINUE, named
from tutor_core.markup import escape
from tutor_core.projections.committed import Committed
from tutor_core.storage.records import Student
from tutor_core.storage.store import TurnConflict
from tutor_core.storage.tables import answers, recounts, students
from tutor_core.tutor import Tutor

INTENT = "correction"
_COUNTS_AS: dict[Verdict, str] = {
    "correct": "now counts as right",
    "partial": "now counts as partly right",
    "incorrect": "now counts as wrong",
}
_MOST_TOLD = 3
_MOST_QUOTED = 90
_REWRITE = update(answers).where(answers.c.student_id == bindparam("who"), answers.c.turn_number == bindparam("turn"))

logger = logging.getLogger(__name__)


class _Unmoved(Exception):
    pass


def settle(tutor: Tutor, should_stop: Callable[[], bool] = lambda: False, correction: int | None = None) -> None:
    """Recounts those who wait: for one correction, or for any. Whoever is not reached stays in the queue."""
    query = select(*students.c[tuple(Student.model_fields)]).join(recounts).where(recounts.c.is_due).distinct()
    query = query.where(students.c.course_id.in_(list(tutor.classrooms)))
    with tutor.store.reading() as connection:
        rows = connection.execute(query.where(recounts.c.correction_id == correction) if correction else query)
        waiting = [Student(**row) for row in rows.mappings()]
    for student in waiting:
        if should_stop():
            return
        started = time.monotonic()
        try:
            with tutor.rulebook.recounting:
                _StudentsRecount(tutor, student).run()
        except TurnConflict:
            continue
        except Exception as error:
            # One student must not hold up the rest. The error's own text may quote them.
            logger.warning(
                "A student's marks could not be recounted, and will be tried again: %s", type(error).__name__
            )
        if correction is None:
            # Students' turns share this interpreter, and get at least half of it.
            time.sleep(min(time.monotonic() - started, 1))


class _StudentsRecount:
    def __init__(self, tutor: Tutor, student: Student) -> None:
        self._tutor, self._student = tutor, student
        self._theirs = recounts.c.student_id == student.id
        self._rows: list[dict[str, Any]] = []
        self._has_moved = False

    def run(self) -> None:
        store = self._tutor.store
        with store.reading() as connection:
            # Before the corrections are read, so that none is ticked off unseen.
            due = select(*recounts.c["correction_id", "is_undoing"]).where(self._theirs, recounts.c.is_due)
            self._due = [tuple(row) for row in connection.execute(due)]
        if not self._due:
            return
        try:
            self._tutor.interject(self._student, INTENT, self._act, self._write)
        except _Unmoved:
            with store.transaction() as connection:
                self._write(connection)

    def _act(self, turn: Turn) -> None:
        tutor, student = self._tutor, self._student
        history = [
            PastTurn(record.number, record.at.toordinal(), log)
            for record, log in tutor.store.turns_with_events(student)
            if record.number < turn.number
        ]
        turn.rulings = tutor.rulebook.read(turn.classroom)
        recount = Recount(turn.classroom, turn.rulings, tutor.rulebook.overrides(student.id), history)
        with tutor.store.reading() as connection:
            rows = connection.execute(select(answers).where(answers.c.student_id == student.id)).mappings()
            stored = {row["turn_number"]: dict(row) for row in rows}
        since = min(filter(None, [recount.since, *(past.since for past in recount.earlier)]), default=turn.number)
        touched = {number: each for number, each in recount.answers.items() if number >= since and number in stored}
        self._rows = [{"who": student.id, "turn": number, **_row(recount, each)} for number, each in touched.items()]
        remarked = [each for number, each in touched.items() if each.marking.verdict != stored[number]["verdict"]]
        self._has_moved = (
            bool(remarked or recount.changed_topics) or recount.now.participation != turn.learner.participation
        )
        _enter(turn, recount, since, remarked)
        if not turn.events:
            raise _Unmoved

    def _write(self, connection: Connection, _: Committed | None = None) -> None:
        if self._rows:
            connection.execute(_REWRITE, self._rows)
        seen = tuple_(recounts.c.correction_id, recounts.c.is_undoing).in_(self._due)
        connection.execute(update(recounts).where(self._theirs, seen).values(is_due=False, has_moved=self._has_moved))


def _row(recount: Recount, answer: PastAnswer) -> dict[str, Any]:
    verdict, original = answer.marking.verdict, answer.given.verdict
    return {
        "verdict": verdict,
        "original_verdict": None if verdict == original else original,
        "is_own_first_try": answer.is_own_first_try,
        "mastery_before": recount.mastery(answer.before, answer.problem.topics[0]),
        "mastery_after": recount.mastery(answer.after, answer.problem.topics[0]),
    }


def _enter(turn: Turn, recount: Recount, since: int, remarked: list[PastAnswer]) -> None:
    """Records the new state, and tells the student what they would notice."""
    was, now = turn.learner, recount.now
    is_over = bool(was.question and not now.question and not turn.rulings.is_retired(was.question.problem.question))
    if is_over:
        close_question(turn, "dropped")
    event = Recounted(
        since=since,
        remarks=tuple(recount.remarks),
        topics={topic: now.record(topic) for topic in recount.changed_topics},
        lesson=now.lesson,
        participation=now.participation,
        tries=(now.question.attempts, now.question.credit) if now.question else None,
        keeps_last_miss=now.last_missed is not None,
    )
    is_same = (was.lesson, was.participation) == (now.lesson, now.participation) and not event.topics
    if (
        remarked
        or is_over
        or not is_same
        or (was.question and event.tries not in (None, (was.question.attempts, was.question.credit)))
    ):
        turn.record(event)
    if turn.events and (change := changed_ids(turn.learner, turn.classroom.lineage)):
        turn.record(change)
    # A study's test gives no word on what was right.
    told = [each for each in remarked if not each.is_in_test and not turn.rulings.is_retired(each.problem.question)]
    if news := [*map(_new_mark, told[-_MOST_TOLD:]), *_new_statuses(recount, turn)]:
        ending = "That finishes the question." if is_over else ""
        turn.say("notice", "Your instructor has corrected my marking.", *news, ending)
    elif is_over:
        turn.say("notice", "Your instructor has corrected my marking, and that finishes the question.")
    if is_over or not follow_rulings(turn):
        turn.offer([CONTINUE])


def _new_mark(answer: PastAnswer) -> str:
    prompt = escape(shorten(answer.problem.prompt, _MOST_QUOTED, placeholder=" …"))
    return f"Your answer to “{prompt}” {_COUNTS_AS.get(answer.marking.verdict, 'no longer counts for or against you')}."


def _new_statuses(recount: Recount, turn: Turn) -> list[str]:
    was, now = recount.standing(recount.was).learner, recount.standing(recount.now).learner
    return [
        f"You've now mastered {named(topic)}." if is_confirmed else f"We'll need to confirm {named(topic)} again."
        for topic in turn.course.topics.values()
        if (is_confirmed := now.record(topic.id).confirmed) != was.record(topic.id).confirmed
    ]
