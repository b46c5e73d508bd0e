"""Keeps within the apps' rate limits, and waits out their failures."""

import asyncio
import time
from collections.abc import Iterator

FIRST_PAUSE_SECONDS, LONGEST_PAUSE_SECONDS = 1.0, 30.0


class Pace:
    """Lets a burst through at once, and then one call at each interval, in the order of asking."""

    def __init__(self, per_second: float, burst: int) -> None:
        self._interval = 1 / per_second
        self._lead = (burst - 1) * self._interval
        self._booked_until: dict[str, float] = {}

    async def wait(self, key: str = "") -> None:
        now = time.monotonic()
        if key not in self._booked_until:
            self._booked_until = {other: until for other, until in self._booked_until.items() if until > now}
        start = max(now, self._booked_until.get(key, now))
        self._booked_until[key] = start + self._interval
        await asyncio.sleep(start - self._lead - now)


def pauses() -> Iterator[float]:
    """Between tries."""
    pause = FIRST_PAUSE_SECONDS
    while True:
        yield pause
        pause = min(2 * pause, LONGEST_PAUSE_SECONDS)
