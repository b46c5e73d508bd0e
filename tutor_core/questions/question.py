"""A question as written in a course. Its texts may still hold `<<formulas>>`."""

from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Discriminator, Field, Tag, model_validator

from tutor_core.grading.key import Mistake, QuestionType
from tutor_core.values import AnyCase, Several, Value
from tutor_core.vocabulary import Depth, Id

MAX_OPTIONS = 26


class WrittenOption(Value):
    text: str
    correct: str = "false"
    feedback: str = ""


def _plain_text_as_option(given: object) -> object:
    return {"text": given} if isinstance(given, str) else given


class Task(Value):
    """A prompt and its key: the part that a question shares with a scaffold step."""

    type: AnyCase[QuestionType]
    prompt: str
    answer: Several[str] = ()
    options: tuple[Annotated[WrittenOption, BeforeValidator(_plain_text_as_option)], ...] = Field(
        (), max_length=MAX_OPTIONS
    )
    shuffle: bool = True
    mistakes: tuple[Mistake, ...] = ()
    tolerance: str | None = None
    decimals: int | None = Field(None, ge=0, le=12)
    unit: str = ""

    @model_validator(mode="after")
    def _has_the_key_of_its_type(self) -> Self:
        if self.type in ("choice", "multiple"):
            if len(self.options) < 2:
                raise ValueError(f"a {self.type} question needs at least two 'options'")
            if self.answer or self.mistakes:
                raise ValueError(
                    "put 'correct: true' and 'feedback' on the options, in place of 'answer' or 'mistakes'"
                )
        elif not self.answer:
            raise ValueError(f"a {self.type} question needs an 'answer'")
        elif self.options:
            raise ValueError(f"a {self.type} question has no 'options'")
        return self


Rung = Annotated[
    Annotated[str, Tag("hint")] | Annotated[Task, Tag("step")],
    Discriminator(lambda given: "hint" if isinstance(given, str) else "step"),
]


class Question(Task):
    id: Id
    topic: str
    role: AnyCase[Literal["practice", "lead"]] = "practice"
    depth: AnyCase[Depth] = "basic"
    also_tests: Several[str] = ()
    hints: Several[Rung] = ()
    solution: str = ""
    attribution: str = ""
    cases: tuple[dict[str, Any], ...] = ()
    variables: dict[str, str] = Field(default_factory=dict)
    where: Several[str] = ()
    plot: dict[str, Any] | None = None

    @property
    def is_template(self) -> bool:
        return bool(self.variables or self.cases)
