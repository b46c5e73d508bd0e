"""Checks a host site's signed word for who a student is: a short-lived JWT."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import Annotated, Any

import jwt
from pydantic import AfterValidator, BaseModel, Field, ValidationError
from sqlalchemy import select

from tutor_core.storage.store import Store
from tutor_core.storage.tables.host_sites import host_secrets
from tutor_core.values import Value

ALGORITHM = "HS256"
LONGEST_LIFE = timedelta(hours=1)
LEEWAY = timedelta(minutes=1)
_LONGEST_NAME = 100
# What a template prints for a visitor who is not signed in. They would all be one student.
_NOBODY = {"none", "null", "nil", "undefined", "false", "anonymoususer"}
_SHAPES = {
    "sub": "the user's lasting id on your site, of 1 to 255 characters",
    "aud": "the course's id",
    "exp": "a time in seconds since 1970",
    "nbf": "a time in seconds since 1970",
    "name": "text",
}


class IdentityRefused(Exception):
    """The message is for the site's developer."""


class Identity(Value):
    course_id: str
    site: str
    subject: str
    name: str | None
    secret_id: str


def _somebody(subject: str) -> str:
    if not subject.strip() or not subject.isprintable() or subject.casefold() in _NOBODY:
        raise ValueError
    return subject


class _Claims(BaseModel, coerce_numbers_to_str=True, allow_inf_nan=False):
    sub: Annotated[str, Field(max_length=255), AfterValidator(_somebody)]
    aud: str | list[str]
    exp: float
    nbf: float = 0
    name: str | None = None


def verified(store: Store, course_id: str, signed: str, now: datetime) -> Identity:
    query = select(*host_secrets.c["id", "site", "secret"]).filter_by(course_id=course_id)
    with store.reading() as connection:
        keys = connection.execute(query).all()
    index, payload = _opened(signed, [key.secret for key in keys])
    try:
        claims = _Claims.model_validate_json(payload)
    except ValidationError as error:
        claim = str(next(iter(error.errors()[0]["loc"]), "sub"))
        raise IdentityRefused(f"The identity needs “{claim}” to be {_SHAPES[claim]}.") from None
    if course_id not in (claims.aud if isinstance(claims.aud, list) else [claims.aud]):
        raise IdentityRefused(f"The identity is for another course: “aud” must be “{course_id}”.")
    _check_times(claims, now)
    name = " ".join((claims.name or "").replace("\0", "").split())[:_LONGEST_NAME] or None
    return Identity(course_id=course_id, site=keys[index].site, subject=claims.sub, name=name, secret_id=keys[index].id)


def _opened(signed: str, secrets: Sequence[str]) -> tuple[int, Any]:
    """Which secret signed it, and its payload."""
    for index, secret in enumerate(secrets):
        try:
            return index, jwt.PyJWS().decode(signed.strip().encode(errors="replace"), secret, [ALGORITHM])
        except jwt.InvalidSignatureError:
            continue
        except jwt.PyJWTError:
            raise IdentityRefused(f"The identity is not a JWT signed with {ALGORITHM}.") from None
    raise IdentityRefused("The identity is not signed with a current secret of this course.")


def _check_times(claims: _Claims, now: datetime) -> None:
    if claims.exp < (now - LEEWAY).timestamp():
        raise IdentityRefused("The identity has expired.")
    if claims.exp > (now + LONGEST_LIFE + LEEWAY).timestamp():
        raise IdentityRefused("The identity lasts too long: “exp” is in seconds, and at most an hour ahead.")
    if claims.nbf > (now + LEEWAY).timestamp():
        raise IdentityRefused("The identity is not valid yet. Check the clock of the server that signs it.")
