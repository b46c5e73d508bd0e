"""What the student's API is sent."""

from json import JSONDecodeError
from typing import Annotated, Self

from fastapi import HTTPException, Request
from fastapi.exceptions import RequestValidationError
from pydantic import AfterValidator, BaseModel, Field, ValidationError, model_validator
from starlette.requests import ClientDisconnect

from bot.gateway.pipeline import MAX_TEXT_LENGTH
from tutor_core.tutor import Message


def _visible(text: str) -> str:
    kept = text.replace("\0", "").strip()
    if not kept:
        raise ValueError("it is empty")
    return kept


_Text = Annotated[str, Field(max_length=MAX_TEXT_LENGTH), AfterValidator(_visible)]


class Joining(BaseModel):
    name: Annotated[str, Field(max_length=100), AfterValidator(_visible)]
    code: Annotated[str, Field(max_length=100)] | None = None


class Returning(BaseModel):
    code: Annotated[str, Field(max_length=100)]


class Vouching(BaseModel):
    identity: Annotated[str, Field(max_length=8000)]
    join: bool = True


class Words(BaseModel):
    text: _Text


class Sent(BaseModel, coerce_numbers_to_str=True):
    id: Annotated[str, Field(max_length=100), AfterValidator(_visible)]
    text: _Text | None = None
    button: Annotated[str, Field(max_length=100)] | None = None
    progress: bool = False

    @model_validator(mode="after")
    def _is_one_or_the_other(self) -> Self:
        if (self.text is None) == (self.button is None):
            raise ValueError("send either 'text' or 'button'")
        return self

    @property
    def message(self) -> Message:
        return Message(id=self.id, text=self.text or "", button=self.button, wants_progress=self.progress)


async def sent_with(request: Request) -> Sent:
    try:
        # As FastAPI validates; otherwise the error for a body that is no object names this class.
        return Sent.model_validate(await request.json(), from_attributes=True)
    except ValidationError as error:
        raise RequestValidationError(error.errors()) from error
    except JSONDecodeError as error:
        raise HTTPException(422, "The body can't be used: it isn't JSON.") from error
    except (ValueError, RecursionError, ClientDisconnect) as error:
        raise HTTPException(400, "The body can't be read.") from error
