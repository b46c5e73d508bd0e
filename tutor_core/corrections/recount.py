"""Replays a student's log as it would have gone under today's corrections.

What the student was shown and did stays as it was. What the tutor made of it is worked out again, but only where it
could differ, so that a history which no correction touches comes out exactly as it is stored.
"""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import NamedTuple

from tutor_core.class_view.mastery_rows import standing_today
from tutor_core.corrections.rulings import Rulings
from tutor_core.grading import Marking, guess_chance
from tutor_core.grading.key import MARKED
from tutor_core.learner import events
from tutor_core.learner.events import Answered, Event, QuestionClosed, QuestionOutcome, Remark
from tutor_core.learner.participation import Sitting
from tutor_core.learner.replay import apply
from tutor_core.learner.standing import Standing
from tutor_core.learner.state import Learner, OpenQuestion
from tutor_core.learner.survey import Survey
from tutor_core.lesson.classroom import Classroom
from tutor_core.lesson.weighing import is_convincing, marking_of, tries_allowed, weigh_answer, weigh_check, weigh_review
from tutor_core.mastery.checks import CheckAnswer, check_outcome
from tutor_core.mastery.evidence import LEARNED_AT, Evidence
from tutor_core.mastery.memory import recall_of
from tutor_core.questions import Problem


class PastTurn(NamedTuple):
    number: int
    day: int
    log: Sequence[Event]


@dataclass
class PastAnswer:
    problem: Problem
    given: Answered
    marking: Marking
    is_in_test: bool
    is_own_first_try: bool
    before: Learner
    after: Learner


