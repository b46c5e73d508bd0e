"""The tutor's lead: opening a topic, asking the MDP where to go, and picking up the thread after a digression."""

from collections.abc import Iterable

from tutor_core.course import Topic
from tutor_core.explanations.ladder import ladder_step
from tutor_core.explanations.paper import grade_of
from tutor_core.explanations.teaching import Situation, Step, best_step, teaching_policy
from tutor_core.learner.events import (
    PreTestToggled,
    QuestionOutcome,
    RouteTaken,
    StageEntered,
    StepTaken,
    TopicClosed,
    TopicOpened,
    TopicOutcome,
)
from tutor_core.learner.reading import unread
from tutor_core.learner.state import OpenQuestion, Stage
from tutor_core.lesson.asking import ask, close_question, show_question
from tutor_core.lesson.checks import CheckEnd, continue_check, finish_check, start_check
from tutor_core.lesson.endings import announce_next, is_record_convincing, set_aside
from tutor_core.lesson.materials import show_material
from tutor_core.lesson.moves import Move
from tutor_core.lesson.placement import continue_placement, is_placing, pause_placement
from tutor_core.lesson.plans import decide
from tutor_core.lesson.question_bank import any_problem, fresh_problem
from tutor_core.lesson.reading import has_more_to_read, offer_reading, start_again
from tutor_core.lesson.reviews import continue_review, put_off_reviews, reviewable, start_review, warms_up
from tutor_core.lesson.turn import Choice, Turn
from tutor_core.lesson.visits import ask_practice, ask_reflection, depths_of, explain, offer_materials, read_on, visit
from tutor_core.lesson.weighing import lesson_belief
from tutor_core.lesson.wording import CONTINUE, PROGRESS, counted, named
from tutor_core.planning import Plan, open_topics
from tutor_core.planning.plan import PRACTICE_SET
from tutor_core.vocabulary import DEPTHS

# One sitting on a topic ends here, so that no student is kept going round.
MOST_MISSES_IN_A_ROW = 4
MOST_VISITS = 14
FIXED_QUESTIONS = 5


def enter_topic(turn: Turn, topic: Topic, stage: Stage, to_practise: int | None = None, is_brisk: bool = False) -> None:
    leave_topic(turn)
    mastery = turn.standing.mastery[topic.id]
    turn.record(TopicOpened(topic=topic.id, stage=stage, mastery=mastery, to_practise=to_practise, is_brisk=is_brisk))


def leave_topic(turn: Turn) -> None:
    if turn.learner.question:
        close_question(turn, "dropped")
    if turn.learner.lesson:
        if turn.lesson.topic in turn.course.topics:
            finish_check(turn, passed=False)
        turn.record(TopicClosed(topic=turn.lesson.topic, outcome="left"))
    if turn.learner.pre_tested is not None:
        turn.record(PreTestToggled(running=False))
    if is_placing(turn):
        pause_placement(turn)


def leave_review(turn: Turn) -> None:
    leave_topic(turn)
    put_off_reviews(turn)
    go_on(turn) if turn.classroom.planner(turn.standing) else announce_next(turn)


def note_route(turn: Turn, topic: Topic) -> None:
    """Before a new topic is opened: whether the student took the one suggested, if there was any other to take."""
    standing, lesson = turn.standing, turn.learner.lesson
    if turn.learner.record(topic.id).started or standing.is_settled(topic.id):
        return
    plan = turn.classroom.planner(standing)
    is_mid_lesson = lesson is not None and not standing.is_settled(lesson.topic)
    if plan and standing.is_settled(plan.topic.id) and not is_mid_lesson:
        # No new topic was suggested, so none was turned down.
        return
    suggested = turn.lesson.topic if is_mid_lesson else plan and plan.topic.id
    if topic.id != suggested or (not is_mid_lesson and len(open_topics(standing)) > 1):
        turn.record(RouteTaken(jumped=topic.id != suggested))


def teach_topic(turn: Turn, topic: Topic) -> None:
    record = turn.learner.record(topic.id)
    has_reading_left = bool(unread(topic, record)) and (record.started or record.confirmed)
    if has_reading_left or (record.covered and topic.reading and not topic.practice()):
        _return_to_reading(turn, topic)
        return
    has_nothing_fresh = record.covered and fresh_problem(turn, topic.practice()) is None
    status = turn.standing.status(topic)
    if status == "review" and starts_review(turn, [topic]):
        return
    if status in ("mastered", "review") or (has_nothing_fresh and topic.practice()):
        main = topic.explanation("basic")
        # A student who tested into the topic has never seen it taught.
        if main and main.id not in turn.learner.record(topic.id).shown:
            show_material(turn, topic, main)
        practise_again(turn, topic)
        return
    enter_topic(turn, topic, "opened")
    is_first_of_its_kind = not topic.materials and not turn.learner.questions_asked
    has_hints = any(question.hints for question in topic.questions)
    advice = "Here you learn by doing: ask for a hint whenever you like." if is_first_of_its_kind and has_hints else ""
    turn.say("lesson", f"## {topic.label}", advice)
    if record.placed:
        # They came for the lesson, which their mastery would have the MDP pass over.
        turn.record(StageEntered(stage="explained"))
        visit(turn, "", needs_teaching=False)
    else:
        take_step(turn, passed=True)


