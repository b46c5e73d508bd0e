"""The Bot API: long polling or a webhook on the way in, and messages and files on the way out."""

import asyncio
import hmac
import re
from collections.abc import Coroutine, Mapping
from contextlib import suppress
from typing import Any, TypeVar

from aiogram import Bot, exceptions
from aiogram.client.session.aiohttp import AiohttpSession
from aiogram.client.telegram import TelegramAPIServer
from aiogram.methods import (
    AnswerCallbackQuery,
    DeleteWebhook,
    EditMessageReplyMarkup,
    GetMe,
    GetUpdates,
    SendAnimation,
    SendAudio,
    SendDocument,
    SendMessage,
    SendPhoto,
    SendVideo,
    SetMyCommands,
    SetWebhook,
    TelegramMethod,
)
from aiogram.types import BotCommand, BufferedInputFile, CallbackQuery, FSInputFile, LinkPreviewOptions, Message, Update
from fastapi import FastAPI, HTTPException, Request, Response
from pydantic import ValidationError
from sqlalchemy.exc import SQLAlchemyError

from bot.channels.app import AppFailure, Keep, Later, Refused, Unreachable, WrongToken
from bot.channels.complaints import complain
from bot.channels.pacing import pauses
from bot.channels.rendering.document import Figure, Post
from bot.channels.rendering.files import FileKind, Upload
from bot.channels.settings import TELEGRAM_API, TELEGRAM_PATH, TELEGRAM_TOKEN, ChatApps
from bot.channels.talk.wording import COMMANDS
from bot.channels.telegram.messages import LIMITS, TICK, inline_keyboard, text_and_entities
from bot.channels.telegram.ticks import Ticking, Ticks, labels_of
from bot.channels.telegram.updates import WANTED, incoming_from
from bot.channels.uploaded import Uploaded
from bot.console.site import Site
from bot.launcher.steps import SetupFailed

T = TypeVar("T")

_POLL_SECONDS, _CALL_SECONDS, _UPLOAD_SECONDS = 25, 40, 180
_NOT_TICKED = "That didn't work. Tap again, or type the letters, as in “A, C”."
# The method for each kind of file, and the name of the file in its call and in its answer.
_SENDING: dict[FileKind, tuple[type[TelegramMethod[Message]], str]] = {
    "picture": (SendPhoto, "photo"),
    "animation": (SendAnimation, "animation"),
    "video": (SendVideo, "video"),
    "audio": (SendAudio, "audio"),
    "document": (SendDocument, "document"),
}


class _Unread(Later):
    """Telegram did what was asked, but aiogram cannot read its answer."""

    def __init__(self, result: Any) -> None:
        super().__init__("its answer cannot be read")
        self.result = result


