"""Threads for each kind of work, so that no kind waits behind another. Within a lane, senders take turns."""

import asyncio
import threading
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from typing import Any, TypeVar

from bot.affinity import CORES, join_the_loop
from bot.gateway import metrics
from bot.gateway.places import MOST_FROM_ONE, Line, too_many_at_once
from tutor_core.setbacks import Busy

T = TypeVar("T")
_Job = tuple[Future[Any], Callable[[], Any]]


class Lane:
    def __init__(
        self,
        name: str,
        threads: int,
        shortest_line: int,
        longest_wait: float,
        most_from_one: int = MOST_FROM_ONE,
        in_each_thread: Callable[[], None] | None = None,
    ) -> None:
        """The line is one of senders: however much one of them sends, the others wait for one piece of it a round."""
        self._threads, self._line = ThreadPoolExecutor(threads, name, in_each_thread), Line(threads, shortest_line)
        self._longest_wait, self._most_from_one = longest_wait, most_from_one
        self._waiting: dict[str, deque[_Job]] = {}
        self._lock = threading.Lock()
        metrics.WAITING.labels(name).set_function(lambda: sum(map(len, list(self._waiting.values()))))

    async def run(self, sender: str, work: Callable[..., T], *arguments: object) -> T:
        """Raises Busy or TooFast, and then the work has not been begun."""
        job: _Job = Future(), partial(work, *arguments)
        with self._lock:
            if len(theirs := self._waiting.get(sender, ())) >= self._most_from_one:
                raise too_many_at_once()
            if not theirs and self._line.is_full_with(len(self._waiting)):
                raise Busy
            self._waiting.setdefault(sender, deque()).append(job)
        self._threads.submit(self._do_the_next)
        deadline = asyncio.get_running_loop().call_later(self._longest_wait, self._give_up, sender, job)
        try:
            result: T = await asyncio.wrap_future(job[0])
        finally:
            deadline.cancel()
        return result

    def _give_up(self, sender: str, job: _Job) -> None:
        with self._lock:
            if job not in self._waiting.get(sender, ()):
                return
            self._waiting[sender].remove(job)
            if not self._waiting[sender]:
                del self._waiting[sender]
        if job[0].set_running_or_notify_cancel():
            job[0].set_exception(Busy())

    def _do_the_next(self) -> None:
        with self._lock:
            if (sender := next(iter(self._waiting), None)) is None:
                return
            theirs = self._waiting.pop(sender)
            future, work = theirs.popleft()
            if theirs:
                self._waiting[sender] = theirs
        if not future.set_running_or_notify_cancel():
            return
        began = time.monotonic()
        try:
            future.set_result(work())
        except Exception as error:
            future.set_exception(error)
        with self._lock:
            self._line.note(time.monotonic() - began)


# With the eight turns in progress, these together stay within the database's twenty connections.
READS = Lane("reads", threads=3, shortest_line=500, longest_wait=5, in_each_thread=join_the_loop)
# The language models run outside the interpreter's lock.
QUESTIONS = Lane("questions", threads=min(len(CORES), 3), shortest_line=24, longest_wait=10)
# A whole lecture hall is one sender to these two.
JOINS = Lane("joins", threads=1, shortest_line=1000, longest_wait=25, most_from_one=2500)
DRAWINGS = Lane("drawings", threads=1, shortest_line=50, longest_wait=20, most_from_one=200)
