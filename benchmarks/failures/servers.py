"""A server that can be killed, and started again at the same address."""

import asyncio
import os
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import aiohttp
import psutil

import bot
from benchmarks.cluster import free_port
from bot.launcher.steps import log_tail

# The first start installs and trains Rasa.
_START_SECONDS = 1200
_NO_LIMITS = ("--open", "--rate-limit", "0", "--sign-up-limit", "0")


class Server:
    def __init__(
        self, database: str, log: Path, http: aiohttp.ClientSession, options: Sequence[str] = _NO_LIMITS
    ) -> None:
        self._port, self._http, self.log = free_port(), http, log
        self._options = options
        self._settings = {"TUTORLOOP_DATABASE": database, "PYTHONPATH": str(Path(bot.__file__).parents[1])}
        self.url = f"http://127.0.0.1:{self._port}"

    def start(self) -> None:
        command = [sys.executable, "-m", "bot", "serve", "--port", str(self._port), *self._options]
        with self.log.open("ab") as output:
            self._process = subprocess.Popen(command, stdout=output, stderr=output, env=os.environ | self._settings)

    def stop(self) -> None:
        self._process.terminate()
        self._process.wait()

    def kill(self) -> None:
        self._process.kill()
        self._process.wait()

    def kill_rasa(self) -> None:
        (rasa,) = (each for each in psutil.Process(self._process.pid).children() if "bot.rasa_side" in each.cmdline())
        rasa.kill()

    async def until_health_is(self, status: int, seconds: float = _START_SECONDS) -> None:
        async with asyncio.timeout(seconds):
            while self._process.poll() is None:
                with suppress(aiohttp.ClientError):
                    async with self._http.get(f"{self.url}/healthz") as answer:
                        if answer.status == status:
                            return
                await asyncio.sleep(0.2)
        raise RuntimeError(f"A server has stopped.\n{log_tail(self.log)}")
