"""Runs an app's work on one server at a time."""

import asyncio
import secrets
import time
from collections.abc import Callable, Coroutine
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from typing import Any

from sqlalchemy.exc import SQLAlchemyError

from bot.channels.complaints import complain
from tutor_core.chats.leases import give_up_lease, take_lease
from tutor_core.storage.store import Store

LEASE_SECONDS = 15.0


class Lease:
    """A holder that cannot renew it stops a third of its time early, which allows for clocks that differ."""

    def __init__(self, store: Store, app: str, is_ready: Callable[[], bool]) -> None:
        self._store, self._app, self._is_ready = store, app, is_ready
        self._holder = secrets.token_hex(16)
        self._beat = LEASE_SECONDS / 6

    async def run(self, work: Callable[[], Coroutine[Any, Any, None]]) -> None:
        """Does `work` whenever this server has the lease, until cancelled."""
        while True:
            if safe_until := await self._take():
                await self._work_while_held(work, safe_until)
                # Long enough for another server to take over.
                await asyncio.sleep(self._beat)
            await asyncio.sleep(self._beat)

    async def _work_while_held(self, work: Callable[[], Coroutine[Any, Any, None]], safe_until: float) -> None:
        task, ready_at = asyncio.create_task(work()), time.monotonic()
        try:
            with suppress(TimeoutError):
                async with asyncio.timeout(safe_until - time.monotonic()) as deadline:
                    # A server whose Rasa stays down lets another try.
                    while time.monotonic() - ready_at < 2 * LEASE_SECONDS:
                        if (await asyncio.wait([task], timeout=self._beat))[0]:
                            break
                        if renewed := await self._take():
                            deadline.reschedule(asyncio.get_running_loop().time() + renewed - time.monotonic())
                        ready_at = time.monotonic() if self._is_ready() else ready_at
        finally:
            task.cancel()
            await asyncio.wait([task])
            if not task.cancelled() and (error := task.exception()):
                complain(f"The work for {self._app} stopped, and starts again", error)
            with suppress(SQLAlchemyError):
                await asyncio.to_thread(give_up_lease, self._store, self._app, self._holder)

    async def _take(self) -> float | None:
        """Until when, by this machine's monotonic clock, it is safe to work."""
        asked_at, now = time.monotonic(), datetime.now(UTC)
        until = now + timedelta(seconds=LEASE_SECONDS)
        try:
            is_ours = await asyncio.to_thread(take_lease, self._store, self._app, self._holder, now, until)
        except SQLAlchemyError as error:
            complain(f"The lease for {self._app} cannot be had", error)
            return None
        return asked_at + LEASE_SECONDS * 2 / 3 if is_ours else None
