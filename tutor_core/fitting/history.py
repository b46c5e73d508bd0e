"""What a course's log says, once corrections and new ids are taken into account."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import NamedTuple

from sqlalchemy import Text, cast, select

from tutor_core.corrections.recount import PastTurn, Recount
from tutor_core.corrections.rulebook import Rulebook
from tutor_core.corrections.rulings import Rulings
from tutor_core.explanations.paper import Grade
from tutor_core.explanations.teaching import Situation, Step
from tutor_core.fitting.answers import Row
from tutor_core.grading import Marking
from tutor_core.learner import events as log
from tutor_core.learner.replay import apply, first_credit
from tutor_core.learner.state import Learner, OpenQuestion
from tutor_core.lesson.classroom import Classroom
from tutor_core.mastery.evidence import Evidence
from tutor_core.mastery.items import problem_item
from tutor_core.storage.store import Store
from tutor_core.storage.tables import events, students, turns
from tutor_core.style import Pick
from tutor_core.values import Value


class StoredLog(Value):
    """One student's, unparsed, so that a server can hand it to another process at little cost."""

    student: str
    overrides: dict[int, Marking]
    events: list[tuple[int, float, str]]
    """Each one's turn, time in seconds, and JSON."""


class Picked(NamedTuple):
    student: str
    at: float
    pick: Pick


class Visit(NamedTuple):
    """A step of the MDP, and what came of it."""

    student: str
    at: float
    situation: Situation
    step: Step
    passed: bool = False
    grade: Grade | None = None
    """The next one, unless the lesson ended first."""


@dataclass
class History:
    rows: list[Row] = field(default_factory=list)
    picks: list[Picked] = field(default_factory=list)
    visits: list[Visit] = field(default_factory=list)


def stored_logs(store: Store, course_id: str) -> Iterator[StoredLog]:
    """An instructor's previews are left out. No connection is held between one student and the next."""
    everyone = select(students.c.id).where(students.c.course_id == course_id, ~students.c.is_preview)
    query = select(events.c.turn_number, turns.c.at, cast(events.c.data, Text)).select_from(events.join(turns))
    with store.reading() as connection:
        ids = connection.scalars(everyone.order_by(students.c.joined_at, students.c.name, students.c.id)).all()
    for student in ids:
        with store.reading() as connection:
            rows = connection.execute(query.where(events.c.student_id == student).order_by(*events.primary_key)).all()
        found = [(turn, at.replace(tzinfo=at.tzinfo or UTC).timestamp(), data) for turn, at, data in rows]
        yield StoredLog(student=student, overrides=Rulebook(store).overrides(student), events=found)


def read_history(logs: Iterable[StoredLog], classroom: Classroom, rulings: Rulings) -> History:
    history = History()
    for stored in logs:
        times = {turn: at for turn, at, _ in stored.events}
        logs_by_turn: dict[int, list[log.Event]] = {turn: [] for turn in times}
        for turn, _, data in stored.events:
            logs_by_turn[turn].append(log.EVENT.validate_json(data))
        past = [
            PastTurn(turn, datetime.fromtimestamp(at, UTC).toordinal(), logs_by_turn[turn])
            for turn, at in times.items()
        ]
        if stored.overrides or rulings.retired or rulings.accepted:
            past = Recount(classroom, rulings, stored.overrides, past).history
        reader = StudentsHistory(stored.student, classroom, history)
        for number, _, happened in past:
            reader.read(happened, times[number])
    return history


