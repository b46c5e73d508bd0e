"""Topic checks: a few fresh questions without help. They confirm mastery, unlock a topic, and make up the pre-test."""

from typing import Literal

from tutor_core.course import Topic
from tutor_core.learner.events import CheckFinished, PreTestToggled, StageEntered, TopicClosed, TopicOpened
from tutor_core.lesson.asking import ask
from tutor_core.lesson.endings import (
    announce_next,
    close_as_mastered,
    close_for_lack_of_questions,
    is_record_convincing,
)
from tutor_core.lesson.question_bank import fresh_problem
from tutor_core.lesson.turn import Turn
from tutor_core.lesson.weighing import weigh_check
from tutor_core.lesson.wording import counted, listed, named
from tutor_core.mastery.checks import check_outcome
from tutor_core.mastery.evidence import LEARNED_AT

CheckEnd = Literal["running", "closed", "needs_teaching"]


def start_check(turn: Turn, introduction: str) -> CheckEnd:
    turn.record(StageEntered(stage="check"))
    return continue_check(turn, introduction)


def continue_check(turn: Turn, introduction: str = "") -> CheckEnd:
    answers = turn.lesson.check
    outcome = check_outcome(answers, turn.topic_record.failed_checks)
    # A pre-test that opens with a miss has found where teaching should start.
    if turn.learner.pre_tested is not None and answers and not answers[0].right:
        outcome = "failed"
    problem = fresh_problem(turn, turn.topic.practice(), mixed=True) if outcome == "open" else None
    if problem:
        ask(turn, problem, "check", f"{introduction}\n\n**Check question {len(answers) + 1}**".strip())
        return "running"
    score = f"{sum(answer.right for answer in answers)} of {counted(len(answers), 'fresh question')}"
    finish_check(turn, passed=outcome == "passed")
    if outcome == "passed" and turn.standing.mastery[turn.topic.id] >= LEARNED_AT:
        close_as_mastered(turn, f"you got {score} right without help")
    elif outcome == "open" and (not answers or turn.topic_record.explained or is_record_convincing(turn)):
        # A topic that has not been taught is not written off for want of questions.
        close_for_lack_of_questions(turn)
    elif turn.learner.pre_tested is not None:
        turn.record(TopicClosed(topic=turn.topic.id, outcome="left"))
    elif turn.standing.status(turn.topic) == "locked":
        needs = listed(turn.standing.missing(turn.topic))
        turn.say("notice", f"You got {score} right, so {named(turn.topic)} waits until you have {needs}.")
        turn.record(TopicClosed(topic=turn.topic.id, outcome="left"))
    else:
        turn.say("notice", f"You got {score} right without help, so I'm not sure of {named(turn.topic)} yet.")
        return "needs_teaching"
    if turn.learner.pre_tested is None:
        announce_next(turn)
    else:
        _continue_pre_test(turn)
    return "closed"


def finish_check(turn: Turn, passed: bool) -> None:
    """Enters the check's answers as evidence. They count by this route alone."""
    topic, answers = turn.topic.id, turn.lesson.check
    if not answers:
        return
    turn.record(CheckFinished(topic=topic, passed=passed, evidence=weigh_check(turn.standing, topic, answers)))


def start_pre_test(turn: Turn) -> None:
    turn.record(PreTestToggled(running=True))
    turn.say(
        "notice",
        "Let's see what you can skip. I'll start at the beginning and follow each branch until it's new to you. "
        "“I don't know” is a fine answer.",
    )
    _continue_pre_test(turn)


def end_pre_test(turn: Turn) -> None:
    known = turn.standing.having("mastered")
    turn.record(PreTestToggled(running=False))
    result = f"You can skip {listed(known)}." if known else "Nothing to skip, which is just what the lessons are for."
    turn.say("progress", f"That ends the pre-test. {result}")


def _continue_pre_test(turn: Turn) -> None:
    topic = next((topic for topic in turn.course.topics.values() if _is_next_to_pre_test(turn, topic)), None)
    if topic is None:
        end_pre_test(turn)
        announce_next(turn)
        return
    turn.record(TopicOpened(topic=topic.id, stage="check", mastery=turn.standing.mastery[topic.id]))
    continue_check(turn, f"Pre-test: {named(topic)}")


def _is_next_to_pre_test(turn: Turn, topic: Topic) -> bool:
    return (
        topic.id not in (turn.learner.pre_tested or ())
        and not turn.standing.is_settled(topic.id)
        and all(map(turn.standing.is_settled, topic.prerequisites))
        and fresh_problem(turn, topic.practice()) is not None
    )
