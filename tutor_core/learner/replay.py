"""The only way that a snapshot changes: one event at a time."""

from collections.abc import Iterable
from functools import reduce

from tutor_core.grading.key import MARKED
from tutor_core.learner import events
from tutor_core.learner.renaming import with_new_ids
from tutor_core.learner.state import EarlierStyle, Learner, Lesson, OpenQuestion, Promise, QuestionRecord, Shortlist
from tutor_core.mastery.checks import CheckAnswer
from tutor_core.mastery.memory import reviewed
from tutor_core.mastery.placement import PlacementAnswer
from tutor_core.questions import Problem

# These keep a snapshot, and so a turn, the same size however long a student stays.
_PICKS_KEPT = 40
_DRAWS_KEPT = 30
_OFFERS_KEPT = 8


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
        case events.Planned(is_warm_up=False):
            return learner.but(planned=Promise(topic=event.topic, mode=event.mode, policy=event.policy))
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
        case events.ResourcesOffered():
            resources = tuple(offer.resource for offer in event.offers)
            latest = Shortlist(resources=resources, questions_asked=learner.questions_asked, turn=event.turn)
            return learner.but(offered=(*learner.offered, latest)[-_OFFERS_KEPT:])
        case events.FormatPreferred():
            return learner.but(preferred_format=event.format)
        case events.RouteTaken():
            return learner.but(jumps=(*learner.jumps, event.jumped)[-_PICKS_KEPT:])
        case events.StyleCorrected():
            return _style_corrected(learner, event)
        case events.PlacementStarted():
            answers = learner.placement.answers if event.is_resumed else ()
            return learner.but(placement=learner.placement.but(stage="running", answers=answers), planned=None)
        case events.PlacementEnded():
            for topic in event.placed:
                learner = _with_topic(learner, topic, placed=True, memory=reviewed(None, "good", event.day))
            return learner.but(placement=learner.placement.but(stage="paused" if event.is_paused else "finished"))
        case events.ReviewsOffered():
            today = learner.reviews.on(event.day)
            return learner.but(reviews=today.but(is_offered=True, is_declined=event.is_declined))
        case events.ReviewStarted():
            return _review_started(learner, event)
        case events.ReviewFinished():
            return _review_finished(learner, event)
        case events.ParticipationChanged():
            return learner.but(participation=event.now)
        case events.NoteToggled():
            return learner.but(is_writing_note=event.is_open)
        case events.GoalSet():
            return learner.but(goal=event.topic, planned=None)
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
                expected=event.expected,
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
        placement=event.placement or learner.placement,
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
        case events.ResourcesOffered() | events.Planned():
            return False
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
    lesson = Lesson(topic=event.topic, stage=event.stage, to_practise=event.to_practise, is_brisk=event.is_brisk)
    planned, record, detours = learner.planned, learner.record(event.topic), learner.detours
    is_as_planned = planned is not None and planned.topic == event.topic
    if record.is_settled:
        detours += is_as_planned
    elif not record.reopened:
        detours = 0
    # A new topic that was promised is still next after a look at a finished one.
    is_kept = planned and record.is_settled and not learner.record(planned.topic).is_settled
    reviews, planned = learner.reviews.but(is_latest=False), planned if is_kept else None
    return learner.but(lesson=lesson, pre_tested=pre_tested, reviews=reviews, planned=planned, detours=detours)


def _topic_closed(learner: Learner, event: events.TopicClosed) -> Learner:
    topic, record = event.topic, learner.record(event.topic)
    match event.outcome:
        case "mastered":
            memory = reviewed(record.memory, "good", event.day) if event.day else None
            learner = _with_topic(learner, topic, confirmed=True, placed=False, reopened=False, memory=memory)
        case "covered":
            learner = _with_topic(learner, topic, covered=True, started=True, placed=False, reopened=False)
        case "set_aside":
            times, reopened = record.times_set_aside + 1, record.reopened or record.placed
            learner = _with_topic(learner, topic, times_set_aside=times, explained=(), placed=False, reopened=reopened)
    # A review that went well was a detour, and the course goes on from where it was.
    is_a_set = learner.lesson is not None and learner.lesson.to_practise is not None
    is_detour = (learner.reviews.is_latest or is_a_set) and not learner.record(topic).reopened
    return learner.but(lesson=None, question=None, last_topic=learner.last_topic if is_detour else topic)


