"""The only way that a snapshot changes: one event at a time."""

from collections.abc import Iterable
from functools import reduce

from tutor_core.grading.key import MARKED
from tutor_core.learner import events
from tutor_core.learner.renaming import with_new_ids
from tutor_core.learner.state import Learner, Lesson, OpenQuestion, QuestionRecord
from tutor_core.mastery.checks import CheckAnswer
from tutor_core.questions import Problem

# These keep a snapshot, and so a turn, the same size however long a student stays.
_PICKS_KEPT = 40
_DRAWS_KEPT = 30


def replay(log: Iterable[events.Event]) -> Learner:
    return reduce(apply, log, Learner())


def apply(learner: Learner, event: events.Event) -> Learner:
    if isinstance(event, events.IdsChanged):
        return with_new_ids(learner, event)
    if isinstance(event, events.Recounted):
        return _recounted(learner, event)
    for evidence in getattr(event, "evidence", ()):
        trace = learner.record(evidence.topic).trace.after(evidence)
        learner = _with_topic(learner, evidence.topic, trace=trace, newly_taught=False)
    if (question := learner.question) and question.asked_at is not None:
        credit = first_credit(question, event)
        if credit is not None and question.tells_of_form:
            topic, right = question.problem.topics[0], credit == 1 and not question.helped
            learner = learner.but(form=learner.form.after(topic, right, question.terms.ease, question.asked_at))
    if learner.lookup and _changes_the_subject(event, learner.lookup.topic):
        learner = learner.but(lookup=None)
    match event:
        case events.LookedUp():
            return learner.but(lookup=event.found)
        case events.TopicOpened():
            return _topic_opened(learner, event)
        case events.TopicClosed():
            return _topic_closed(learner, event)
        case events.CheckFinished(topic=topic, passed=passed):
            failed_checks = learner.record(topic).failed_checks + (not passed)
            return _with_lesson(_with_topic(learner, topic, failed_checks=failed_checks), check=())
        case events.Explained(topic=topic, depth=depth):
            explained = tuple(dict.fromkeys((*learner.record(topic).explained, depth)))
            return _with_topic(learner, topic, started=True, explained=explained, newly_taught=event.is_new)
        case events.MaterialShown(topic=topic, material=material):
            record = learner.record(topic)
            to_reread = tuple(other for other in record.to_reread if other != material)
            return _with_topic(
                learner, topic, shown=tuple(dict.fromkeys((*record.shown, material))), to_reread=to_reread
            )
        case events.ReadingRestarted():
            return _with_topic(learner, event.topic, to_reread=event.materials)
        case events.PassedOver() if learner.lesson and learner.question:
            passed_over = (*learner.lesson.passed_over, learner.question.problem.fingerprint)
            return _with_lesson(learner, passed_over=passed_over[-_DRAWS_KEPT:])
        case events.ExampleWorked(problem=problem, day=day):
            return _with_draw_seen(_with_question_used(learner, problem), problem, day)
        case events.MaterialPicked(pick=pick):
            return learner.but(picks=(*learner.picks, pick)[-_PICKS_KEPT:])
        case events.FormatPreferred():
            return learner.but(preferred_format=event.format)
        case events.ParticipationChanged():
            return learner.but(participation=event.now)
        case events.NoteToggled():
            return learner.but(is_writing_note=event.is_open)
        case events.GoalSet():
            return learner.but(goal=event.topic)
        case events.PreTestToggled():
            return learner.but(pre_tested=() if event.running else None)
        case events.StageEntered():
            return _with_lesson(learner, stage=event.stage)
        case events.StepTaken() if learner.lesson:
            return _with_lesson(learner, depth=event.depth)
        case events.QuestionAsked(problem=problem):
            number = learner.questions_asked + 1
            question = OpenQuestion(
                problem=problem,
                purpose=event.purpose,
                number=number,
                fresh=event.fresh,
                terms=event.terms,
                asked_at=event.at,
            )
            return _with_question_used(learner, problem).but(question=question, questions_asked=number)
        case events.QuestionClosed() if learner.question:
            return _question_closed(learner, learner.question, event)
    return learner.but(question=_worked_on(learner.question, event)) if learner.question else learner


def first_credit(question: OpenQuestion, event: events.Event) -> float | None:
    """The share of the marks, if this event is the first marked try at the question, or gives up before any."""
    if question.attempts:
        return None
    if isinstance(event, events.Answered) and event.verdict in MARKED:
        return 1 if event.verdict == "correct" else event.credit
    return 0 if isinstance(event, events.QuestionClosed) and event.outcome == "missed" else None


def _recounted(learner: Learner, event: events.Recounted) -> Learner:
    question = learner.question
    if question and event.tries:
        question = question.but(attempts=event.tries[0], credit=event.tries[1])
    return learner.but(
        topics=learner.topics | event.topics,
        form=event.form or learner.form,
        lesson=event.lesson,
        participation=event.participation,
        question=question,
        last_missed=learner.last_missed if event.keeps_last_miss else None,
    )


