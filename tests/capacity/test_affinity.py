import asyncio
import os
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
import uvloop

from bot import affinity
from bot.launcher.steps import child_process
from tests.capacity.test_overload import until

pytestmark = pytest.mark.skipif(sys.platform != "linux" or len(affinity.CORES) < 2, reason="needs Linux and two cores")


def cores():
    return os.sched_getaffinity(0)


@pytest.fixture
def while_together(monkeypatch):
    monkeypatch.setattr(affinity, "_members", [])
    monkeypatch.setattr(affinity, "_TOGETHER_SECONDS", 600)

    async def run(story):
        async with affinity.on_one_core():
            await until(lambda: len(cores()) == 1)
            return await story()

    return lambda story: uvloop.run(run(story))


def test_threads_that_join_share_the_loops_core_until_the_end(while_together):
    with ThreadPoolExecutor(1, initializer=affinity.join_the_loop) as joined:
        joined.submit(cores).result()

        async def story():
            return cores(), joined.submit(cores).result()

        own, theirs = while_together(story)
        assert own == theirs
        assert cores() == joined.submit(cores).result() == affinity.CORES


def test_other_threads_have_every_core(while_together):
    assert while_together(lambda: asyncio.to_thread(cores)) == affinity.CORES


def test_programs_have_every_core(while_together, tmp_path):
    async def story():
        async with child_process(["cat"], tmp_path / "log") as process:
            return os.sched_getaffinity(process.pid)

    assert while_together(story) == affinity.CORES


def test_the_threads_follow_the_loop_to_whichever_core_the_kernel_moves_it(while_together, monkeypatch):
    monkeypatch.setattr(affinity, "_TOGETHER_SECONDS", 0.05)
    monkeypatch.setattr(affinity, "_APART_SECONDS", 0.05)
    with ThreadPoolExecutor(1, initializer=affinity.join_the_loop) as joined:

        async def story():
            for core in sorted(affinity.CORES)[:2]:
                async with asyncio.timeout(30):
                    while joined.submit(cores).result() != {core}:
                        os.sched_setaffinity(0, {core})
                        await asyncio.sleep(0.005)

        while_together(story)


def test_a_system_that_forbids_it_changes_nothing(monkeypatch):
    tries = []

    def refuse(*arguments):
        tries.append(arguments)
        raise PermissionError

    monkeypatch.setattr(os, "sched_setaffinity", refuse)

    async def run():
        async with affinity.on_one_core():
            await until(lambda: tries)
            return await asyncio.to_thread(cores)

    assert asyncio.run(run()) == affinity.CORES
