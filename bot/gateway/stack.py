"""Starts everything behind a channel, and stops it again: the store, the tutor, the action server and Rasa."""

import asyncio
import socket
import threading
from collections.abc import AsyncIterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager

import aiohttp

from actions.desk import Desk
from actions.tutor_actions import build_executor
from bot.gateway.action_server import action_app
from bot.gateway.http_server import serving
from bot.gateway.pipeline import Pipeline
from bot.gateway.purging import keep_purging
from bot.launcher.home import Home
from bot.launcher.install import RasaInstall, prepare_rasa
from bot.launcher.steps import announced
from bot.launcher.supervisor import RasaSupervisor
from tutor_core.course import Course
from tutor_core.storage.database import open_database
from tutor_core.storage.store import Store
from tutor_core.tutor import Tutor


@asynccontextmanager
async def running_tutor(
    courses: Sequence[Course], home: Home, database: str | None, rate_limit: int, install: RasaInstall | None = None
) -> AsyncIterator[Pipeline]:
    async with AsyncExitStack() as stack:
        store = Store(open_database(database or home.default_database()))
        stack.callback(store.close)
        install = install or await prepare_rasa(home)
        http = await stack.enter_async_context(
            aiohttp.ClientSession(connector=aiohttp.TCPConnector(keepalive_timeout=2))
        )
        listener = stack.enter_context(socket.create_server(("127.0.0.1", 0)))
        rasa = RasaSupervisor(
            install, f"http://127.0.0.1:{listener.getsockname()[1]}/webhook", home.logs / "rasa.log", http
        )
        supervision = asyncio.create_task(rasa.run())
        stack.push_async_callback(_stop, supervision)
        with announced("Indexing the course text (up to 380 MB of models to download, once)"):
            tutor, desk = await asyncio.to_thread(Tutor, store, courses, index_folder=home.search), Desk()
            # A thread cannot be cancelled, and Ctrl-C should not wait for a whole textbook.
            stopping = threading.Event()
            stack.callback(stopping.set)
            await asyncio.to_thread(tutor.prepare_search, stopping)
        with announced("Starting"):
            await stack.enter_async_context(serving(action_app(build_executor(tutor, desk)), listener))
            came_up = asyncio.create_task(rasa.is_up.wait())
            stack.push_async_callback(_stop, came_up)
            for finished in (await asyncio.wait([supervision, came_up], return_when=asyncio.FIRST_COMPLETED))[0]:
                finished.result()
        stack.push_async_callback(_stop, asyncio.create_task(keep_purging(tutor, stopping)))
        yield Pipeline(tutor, desk, rasa, http, rate_limit)


async def _stop(task: asyncio.Task[object]) -> None:
    task.cancel()
    await asyncio.wait([task])
