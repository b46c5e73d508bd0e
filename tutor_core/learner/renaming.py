"""Moves a student's history to the new ids of topics and questions."""

from collections.abc import Callable, Mapping
from operator import mul
from typing import TypeVar

from tutor_core.course.lineage import Lineage
from tutor_core.learner.events import IdsChanged
from tutor_core.learner.state import Learner, OpenQuestion, QuestionRecord, TopicRecord
from tutor_core.mastery.evidence import Evidence, Trace
from tutor_core.mastery.form import Run

Record = TypeVar("Record")


def changed_ids(learner: Learner, lineage: Lineage) -> IdsChanged | None:
    """The changes that this student's snapshot has not caught up with."""
    if not (lineage.topics.renamed or lineage.questions.renamed):
        return None
    asked = [question.problem for question in (learner.question, learner.last_missed) if question]
    named = {
        *learner.topics,
        *learner.form.topics,
        *(learner.pre_tested or ()),
        *(answer.topic for answer in learner.placement.answers),
        *(topic for problem in asked for topic in problem.topics),
        *(part.topic for part in (learner.lesson, learner.lookup, learner.planned) if part),
        learner.goal,
        learner.last_topic,
    }
    topics = {old: new for old, new in lineage.topics.renamed.items() if old in named}
    questions = {old: lineage.questions.now(old) for old in learner.questions if old in lineage.questions.renamed}
    return IdsChanged(topics=topics, questions=questions) if topics or questions else None


def with_new_ids(learner: Learner, change: IdsChanged) -> Learner:
    def topic(name: str) -> str:
        return change.topics.get(name, name)

    def asked(question: OpenQuestion) -> OpenQuestion:
        name, topics = question.problem.question, tuple(dict.fromkeys(map(topic, question.problem.topics)))
        return question.but(problem=question.problem.but(question=change.questions.get(name, name), topics=topics))

    answers = tuple(
        each._replace(topic=topic(each.topic), question=change.questions.get(each.question, each.question))
        for each in learner.placement.answers
    )
    return learner.but(
        placement=learner.placement.but(answers=answers, luck=_rekeyed(learner.placement.luck, change.topics, mul)),
        topics=_rekeyed(learner.topics, change.topics, _joined_topic),
        questions=_rekeyed(learner.questions, change.questions, _joined_question),
        form=learner.form.but(topics=_rekeyed(learner.form.topics, change.topics, _later_run)),
        goal=learner.goal and topic(learner.goal),
        last_topic=learner.last_topic and topic(learner.last_topic),
        lesson=learner.lesson and learner.lesson.but(topic=topic(learner.lesson.topic)),
        lookup=learner.lookup and learner.lookup.but(topic=topic(learner.lookup.topic)),
        planned=learner.planned and learner.planned.but(topic=topic(learner.planned.topic)),
        question=learner.question and asked(learner.question),
        last_missed=learner.last_missed and asked(learner.last_missed),
        pre_tested=learner.pre_tested and tuple(map(topic, learner.pre_tested)),
    )


def _rekeyed(
    records: Mapping[str, Record], renamed: Mapping[str, str], join: Callable[[Record, Record], Record]
) -> dict[str, Record]:
    """A student has a record under both ids if they worked on before the instructor linked the two."""
    moved: dict[str, Record] = {}
    for old, record in records.items():
        new = renamed.get(old, old)
        moved[new] = join(moved[new], record) if new in moved else record
    return moved


def _joined_question(first: QuestionRecord, then: QuestionRecord) -> QuestionRecord:
    seen = dict(sorted([*first.seen.items(), *then.seen.items()], key=lambda draw: draw[1]))
    return QuestionRecord(times_asked=first.times_asked + then.times_asked, seen=seen)


def _later_run(first: Run, then: Run) -> Run:
    return max(first, then, key=lambda run: run.position)


def _joined_trace(first: Trace, then: Trace) -> Trace:
    """One history after the other: whoever learned it in the first went through the second knowing it."""
    latest = first if then.is_blank else then
    joined = latest.but(
        knew=first.knew * then.knew + first.forgot * then.has_learned,
        forgot=first.knew * then.forgot + first.forgot * then.has_not,
        has_learned=first.has_learned * then.knew + first.has_not * then.has_learned,
        has_not=first.has_learned * then.forgot + first.has_not * then.has_not,
        head_start=(then if first.is_blank else first).head_start,
    )
    return joined.after(Evidence(topic=""))


def _joined_topic(first: TopicRecord, then: TopicRecord) -> TopicRecord:
    is_done = any(record.confirmed or record.covered for record in (first, then))
    reopened = not is_done and (first.reopened or then.reopened)
    return then.but(
        placed=not (is_done or reopened) and (first.placed or then.placed),
        reopened=reopened,
        memory=max(filter(None, (first.memory, then.memory)), key=lambda memory: memory.day, default=None),
        trace=_joined_trace(first.trace, then.trace),
        belief_before_teaching=(first if first.explained else then).belief_before_teaching,
        started=first.started or then.started,
        confirmed=first.confirmed or then.confirmed,
        covered=first.covered or then.covered,
        answered=first.answered + then.answered,
        answered_unaided=first.answered_unaided + then.answered_unaided,
        failed_checks=first.failed_checks + then.failed_checks,
        times_set_aside=first.times_set_aside + then.times_set_aside,
        explained=tuple(dict.fromkeys(first.explained + then.explained)),
        shown=tuple(dict.fromkeys(first.shown + then.shown)),
    )
