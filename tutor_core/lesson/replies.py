"""What the tutor says, as data for a channel to render."""

from typing import Literal

from tutor_core.grading.key import Verdict
from tutor_core.values import Value

ReplyKind = Literal[
    "lesson", "question", "hint", "feedback", "solution", "answer", "no_answer", "progress", "resources", "notice"
]


class Button(Value):
    id: str
    label: str
    option: str | None = None


class Source(Value):
    title: str
    url: str


class Reply(Value):
    kind: ReplyKind
    text: str
    buttons: tuple[Button, ...] = ()
    sources: tuple[Source, ...] = ()
    verdict: Verdict | None = None
    several: bool | None = None
    author: str | None = None
    """The instructor whose words these are."""
