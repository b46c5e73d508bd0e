"""Topic checks: a few fresh questions without help. They confirm mastery, and unlock a topic."""

from typing import Literal

from tutor_core.learner.events import CheckFinished, PreTestToggled, StageEntered, TopicClosed
from tutor_core.lesson.asking import ask
from tutor_core.lesson.endings import (
    announce_next,
    close_as_mastered,
    close_for_lack_of_questions,
    is_record_convincing,
    reopen,
)
from tutor_core.lesson.placement import start_placement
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
    was_met = turn.topic_record.explained or turn.topic_record.placed
    finish_check(turn, passed=outcome == "passed")
    if outcome == "passed" and turn.standing.mastery[turn.topic.id] >= LEARNED_AT:
        close_as_mastered(turn, f"you got {score} right without help")
    elif turn.topic_record.placed and outcome != "passed" and not all(answer.right for answer in answers):
        reopen(turn, f"You got {score} right, so I was too quick to skip {named(turn.topic)}.")
        return "closed"
    elif outcome == "open" and (not answers or was_met or is_record_convincing(turn)):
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
        turn.record(PreTestToggled(running=False))
        start_placement(turn)
    return "closed"


def finish_check(turn: Turn, passed: bool) -> None:
    """Enters the check's answers as evidence. They count by this route alone."""
    topic, answers = turn.topic.id, turn.lesson.check
    if not answers:
        return
    turn.record(CheckFinished(topic=topic, passed=passed, evidence=weigh_check(turn.standing, topic, answers)))