class Recount:
    """`was` follows the log as it is stored, and `now` as it would have been."""

    def __init__(
        self, classroom: Classroom, rulings: Rulings, overrides: Mapping[int, Marking], history: Sequence[PastTurn]
    ) -> None:
        self._classroom, self._rulings, self._overrides = classroom, rulings, overrides
        self.was = self.now = Learner()
        self.answers: dict[int, PastAnswer] = {}
        self.remarks: list[Remark] = []
        # By study. A learner forgets a study once it is closed, and its scores still count.
        self.scores: dict[str, Mapping[Sitting, float]] = {}
        self.earlier = [event for turn in history for event in turn.log if isinstance(event, events.Recounted)]
        # The first turn that comes out differently.
        self.since: int | None = None
        self._is_question_touched = False
        self._test_credit: float | None = None
        # The log as it would have been, by turn.
        self.history: list[PastTurn] = []
        # Each topic's first and latest stored evidence, which hold what the fit of the time made of it.
        self._first: dict[str, Evidence] = {}
        self._latest: dict[str, Evidence] = {}
        for turn in history:
            self._replay(turn)

    def standing(self, learner: Learner) -> Standing:
        return standing_today(self._classroom, learner)

    def _standing_then(self, learner: Learner) -> Standing:
        return standing_today(self._classroom, learner, datetime.fromordinal(max(self._turn.day, 1)))

    @property
    def changed_topics(self) -> list[str]:
        was, now = self.was, self.now
        return [topic for topic in was.topics | now.topics if was.record(topic) != now.record(topic)]

    def _replay(self, turn: PastTurn) -> None:
        self._turn, self._start = turn, self.now
        self._log: list[Event] = []
        self.history.append(turn._replace(log=self._log))
        for evidence in (each for event in turn.log for each in getattr(event, "evidence", ())):
            topic = self._classroom.lineage.topics.now(evidence.topic)
            self._first.setdefault(topic, evidence)
            self._latest[topic] = evidence
        # Whether a check that this turn finished was passed, and its misses: then and now.
        self._passed, self._check_misses = (False, False), (0, 0)
        for event in turn.log:
            self._follow(event)
            self.was = apply(self.was, event)
        if answer := self.answers.get(turn.number):
            answer.after = self.now
        if self.since is None and (self._is_question_touched or self.changed_topics):
            self.since = turn.number

    def _record(self, event: Event) -> None:
        self.now = apply(self.now, event)
        self._log.append(event)

    def _follow(self, event: Event) -> None:
        match event:
            case events.Recounted() | events.KeyAmended():
                pass
            case events.QuestionAsked():
                self._asked(event)
            case Answered() if self.was.question:
                self._answered(event, self.was.question)
            case QuestionClosed():
                self._closed(event)
            case events.CheckFinished():
                self._check_finished(event)
            case events.PlacementEnded() if self.changed_topics:
                self._placement_ended(event)
            case events.ReviewFinished() if self._has_diverged(event.topic):
                self._review_finished(event)
            case events.TopicOpened() if self._has_diverged(event.topic):
                # A belief that came from an earlier fit cannot be worked out again.
                is_todays = math.isclose(event.mastery, self._mastery_then(self.was, event.topic))
                self._record(event.but(mastery=self._mastery_then(self.now, event.topic)) if is_todays else event)
            case events.TopicClosed():
                self._topic_closed(event)
            case events.ParticipationChanged():
                self._scored(event)
            case _:
                self._record(event)

    def _asked(self, event: events.QuestionAsked) -> None:
        problem = self._rulings.amended(event.problem)
        self._record(event.but(problem=problem))
        self._is_question_touched, self._test_credit = problem.key != event.problem.key, None
        if event.purpose != "study_test" and self._rulings.is_retired(problem.question):
            self._is_question_touched = True
            self._close("dropped")

    def _answered(self, event: Answered, asked: OpenQuestion) -> None:
        marking, question = self._marking(event, asked), self.now.question
        is_marked, is_in_test = marking.verdict in MARKED, asked.purpose == "study_test"
        is_own = bool(is_marked and question and question.fresh and not question.helped and not question.attempts)
        self.answers[self._turn.number] = PastAnswer(
            asked.problem, event, marking, is_in_test, is_own, self._start, self.now
        )
        if (marking.verdict, marking.credit) != (event.verdict, event.credit):
            self._is_question_touched, self.since = True, self.since or self._turn.number
        if question is None:
            return
        self._is_question_touched |= (question.attempts, question.problem.key) != (asked.attempts, asked.problem.key)
        credit = 1 if marking.verdict == "correct" else marking.credit
        if self._is_question_touched or self._has_diverged(question.problem.topics[0]):
            evidence = self._evidence(question, credit) if is_marked else ()
            event = event.but(verdict=marking.verdict, credit=marking.credit, evidence=evidence)
        self._record(event)
        if is_in_test:
            self._test_credit = credit if is_marked else None
        elif self._is_question_touched and (outcome := _outcome(question, marking)):
            self._close(outcome)

    def _marking(self, event: Answered, asked: OpenQuestion) -> Marking:
        number, then = self._turn.number, asked.problem
        original = Marking(verdict=event.verdict, credit=event.credit)
        if number in self._overrides:
            return self._overrides[number]
        accepted = tuple(self._rulings.on(then))
        if not event.text:
            # The retention period took the words. A mark made while they were there lasts as long as its grounds.
            kept = (each for past in reversed(self.earlier) for each in past.remarks if each.turn == number)
            remark = next((each for each in kept if set(each.corrections) <= set(accepted)), None)
            return Marking(verdict=remark.verdict, credit=remark.credit) if remark else original
        key = self._rulings.amended(then).key
        if key == then.key:
            return original
        old, new = (marking_of(each, event.text, then.prompt, self._classroom.terms) for each in (then.key, key))
        is_score_lost = asked.purpose == "study_test" and not (event.verdict in MARKED and new.verdict in MARKED)
        if (old.verdict, old.credit) == (new.verdict, new.credit) or is_score_lost:
            return original
        self.remarks.append(Remark(turn=number, verdict=new.verdict, credit=new.credit, corrections=accepted))
        return Marking(verdict=new.verdict, credit=new.credit)

    def _closed(self, event: QuestionClosed) -> None:
        if (question := self.now.question) is None:
            return
        answer = self.answers.get(self._turn.number)
        if answer and self._is_question_touched and event.outcome != "dropped":
            # The student would have had another try, and never got it.
            self._close("missed" if question.attempts else "dropped")
            return
        if self._is_question_touched or self._has_diverged(question.problem.topics[0]):
            has_given_up = event.outcome == "missed" and answer is None
            self._close(event.outcome, self._evidence(question, 0, has_given_up=True) if has_given_up else ())
        else:
            self._record(event)

    def _close(self, outcome: QuestionOutcome, evidence: tuple[Evidence, ...] = ()) -> None:
        assert self.now.question
        problem, day = self.now.question.problem, self._turn.day
        guess = guess_chance(problem.key)
        self._record(
            QuestionClosed(question=problem.question, outcome=outcome, guess=guess, day=day, evidence=evidence)
        )

    def _evidence(self, question: OpenQuestion, credit: float, has_given_up: bool = False) -> tuple[Evidence, ...]:
        """Weighed under today's ids, and given under those of the time."""
        then = {self._classroom.lineage.topics.now(topic): topic for topic in question.problem.topics}
        today = question.but(problem=question.problem.but(topics=tuple(then)))
        weighed = weigh_answer(self._standing_then(self.now), today, credit, has_given_up)
        return tuple(self._as_then(each, then[each.topic]) for each in weighed)

    def _as_then(self, evidence: Evidence, topic: str) -> Evidence:
        """Under the fit of the time, so that a correction does not bring a later fit into the student's past."""
        if latest := self._latest.get(evidence.topic):
            head_start = self._first[evidence.topic].head_start
            evidence = evidence.but(day=latest.day and evidence.day, half_life=latest.half_life, head_start=head_start)
        return evidence.but(topic=topic)

    def _check_finished(self, event: events.CheckFinished) -> None:
        before, answers = _check_of(self.was), _check_of(self.now)
        self._check_misses = _misses(before), _misses(answers)
        if answers == before and not self._has_diverged(event.topic):
            self._record(event)
            self._passed = (event.passed, event.passed)
            return
        # A pass is lost only by a miss: not by a question that is withdrawn, or has become easier to guess.
        stands = event.passed and bool(answers) and _misses(answers) <= _misses(before)
        passing = None if answers == before else self._passing_part(event.topic)
        self._finish_check(event.topic, passing or answers, passed=stands or passing is not None)
        self._passed = (event.passed, stands or passing is not None)

    def _passing_part(self, topic: str) -> tuple[CheckAnswer, ...] | None:
        """The answers up to the one at which the check would have ended in a pass."""
        answers, failed = _check_of(self.now), self.now.record(topic).failed_checks
        if self.now.pre_tested is not None and answers and not answers[0].right:
            return None
        parts = (answers[:size] for size in range(1, len(answers) + 1))
        return next((part for part in parts if check_outcome(part, failed) == "passed"), None)

    def _finish_check(self, topic: str, answers: Sequence[CheckAnswer], passed: bool) -> None:
        if not answers or not self._is_taught(topic):
            return
        weighed = weigh_check(self._standing_then(self.now), self._classroom.lineage.topics.now(topic), answers)
        evidence = tuple(self._as_then(each, topic) for each in weighed)
        self._record(events.CheckFinished(topic=topic, passed=passed, evidence=evidence))
        if passed and self._mastery_then(self.now, topic) >= LEARNED_AT:
            confirmed = self.now.record(topic).but(confirmed=True, placed=False, reopened=False)
            self.now = self.now.but(topics=self.now.topics | {topic: confirmed})

    def _placement_ended(self, event: events.PlacementEnded) -> None:
        """Only what the correction changes: today's course and fit might have placed them otherwise anyway."""
        today, topics = self._classroom.lineage.topics.now, self._classroom.course.topics
        surveys = [Survey(self._standing_then(learner)) for learner in (self.was, self.now)]
        then, now = ({topic.id for topic in survey.placed} for survey in surveys)
        # As with a check, a place is lost only by a miss.
        misses = [Counter(a for a in learner.placement.answers if not a.right) for learner in (self.was, self.now)]
        lost = then - now if misses[1] - misses[0] else set()
        names = {today(name): name for name in (*sorted(now - then), *self.now.topics, *event.placed)}
        placed = dict.fromkeys((*map(today, event.placed), *sorted(now - then)))
        kept = [name for name in placed if name not in lost and not self.now.record(names[name]).confirmed]
        raised = surveys[1].evidence(topics[name] for name in kept if name in topics)
        evidence = tuple(self._as_then(each, names[each.topic]) for each in raised)
        self._record(event.but(placed=tuple(names[name] for name in kept), evidence=evidence))

    def _review_finished(self, event: events.ReviewFinished) -> None:
        record, lesson = self.now.record(event.topic), self.now.lesson
        if self.was.record(event.topic).placed:
            # Its review was its check, which is no longer failed if it has lost a miss.
            recall = event.recall if record.placed and self._check_misses[1] >= self._check_misses[0] else None
        else:
            recall = recall_of(lesson.recalled) if lesson and record.confirmed else None
        if recall:
            weighed = weigh_review(
                self._standing_then(self.now), self._classroom.lineage.topics.now(event.topic), recall
            )
            self._record(event.but(recall=recall, evidence=tuple(self._as_then(each, event.topic) for each in weighed)))

    def _topic_closed(self, event: events.TopicClosed) -> None:
        topic = event.topic
        if answers := _check_of(self.now):
            self._finish_check(topic, answers, passed=self._passing_part(topic) is not None)
        if event.outcome in ("mastered", "covered") and self._has_diverged(topic):
            event = event.but(outcome=self._ending(event))
        self._record(event)
        self._passed = (False, False)

    def _ending(self, event: events.TopicClosed) -> events.TopicOutcome:
        had_passed, has_passed = self._passed
        if had_passed:
            least = min(LEARNED_AT, self._mastery_then(self.was, event.topic))
            return "mastered" if has_passed and self._mastery_then(self.now, event.topic) >= least else "left"
        topic = self._classroom.course.topics[self._classroom.lineage.topics.now(event.topic)]
        then, now = (is_convincing(self._standing_then(learner), topic) for learner in (self.was, self.now))
        return event.outcome if then == now else "mastered" if now else "covered"

    def _scored(self, event: events.ParticipationChanged) -> None:
        """A study's test keeps its marks in the participation."""
        part, was, now = event.now, self.was.participation, self.now.participation
        if part and was and now and part.study == was.study and not part.has_declined:
            sitting = next((name for name in part.scores if name not in was.scores), None)
            credits, scores = now.credits, now.scores
            if sitting or len(part.credits) > len(was.credits):
                credits = (*credits, self._test_credit or 0)
            if sitting:
                scores = scores | {sitting: 100 * sum(credits) / len(credits)}
            event = event.but(now=part.but(credits=credits if part.credits else (), scores=scores))
            self.scores[part.study] = scores
        self._record(event)

    def _is_taught(self, topic: str) -> bool:
        return self._classroom.lineage.topics.now(topic) in self._classroom.course.topics

    def _has_diverged(self, topic: str) -> bool:
        """What was weighed on a topic that has left the course cannot be weighed again."""
        return self._is_taught(topic) and bool(self.changed_topics)

    def _mastery_then(self, learner: Learner, topic: str) -> float:
        return self._standing_then(learner).mastery.get(self._classroom.lineage.topics.now(topic), 0)

    def mastery(self, learner: Learner, topic: str) -> float:
        """As of the learner's latest question."""
        at = (learner.question and learner.question.asked_at) or learner.form.overall.at or 0
        standing = standing_today(self._classroom, learner, datetime.fromtimestamp(at, UTC))
        return standing.mastery.get(self._classroom.lineage.topics.now(topic), 0)


def _outcome(question: OpenQuestion, marking: Marking) -> QuestionOutcome | None:
    """How this marking would have ended the question, if at all."""
    if marking.verdict == "correct":
        return "aided" if question.helped or question.attempts else "unaided"
    if marking.verdict == "unsure":
        return "unmarked"
    return "missed" if marking.verdict in MARKED and question.attempts + 1 >= tries_allowed(question) else None


def _check_of(learner: Learner) -> tuple[CheckAnswer, ...]:
    return learner.lesson.check if learner.lesson else ()


def _misses(answers: Sequence[CheckAnswer]) -> int:
    return sum(not answer.right for answer in answers)
