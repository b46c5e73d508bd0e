import asyncio
import threading

import pytest

from bot.gateway import allowance
from bot.gateway.lanes import Lane
from bot.gateway.places import Line
from tutor_core.setbacks import Busy, TooFast


def behind_a_slow_job(senders, wait=0.0, **settings):
    """What became of a job from each sender, and the order in which they were done."""
    lane = Lane("test", threads=1, **{"shortest_line": 2, "longest_wait": 30} | settings)
    begun, release, done = threading.Event(), threading.Event(), []

    async def run():
        slow = asyncio.create_task(lane.run("slow", lambda: (begun.set(), release.wait())))
        await asyncio.to_thread(begun.wait)
        jobs = [asyncio.create_task(lane.run(sender, done.append, sender)) for sender in senders]
        await asyncio.sleep(wait)
        release.set()
        await slow
        return await asyncio.gather(*jobs, return_exceptions=True)

    return [type(outcome) if outcome else None for outcome in asyncio.run(run())], "".join(done)


def test_a_sender_with_much_waiting_holds_one_place_in_the_line():
    assert behind_a_slow_job("aaaab") == ([None] * 5, "abaaa")


def test_a_full_line_refuses_newcomers_and_a_flood_refuses_only_its_sender():
    assert behind_a_slow_job("aaabc", most_from_one=2) == ([None, None, TooFast, None, Busy], "aba")


def test_work_that_is_given_up_on_is_never_done():
    assert behind_a_slow_job("aab", wait=0.1, longest_wait=0.01) == ([Busy] * 3, "")


def test_the_line_is_as_long_as_the_pace_allows():
    line = Line(servers=2, shortest=5)
    for seconds, longest in [(0.01, 390), (900, 4), (0.1, 39)]:
        for _ in range(100):
            line.note(seconds)
        assert (line.is_full_with(longest), line.is_full_with(longest + 15)) == (False, True)


def test_an_allowance_comes_back_a_minute_after_each_use(monkeypatch):
    now = [0]
    monkeypatch.setattr(allowance.time, "monotonic", lambda: now[0])
    limit = allowance.Allowance(2, "messages")
    for now[0], sender in [(0, "a"), (45, "a"), (45, "b"), (61, "a")]:
        limit.count(sender)
    with pytest.raises(TooFast, match="Wait 44 seconds"):
        limit.count("a")
