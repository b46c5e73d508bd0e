"""Talk around the lesson: greetings, help, frustration, and words that the tutor did not understand."""

from collections.abc import Callable
from typing import Literal

from tutor_core.course import Course
from tutor_core.learner.events import Flagged
from tutor_core.lesson.aids import has_materials, has_questions, study_aids
from tutor_core.lesson.answering import answer
from tutor_core.lesson.asking import show_question
from tutor_core.lesson.flow import go_on, leave_review, resume
from tutor_core.lesson.moves import TEACHING, Intent, Move
from tutor_core.lesson.placement import can_place, is_placing
from tutor_core.lesson.reading import reading_so_far
from tutor_core.lesson.study_tests import is_in_test
from tutor_core.lesson.style_talk import set_style, takes_it_back
from tutor_core.lesson.subjects import subject_of
from tutor_core.lesson.turn import Choice, Turn
from tutor_core.lesson.wording import (
    ANOTHER_TOPIC,
    ASK_INSTRUCTOR,
    EXPLAIN_AGAIN,
    PLACEMENT,
    PROGRESS,
    SET_GOAL,
    named,
)
from tutor_core.markup import escape

_MEANINGS: dict[Intent, str] = {
    "answer": "That's my answer",
    "ask_question": "It's a question about the course",
    "next": "Carry on",
    "practice": "Give me practice",
    "hint": "Give me a hint",
    "example": "Show an example",
    "puzzle": "Give me a puzzle",
    "explain_again": "Explain another way",
    "prefer_format": "Use another format",
    "set_style": "Change my learning style",
    "give_up": "Show the solution",
    "why_wrong": "Why was that wrong?",
    "skip": "Skip this",
    "progress": "My progress",
    "plan": "Show my plan",
    "choose_topic": "Change topic",
    "set_goal": "Set a goal",
    "test_me": "Test me",
    "stop_test": "Stop the test",
    "review": "Review",
    "recommend": "Suggest something to read",
    "human": "Ask my instructor",
    "report": "Report a mistake",
}
_MEANT_IN_A_TEST: tuple[Intent, ...] = ("answer", "skip", "stop_test", "human", "report")
_MOST_MEANINGS = 3
_WHO_READS = "*Your instructor can read this chat.*"


def greet(turn: Turn, move: Move) -> None:
    if not turn.learner.topics and not is_placing(turn):
        has_placement = can_place(turn)
        turn.say(
            "notice",
            f"Hello! I'm your tutor for **{escape(turn.course.header.title)}**. {_promise(turn.course)}",
            "Know some of it already? A short test can find where you should start." * has_placement,
            _WHO_READS,
        )
        turn.offer([PLACEMENT] * has_placement + [SET_GOAL] * has_questions(turn.course))
        go_on(turn)
        return
    place = f" We're on {named(turn.topic)}{reading_so_far(turn, turn.topic)}." if turn.learner.lesson else ""
    turn.say("notice", f"Hello again!{place}")
    resume(turn)


def _promise(course: Course) -> str:
    if not has_questions(course):
        return "I'll take you through it a little at a time, and you can ask me about it whenever you like."
    if not has_materials(course):
        return "I'll ask you questions, a topic at a time, and show you the answer whenever you are stuck."
    return (
        "I'll ask, explain and check, a little at a time. "
        "Wrong answers help me find the right explanation, and you can always ask me a question."
    )


def affirm(turn: Turn, move: Move) -> None:
    question = turn.learner.question
    if question and question.is_ready_to_mark:
        answer(turn, Move(intent="answer"))
    else:
        show_question(turn, "Over to you:") if question else go_on(turn)


def deny(turn: Turn, move: Move) -> None:
    if takes_it_back(turn, move.text):
        set_style(turn, move)
    elif _is_going_back(turn):
        leave_review(turn)
    else:
        turn.say("notice", "All right. What would suit you?")
        turn.offer([*_aids(turn, move), ANOTHER_TOPIC])
        resume(turn)


