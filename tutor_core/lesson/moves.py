"""What a student can do, whether by button or in words."""

from typing import Literal

from tutor_core.style import Style
from tutor_core.values import Value

Intent = Literal[
    "answer",
    "ask_question",
    "next",
    "practice",
    "hint",
    "example",
    "puzzle",
    "explain_again",
    "prefer_format",
    "set_style",
    "give_up",
    "why_wrong",
    "skip",
    "progress",
    "plan",
    "choose_topic",
    "set_goal",
    "test_me",
    "stop_test",
    "review",
    "recommend",
    "human",
    "report",
    "off_topic",
    "greet",
    "thanks",
    "goodbye",
    "affirm",
    "deny",
    "help",
    "frustrated",
    "nlu_fallback",
]

TEACHING: tuple[Intent, ...] = ("hint", "example", "puzzle", "explain_again", "prefer_format", "practice", "recommend")

# What the tutor has just asked for, which colours the student's next words. Rasa keeps it in a slot.
Awaiting = Literal["nothing", "goal", "topic", "confirmation"]


class Move(Value):
    intent: Intent
    text: str = ""
    topic: str | None = None
    proposed_topic: str | None = None
    """The topic with which the tutor has just proposed this very move."""
    material: str | None = None
    question: str | None = None
    """The question, or the step of one, that a button belongs to."""
    part: int | None = None
    """The item or gap that a button answers or, with no text, empties."""
    whole_course: bool = False
    style: Style | Literal["undo", "reset"] | None = None
    study: Literal["start", "decline"] | None = None
    note: Literal["write", "cancel", "unanswered"] | None = None
    """With `human`: begins or drops a message to the instructor, or passes on `text` as a question."""
    likely: tuple[Intent, ...] = ()
    """With `nlu_fallback`: what the words might have meant."""
