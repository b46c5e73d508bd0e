"""So many a minute for each sender, counted on this server."""

import math
import threading
import time
from collections import deque

from tutor_core.setbacks import TooFast

_MINUTE = 60


class Allowance:
    """The `limits` package would go through every sender after each request, which a class of 1,000 cannot afford."""

    def __init__(self, most: int, what: str) -> None:
        """With a `most` of 0 there is no limit."""
        self.most, self._what = most, what
        self._times: dict[str, deque[float]] = {}
        self._swept_at = time.monotonic()
        self._lock = threading.Lock()

    def count(self, sender: str) -> None:
        """Raises TooFast. A refusal is not counted."""
        if self.most:
            with self._lock:
                self._count(sender, time.monotonic())

    def _count(self, sender: str, now: float) -> None:
        if now - self._swept_at > _MINUTE:
            self._swept_at = now
            self._times = {each: times for each, times in self._times.items() if now - times[-1] < _MINUTE}
        times = self._times.setdefault(sender, deque())
        while times and now - times[0] >= _MINUTE:
            times.popleft()
        if len(times) >= self.most:
            raise self.refusal(times[0] + _MINUTE - now)
        times.append(now)

    def refusal(self, wait: float) -> TooFast:
        seconds = math.ceil(wait)
        return TooFast(f"That's more than {self.most} {self._what} in a minute. Wait {seconds} seconds.", seconds)