def _style_corrected(learner: Learner, event: events.StyleCorrected) -> Learner:
    if (event.stated, event.format) == (learner.stated_style, learner.preferred_format) and not event.is_undoing:
        # A second tap on the same button must not take the place of what there is to undo.
        return learner
    asked = learner.questions_asked
    earlier = EarlierStyle(stated=learner.stated_style, format=learner.preferred_format, questions_asked=asked)
    return learner.but(
        stated_style=event.stated, preferred_format=event.format, earlier_style=None if event.is_undoing else earlier
    )


def _review_started(learner: Learner, event: events.ReviewStarted) -> Learner:
    today, record = learner.reviews.on(event.day), learner.record(event.topic)
    if record.confirmed and record.memory is None:
        learner = _with_topic(learner, event.topic, memory=reviewed(None, "good", event.learned_on))
    return learner.but(reviews=today.but(begun=today.begun + 1, is_latest=True))


def _review_finished(learner: Learner, event: events.ReviewFinished) -> Learner:
    memory = reviewed(learner.record(event.topic).memory, event.recall, event.day)
    learner = _with_lesson(_with_topic(learner, event.topic, memory=memory), recalled=())
    if event.recall != "again":
        return learner
    undone = dict.fromkeys(("confirmed", "covered", "placed"), False)
    return _with_topic(learner, event.topic, **undone, reopened=True, started=True, explained=())


def _placement_question_closed(learner: Learner, question: OpenQuestion, event: events.QuestionClosed) -> Learner:
    """It begins no topic. "I don't know" is shown no answer, so it leaves the problem fresh for the lesson."""
    problem, placement = question.problem, learner.placement
    if question.attempts or question.helped or event.outcome == "unmarked":
        learner = _with_draw_seen(learner, problem, event.day)
    if event.outcome != "dropped":
        answer = PlacementAnswer(problem.topics[0], problem.question, event.outcome == "unaided")
        is_telling = not question.helped and event.outcome != "unmarked"
        placement = placement.after(answer, event.guess, question.expected if is_telling else None)
    is_miss = event.outcome == "missed" and question.attempts
    return learner.but(placement=placement, question=None, last_missed=question if is_miss else None)


def _question_closed(learner: Learner, question: OpenQuestion, event: events.QuestionClosed) -> Learner:
    problem, outcome = question.problem, event.outcome
    finished = outcome not in ("skipped", "dropped")
    if question.purpose == "placement":
        return _placement_question_closed(learner, question, event)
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
    elif lesson and question.purpose == "recall" and was_marked:
        lesson = lesson.but(recalled=(*lesson.recalled, CheckAnswer(right=outcome == "unaided", guess=event.guess)))
    elif lesson and question.purpose in ("practice", "guided") and outcome != "dropped":
        misses = {"missed": lesson.misses_in_a_row + 1, "skipped": lesson.misses_in_a_row}.get(outcome, 0)
        aided = lesson.aided_in_a_row + 1 if outcome == "aided" else 0
        lesson = lesson.but(visits=lesson.visits + 1, misses_in_a_row=misses, aided_in_a_row=aided)
    elif lesson and lesson.to_practise and question.purpose == "review":
        lesson = lesson.but(to_practise=lesson.to_practise - 1)
    if lesson and finished and question.purpose not in ("check", "puzzle"):
        learner = _with_topic(learner, lesson.topic, started=True)
    return learner.but(lesson=lesson, question=None, last_missed=question if outcome == "missed" else None)
