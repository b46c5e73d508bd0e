"""A server under test, and students who use it over HTTP."""

import asyncio
import re
import sys
import time
import uuid
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Any

import aiohttp
import psutil

from bot.launcher.steps import child_process, log_tail
from tutor_core.grading import typed_key
from tutor_core.learner.state import OpenQuestion
from tutor_core.storage.database import open_database
from tutor_core.storage.store import Store

_REQUESTS = ("can I have a hint", "show me an example", "how am I doing", "explain it another way")
_REQUEST_SHARE, _RIGHT_SHARE = 0.15, 0.7


@dataclass(frozen=True)
class Server:
    http: aiohttp.ClientSession
    store: Store
    process: psutil.Process

    def resident_megabytes(self) -> float:
        return float(sum(p.memory_info().rss for p in (self.process, *self.process.children(recursive=True))) / 1e6)


@asynccontextmanager
async def started(scratch: Path, *arguments: str | Path) -> AsyncIterator[Server]:
    name = uuid.uuid4().hex
    log, database = scratch / f"{name}.log", f"sqlite:///{scratch / name}.db"
    async with child_process([sys.executable, "-m", *arguments, "--database", database], log) as process:
        while not (link := re.search(r"(http://\S+)/chat/", log.read_text())):
            if process.returncode is not None:
                raise SystemExit(log_tail(log))
            await asyncio.sleep(0.2)
        async with aiohttp.ClientSession(link[1], raise_for_status=True) as http:
            yield Server(http, Store(open_database(database)), psutil.Process(process.pid))


class Student:
    """Types answers and requests, and presses a button to go on. Keys are read from the server's database."""

    def __init__(self, server: Server, token: str, seed: int) -> None:
        student = server.store.student_with(f"token:{token}")
        assert student is not None
        self._server, self._student, self._rng = server, student, Random(seed)
        self._headers = {"Authorization": f"Bearer {token}"}
        self.replies: list[dict[str, Any]] = []

    @classmethod
    async def join(cls, server: Server, course: str, seed: int) -> "Student":
        async with server.http.post(f"/api/v1/courses/{course}/students", json={"name": "Benchmark"}) as response:
            return cls(server, (await response.json())["token"], seed)

    async def send(self, **message: str) -> float:
        """The turn's time in seconds."""
        body, began = {"id": uuid.uuid4().hex, **message}, time.perf_counter()
        async with self._server.http.post("/api/v1/messages", json=body, headers=self._headers) as response:
            self.replies = (await response.json())["replies"]
        return time.perf_counter() - began

    async def take_turns(self, count: int) -> list[float]:
        return [await self.send(**self._next_message()) for _ in range(count)]

    def _next_message(self) -> dict[str, str]:
        return next_message(self._server.store.snapshot(self._student)[1].question, self.replies, self._rng)


def next_message(
    question: OpenQuestion | None, replies: list[dict[str, Any]], rng: Random, request_share: float = _REQUEST_SHARE
) -> dict[str, str]:
    if question is None:
        buttons = [button["id"] for reply in replies for button in reply["buttons"]]
        return {"button": buttons[0] if buttons else "start"}
    if rng.random() < request_share:
        return {"text": rng.choice(_REQUESTS)}
    key = question.step_key or question.problem.key
    guess = rng.choice("AB") if key.options else str(rng.randint(1, 99))
    return {"text": typed_key(key) if rng.random() < _RIGHT_SHARE else guess}
