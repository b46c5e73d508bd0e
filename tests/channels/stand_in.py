"""What the stand-ins for Slack and Telegram share: a loopback server, a rate limit, and what each person sees."""

import asyncio
import threading
import time
from collections import defaultdict
from dataclasses import dataclass, field

import aiohttp
from aiohttp import web

SECONDS = 60


class Background:
    """An event loop on a thread of its own, so that tests can be plain functions."""

    def __init__(self):
        self.loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self.loop.run_forever, daemon=True)
        self._thread.start()

    def run(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self.loop).result(120)

    def close(self):
        self.loop.call_soon_threadsafe(self.loop.stop)
        self._thread.join()


def until(condition, what="it", seconds=SECONDS):
    give_up_at = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < give_up_at, f"gave up waiting for {what}"
        time.sleep(0.02)
    return result


@dataclass
class Shown:
    """A message, as its reader sees it."""

    text: str
    raw: dict
    buttons: dict = field(default_factory=dict)
    files: list = field(default_factory=list)
    links: list = field(default_factory=list)
    at: float = field(default_factory=time.monotonic)


class Broken(Exception):
    """A call broke one of the platform's rules."""


def require(condition, rule):
    if not condition:
        raise Broken(rule)


class StandIn:
    """`speed` scales the documented rate limits. Each rule that a call breaks is kept in `faults`."""

    def __init__(self, background, speed):
        self.background, self.speed = background, speed
        self.chats = defaultdict(list)
        self.faults, self.calls = [], []
        # Functions of a call's name and arguments. The first that returns a response answers in its place.
        self.troubles = []
        self._buckets = {}
        self.url = background.run(self._start())

    async def _start(self):
        app = web.Application(client_max_size=60_000_000)
        app.add_routes(self.routes())
        self.http = aiohttp.ClientSession()
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1, handler_cancellation=True)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        return f"http://127.0.0.1:{self._runner.addresses[0][1]}"

    def close(self):
        self.background.run(self.http.close())
        self.background.run(self._runner.cleanup())

    def post(self, url, data, headers):
        async def posting():
            assert url.startswith("http://127.0.0.1:")
            async with self.http.post(url, data=data, headers=headers) as response:
                return response.status, await response.text()

        return self.background.run(posting())

    def is_too_fast(self, key, per_second, burst):
        now = time.monotonic()
        tokens, then = self._buckets.get(key, (burst, now))
        tokens = min(burst, tokens + (now - then) * per_second * self.speed)
        self._buckets[key] = (tokens - (tokens >= 1), now)
        if tokens < 1:
            self.faults.append(f"over the rate limit of {key}")
        return tokens < 1

    async def trouble(self, method, arguments):
        self.calls.append(method)
        for trouble in list(self.troubles):
            response = trouble(method, arguments)
            if (response := await response if asyncio.iscoroutine(response) else response) is not None:
                return response
        return None

    def fail(self, method, response, times=1, only=lambda arguments: True):
        """The next calls of `method` get `response()`."""
        left = [times]

        def trouble(called, arguments):
            if called == method and left[0] > 0 and only(arguments):
                left[0] -= 1
                return response()
            return None

        self.troubles.append(trouble)


class Person:
    """Each action waits until the tutor has no more to say, and returns the text of what came meanwhile."""

    def __init__(self, stand_in, account, name, settle):
        self.stand_in, self.account, self.name, self._settle = stand_in, account, name, settle
        self._read_to = 0
        self.new = []

    @property
    def chat(self):
        return self.stand_in.chats[self.account]

    def read(self):
        self._settle()
        self.new, self._read_to = self.chat[self._read_to :], len(self.chat)
        return "\n".join(shown.text for shown in self.new)

    def say(self, text, **details):
        self.send(text, **details)
        return self.read()

    def find(self, label):
        """The latest message with such a button, and its data."""
        return next(
            (shown, data) for shown in reversed(self.chat) for text, data in shown.buttons.items() if label in text
        )

    def press(self, label):
        self.tap(*self.find(label))
        return self.read()

    @property
    def labels(self):
        return list(self.chat[-1].buttons)
