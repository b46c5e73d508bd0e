"""Brings each student whom a correction touches into line with it, in a turn of their own, one student at a time."""

import logging
import time
from collections.abc import Callable
from typing import Any

from sqlalchemy import Connection, bindparam, func, select, tuple_, update

from tutor_core.class_view.tallies import recount_answers
from tutor_core.corrections.entering import enter
from tutor_core.corrections.recount import PastAnswer, PastTurn, Recount
from tutor_core.inbox.corrected import follow_correction
from tutor_core.lesson.turn import Turn
from tutor_core.projections.committed import Committed
from tutor_core.storage.failures import DatabaseUnavailable
from tutor_core.storage.locks import hold_students
from tutor_core.storage.records import Student
from tutor_core.storage.store import TurnConflict
from tutor_core.storage.tables import answers, corrections, recounts, snapshots, students
from tutor_core.studies.register import write_scores
from tutor_core.tutor import CourseChanging, Tutor

INTENT = "correction"
_REWRITE = update(answers).where(answers.c.student_id == bindparam("who"), answers.c.turn_number == bindparam("turn"))

logger = logging.getLogger(__name__)


class _Unmoved(Exception):
    pass


class _DoneElsewhere(Exception):
    """Another server has recounted the student meanwhile."""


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
        except (TurnConflict, CourseChanging, _DoneElsewhere):
            continue
        except DatabaseUnavailable:
            raise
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
            author = func.coalesce(corrections.c.undone_by, corrections.c.made_by)
            when = func.coalesce(corrections.c.undone_at, corrections.c.made_at).label("at")
            query = select(*recounts.c["correction_id", "is_undoing"], author, corrections.c.question, when)
            query = query.join(corrections).where(self._theirs, recounts.c.is_due)
            due = connection.execute(query.order_by(when, recounts.c.correction_id)).all()
        if not due:
            return
        self._due, self._author = [tuple(row[:2]) for row in due], due[-1][2]
        # The correction's time, and not the recount's, keeps a group of the inbox together once it is closed.
        self._questions, self._at = {row.question for row in due}, max(row.at for row in due)
        try:
            self._tutor.interject(self._student, INTENT, self._act, self._write)
        except _Unmoved:
            with store.transaction() as connection:
                hold_students(connection, [self._student.id])
                last = connection.scalar(select(snapshots.c.turn_number).filter_by(student_id=self._student.id))
                if last != self._turn.number - 1:
                    raise TurnConflict from None
                self._write(connection)

    def _act(self, turn: Turn) -> None:
        tutor, student, self._turn = self._tutor, self._student, turn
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
        touched = {
            number: answer
            for number, answer in recount.answers.items()
            if number in stored and (number >= since or _counts_otherwise(answer, stored[number]))
        }
        self._rows = [{"who": student.id, "turn": number, **_row(recount, each)} for number, each in touched.items()]
        self._scores = recount.scores
        remarked = [each for number, each in touched.items() if each.marking.verdict != stored[number]["verdict"]]
        is_rescored = recount.now.participation != recount.was.participation
        self._has_moved = bool(remarked or recount.changed_topics or is_rescored)
        enter(turn, recount, since, remarked, self._author)
        if not turn.events:
            raise _Unmoved

    def _write(self, connection: Connection, _: Committed | None = None) -> None:
        seen = tuple_(recounts.c.correction_id, recounts.c.is_undoing).in_(self._due)
        ticking = update(recounts).where(self._theirs, recounts.c.is_due, seen)
        if connection.execute(ticking.values(is_due=False, has_moved=self._has_moved)).rowcount != len(self._due):
            raise _DoneElsewhere
        if self._rows:
            connection.execute(_REWRITE, self._rows)
            if not self._student.is_preview:
                recount_answers(connection, self._student.id, self._tutor.classrooms[self._student.course_id].course)
        for study, scores in self._scores.items():
            write_scores(connection, study, self._student.id, scores)
        corrected = set(map(self._turn.classroom.lineage.questions.now, self._questions))
        follow_correction(connection, self._student.id, self._turn, corrected, self._at)


def _row(recount: Recount, answer: PastAnswer) -> dict[str, Any]:
    verdict, original = answer.marking.verdict, answer.given.verdict
    return {
        "verdict": verdict,
        "original_verdict": None if verdict == original else original,
        "is_own_first_try": answer.is_own_first_try,
        "mastery_before": recount.mastery(answer.before, answer.problem.topics[0]),
        "mastery_after": recount.mastery(answer.after, answer.problem.topics[0]),
    }


def _counts_otherwise(answer: PastAnswer, row: dict[str, Any]) -> bool:
    return (answer.marking.verdict, answer.is_own_first_try) != (row["verdict"], row["is_own_first_try"])
