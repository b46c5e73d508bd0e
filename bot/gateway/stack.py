"""Starts everything behind a channel, and stops it again: the store, the tutor, the action server and Rasa."""

import asyncio
import socket
import threading
from collections.abc import AsyncIterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, closing
from functools import partial

import aiohttp

from actions.desk import Desk
from actions.tutor_actions import build_executor
from bot.gateway.action_server import action_app
from bot.gateway.http_server import serving
from bot.gateway.pipeline import DEADLINE_SECONDS, Pipeline
from bot.gateway.pulse import Pulse
from bot.gateway.purging import keep_purging
from bot.gateway.recounting import keep_recounting
from bot.gateway.refitting import keep_fits_current
from bot.gateway.restocking import restocking
from bot.gateway.retraining import Trainer
from bot.launcher.home import Home
from bot.launcher.install import RasaInstall
from bot.launcher.relay import Relay
from bot.launcher.steps import announced
from bot.launcher.supervisor import RasaSupervisor
from bot.launcher.taught import TaughtModels
from tutor_core.corrections.labels import every_label, retrainings_asked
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
        models = stack.enter_context(closing(TaughtModels(home, database or home.default_database())))
        retrainings = retrainings_asked(store)
        install = install or await models.for_start(every_label(store))
        http = await stack.enter_async_context(
            aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0, keepalive_timeout=2))
        )
        listener = stack.enter_context(socket.create_server(("127.0.0.1", 0)))
        action_url = f"http://127.0.0.1:{listener.getsockname()[1]}/webhook"
        supervise = partial(RasaSupervisor, action_url=action_url, log=home.logs / "rasa.log", http=http)
        rasa = Relay(install, supervise, DEADLINE_SECONDS)
        stack.push_async_callback(rasa.stop)
        with announced("Indexing the course text (up to 380 MB of models to download, once)"):
            tutor, desk = await asyncio.to_thread(Tutor, store, courses, index_folder=home.search), Desk()
            # A thread cannot be cancelled, and Ctrl-C should not wait for a whole textbook.
            stopping = threading.Event()
            stack.callback(stopping.set)
            await asyncio.to_thread(tutor.prepare_search, stopping)
        with announced("Starting"):
            stack.enter_context(restocking(tutor))
            await stack.enter_async_context(serving(action_app(build_executor(tutor, desk)), listener))
            await rasa.started()
        stack.push_async_callback(_stop, asyncio.create_task(keep_purging(tutor, stopping)))
        stack.push_async_callback(_stop, asyncio.create_task(keep_recounting(tutor, stopping)))
        stack.push_async_callback(_stop, asyncio.create_task(keep_fits_current(tutor, stopping)))
        trainer = Trainer(store, models, rasa, retrainings)
        stack.push_async_callback(_stop, asyncio.create_task(trainer.run()))
        pulse = Pulse(store)
        stack.enter_context(pulse.beating())
        yield Pipeline(tutor, desk, rasa, http, rate_limit, trainer=trainer, pulse=pulse)


async def _stop(task: asyncio.Task[object]) -> None:
    task.cancel()
    await asyncio.wait([task])