def _changes_the_subject(event: events.Event, topic: str) -> bool:
    match event:
        case events.MaterialShown():
            return event.topic != topic
        case events.ExampleWorked():
            return topic not in event.problem.topics
    return not isinstance(event, events.Helped | events.MaterialPicked | events.FormatPreferred | events.Flagged)


def _worked_on(question: OpenQuestion, event: events.Event) -> OpenQuestion:
    match event:
        case events.HintShown():
            is_step = question.problem.hints[question.hints_given].key is not None
            return question.but(helped=True, hints_given=question.hints_given + 1, step_is_open=is_step)
        case events.Helped():
            return question.but(helped=True)
        case events.KeyAmended():
            return question.but(problem=event.problem)
        case events.Reminded():
            return question.but(reminded=True)
        case events.StepAnswered() if event.verdict in (*MARKED, "unsure"):
            return question.but(step_is_open=False)
        case events.Answered() if event.verdict in MARKED:
            attempts = question.attempts + 1
            return question.but(attempts=attempts, last_attempt=event.text, credit=event.credit, step_is_open=False)
        case events.PartsFilled():
            return question.but(filled=event.answers, settled=event.settled, step_is_open=False)
    return question


def _with_topic(learner: Learner, topic: str, **changes: object) -> Learner:
    return learner.but(topics=learner.topics | {topic: learner.record(topic).but(**changes)})


def _with_lesson(learner: Learner, **changes: object) -> Learner:
    return learner.but(lesson=learner.lesson.but(**changes)) if learner.lesson else learner


def _with_question_used(learner: Learner, problem: Problem) -> Learner:
    record = learner.questions.get(problem.question, QuestionRecord())
    return learner.but(questions=learner.questions | {problem.question: record.but(times_asked=record.times_asked + 1)})


def _with_draw_seen(learner: Learner, problem: Problem, day: int) -> Learner:
    record, fingerprint = learner.questions[problem.question], problem.fingerprint
    others = [(draw, when) for draw, when in record.seen.items() if draw != fingerprint]
    seen = dict([*others, (fingerprint, day)][-_DRAWS_KEPT:])
    return learner.but(questions=learner.questions | {problem.question: record.but(seen=seen)})


def _topic_opened(learner: Learner, event: events.TopicOpened) -> Learner:
    if not learner.record(event.topic).explained:
        learner = _with_topic(learner, event.topic, belief_before_teaching=event.mastery)
    pre_tested = None if learner.pre_tested is None else (*learner.pre_tested, event.topic)
    return learner.but(lesson=Lesson(topic=event.topic, stage=event.stage), pre_tested=pre_tested)


def _topic_closed(learner: Learner, event: events.TopicClosed) -> Learner:
    match event.outcome:
        case "mastered":
            learner = _with_topic(learner, event.topic, confirmed=True)
        case "covered":
            learner = _with_topic(learner, event.topic, covered=True, started=True)
        case "set_aside":
            times = learner.record(event.topic).times_set_aside + 1
            learner = _with_topic(learner, event.topic, times_set_aside=times, explained=())
    return learner.but(lesson=None, question=None, last_topic=event.topic)


def _question_closed(learner: Learner, question: OpenQuestion, event: events.QuestionClosed) -> Learner:
    problem, outcome = question.problem, event.outcome
    finished = outcome not in ("skipped", "dropped")
    if finished or question.helped or question.attempts:
        learner = _with_draw_seen(learner, problem, event.day)
    was_marked = finished and outcome != "unmarked"
    if was_marked and question.fresh and question.purpose != "lead" and problem.depth == "basic":
        record = learner.record(problem.topics[0])
        unaided = record.answered_unaided + (outcome == "unaided")
        learner = _with_topic(learner, problem.topics[0], answered=record.answered + 1, answered_unaided=unaided)
    lesson = learner.lesson
    if lesson and question.purpose == "check" and outcome != "dropped":
        credit = 0 if question.helped else question.credit
        answer = CheckAnswer(right=outcome == "unaided", guess=event.guess, credit=credit)
        lesson = lesson.but(check=(*lesson.check, answer))
    elif lesson and question.purpose in ("practice", "guided") and outcome != "dropped":
        misses = {"missed": lesson.misses_in_a_row + 1, "skipped": lesson.misses_in_a_row}.get(outcome, 0)
        aided = lesson.aided_in_a_row + 1 if outcome == "aided" else 0
        lesson = lesson.but(visits=lesson.visits + 1, misses_in_a_row=misses, aided_in_a_row=aided)
    if lesson and finished and question.purpose not in ("check", "puzzle"):
        learner = _with_topic(learner, lesson.topic, started=True)
    return learner.but(lesson=lesson, question=None, last_missed=question if outcome == "missed" else None)
