"""The base of every immutable value that is stored or sent."""

from typing import Annotated, Self, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict

T = TypeVar("T")


class Value(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    def but(self, **changes: object) -> Self:
        return self.model_copy(update=changes)


# One of a closed set of words, in whichever case it was typed.
AnyCase = Annotated[T, BeforeValidator(lambda given: given.lower() if isinstance(given, str) else given)]
# A list in a course file, where one item may be written without the brackets.
Several = Annotated[tuple[T, ...], BeforeValidator(lambda given: [given] if isinstance(given, str) else given)]
