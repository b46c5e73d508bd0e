"""The base of every immutable value that is stored or sent."""

import re
from functools import cache
from typing import Annotated, Any, Self, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, SerializerFunctionWrapHandler, model_serializer

T = TypeVar("T")
_UNSTORABLE = re.compile("[\0\ud800-\udfff]")


def storable(text: str) -> str:
    """PostgreSQL's text holds no NUL, and UTF-8 no half of a surrogate pair. Each becomes the replacement mark."""
    return _UNSTORABLE.sub("\ufffd", text)


class Value(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    def but(self, **changes: object) -> Self:
        return self.model_copy(update=changes)


class SparseValue(Value):
    """Stored without the fields that are at their defaults, so those defaults must never change."""

    @model_serializer(mode="wrap")
    def _without_defaults(self, serialize: SerializerFunctionWrapHandler) -> dict[str, Any]:
        defaults, own = _defaults_of(type(self)), vars(self)
        return {name: value for name, value in serialize(self).items() if own[name] != defaults[name]}


@cache
def _defaults_of(kind: type[BaseModel]) -> dict[str, object]:
    return {name: field.default for name, field in kind.model_fields.items()}


# One of a closed set of words, in whichever case it was typed.
AnyCase = Annotated[T, BeforeValidator(lambda given: given.lower() if isinstance(given, str) else given)]
# A list in a course file, where one item may be written without the brackets.
Several = Annotated[tuple[T, ...], BeforeValidator(lambda given: [given] if isinstance(given, str) else given)]
