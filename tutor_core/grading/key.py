"""What an answer is marked against, and what marking returns."""

from typing import Literal

from tutor_core.values import Value

QuestionType = Literal["choice", "multiple", "true_false", "number", "expression", "text", "explain"]
Verdict = Literal["correct", "partial", "incorrect", "wrong_form", "unreadable", "unsure"]

# How much a message looks like an answer to the open question, whether right or wrong.
AnswerFit = Literal["certain", "possible", "none"]


class Option(Value):
    text: str
    correct: bool = False
    feedback: str = ""


class Mistake(Value):
    answer: str
    feedback: str


class Key(Value):
    """`options` (lettered A, B, ... in this order) serve choice, multiple and true_false; `accepted` the rest."""

    type: QuestionType
    options: tuple[Option, ...] = ()
    accepted: tuple[str, ...] = ()
    mistakes: tuple[Mistake, ...] = ()
    tolerance: float | None = None
    decimals: int | None = None
    unit: str = ""


class Marking(Value):
    """Both texts are Markdown, safe to show: `feedback` is the course's own, or a nudge on an unmarked answer."""

    verdict: Verdict
    read_as: str = ""
    feedback: str = ""
