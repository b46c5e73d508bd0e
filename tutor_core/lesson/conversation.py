"""Talk around the lesson: greetings, help, frustration, and words that the tutor did not understand."""

from collections.abc import Callable
from typing import Literal

from tutor_core.learner.events import Flagged
from tutor_core.lesson.asking import show_question
from tutor_core.lesson.flow import go_on, resume
from tutor_core.lesson.moves import Intent, Move
from tutor_core.lesson.turn import Choice, Turn
from tutor_core.lesson.wording import (
    ANOTHER_TOPIC,
    ASK_INSTRUCTOR,
    EXAMPLE,
    EXPLAIN_AGAIN,
    PRE_TEST,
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
    "give_up": "Show the solution",
    "why_wrong": "Why was that wrong?",
    "skip": "Skip this",
    "progress": "My progress",
    "choose_topic": "Change topic",
    "set_goal": "Set a goal",
    "test_me": "Test me",
    "stop_test": "Stop the test",
    "review": "Review",
    "recommend": "Suggest something to read",
    "human": "Ask my instructor",
    "report": "Report a mistake",
}
_MOST_MEANINGS = 3


def greet(turn: Turn, move: Move) -> None:
    if not turn.learner.topics:
        turn.say(
            "notice",
            f"Hello! I'm your tutor for **{escape(turn.course.header.title)}**. I'll ask, explain and check, a little "
            "at a time. Wrong answers help me find the right explanation, and you can always ask me a question.",
        )
        turn.offer([PRE_TEST, SET_GOAL])
        go_on(turn)
        return
    turn.say("notice", f"Hello again! We're on {named(turn.topic)}." if turn.learner.lesson else "Hello again!")
    resume(turn)


def affirm(turn: Turn, move: Move) -> None:
    show_question(turn, "Over to you:") if turn.learner.question else go_on(turn)


def deny(turn: Turn, move: Move) -> None:
    turn.say("notice", "All right. What would suit you?")
    turn.offer([EXPLAIN_AGAIN, EXAMPLE, ANOTHER_TOPIC])
    resume(turn)


def saying(text: str) -> Callable[[Turn, Move], None]:
    def say_and_resume(turn: Turn, move: Move) -> None:
        turn.say("notice", text)
        resume(turn)

    return say_and_resume


def goodbye(turn: Turn, move: Move) -> None:
    turn.say("notice", "See you next time. Your place is saved.")
    turn.offer([Choice("Pick up where I left off", Move(intent="greet"))])


def help_(turn: Turn, move: Move) -> None:
    turn.say(
        "notice",
        "I'm an automatic tutor. Use the buttons, or your own words:",
        "- **On a question:** ask for a hint, an example or the solution, or skip it.\n"
        "- **On an explanation:** ask for it another way, or as a picture or video.\n"
        "- **On the course:** ask a question, pick a topic, set a goal, or say “test me” to skip what you know.",
    )
    turn.offer([PROGRESS, ANOTHER_TOPIC, SET_GOAL, ASK_INSTRUCTOR])
    resume(turn)


def frustrated(turn: Turn, move: Move) -> None:
    turn.say(
        "notice", "Being stuck is no fun, and it's a normal part of learning this. Shall I explain it another way?"
    )
    turn.propose(EXPLAIN_AGAIN)
    turn.offer([EXAMPLE, ANOTHER_TOPIC, ASK_INSTRUCTOR, Choice("Carry on", Move(intent="next"))])


def human(turn: Turn, move: Move) -> None:
    flag(turn, "human", move.text)
    turn.say("notice", "I've noted that you'd like your instructor. I can't alert them, so please contact them too.")
    resume(turn)


def report(turn: Turn, move: Move) -> None:
    flag(turn, "report", move.text)
    turn.say("notice", "Thank you. I've noted that for your instructor, along with where we are in the lesson.")
    resume(turn)


def flag(turn: Turn, reason: Literal["human", "report", "no_answer"], text: str) -> None:
    lesson, question = turn.learner.lesson, turn.learner.question
    turn.record(
        Flagged(
            reason=reason,
            text=text,
            topic=lesson.topic if lesson else None,
            question=question.problem.question if question else None,
        )
    )


def not_understood(turn: Turn, move: Move) -> None:
    question = turn.learner.question
    likely = [intent for intent in move.likely if intent in _MEANINGS and (question or intent != "answer")]
    target = str(question.number) if question else None
    turn.say("notice", "I'm not sure what you mean. Is it one of these?" if likely else "I didn't catch that.")
    turn.offer(
        Choice(_MEANINGS[intent], Move(intent=intent, text=move.text, question=target if intent == "answer" else None))
        for intent in likely[:_MOST_MEANINGS]
    )
    resume(turn)
