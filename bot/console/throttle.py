"""Slows the guessing of passwords on all servers together, without letting one stranger lock an instructor out."""

import json
import math
from datetime import datetime, timedelta

from fastapi import HTTPException

from tutor_core.storage import lapsing
from tutor_core.storage.locks import hold
from tutor_core.storage.store import Store

_FOR_A_NAME_FROM_AN_ADDRESS = (5, timedelta(minutes=5))
_FROM_AN_ADDRESS = (60, timedelta(minutes=5))
_FOR_A_NAME = (100, timedelta(hours=1))


def count_attempt(store: Store, login: str, address: str, now: datetime) -> None:
    """Before the password is checked, so that attempts sent all at once count too. A refused one is not stored."""
    limits = {
        _attempts(login, address): _FOR_A_NAME_FROM_AN_ADDRESS,
        _attempts(None, address): _FROM_AN_ADDRESS,
        _attempts(login, None): _FOR_A_NAME,
    }
    with store.transaction() as connection:
        hold(connection, "signing in")
        for attempts, (most, _) in limits.items():
            if len(counting := lapsing.expiries(connection, attempts, now)) >= most:
                wait = max(1, math.ceil((counting[-most] - now).total_seconds()))
                message = f"Too many attempts. Try again in {math.ceil(wait / 60)} min."
                raise HTTPException(429, message, {"Retry-After": str(wait)})
        for attempts, (_, period) in limits.items():
            lapsing.note(connection, attempts, now + period)


def forgive(store: Store, login: str, address: str) -> None:
    with store.transaction() as connection:
        lapsing.forget(connection, _attempts(login, address))


def _attempts(login: str | None, address: str | None) -> str:
    return json.dumps(["sign-in", login, address])