class Telegram:
    name, title, command_prefix = "telegram", "Telegram", "/"
    limits = LIMITS
    # Its limit is about 30.
    posts_a_second = 25.0

    def __init__(self, apps: ChatApps, keep: Keep, web: FastAPI, site: Site) -> None:
        is_own_server = apps.telegram_api != TELEGRAM_API
        if apps.telegram_webhook and not (site.public_url or "").startswith("http" if is_own_server else "https://"):
            raise SetupFailed("--telegram-webhook needs a --public-url that starts with https://.")
        self._keep, self._site, self._token = keep, site, apps.tokens.telegram
        session = AiohttpSession(api=TelegramAPIServer.from_base(apps.telegram_api), timeout=_CALL_SECONDS)
        self._bot = Bot(self._token, session)
        self._username = ""
        self._uploaded, self._ticks = Uploaded(), Ticks()
        self._asides: set[asyncio.Task[None]] = set()
        self._webhook = f"{site.public_url}{TELEGRAM_PATH}" if apps.telegram_webhook else None
        # Every server with the token works out the same one, and it tells nothing of the token.
        self._secret = hmac.new(self._token.encode(), b"tutorloop webhook", "sha256").hexdigest()
        if self._webhook:
            web.add_api_route(TELEGRAM_PATH, self._webhook_called, methods=["POST"])

    def link(self, code: str = "") -> str | None:
        return f"https://t.me/{self._username}{f'?start={code}' * bool(code)}" if self._username else None

    def directions(self) -> str:
        tutor = self._site.tutor
        codes = [(each.course.header.title, tutor.join_code(each.course.id)) for each in tutor.classrooms.values()]
        return "\n  ".join(f"{title}: {self.link(code)}" for title, code in codes if code) or str(self.link())

    async def connect(self) -> None:
        self._username = (await self._call(GetMe())).username or ""
        if self._webhook:
            try:
                await self._call(SetWebhook(url=self._webhook, secret_token=self._secret, allowed_updates=WANTED))
            except Refused as error:
                raise WrongToken(f"Telegram does not accept the webhook at {self._webhook}: {error}") from None
        commands = [BotCommand(command=name, description=does) for name, does in COMMANDS.items()]
        self._aside(self._call(SetMyCommands(commands=commands)))

    async def is_up(self) -> bool:
        with suppress(AppFailure):
            return bool(await self._call(GetMe()))
        return False

    async def close(self) -> None:
        for task in self._asides:
            task.cancel()
        await self._bot.session.close()

    async def name_of(self, account: str) -> str:
        """It comes with each message, so this is asked only of someone whose name is blank."""
        return ""

    async def listen(self) -> None:
        """Asking with a later offset is what tells Telegram to forget an update, so that comes after storing it."""
        if self._webhook:
            return
        offset, waits, may_have_webhook = None, pauses(), True
        while True:
            try:
                if may_have_webhook:
                    await self._call(DeleteWebhook())
                    may_have_webhook = False
                updates = await self._updates(offset)
                for update in updates:
                    await self._take(update)
                    offset = update.update_id + 1
                # After a quiet week, the ids start again from anywhere.
                offset, waits = offset if updates else None, pauses()
            except (AppFailure, SQLAlchemyError) as error:
                complain("Telegram's messages cannot be fetched", error)
                await asyncio.sleep(getattr(error, "after_seconds", None) or next(waits))

    async def _updates(self, offset: int | None) -> list[Update]:
        try:
            return await self._call(GetUpdates(offset=offset, timeout=_POLL_SECONDS, allowed_updates=WANTED))
        except _Unread as unread:
            # One update of a kind that is new to aiogram must not stop all the others for good.
            return list(map(_readable, unread.result))

    async def _webhook_called(self, request: Request) -> Response:
        given = request.headers.get("x-telegram-bot-api-secret-token", "")
        if not hmac.compare_digest(given.encode(errors="replace"), self._secret.encode()):
            raise HTTPException(401, "Only Telegram may call this.")
        try:
            update = _readable(await request.json())
        except (ValueError, TypeError, KeyError):
            raise HTTPException(400, "That is not an update.") from None
        await self._take(update)
        return Response()

    async def _take(self, update: Update) -> None:
        query = update.callback_query
        if query and (query.data or "").startswith(TICK):
            message = query.message
            ticking = self._ticks.toggle(message, query.data or "") if isinstance(message, Message) else None
            self._aside(self._show_ticks(query, ticking))
            return
        if found := incoming_from(update, self._bot.id, self._username, self._ticks):
            await self._keep(*found)
        if query:
            self._aside(self._call(AnswerCallbackQuery(callback_query_id=query.id)))

    async def _show_ticks(self, query: CallbackQuery, ticking: Ticking | None) -> None:
        message, is_shown = query.message, False
        if ticking and isinstance(message, Message):
            where: dict[str, Any] = {"chat_id": message.chat.id, "message_id": message.message_id}
            try:
                async with ticking.editing:
                    if labels_of(latest := ticking.keyboards[-1]) != ticking.shown:
                        await self._call(EditMessageReplyMarkup(reply_markup=latest, **where))
                        ticking.shown = labels_of(latest)
                is_shown = True
            except AppFailure:
                self._ticks.forget(message)
        await self._call(AnswerCallbackQuery(callback_query_id=query.id, text=None if is_shown else _NOT_TICKED))

    def _aside(self, call: Coroutine[Any, Any, object]) -> None:
        """For what nothing need wait for, and what is of no use later."""

        async def attempt() -> None:
            with suppress(AppFailure):
                await call

        task = asyncio.create_task(attempt())
        self._asides.add(task)
        task.add_done_callback(self._asides.discard)
        task.add_done_callback(lambda _: call.close())

    async def send(self, account: str, post: Post, uploads: Mapping[Figure, Upload]) -> None:
        text, entities = text_and_entities(post)
        shared: dict[str, Any] = {"chat_id": int(account), "reply_markup": inline_keyboard(post.keyboard)}
        with suppress(_Unread):
            if uploads:
                (upload,) = uploads.values()
                await self._send_file(upload, shared | {"caption": text, "caption_entities": entities})
            else:
                no_preview = LinkPreviewOptions(is_disabled=True)
                await self._call(SendMessage(text=text, entities=entities, link_preview_options=no_preview, **shared))

    async def _send_file(self, upload: Upload, details: dict[str, Any]) -> None:
        method, field = _SENDING[upload.kind]
        if "show_caption_above_media" in method.model_fields:
            details = details | {"show_caption_above_media": True}
        if known := self._uploaded.id_of(upload):
            try:
                await self._call(method(**details, **{field: known}))
                return
            except Refused:
                self._uploaded.forget(upload)
        content = upload.content
        file = BufferedInputFile(content, upload.name) if isinstance(content, bytes) else FSInputFile(content)
        sent = await self._call(method(**details, **{field: file}), _UPLOAD_SECONDS)
        # Telegram files a video that has no sound as an animation.
        if stored := getattr(sent, field) or sent.animation:
            self._uploaded.remember(upload, (stored[-1] if isinstance(stored, list) else stored).file_id)

    async def _call(self, method: TelegramMethod[T], seconds: int = _CALL_SECONDS) -> T:
        """aiogram's own errors never leave here: they can quote the address, which holds the token."""
        try:
            return await self._bot(method, request_timeout=seconds)
        except exceptions.ClientDecodeError as error:
            if isinstance(error.data, dict) and error.data.get("ok"):
                raise _Unread(error.data.get("result")) from None
            raise Later("its answer is not the Bot API's") from None
        except exceptions.TelegramAPIError as error:
            raise _failure(error, re.sub(r"\d+:[\w-]{20,}", "…", error.message.replace(self._token, "…"))) from None


def _failure(error: exceptions.TelegramAPIError, reason: str) -> AppFailure:
    match error:
        case exceptions.TelegramRetryAfter():
            return Later("it asks for a pause", error.retry_after)
        case exceptions.TelegramUnauthorizedError() | exceptions.TelegramNotFound():
            return WrongToken(f"Telegram does not accept {TELEGRAM_TOKEN}. Copy it again from @BotFather.")
        case exceptions.TelegramForbiddenError() | exceptions.TelegramMigrateToChat():
            return Unreachable("the bot is blocked there")
        case exceptions.TelegramConflictError():
            return Later("another program is fetching this bot's messages, or has set a webhook")
        case exceptions.TelegramEntityTooLarge():
            return Refused("the file is too large")
        case exceptions.TelegramBadRequest():
            return Unreachable(reason) if "chat not found" in reason else Refused(reason)
        case exceptions.TelegramNetworkError():
            return Later(reason.partition(":")[0])
    return Later(reason)


def _readable(raw: Any) -> Update:
    """An update that aiogram cannot read is taken as an empty one."""
    try:
        return Update.model_validate(raw)
    except ValidationError:
        return Update(update_id=raw["update_id"])
