"""Tutorloop's HTTP API."""

import asyncio
import json
import random
import time
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPException
from typing import Any
from urllib.error import HTTPError
from urllib.parse import quote
from urllib.request import Request, urlopen

from . import settings
from .identity import Unidentified

# A turn may take Tutorloop 15 seconds. The other calls are quick, and your own intents wait for them.
_TURN_SECONDS, _QUICK_SECONDS = 20, 4
_LEAST_SECONDS = 0.2
_WORTH_TELLING_THE_STUDENT = (413, 422, 429)
_THREADS = ThreadPoolExecutor(32)


class Unavailable(Exception):
    """The message is for the log."""


class _Busy(Unavailable):
    def __init__(self, cause: str, after_seconds: int) -> None:
        super().__init__(cause)
        self.after_seconds = after_seconds


class Refused(Exception):
    """The message is for the student."""


async def sign_in(identity: str, join: bool) -> tuple[str, str]:
    """The student's id and token."""
    path = f"courses/{quote(settings.COURSE, safe='')}/identities"
    answer = await _post(path, {"identity": identity, "join": join}, "", _QUICK_SECONDS)
    return answer["student"], answer["token"]


async def claims(token: str, text: str) -> bool:
    return bool((await _post("relay/claims", {"text": text}, token, _QUICK_SECONDS))["claimed"])


async def take_turn(token: str, message: dict[str, str]) -> Any:
    return await _post("relay", message, token, _TURN_SECONDS)


async def _post(path: str, body: dict[str, Any], token: str, seconds: float) -> Any:
    request = Request(f"{settings.URL}/api/v1/{path}", json.dumps(body).encode(), {"Content-Type": "application/json"})
    if token:
        request.add_unredirected_header("Authorization", f"Bearer {token}")
    give_up_at = time.monotonic() + seconds
    while True:
        try:
            return await asyncio.get_running_loop().run_in_executor(_THREADS, _answer, request, seconds)
        except (OSError, HTTPException, ValueError, KeyError) as error:
            raise Unavailable(f"{request.full_url} gave no usable answer: {error!r}") from error
        except _Busy as busy:
            # A message keeps its id, so it counts once however often it is sent.
            pause = max(busy.after_seconds, _LEAST_SECONDS) * random.uniform(1, 1.5)
            seconds = give_up_at - time.monotonic() - pause
            if seconds < _LEAST_SECONDS:
                raise
            await asyncio.sleep(pause)


def _answer(request: Request, seconds: float) -> Any:
    try:
        with urlopen(request, timeout=seconds) as response:
            return json.load(response)
    except HTTPError as error:
        with error:
            cause = json.load(error)["error"]
        if error.code in _WORTH_TELLING_THE_STUDENT:
            raise Refused(cause) from error
        if error.code == 403:
            raise Unidentified(cause) from error
        said, after = f"{request.full_url} answered {error.code}: {cause}", error.headers.get("Retry-After", "")
        raise (_Busy(said, int(after)) if error.code == 503 and after.isdecimal() else Unavailable(said)) from error
