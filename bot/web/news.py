"""Answers the open pages' question for news. A thousand pages ask 200 times a second, so they share their queries."""

import asyncio
import time
from collections.abc import Collection
from weakref import WeakKeyDictionary

from bot.gateway.lanes import READS
from bot.web.callers import Callers
from tutor_core.inbox.news import latest_interjections
from tutor_core.storage.records import Student
from tutor_core.storage.store import Store

_APART_SECONDS = 0.2
_MOST_TOGETHER = 500

_Found = dict[str, tuple[Student, str | None]]


class News:
    def __init__(self, store: Store, callers: Callers) -> None:
        self._store, self._callers = store, callers
        self._gathering = WeakKeyDictionary[asyncio.AbstractEventLoop, tuple[set[str], asyncio.Task[_Found]]]()
        self._looked_at = 0.0

    async def for_holder(self, token: str) -> str | None:
        """From a query that begins after this call does, so nothing in it is stale."""
        loop = asyncio.get_running_loop()
        if loop not in self._gathering or len(self._gathering[loop][0]) >= _MOST_TOGETHER:
            tokens = set[str]()
            self._gathering[loop] = tokens, loop.create_task(self._look_soon(tokens))
        tokens, looking = self._gathering[loop]
        tokens.add(token)
        student, latest = (await asyncio.shield(looking)).get(token, (None, None))
        self._callers.let_in(student)
        return latest

    async def _look_soon(self, tokens: set[str]) -> _Found:
        await asyncio.sleep(self._looked_at + _APART_SECONDS - time.monotonic())
        self._looked_at, loop = time.monotonic(), asyncio.get_running_loop()
        if loop in self._gathering and self._gathering[loop][0] is tokens:
            del self._gathering[loop]
        return await READS.run("news", self._look, tokens)

    def _look(self, tokens: Collection[str]) -> _Found:
        holders = self._callers.holders(tokens)
        latest = latest_interjections(self._store, [student.id for student in holders.values()])
        return {token: (student, latest.get(student.id)) for token, student in holders.items()}
