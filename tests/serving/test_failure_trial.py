"""The failure trial on one server and SQLite. `python -m benchmarks.failures` is the same on two and PostgreSQL."""

import asyncio
import os

from benchmarks.failures.trial import run_trial

TURNS = int(os.environ.get("TUTORLOOP_TRIAL_TURNS", "10000"))


def test_no_turn_is_lost_doubled_or_reordered_when_the_server_and_rasa_are_killed(tmp_path):
    told = []
    faults = asyncio.run(run_trial(tmp_path, None, max(10, TURNS // 50), TURNS, told.append))
    assert {check: found for check, found in faults.items() if found} == {}
    assert [line.split(" at ")[0] for line in told[:2]] == ["Killed a server", "Killed Rasa"]
    assert told[2].startswith(f"{TURNS:,} turns")
    assert told[3].startswith(f"{TURNS // 10:,} sent twice")
