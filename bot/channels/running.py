"""Starts the chat apps that are set up, and stops them again. An app's library is imported only if it is."""

import asyncio
from collections.abc import AsyncIterator, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack, asynccontextmanager

from fastapi import FastAPI

from bot.channels.app import App, AppFailure, WrongToken
from bot.channels.complaints import complain
from bot.channels.intake import Intake
from bot.channels.leasing import Lease
from bot.channels.pacing import pauses
from bot.channels.sending import Sender
from bot.channels.settings import ChatApps
from bot.channels.talk.exchange import Setting
from bot.channels.working import Worker
from bot.console.site import Site
from bot.gateway.pipeline import Pipeline
from bot.launcher.steps import SetupFailed

_CONNECT_SECONDS = 10
_DRAWING_THREADS = 3


@asynccontextmanager
async def running_chat_apps(apps: ChatApps, pipeline: Pipeline, site: Site, web: FastAPI) -> AsyncIterator[list[str]]:
    """Gives what to tell the instructor at the start. An app that cannot be reached holds nothing else up."""
    async with AsyncExitStack() as stack:
        # Threads of their own, so that no turn waits for a picture.
        drawing = ThreadPoolExecutor(_DRAWING_THREADS, "drawing")
        stack.callback(drawing.shutdown, wait=False, cancel_futures=True)
        web.state.chat_apps, notices = {}, []
        for app, intake in _set_up(apps, site, web):
            stack.push_async_callback(app.close)
            web.state.chat_apps[app.name] = app
            failure = await _try_to_connect(app)
            if isinstance(failure, WrongToken):
                raise SetupFailed(str(failure))
            trouble = f"It cannot be reached just now ({failure}). The tutor keeps trying."
            notices.append(f"{app.title}\n  {trouble if failure else app.directions()}")
            setting = Setting(pipeline.tutor, app, site.is_open, site.public_url, web.state.chat_apps)
            worker = Worker(app, pipeline, setting, intake, Sender(app, pipeline.tutor, site.public_url, drawing))
            lease = Lease(pipeline.tutor.store, app.name, lambda: pipeline.is_ready)
            stack.push_async_callback(_stop, asyncio.create_task(_run(app, worker, lease, failure)))
        yield notices


def _set_up(apps: ChatApps, site: Site, web: FastAPI) -> Iterator[tuple[App, Intake]]:
    if apps.tokens.slack_bot:
        from bot.channels.slack.app import Slack

        intake = Intake(site.tutor)
        yield Slack(apps, intake.keep, web), intake
    if apps.tokens.telegram:
        from bot.channels.telegram.app import Telegram

        intake = Intake(site.tutor)
        yield Telegram(apps, intake.keep, web, site), intake


async def _try_to_connect(app: App) -> AppFailure | None:
    try:
        await asyncio.wait_for(app.connect(), _CONNECT_SECONDS)
    except TimeoutError:
        return AppFailure("it gave no answer in time")
    except AppFailure as error:
        return error
    return None


async def _run(app: App, worker: Worker, lease: Lease, failure: AppFailure | None) -> None:
    async def work() -> None:
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(app.listen())
            tasks.create_task(worker.run())

    waits = pauses()
    while failure:
        complain(f"{app.title} is not connected", failure)
        await asyncio.sleep(next(waits))
        failure = await _try_to_connect(app)
    await lease.run(work)


async def _stop(task: asyncio.Task[None]) -> None:
    task.cancel()
    await asyncio.wait([task])