def _is_going_back(turn: Turn) -> bool:
    """In a review or in the planner's practice, or with one of them just proposed."""
    if lesson := turn.learner.lesson:
        return lesson.stage == "recall" or lesson.to_practise is not None
    return turn.learner.planned is not None and turn.standing.is_settled(turn.learner.planned.topic)


def _aids(turn: Turn, move: Move) -> list[Choice]:
    return [] if is_placing(turn) else study_aids(turn, subject_of(turn, move))


def saying(text: str) -> Callable[[Turn, Move], None]:
    def say_and_resume(turn: Turn, move: Move) -> None:
        turn.say("notice", text)
        resume(turn)

    return say_and_resume


def goodbye(turn: Turn, move: Move) -> None:
    turn.say("notice", "See you next time. Your place is saved.")
    turn.offer([Choice("Pick up where I left off", Move(intent="greet"))])


def help_(turn: Turn, move: Move) -> None:
    if not has_questions(turn.course):
        advice = (
            "- **To read on:** say “next”. Your place in each topic is saved.\n"
            "- **On the course:** ask a question, ask for an example, or pick a topic."
        )
    elif not has_materials(turn.course):
        advice = (
            "- **On a question:** answer it, ask for the solution, or skip it.\n"
            "- **On the course:** pick a topic, set a goal, or say “test me” to skip what you know."
        )
    else:
        advice = (
            "- **On a question:** ask for a hint, an example or the solution, or skip it.\n"
            "- **On an explanation:** ask for it another way, or as a picture or video.\n"
            "- **On you:** ask how you're doing, what's planned, what to read next, for a review, "
            "or to see and change your learning style.\n"
            "- **On the course:** ask a question, pick a topic, set a goal, or say “test me” to skip what you know."
        )
    turn.say("notice", "I'm an automatic tutor. Use the buttons, or your own words:", advice)
    turn.offer([PROGRESS, ANOTHER_TOPIC, SET_GOAL, ASK_INSTRUCTOR])
    resume(turn)


def frustrated(turn: Turn, move: Move) -> None:
    aids = _aids(turn, move)
    offer = "Shall I explain it another way?" if EXPLAIN_AGAIN in aids else "What would help?"
    turn.say("notice", f"Being stuck is no fun, and it's a normal part of learning this. {offer}")
    if EXPLAIN_AGAIN in aids:
        turn.propose(EXPLAIN_AGAIN)
    turn.offer([*aids, ANOTHER_TOPIC, ASK_INSTRUCTOR, Choice("Carry on", Move(intent="next"))])


def flag(turn: Turn, reason: Literal["human", "no_answer", "care"], text: str) -> None:
    lesson, question = turn.learner.lesson, turn.learner.question
    turn.record(
        Flagged(
            reason=reason,
            text=text,
            topic=lesson.topic if lesson else None,
            question=question.problem.question if question else None,
        )
    )


def _meanings(turn: Turn) -> dict[Intent, str]:
    """In a test, nothing that would be refused, and no solution is promised for giving up."""
    if not (is_in_test(turn) or is_placing(turn)):
        return _MEANINGS
    meant = _MEANT_IN_A_TEST if is_in_test(turn) else (intent for intent in _MEANINGS if intent not in TEACHING)
    return {intent: _MEANINGS[intent] for intent in meant} | {"give_up": "I don't know"}


def not_understood(turn: Turn, move: Move) -> None:
    question = turn.learner.question
    meanings = _meanings(turn)
    likely = [intent for intent in move.likely if intent in meanings and (question or intent != "answer")]
    target = str(question.number) if question else None
    turn.say("notice", "I'm not sure what you mean. Is it one of these?" if likely else "I didn't catch that.")
    turn.offer(
        Choice(meanings[intent], Move(intent=intent, text=move.text, question=target if intent == "answer" else None))
        for intent in likely[:_MOST_MEANINGS]
    )
    resume(turn)
