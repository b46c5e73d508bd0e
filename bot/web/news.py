"""Answers the open pages' question for news. A thousand pages are asking at any time, so they share their queries."""

import asyncio
import time
from collections.abc import Collection
from weakref import WeakKeyDictionary

from bot.gateway.lanes import READS
from bot.web.callers import Callers
from tutor_core.inbox.news import fresh_interjections, latest_interjections
from tutor_core.setbacks import TryAgain
from tutor_core.storage.records import Student
from tutor_core.tutor import Tutor

# Proxies commonly give up on an answer after 30 or 60 seconds.
LONGEST_WAIT_SECONDS = 25
_APART_SECONDS, _WATCH_EVERY_SECONDS = 0.2, 1.0
_MOST_TOGETHER = 500

_Found = dict[str, tuple[Student, str | None]]


class News:
    def __init__(self, tutor: Tutor, callers: Callers) -> None:
        self._tutor, self._callers = tutor, callers
        self._gathering = WeakKeyDictionary[asyncio.AbstractEventLoop, tuple[set[str], asyncio.Task[_Found]]]()
        self._looked_at = 0.0
        # Each page's student, and the latest message that it knows of.
        self._waiting: dict[asyncio.Future[str | None], tuple[str, str | None]] = {}
        self._watching: asyncio.Task[None] | None = None
        self._is_closed = False

    async def for_holder(self, token: str, known: str | None, wait_seconds: float) -> str | None:
        """The latest message from the console. While that is `known`, it waits for another."""
        student, latest = await self._look_up(token)
        if latest != known or not wait_seconds or self._is_closed:
            return latest
        told = asyncio.get_running_loop().create_future()
        self._waiting[told] = student.id, known
        if self._watching is None or self._watching.done():
            self._watching = asyncio.create_task(self._watch())
        try:
            # Not `wait_for`, whose exceptions would leave each request's frames to the garbage collector.
            await asyncio.wait([told], timeout=wait_seconds)
            return told.result() if told.done() else latest
        finally:
            del self._waiting[told]

    def close(self) -> None:
        """Answers those who wait, as the server cannot stop before them."""
        self._is_closed = True
        for told, (_, known) in self._waiting.items():
            if not told.done():
                told.set_result(known)

    async def _watch(self) -> None:
        """One query a second for all pages. What it misses, as in an outage, each finds when it next asks."""
        while self._waiting:
            await asyncio.sleep(_WATCH_EVERY_SECONDS)
            try:
                fresh = await READS.run("news", fresh_interjections, self._tutor.store, self._tutor.clock())
            except TryAgain:
                continue
            for told, (student_id, known) in self._waiting.items() if fresh else ():
                if fresh.get(student_id, known) != known and not told.done():
                    told.set_result(fresh[student_id])

    async def _look_up(self, token: str) -> tuple[Student, str | None]:
        """From a query that begins after this call does, so nothing in it is stale."""
        loop = asyncio.get_running_loop()
        if loop not in self._gathering or len(self._gathering[loop][0]) >= _MOST_TOGETHER:
            tokens = set[str]()
            self._gathering[loop] = tokens, loop.create_task(self._look_soon(tokens))
        tokens, looking = self._gathering[loop]
        tokens.add(token)
        student, latest = (await asyncio.shield(looking)).get(token, (None, None))
        return self._callers.let_in(student), latest

    async def _look_soon(self, tokens: set[str]) -> _Found:
        await asyncio.sleep(self._looked_at + _APART_SECONDS - time.monotonic())
        self._looked_at, loop = time.monotonic(), asyncio.get_running_loop()
        if loop in self._gathering and self._gathering[loop][0] is tokens:
            del self._gathering[loop]
        return await READS.run("news", self._look, tokens)

    def _look(self, tokens: Collection[str]) -> _Found:
        holders = self._callers.holders(tokens)
        latest = latest_interjections(self._tutor.store, [student.id for student in holders.values()])
        return {token: (student, latest.get(student.id)) for token, student in holders.items()}
