"""Lets a few turns in at a time, and refuses at once a message that would wait too long."""

import asyncio
import time
from collections import deque
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

from tutor_core.setbacks import Busy, TooFast

_PATIENCE_SECONDS = 2.0
_TIMES_KEPT = 100
MOST_FROM_ONE = 100


def too_many_at_once() -> TooFast:
    return TooFast("That's too much at once. Wait for the tutor's answer.", after_seconds=2)


class Line:
    """How many may wait: as many as the latest pace would clear in time, and never fewer than `shortest`."""

    def __init__(self, servers: int, shortest: int) -> None:
        self._servers, self._shortest = servers, shortest
        # Until there is a pace to go by, and as an outage's long waits are no guide to it, the line stays short.
        self._seconds = deque([_PATIENCE_SECONDS], _TIMES_KEPT)

    def note(self, seconds: float) -> None:
        self._seconds.append(min(seconds, _PATIENCE_SECONDS))

    def is_full_with(self, waiting: int) -> bool:
        if waiting < self._shortest:
            return False
        return waiting * sum(self._seconds) / len(self._seconds) / self._servers > _PATIENCE_SECONDS


class Places:
    """More turns at once would finish no sooner: they would only share the same cores."""

    def __init__(self, count: int, shortest_line: int) -> None:
        self._free, self._line = asyncio.Semaphore(count), Line(count, shortest_line)
        self.waiting = 0

    @property
    def is_full(self) -> bool:
        return self._line.is_full_with(self.waiting)

    @asynccontextmanager
    async def taken(self) -> AsyncIterator[Callable[[], None]]:
        """Raises Busy. Gives a function with which to leave early."""
        if self.is_full:
            raise Busy
        self.waiting += 1
        try:
            await self._free.acquire()
        finally:
            self.waiting -= 1
        began, has_left = time.monotonic(), False

        def leave() -> None:
            nonlocal has_left
            if not has_left:
                has_left = True
                self._line.note(time.monotonic() - began)
                self._free.release()

        try:
            yield leave
        finally:
            leave()


class OneAtATime:
    """Keeps each student's turns in order. Only the first of them has a place, or waits for one."""

    def __init__(self) -> None:
        self._queues: dict[str, tuple[asyncio.Lock, int]] = {}

    @asynccontextmanager
    async def turn_of(self, student_id: str) -> AsyncIterator[None]:
        """Raises TooFast."""
        lock, theirs = self._queues.get(student_id) or (asyncio.Lock(), 0)
        if theirs >= MOST_FROM_ONE:
            raise too_many_at_once()
        self._queues[student_id] = lock, theirs + 1
        try:
            async with lock:
                yield
        finally:
            if others := self._queues.pop(student_id)[1] - 1:
                self._queues[student_id] = lock, others
