"""What an answer is marked against, and what marking returns."""

from typing import Literal

from tutor_core.values import SparseValue, Value

QuestionType = Literal[
    "choice", "multiple", "true_false", "number", "expression", "text", "explain", "matching", "gaps"
]
Verdict = Literal["correct", "partial", "incorrect", "wrong_form", "unreadable", "unsure"]

# Any other verdict costs nothing: "unsure" ends the question, and the rest ask for the answer put differently.
MARKED: tuple[Verdict, ...] = ("correct", "partial", "incorrect")

# How much a message looks like an answer to the open question, whether right or wrong.
AnswerFit = Literal["certain", "possible", "none"]


class Option(SparseValue):
    text: str
    correct: bool = False
    feedback: str = ""
    # The share of the marks, above 0 and below 1, that a choice earns without being the right one.
    credit: float = 0


class Mistake(Value):
    answer: str
    feedback: str


class Alternative(SparseValue):
    """A typed answer with its own share of the marks, feedback or tolerance."""

    answer: str
    credit: float = 1
    feedback: str = ""
    tolerance: float | None = None


class Pair(Value):
    left: str
    right: str


class Key(SparseValue):
    """`options` (lettered A, B, ... in this order) serve choice, multiple and true_false; `accepted` the rest."""

    type: QuestionType
    options: tuple[Option, ...] = ()
    accepted: tuple[str, ...] = ()
    mistakes: tuple[Mistake, ...] = ()
    tolerance: float | None = None
    decimals: int | None = None
    unit: str = ""
    alternatives: tuple[Alternative, ...] = ()
    case_sensitive: bool = False
    # In a text key, * stands for any characters.
    wildcards: bool = False
    # Feedback on any right answer, and on any wrong one that has none of its own.
    if_right: str = ""
    if_wrong: str = ""
    # For matching: Markdown, and further right-hand sides that match nothing.
    pairs: tuple[Pair, ...] = ()
    distractors: tuple[str, ...] = ()
    # For gaps: the keys of [[1]], [[2]], ... in the prompt.
    gaps: "tuple[Key, ...]" = ()

    @property
    def has_parts(self) -> bool:
        return self.type in ("matching", "gaps")


class Marking(Value):
    """Both texts are Markdown, safe to show: `feedback` is the course's own, or a nudge on an unmarked answer."""

    verdict: Verdict
    read_as: str = ""
    feedback: str = ""
    # The share of the marks that a partial answer earns.
    credit: float = 0
