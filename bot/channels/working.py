"""Works off one app's stored messages and outbox, with a task for each chat that has any."""

import asyncio
import random
from contextlib import suppress

from sqlalchemy.exc import SQLAlchemyError

from bot.channels.app import App
from bot.channels.complaints import complain
from bot.channels.intake import Intake, tidy_name
from bot.channels.pacing import pauses
from bot.channels.sending import Sender
from bot.channels.talk import wording
from bot.channels.talk.exchange import NameNeeded, Setting
from bot.channels.talk.routing import route
from bot.gateway.pipeline import Pipeline, TooFast, TryAgain
from tutor_core.chats.arrivals import Waiting, finish, next_waiting
from tutor_core.chats.chat import Chat
from tutor_core.chats.outbox import add_notice, chats_with_work
from tutor_core.lesson.replies import Reply
from tutor_core.tutor import Message, UnknownButton

# For what other servers and the console have stored. This server's own intake does not wait for it.
LOOK_EVERY_SECONDS = 0.5
# A message that fails this often, while the tutor answers others, would block its chat for ever.
MOST_FAILURES = 12
# A backlog must leave room in the line for the web chat, and waiting questions must not take up all of these.
_TURNS_AT_ONCE = 32
_GRACE_SECONDS = 3


class Worker:
    def __init__(self, app: App, pipeline: Pipeline, setting: Setting, intake: Intake, sender: Sender) -> None:
        self._app, self._pipeline, self._setting, self._intake, self._sender = app, pipeline, setting, intake, sender
        self._tutor, self._store = pipeline.tutor, pipeline.tutor.store
        self._turns = asyncio.Semaphore(_TURNS_AT_ONCE)
        # The chats that have been told that their message has to wait.
        self._told: set[Chat] = set()

    async def run(self) -> None:
        """Until cancelled. A message that is being sent then gets a moment to be noted as sent."""
        tasks, stopping, has_news = dict[Chat, asyncio.Task[None]](), asyncio.Event(), self._intake.has_news
        try:
            while True:
                has_news.clear()
                tasks = {chat: task for chat, task in tasks.items() if not task.done()}
                for chat in await self._chats_with_work():
                    if chat not in tasks:
                        tasks[chat] = asyncio.create_task(self._serve(chat, stopping))
                        tasks[chat].add_done_callback(lambda _: has_news.set())
                with suppress(TimeoutError):
                    async with asyncio.timeout(LOOK_EVERY_SECONDS):
                        await has_news.wait()
        finally:
            stopping.set()
            try:
                if tasks:
                    await asyncio.wait(tasks.values(), timeout=_GRACE_SECONDS)
            finally:
                for task in tasks.values():
                    task.cancel()

    async def _chats_with_work(self) -> list[Chat]:
        try:
            return await asyncio.to_thread(chats_with_work, self._store, self._app.name)
        except SQLAlchemyError as error:
            complain(f"{self._app.title}'s waiting messages cannot be read", error)
            return []

    async def _serve(self, chat: Chat, stopping: asyncio.Event) -> None:
        """The next message is taken only when the last one's replies are out, so the outbox cannot pile up."""
        waits = pauses()
        while not stopping.is_set():
            try:
                await self._sender.flush(chat, stopping)
                waiting = await asyncio.to_thread(next_waiting, self._store, chat)
                if waiting is None or stopping.is_set():
                    return
                await self._work_off(chat, waiting, stopping)
            except Exception as error:
                complain(f"A chat in {self._app.title} has to wait", error)
                await asyncio.sleep(next(waits))

    async def _work_off(self, chat: Chat, waiting: Waiting, stopping: asyncio.Event) -> None:
        try:
            await (self._take_turn(chat, waiting, stopping) if waiting.message_id else self._route(chat, waiting))
        except (SQLAlchemyError, TryAgain):
            raise
        except UnknownButton:
            await self._tell(chat, waiting, wording.UNKNOWN_BUTTON)
        except Exception as error:
            complain(f"A message from {self._app.title} could not be answered", error)
            await self._tell(chat, waiting, wording.FAILED)

    async def _route(self, chat: Chat, waiting: Waiting) -> None:
        try:
            await asyncio.to_thread(route, self._setting, chat, waiting)
        except NameNeeded:
            name = tidy_name(await self._app.name_of(chat.account)) or f"{self._app.title} user {chat.account}"
            await asyncio.to_thread(route, self._setting, chat, waiting.but(name=name))

    async def _take_turn(self, chat: Chat, waiting: Waiting, stopping: asyncio.Event) -> None:
        """The turn's own transaction puts its replies in the outbox."""
        message = Message(id=waiting.message_id or "", text=waiting.text, button=waiting.button, channel=chat.app)
        failures = 0
        for pause in pauses():
            student = await asyncio.to_thread(self._store.student_by_id, waiting.student_id or "")
            if student is None or student.course_id not in self._tutor.classrooms:
                return await self._tell(chat, waiting, wording.COURSE_GONE if student else None)
            notice = wording.KEPT
            try:
                if self._pipeline.is_ready:
                    async with self._turns:
                        await self._pipeline.send(student, message)
                    return await self._tell(chat, waiting, None)
            except TooFast as error:
                notice, pause = wording.too_fast(error.after_seconds), error.after_seconds
            except TryAgain as error:
                # Its kinds name causes that pass, such as a busy server.
                failures += type(error) is TryAgain and self._pipeline.is_ready
                if failures >= MOST_FAILURES:
                    return await self._tell(chat, waiting, wording.FAILED)
            if chat not in self._told:
                await self._tell(chat, waiting, notice, is_finished=False)
                self._told.add(chat)
            await self._sender.flush(chat, stopping)
            # Not all at the same moment again.
            await asyncio.sleep(pause + random.uniform(0, min(pause, 1) / 2))
            # It goes if the student is erased or signed out meanwhile.
            if stopping.is_set() or await asyncio.to_thread(next_waiting, self._store, chat) != waiting:
                return None
        return None

    async def _tell(self, chat: Chat, waiting: Waiting, notice: str | None, is_finished: bool = True) -> None:
        def write() -> None:
            with self._store.transaction() as connection:
                is_there = finish(connection, waiting) if is_finished else True
                if notice and is_there:
                    reply = Reply(kind="notice", text=notice)
                    add_notice(connection, chat, reply, waiting.student_id, self._tutor.clock())

        await asyncio.to_thread(write)
        if is_finished:
            self._told.discard(chat)