def _return_to_reading(turn: Turn, topic: Topic) -> None:
    enter_topic(turn, topic, "reading")
    turn.say("lesson", f"## {topic.label}")
    if has_more_to_read(turn):
        read_on(turn, "Picking up where you left off." if turn.topic_record.shown else "")
    else:
        start_again(turn)
        read_on(turn, "You've read this before, so we'll take it from the top.")


def skip_reading(turn: Turn) -> None:
    """On to the questions or, where there are none, to the next part."""
    if not turn.topic.practice():
        read_on(turn)
    elif turn.standing.is_settled(turn.topic.id) and not turn.topic_record.placed:
        practise_again(turn, turn.topic)
    else:
        ask_practice(turn)


def starts_review(turn: Turn, topics: Iterable[Topic]) -> bool:
    """Of the first of these that can be reviewed."""
    if topic := next(reviewable(turn, topics), None):
        leave_topic(turn)
        start_review(turn, topic)
    return topic is not None


def practise_again(turn: Turn, topic: Topic) -> None:
    """On a topic that is done: with hints and second tries, and no bearing on its schedule."""
    problem = any_problem(turn, topic.practice())
    if problem is None:
        turn.say("notice", f"{named(topic)} has no questions to practise.")
        resume(turn)
        return
    enter_topic(turn, topic, "review")
    ask(turn, problem, "review", f"Practising {named(topic)}.")


def go_on(turn: Turn) -> None:
    """Takes the lesson one step on from a pause, when no question is open."""
    if turn.learner.lesson is None:
        continue_placement(turn) if is_placing(turn) else _open_what_is_next(turn)
        return
    match turn.lesson.stage:
        case "opened":
            take_step(turn, passed=True)
        case "lead":
            explain(turn)
        case "reading":
            read_on(turn)
        case "explained" | "practice":
            ask_practice(turn)
        case "reflection":
            has_check = fresh_problem(turn, turn.topic.practice()) is not None
            _confirm(turn, "On to the check.") if has_check else ask_practice(turn)
        case "check":
            after_check(turn, continue_check(turn))
        case "recall":
            continue_review(turn)
        case "review":
            leave_topic(turn)
            go_on(turn)


def _open_what_is_next(turn: Turn) -> None:
    plan = decide(turn)
    if warms_up(turn, plan):
        return
    if plan is None:
        announce_next(turn)
    elif turn.standing.is_settled(plan.topic.id):
        _go_back(turn, plan)
    else:
        # The first topic, and the way to a goal, are not the student's to follow or leave.
        if turn.learner.last_topic and not turn.learner.goal:
            note_route(turn, plan.topic)
        _start_with_a_question(turn, plan.topic) if plan.mode == "practise" else teach_topic(turn, plan.topic)


def _start_with_a_question(turn: Turn, topic: Topic) -> None:
    if fresh_problem(turn, topic.practice()) is None:
        teach_topic(turn, topic)
        return
    promise = "" if turn.learner.record(topic.id).started else " If it's new to you, I'll explain it straight after."
    enter_topic(turn, topic, "practice", is_brisk=True)
    turn.say("lesson", f"## {topic.label}")
    ask_practice(turn, f"A question first, to see where you are.{promise}")


def _go_back(turn: Turn, plan: Plan) -> None:
    if not (plan.mode == "review" and starts_review(turn, [plan.topic])):
        enter_topic(turn, plan.topic, "review", to_practise=PRACTICE_SET)
        _continue_set(turn, f"{counted(PRACTICE_SET, 'question')} on {named(plan.topic)}, to make it firm.")


def _continue_set(turn: Turn, preface: str = "") -> None:
    if turn.lesson.to_practise and (problem := any_problem(turn, turn.topic.practice())):
        ask(turn, problem, "review", preface)
    else:
        turn.say("progress", f"That's enough on {named(turn.topic)} for now.")
        turn.record(TopicClosed(topic=turn.topic.id, outcome="left"))
        announce_next(turn, is_after_practice=True)


def resume(turn: Turn) -> None:
    """After a digression, shows the student where they were."""
    if turn.learner.question:
        show_question(turn, "Back to the question:")
    elif turn.learner.lesson and turn.lesson.stage == "reading":
        offer_reading(turn)
    elif turn.learner.lesson and turn.lesson.stage == "explained":
        offer_materials(turn)
    else:
        turn.offer([CONTINUE, PROGRESS] if turn.learner.topics else [Choice("Start the lesson", Move(intent="next"))])


