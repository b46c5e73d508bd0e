"""Slows the guessing of passwords, without letting one stranger lock an instructor out."""

import math
import time

from fastapi import HTTPException
from limits import parse
from limits.storage import MemoryStorage
from limits.strategies import MovingWindowRateLimiter

_FOR_A_NAME_FROM_AN_ADDRESS = parse("5 per 5 minutes")
_FROM_AN_ADDRESS = parse("60 per 5 minutes")
_FOR_A_NAME = parse("100 per hour")


class SignInThrottle:
    def __init__(self) -> None:
        self._limiter = MovingWindowRateLimiter(MemoryStorage())

    def count(self, login: str, address: str) -> None:
        """Before the password is checked, so that attempts sent all at once count too."""
        limits = {_FOR_A_NAME_FROM_AN_ADDRESS: (login, address), _FROM_AN_ADDRESS: (address,), _FOR_A_NAME: (login,)}
        for limit, keys in limits.items():
            if not self._limiter.hit(limit, *keys):
                wait = max(1, math.ceil(self._limiter.get_window_stats(limit, *keys).reset_time - time.time()))
                message = f"Too many attempts. Try again in {math.ceil(wait / 60)} min."
                raise HTTPException(429, message, {"Retry-After": str(wait)})

    def forgive(self, login: str, address: str) -> None:
        self._limiter.clear(_FOR_A_NAME_FROM_AN_ADDRESS, login, address)