class StudentsHistory:
    """Adds one student's turns to a history."""

    def __init__(self, student: str, classroom: Classroom, history: History) -> None:
        self._student, self._classroom, self._history = student, classroom, history
        self._learner, self._at, self._asked_at = Learner(), math.nan, math.nan
        # Kept here, as a snapshot's is not in a study's arm that traces no answers.
        self._newly_taught: set[str] = set()
        self._visit: Visit | None = None
        self._last_outcome: log.QuestionOutcome | None = None

    def read(self, happened: Iterable[log.Event], at: float) -> None:
        self._at = at
        # An earlier recount is no part of what happened, and its correction may since have been undone.
        for event in (each for each in happened if not isinstance(each, log.Recounted)):
            self._note_answers(event)
            self._note_visits(event)
            if isinstance(event, log.MaterialPicked) and event.pick.passed_over:
                self._history.picks.append(Picked(self._student, at, event.pick))
            self._learner = apply(self._learner, event)

    def _topic(self, then: str) -> str | None:
        now = self._classroom.lineage.topics.now(then)
        return now if now in self._classroom.course.topics else None

    def _note_answers(self, event: log.Event) -> None:
        question = self._learner.question
        if isinstance(event, log.QuestionAsked):
            self._asked_at = math.floor(self._at)
        elif isinstance(event, log.Explained) and (topic := self._topic(event.topic)):
            self._newly_taught.add(topic) if event.is_new else self._newly_taught.discard(topic)
        elif isinstance(event, log.CheckFinished | log.PlacementEnded | log.ReviewFinished):
            self._note_evidence(event.evidence)
        elif question and question.purpose != "study_test" and (credit := first_credit(question, event)) is not None:
            self._note_answer(question, credit, getattr(event, "evidence", ()))
        self._newly_taught -= {self._topic(each.topic) for each in getattr(event, "evidence", ())}

    def _note_evidence(self, evidence: Iterable[Evidence]) -> None:
        """That of a check, a placement or a review as a whole."""
        for each in evidence:
            if topic := self._topic(each.topic):
                row = Row(self._student, topic, at=self._at, answered_at=self._at, ratio=each.ratio, learn=each.learn)
                self._history.rows.append(row)

    def _note_answer(self, question: OpenQuestion, credit: float, evidence: Iterable[Evidence]) -> None:
        item, lesson = problem_item(question.problem, question.purpose == "lead"), self._learner.lesson
        if (topic := self._topic(item.topics[0])) is None:
            return
        is_own_work = question.fresh and not question.helped
        row = Row(
            self._student,
            topic,
            self._classroom.lineage.questions.now(item.question),
            right=float(credit == 1 and is_own_work) if question.tells_of_form else math.nan,
            credit=credit if is_own_work or credit < 1 else math.nan,
            at=self._asked_at,
            answered_at=self._at,
            **item.kind._asdict(),
            newly_taught=topic in self._newly_taught,
            is_own_work=is_own_work,
            is_checked=question.purpose == "check" and lesson is not None and lesson.topic == item.topics[0],
            also_tests=tuple(each for each in dict.fromkeys(map(self._topic, item.topics)) if each and each != topic),
        )
        if question.purpose == "placement" and (own := next((e for e in evidence if e.topic == item.topics[0]), None)):
            row = row._replace(ratio=own.ratio, learn=own.learn)
        self._history.rows.append(row)
        if not (math.isnan(row.credit) or row.is_checked) and is_own_work:
            self._newly_taught.discard(topic)

    def _note_visits(self, event: log.Event) -> None:
        visit, lesson = self._visit, self._learner.lesson
        is_check = visit is not None and visit.step.direction == "jump"
        match event:
            case log.QuestionClosed():
                self._last_outcome = event.outcome
            case log.StepTaken() if lesson:
                # They disagree where a correction has since changed the mark, or withdrawn the question.
                if not is_check and self._last_outcome in ("aided", "unaided" if event.passed else "missed"):
                    self._end_visit(event.passed, event.grade)
                now = Situation(lesson.depth, event.grade, event.passed, frozenset(event.unseen))
                step = Step._make((event.direction, event.depth))
                # In the fuzzy arm a grade means something else, and in a brisk lesson a visit does.
                is_usual = self._learner.treatment.evidence != "fuzzy" and not lesson.is_brisk
                self._visit, self._last_outcome = Visit(self._student, self._at, now, step) if is_usual else None, None
            case log.CheckFinished() if is_check and lesson:
                # One that the student left without a miss was not failed.
                if event.passed or not all(answer.right for answer in lesson.check):
                    self._end_visit(event.passed)
                self._visit = None
            case log.TopicClosed(outcome="set_aside") if not is_check and self._last_outcome == "missed":
                self._end_visit(passed=False)
            case log.TopicClosed() | log.TopicOpened():
                self._visit = None
            case log.StageEntered(stage="check") if not is_check:
                self._visit = None

    def _end_visit(self, passed: bool, grade: Grade | None = None) -> None:
        if self._visit:
            self._history.visits.append(self._visit._replace(passed=passed, grade=grade))
        self._visit = None
