"""A study's pre-test and post-test in the chat: by invitation, one try each, and with no word on what was right."""

from tutor_core.learner.events import ParticipationChanged
from tutor_core.learner.participation import Participation, Sitting
from tutor_core.lesson.asking import ask, close_question, show_question
from tutor_core.lesson.flow import leave_topic, resume
from tutor_core.lesson.moves import Intent, Move
from tutor_core.lesson.turn import Choice, Turn
from tutor_core.lesson.wording import CONTINUE

_DECLINE = Choice("I'd rather not take part", Move(intent="stop_test", study="decline"))
# Nothing that would teach or hint is on offer in a test.
_ALLOWED: tuple[Intent, ...] = ("answer", "affirm", "human", "report", "goodbye", "nlu_fallback")


def is_taken_by_study(turn: Turn, move: Move) -> bool:
    """Plays the move, if a study has a say in it."""
    _follow_the_study(turn)
    sitting, part = _sitting_due(turn), turn.learner.participation
    if move.study == "decline" and turn.study:
        _close_test_question(turn)
        turn.record(ParticipationChanged(now=Participation(study=turn.study.id, has_declined=True)))
        turn.say("notice", "That's fine. You're not in the study, and I'll tutor you as usual.")
        resume(turn)
    elif is_in_test(turn):
        return _is_handled_in_test(turn, move)
    elif move.study == "start" and sitting:
        leave_topic(turn)
        _ask_next(turn, sitting)
    elif move.study:
        turn.say("notice", "That test is over.")
        resume(turn)
    elif sitting and _is_a_pause(turn, move) and not (part and part.invited_on == turn.day):
        _invite(turn, sitting)
    else:
        return False
    return True


def is_in_test(turn: Turn) -> bool:
    return bool(turn.learner.question and turn.learner.question.purpose == "study_test")


def take_test_answer(turn: Turn, credit: float) -> None:
    part, sitting = _participation(turn), _sitting_due(turn)
    assert turn.study
    assert sitting
    close_question(turn, "dropped")
    credits = (*part.credits, credit)
    if len(credits) < len(turn.study.tests[sitting]):
        turn.record(ParticipationChanged(now=part.but(credits=credits)))
        _ask_next(turn, sitting)
        return
    score = 100 * sum(credits) / len(credits)
    done = part.but(credits=(), invited_on=None, scores=part.scores | {sitting: score}, held_out=turn.study.held_out)
    turn.record(ParticipationChanged(now=done))
    result = f" You scored {score:.0f}%." if sitting == "post" else ""
    turn.say("notice", f"That's the end of the test. Thank you!{result}")
    turn.offer([CONTINUE])


def _follow_the_study(turn: Turn) -> None:
    part = turn.learner.participation
    if part and (turn.study is None or turn.study.id != part.study):
        turn.record(ParticipationChanged(now=None))
    if is_in_test(turn) and not (turn.learner.participation and _sitting_due(turn)):
        turn.say("notice", "Your instructor has ended that test.")
        _close_test_question(turn)


def _participation(turn: Turn) -> Participation:
    assert turn.study
    return turn.learner.participation or Participation(study=turn.study.id)


def _sitting_due(turn: Turn) -> Sitting | None:
    if turn.study is None or (part := _participation(turn)).has_declined:
        return None
    if turn.study.phase == "teaching":
        return None if "pre" in part.scores else "pre"
    return "post" if part.arm and "post" not in part.scores else None


def _is_a_pause(turn: Turn, move: Move) -> bool:
    return move.intent == "greet" or (move.intent == "next" and turn.learner.question is None)


def _invite(turn: Turn, sitting: Sitting) -> None:
    assert turn.study
    turn.record(ParticipationChanged(now=_participation(turn).but(invited_on=turn.day)))
    size = len(turn.study.tests[sitting])
    invitations = {
        "pre": "Your instructor is comparing ways of tutoring, and you can take part. You would take a test of "
        f"{size} questions now and another later, and be tutored in one of the ways, picked at random. Your instructor "
        "sees both scores, and can read this chat. It's fine not to know the answers yet.",
        "post": f"It's time for the study's closing test: {size} questions, one try each.",
    }
    turn.say("notice", invitations[sitting])
    turn.propose(Choice("Take the test", Move(intent="test_me", study="start")))
    turn.offer([Choice("Not now", Move(intent="greet")), _DECLINE])


def _ask_next(turn: Turn, sitting: Sitting) -> None:
    assert turn.study
    problems, number = turn.study.tests[sitting], len(_participation(turn).credits)
    if turn.learner.participation is None:
        turn.record(ParticipationChanged(now=_participation(turn)))
    ask(
        turn, turn.rulings.amended(problems[number]), "study_test", f"**Test question {number + 1} of {len(problems)}**"
    )


def _is_handled_in_test(turn: Turn, move: Move) -> bool:
    question = turn.learner.question
    assert question
    if move.intent in _ALLOWED or move.question not in (None, str(question.number)):
        return False
    if move.intent == "next" and question.is_ready_to_mark:
        return False
    if move.intent in ("greet", "next", "test_me"):
        show_question(turn, "We're in the middle of the test.")
    elif move.intent in ("give_up", "skip"):
        take_test_answer(turn, 0)
    elif move.intent == "stop_test":
        _close_test_question(turn)
        turn.say("notice", "Stopped. Your answers so far are kept, and you can finish the test later.")
        turn.offer([CONTINUE, Choice("Finish the test", Move(intent="test_me", study="start")), _DECLINE])
    else:
        show_question(turn, "I can't help during the test, but “I don't know” is a fine answer.")
    return True


def _close_test_question(turn: Turn) -> None:
    if is_in_test(turn):
        close_question(turn, "dropped")