def after_question(turn: Turn, question: OpenQuestion, outcome: QuestionOutcome) -> None:
    is_guided_success = question.purpose == "guided" and outcome == "aided" and not question.attempts
    match question.purpose:
        case "lead" | "reflection" | "check" | "recall" | "placement":
            go_on(turn)
        case "puzzle":
            resume(turn)
        case "review" if turn.lesson.to_practise is not None:
            _continue_set(turn)
        case "review":
            again = Choice("Another question", Move(intent="practice", topic=turn.topic.id))
            turn.offer([again, Choice("Back to the course", Move(intent="next")), PROGRESS])
        case _ if turn.learner.treatment.policy == "fixed":
            take_step(turn, passed=True)
        case _ if turn.lesson.misses_in_a_row >= MOST_MISSES_IN_A_ROW or _has_gone_on_too_long(turn, outcome):
            set_aside(turn)
        case _ if outcome == "skipped":
            ask_practice(turn)
        case "practice" if outcome == "aided" and turn.lesson.aided_in_a_row == 1:
            # Getting there with help is neither a pass nor a miss, so the visit's question is put once more.
            ask_practice(turn, "Now one on your own.")
        case _:
            take_step(turn, passed=outcome == "unaided" or is_guided_success)


def after_check(turn: Turn, end: CheckEnd) -> None:
    if end == "needs_teaching":
        take_step(turn, passed=False)


def take_step(turn: Turn, passed: bool) -> None:
    if turn.learner.treatment.policy == "fixed":
        _take_fixed_step(turn)
        return
    topic, depths = turn.topic, depths_of(turn.course, turn.topic)
    unseen = depths - set(turn.topic_record.explained)
    # An edit to the course can take away the depth that the student was at.
    depth = turn.lesson.depth if turn.lesson.depth in depths and not turn.lesson.is_brisk else "basic"
    mastery, run = turn.standing.mastery[topic.id], turn.learner.form.on(topic.id)
    now = Situation(
        depth, grade_of(lesson_belief(mastery, turn.topic_record, run, turn.learner.treatment)), passed, unseen
    )
    tables, is_opening = turn.classroom.fit.teaching, turn.lesson.stage == "opened"
    step = ladder_step(now, depths) if turn.learner.treatment.policy == "ladder" else best_step(now, depths, tables)
    values = teaching_policy(depths, tables).values[now]
    turn.record(
        StepTaken(
            direction=step.direction,
            depth=step.depth,
            grade=now.grade,
            passed=passed,
            unseen=tuple(depth for depth in DEPTHS if depth in unseen),
            alternatives={" ".join(other): round(worth, 3) for other, worth in values.items()},
        )
    )
    if step.direction == "jump" and topic.practice():
        if "basic" in unseen:
            _confirm(turn, "You may know this already.")
        elif turn.lesson.is_brisk or not ask_reflection(
            turn, "You seem to have it. Before the check, try putting an idea into words."
        ):
            _confirm(turn, "You seem to have it.")
    else:
        turn.record(StageEntered(stage="explained"))
        visit(turn, "" if is_opening else _why(turn, step, now), needs_teaching=not passed)


def _take_fixed_step(turn: Turn) -> None:
    """A study's control: the same for everyone, however they answer."""
    if turn.lesson.visits < FIXED_QUESTIONS:
        turn.record(StageEntered(stage="explained"))
        visit(turn, "", needs_teaching=False)
    else:
        turn.say("notice", f"That's all of {named(turn.topic)}.")
        outcome: TopicOutcome = "mastered" if is_record_convincing(turn) else "covered"
        turn.record(TopicClosed(topic=turn.topic.id, outcome=outcome, day=turn.day))
        announce_next(turn)


def _confirm(turn: Turn, why: str) -> None:
    after_check(turn, start_check(turn, f"{why} Let's confirm with a few fresh questions, one try each."))


def _has_gone_on_too_long(turn: Turn, outcome: QuestionOutcome) -> bool:
    """A student who is getting them right is given longer."""
    return turn.lesson.visits >= MOST_VISITS * (2 if outcome == "unaided" else 1)


def _why(turn: Turn, step: Step, now: Situation) -> str:
    if step.direction == "up" and now.passed:
        return (
            "That piece is in place, so back to the full idea." if step.depth == "basic" else "Good, one step back up."
        )
    if now.passed:
        return turn.vary("One more, to be sure.", "Let's keep going.", "Here's another.")
    if step.direction != "down" or step.depth not in now.unseen:
        return turn.vary("Let's stay with this a little longer.", "Let's give it another try.")
    return {
        "sub": "This takes some getting used to, so let's go a piece at a time.",
        "auxiliary": "It may help to firm up what this rests on.",
        "supplementary": "Let's try the plainest way I know.",
    }[step.depth]
