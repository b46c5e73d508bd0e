"""Tutorloop's HTTP API."""

import asyncio
import json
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
_WORTH_TELLING_THE_STUDENT = (413, 422, 429)
_THREADS = ThreadPoolExecutor(32)


class Unavailable(Exception):
    """The message is for the log."""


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
    try:
        return await asyncio.get_running_loop().run_in_executor(_THREADS, _answer, request, seconds)
    except (OSError, HTTPException, ValueError, KeyError) as error:
        raise Unavailable(f"{request.full_url} gave no usable answer: {error!r}") from error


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
        raise Unavailable(f"{request.full_url} answered {error.code}: {cause}") from error
