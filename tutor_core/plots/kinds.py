"""What each kind of plot needs."""

import hashlib
from typing import Annotated, Literal, Self

from pydantic import ConfigDict, Field, model_validator

from tutor_core.values import Value

TEXT_FIELDS = ("kind", "alt", "x_label", "y_label")
Numbers = Annotated[tuple[float, ...], Field(min_length=1)]


class _Labelled(Value):
    alt: str = "A plot of the question's numbers"
    x_label: str = ""
    y_label: str = ""

    @property
    def id(self) -> str:
        return hashlib.blake2b(self.model_dump_json().encode(), digest_size=16).hexdigest()


def _require(holds: bool, otherwise: str) -> None:
    if not holds:
        raise ValueError(otherwise)


class Dots(_Labelled):
    kind: Literal["dots"]
    values: Numbers


class Histogram(_Labelled):
    kind: Literal["histogram"]
    edges: Numbers
    counts: Numbers

    @model_validator(mode="after")
    def _sizes_agree(self) -> Self:
        _require(len(self.edges) == len(self.counts) + 1, "there must be one more edge than counts")
        return self


class Bars(_Labelled):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    kind: Literal["bars"]
    labels: tuple[str, ...]
    heights: Numbers

    @model_validator(mode="after")
    def _sizes_agree(self) -> Self:
        _require(len(self.labels) == len(self.heights), "there must be as many labels as heights")
        return self


class Box(_Labelled):
    kind: Literal["box"]
    values: tuple[float, float, float, float, float]


class Scatter(_Labelled):
    kind: Literal["scatter"]
    x: Numbers
    y: Numbers
    line: tuple[float, float] | None = None

    @model_validator(mode="after")
    def _sizes_agree(self) -> Self:
        _require(len(self.x) == len(self.y), "x and y must be equally long")
        return self


class Normal(_Labelled):
    kind: Literal["normal"]
    mean: float
    sd: float = Field(gt=0)
    low: float | None = None
    high: float | None = None


Plot = Annotated[Dots | Histogram | Bars | Box | Scatter | Normal, Field(discriminator="kind")]
