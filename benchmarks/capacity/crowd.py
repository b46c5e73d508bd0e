"""A class with the chat page open. It makes every request that the page would, but for pictures that are files."""

import asyncio
import re
import time
import uuid
from collections import defaultdict, deque
from collections.abc import Coroutine
from dataclasses import dataclass, field
from random import Random
from typing import Any, NamedTuple

import aiohttp

from benchmarks.capacity.lesson import Kind, Writer, open_question
from bot.web.news import LONGEST_WAIT_SECONDS
from tutor_core.storage.records import Student
from tutor_core.storage.store import Store

_BETWEEN_POLLS_SECONDS, _AFTER_A_REFUSED_POLL_SECONDS = 2, 15
_HEALTH_SECONDS = 0.5
NO_ANSWER = 0
_PLOT = re.compile(r"(/plots/\w+)\.png")


class Request(NamedTuple):
    due: float
    seconds: float
    """From when it was due, however late it was sent."""
    status: int


@dataclass
class Phase:
    began: float = field(default_factory=time.perf_counter)
    ended: float = 0
    turns: dict[Kind, list[Request]] = field(default_factory=lambda: defaultdict(list))
    others: dict[str, list[Request]] = field(default_factory=lambda: defaultdict(list))
    cpu_seconds: dict[str, float] = field(default_factory=dict)


@dataclass
class Page:
    student: Student
    headers: dict[str, str]
    replies: list[dict[str, Any]] = field(default_factory=list)
    unsent: tuple[Kind, dict[str, object]] | None = None
    is_waiting: bool = False


class Crowd:
    def __init__(self, http: aiohttp.ClientSession, store: Store, writer: Writer) -> None:
        self._http, self._store = http, store
        self._writer, self._rng = writer, Random(1)
        self._tasks: set[asyncio.Task[Any]] = set()
        self._idle: deque[Page] = deque()
        self.pages: list[Page] = []
        self.phase = Phase()

    async def join(self, count: int, course: str, code: str) -> float:
        """All at once and from one address. Gives the seconds until the last was in."""

        async def join_one(number: int) -> str:
            body = {"name": f"Student {number}", "code": code}
            async with self._http.post(
                f"/api/v1/courses/{course}/students", json=body, raise_for_status=True
            ) as answer:
                return str((await answer.json())["token"])

        began = time.perf_counter()
        tokens = await asyncio.gather(*map(join_one, range(count)))
        seconds = time.perf_counter() - began
        for token in tokens:
            student = self._store.student_with(f"token:{token}")
            assert student is not None
            self.pages.append(Page(student, {"Authorization": f"Bearer {token}"}))
        self._idle.extend(self.pages)
        return seconds

    async def keep_polling(self) -> None:
        await asyncio.gather(self._watch_health(), *map(self._poll, self.pages))

    async def at_rate(self, per_second: float, seconds: float) -> Phase:
        """Open loop: messages fall due at random, whatever has become of the earlier ones."""
        self.phase = phase = Phase()
        due, phase.ended = phase.began, phase.began + seconds
        while (due := due + self._rng.expovariate(per_second)) < phase.ended:
            await asyncio.sleep(due - time.perf_counter())
            self._start(self._take_turn(phase, due))
        await asyncio.sleep(phase.ended - time.perf_counter())
        return phase

    async def without_pause(self, at_once: int, seconds: float) -> Phase:
        """Closed loop, which finds a rate but says nothing fair of latency under load."""
        self.phase = phase = Phase()
        phase.ended = phase.began + seconds

        async def keep_writing() -> None:
            while (now := time.perf_counter()) < phase.ended:
                await self._take_turn(phase, now)

        await asyncio.gather(*(keep_writing() for _ in range(at_once)))
        return phase

    async def settle(self) -> None:
        while self._tasks:
            await asyncio.gather(*self._tasks)

    def _start(self, work: Coroutine[Any, Any, Any]) -> None:
        self._tasks.add(task := asyncio.create_task(work))
        task.add_done_callback(self._tasks.discard)

    async def _take_turn(self, phase: Phase, due: float) -> None:
        """By whoever has been idle longest. One who was refused sends the same message again."""
        while not self._idle:
            await asyncio.sleep(0.01)
        page = self._idle.popleft()
        if page.unsent is None:
            # The keys come from the server's own database.
            kind, message = self._writer.write(open_question(self._store, page.student), page.replies)
            page.unsent = kind, {"id": uuid.uuid4().hex, "progress": True, **message}
        (kind, body), page.is_waiting = page.unsent, True
        request, answer = await self._ask("/api/v1/messages", page.headers, due, body)
        phase.turns[kind].append(request)
        if request.status == 200:
            page.replies, page.unsent = answer["replies"], None
            if "progress" not in answer:
                self._start(self._fetch("progress", "/api/v1/progress", page.headers))
            for plot in {found for reply in page.replies for found in _PLOT.findall(reply["text"])}:
                self._start(self._fetch("plots", f"{plot}.svg", {}))
        page.is_waiting = False
        self._idle.append(page)

    async def _poll(self, page: Page) -> None:
        pause = self._rng.uniform(0, _BETWEEN_POLLS_SECONDS + LONGEST_WAIT_SECONDS)
        while True:
            await asyncio.sleep(pause)
            is_fine = page.is_waiting or await self._fetch("news", "/api/v1/news?after=", page.headers) == 200
            pause = _BETWEEN_POLLS_SECONDS if is_fine else _AFTER_A_REFUSED_POLL_SECONDS * self._rng.uniform(0.5, 1.5)

    async def _watch_health(self) -> None:
        while True:
            self._start(self._fetch("/healthz", "/healthz", {}))
            await asyncio.sleep(_HEALTH_SECONDS)

    async def _fetch(self, name: str, path: str, headers: dict[str, str]) -> int:
        requests = self.phase.others[name]
        request, _ = await self._ask(path, headers, time.perf_counter())
        requests.append(request)
        return request.status

    async def _ask(
        self, path: str, headers: dict[str, str], due: float, body: dict[str, object] | None = None
    ) -> tuple[Request, Any]:
        try:
            async with self._http.request("POST" if body else "GET", path, json=body, headers=headers) as response:
                answer, status = await (response.json() if body else response.read()), response.status
                if status in (429, 503) and "Retry-After" not in response.headers:
                    status = NO_ANSWER
        except (aiohttp.ClientError, TimeoutError):
            answer, status = None, NO_ANSWER
        return Request(due, time.perf_counter() - due, status), answer
