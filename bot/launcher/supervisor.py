"""Keeps one Rasa server running on a loopback port."""

import asyncio
import logging
import socket
import tempfile
from pathlib import Path

import aiohttp
import yaml

from bot.gateway import metrics
from bot.launcher.install import MODEL_FILE, RasaInstall
from bot.launcher.steps import SetupFailed, child_process, log_tail

_START_SECONDS = 300
_HEARTBEAT_SECONDS = 5
_MISSED_HEARTBEATS = 6
_LONGEST_PAUSE_SECONDS = 30
# One thread each: a turn's matrices are tiny, and idle worker threads would spin on the gateway's core.
_SERVING = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1", "SANIC_ACCESS_LOG": "false"}

logger = logging.getLogger(__name__)


class RasaSupervisor:
    def __init__(self, install: RasaInstall, action_url: str, log: Path, http: aiohttp.ClientSession) -> None:
        self._install = install
        self._log = log
        self._http = http
        self._endpoints = yaml.safe_load((install.project / "endpoints.yml").read_bytes())
        self._endpoints["action_endpoint"] = {"url": action_url}
        self.is_up = asyncio.Event()
        self.url = ""

    async def run(self) -> None:
        """Runs until cancelled. Only a Rasa that never came up at all raises SetupFailed."""
        await self._serve_once()
        pause = 0.0
        while True:
            metrics.RASA_RESTARTS.inc()
            logger.warning("Rasa stopped, and is being restarted. Its log is %s", self._log)
            await asyncio.sleep(pause)
            try:
                await self._serve_once()
                pause = 0.0
            except SetupFailed:
                pause = min(2 * pause + 1, _LONGEST_PAUSE_SECONDS)

    async def _serve_once(self) -> None:
        port = _free_port()
        self.url = f"http://127.0.0.1:{port}/webhooks/gateway"
        with tempfile.TemporaryDirectory(prefix="tutorloop-") as scratch:
            endpoints, credentials = Path(scratch, "endpoints.yml"), Path(scratch, "credentials.yml")
            endpoints.write_text(yaml.safe_dump(self._endpoints))
            credentials.write_text("bot.rasa_side.channel.GatewayChannel:\n")
            command = self._install.command(
                *("run", "--model", MODEL_FILE, "--interface", "127.0.0.1", "--port", str(port)),
                *("--endpoints", endpoints, "--credentials", credentials),
            )
            environment = self._install.environment() | _SERVING | {"TMPDIR": scratch}
            async with child_process(command, self._log, self._install.project, environment) as process:
                await self._wait_for_start(process)
                self.is_up.set()
                try:
                    await self._watch(process)
                finally:
                    self.is_up.clear()

    async def _wait_for_start(self, process: asyncio.subprocess.Process) -> None:
        give_up_at = asyncio.get_running_loop().time() + _START_SECONDS
        while (store := await self._tracker_store()) is None:
            if process.returncode is not None or asyncio.get_running_loop().time() > give_up_at:
                raise SetupFailed(f"Rasa did not start.\n{log_tail(self._log)}")
            await asyncio.sleep(0.1)
        wanted = self._endpoints.get("tracker_store", {}).get("type", store)
        if not wanted.endswith(store):
            raise SetupFailed(f"Rasa could not load the tracker store {wanted}.\n{log_tail(self._log)}")

    async def _watch(self, process: asyncio.subprocess.Process) -> None:
        """Returns when Rasa has died, or has hung."""
        missed = 0
        while missed < _MISSED_HEARTBEATS:
            try:
                await asyncio.wait_for(process.wait(), _HEARTBEAT_SECONDS)
                return
            except TimeoutError:
                missed = 0 if await self._tracker_store() else missed + 1

    async def _tracker_store(self) -> str | None:
        try:
            async with asyncio.timeout(_HEARTBEAT_SECONDS), self._http.get(f"{self.url}/health") as answer:
                return str((await answer.json())["tracker_store"]) if answer.ok else None
        except (aiohttp.ClientError, TimeoutError):
            return None


def _free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])
