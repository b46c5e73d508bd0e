"""A question as written in a course. Its texts may still hold `<<formulas>>`."""

import re
from collections.abc import Sequence
from decimal import Decimal
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Discriminator, Field, Tag, model_validator

from tutor_core.grading.key import Mistake, Pair, QuestionType
from tutor_core.values import AnyCase, Several, Value
from tutor_core.vocabulary import Depth, Id

MAX_OPTIONS = 26
_NUMERAL = re.compile(r"-?(?:0|[1-9]\d*)(?:\.\d+)?")
_OWN_FIELDS = {"matching": "pairs", "gaps": "gaps"}
_ONLY_FOR = {
    "options": ("choice", "multiple"),
    "any_correct": ("choice",),
    "alternatives": ("number", "expression", "text"),
    "case_sensitive": ("text", "expression"),
    "wildcards": ("text",),
    "pairs": ("matching",),
    "distractors": ("matching",),
    "gaps": ("gaps",),
}


def _share(given: object) -> object:
    found = re.fullmatch(r"(\d{1,3}(?:[.,]\d{1,20})?) ?(%?)", str(given).strip())
    share = Decimal(found[1].replace(",", ".")) / (100 if found[2] else 1) if found else None
    if share is None or share > 1:
        raise ValueError("'credit' is a share of the marks, such as 50% or 0.5")
    return float(share)


Credit = Annotated[float, BeforeValidator(_share)]


class WrittenOption(Value):
    text: str
    correct: str = "false"
    feedback: str = ""
    credit: Credit = 0


class WrittenAlternative(Value):
    answer: str
    credit: Credit = 1
    feedback: str = ""
    tolerance: str | None = None


def _plain_text_as_option(given: object) -> object:
    return {"text": given} if isinstance(given, str) else given


def _plain_text_as_answer(given: object) -> object:
    return {"answer": given} if isinstance(given, str | list) else given


def _lines_as_pairs(given: object) -> object:
    """Pairs are lines of `Canada: Ottawa`, with or without dashes, or else have a `left` and a `right`."""
    entries = [{left: right} for left, right in given.items()] if isinstance(given, dict) else given
    if not isinstance(entries, list):
        return given
    return [
        dict(zip(("left", "right"), *entry.items(), strict=True))
        if isinstance(entry, dict) and len(entry) == 1
        else entry
        for entry in entries
    ]


class WrittenKey(Value):
    """The fields that a question shares with each of its gaps."""

    answer: Several[str] = ()
    options: tuple[Annotated[WrittenOption, BeforeValidator(_plain_text_as_option)], ...] = Field(
        (), max_length=MAX_OPTIONS
    )
    any_correct: bool = False
    alternatives: tuple[Annotated[WrittenAlternative, BeforeValidator(_plain_text_as_answer)], ...] = ()
    mistakes: tuple[Mistake, ...] = ()
    tolerance: str | None = None
    decimals: int | None = Field(None, ge=0, le=12)
    unit: str = ""
    case_sensitive: bool = False
    wildcards: bool = False
    if_right: str = ""
    if_wrong: str = ""

    def check_fields(self, kind: QuestionType, name: str) -> None:
        if kind in ("choice", "multiple"):
            if len(self.options) < 2:
                raise ValueError(f"a {name} needs at least two 'options'")
            if self.answer or self.mistakes:
                raise ValueError(
                    "put 'correct: true' and 'feedback' on the options, in place of 'answer' or 'mistakes'"
                )
        elif kind in _OWN_FIELDS:
            if not getattr(self, _OWN_FIELDS[kind]):
                raise ValueError(f"a {name} needs '{_OWN_FIELDS[kind]}'")
            if self.answer or self.mistakes:
                raise ValueError(f"a {name} has its '{_OWN_FIELDS[kind]}' in place of 'answer' or 'mistakes'")
        elif not self.answer and not any(alternative.credit == 1 for alternative in self.alternatives):
            raise ValueError(f"a {name} needs an 'answer'")
        for field, kinds in _ONLY_FOR.items():
            if getattr(self, field, None) and kind not in kinds:
                raise ValueError(f"a {name} has no '{field}'")


class Gap(WrittenKey):
    type: AnyCase[Literal["choice", "text", "number", "expression"]] | None = None

    @model_validator(mode="after")
    def _has_the_key_of_its_type(self) -> Self:
        self.check_fields(self.type or ("choice" if self.options else "text"), "gap")
        return self


def gap_type(written: WrittenKey, answers: Sequence[str]) -> QuestionType:
    """The type of a gap that names none."""
    if written.options:
        return "choice"
    is_measured = written.tolerance is not None or written.decimals is not None or written.unit
    return "number" if is_measured or (answers and all(map(_NUMERAL.fullmatch, answers))) else "text"


class Task(WrittenKey):
    """A prompt and its key: the part that a question shares with a scaffold step."""

    type: AnyCase[QuestionType]
    prompt: str
    shuffle: bool = True
    pairs: Annotated[tuple[Pair, ...], BeforeValidator(_lines_as_pairs)] = ()
    distractors: Several[str] = ()
    gaps: tuple[Annotated[Gap, BeforeValidator(_plain_text_as_answer)], ...] = ()

    @model_validator(mode="after")
    def _has_the_key_of_its_type(self) -> Self:
        self.check_fields(self.type, f"{self.type} question")
        return self


Rung = Annotated[
    Annotated[str, Tag("hint")] | Annotated[Task, Tag("step")],
    Discriminator(lambda given: "hint" if isinstance(given, str) else "step"),
]


class Question(Task):
    id: Id
    formerly: Several[Id] = ()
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

    @model_validator(mode="after")
    def _steps_have_one_answer(self) -> Self:
        if any(isinstance(rung, Task) and rung.type in _OWN_FIELDS for rung in self.hints):
            raise ValueError("a step among the 'hints' has one answer, so its type cannot be matching or gaps")
        return self

    @property
    def is_template(self) -> bool:
        return bool(self.variables or self.cases)
