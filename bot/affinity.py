"""Keeps the threads that hand each turn to one another on one core, on Linux.

Only one of them can run Python at a time. Left alone, each wakes on another core, whose caches are cold.
"""

import asyncio
import os
import sys
import threading
from collections.abc import AsyncIterator, Collection
from contextlib import asynccontextmanager, suppress
from pathlib import Path

CORES = frozenset(os.sched_getaffinity(0) if hasattr(os, "sched_getaffinity") else range(os.cpu_count() or 1))
_TOGETHER_SECONDS, _APART_SECONDS = 2, 0.05
_STATUS = Path("/proc/thread-self/stat")
# Among the fields that follow the command's name.
_LAST_CORE = 36
_THIS_THREAD = 0

_members: list[int] = []


def join_the_loop() -> None:
    """For a thread that lasts as long as the process, and starts no program."""
    _members.append(threading.get_native_id())


def use_every_core() -> None:
    """Frees the calling thread for now. What it starts would inherit its one core for good."""
    _confine(_THIS_THREAD, CORES)


@asynccontextmanager
async def on_one_core() -> AsyncIterator[None]:
    """This loop's thread, and those that join it."""
    if not _STATUS.exists():
        yield
        return
    # The only hook that runs first in every new thread.
    threading.setprofile(_begin_free)
    keeping = asyncio.create_task(_keep_together())
    try:
        yield
    finally:
        keeping.cancel()
        threading.setprofile(None)
        _move_all(CORES)


def _begin_free(*_: object) -> None:
    use_every_core()
    sys.setprofile(None)


async def _keep_together() -> None:
    """The kernel picks the core anew each time, so two servers on one machine do not stay on the same one."""
    while True:
        _move_all({int(_STATUS.read_bytes().rpartition(b")")[2].split()[_LAST_CORE])})
        await asyncio.sleep(_TOGETHER_SECONDS)
        _move_all(CORES)
        await asyncio.sleep(_APART_SECONDS)


def _move_all(cores: Collection[int]) -> None:
    for thread in (_THIS_THREAD, *_members):
        _confine(thread, cores)


def _confine(thread: int, cores: Collection[int]) -> None:
    if hasattr(os, "sched_setaffinity"):
        # A sandbox may forbid it, and then the server is only slower.
        with suppress(OSError):
            os.sched_setaffinity(thread, cores)
