"""The base of every immutable value that is stored or sent."""

from typing import Annotated, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict

T = TypeVar("T")


class Value(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


# A list in a course file, where one item may be written without the brackets.
Several = Annotated[tuple[T, ...], BeforeValidator(lambda given: [given] if isinstance(given, str) else given)]
