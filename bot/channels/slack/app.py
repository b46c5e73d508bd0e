"""slack-bolt: Socket Mode or signed HTTP requests on the way in."""

import asyncio
import os
import re
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

import aiohttp
from fastapi import FastAPI, HTTPException, Request, Response
from slack_bolt.adapter.socket_mode.aiohttp import AsyncSocketModeHandler
from slack_bolt.async_app import AsyncAck, AsyncApp, AsyncBoltRequest
from slack_bolt.authorization import AuthorizeResult
from slack_sdk.signature import SignatureVerifier
from slack_sdk.web.async_client import AsyncWebClient

from bot.channels.app import AppFailure, Keep, Later, Refused, WrongToken
from bot.channels.complaints import complain
from bot.channels.rendering.document import Figure, Post
from bot.channels.rendering.files import Upload
from bot.channels.settings import SLACK_APP_TOKEN, SLACK_PATH, ChatApps
from bot.channels.slack.blocks import LIMITS
from bot.channels.slack.events import first_button, from_action, from_command, from_event
from bot.channels.slack.web_api import Poster, checked, quiet_logger

_IN_PRIVATE = "I've answered in our direct chat, where your work stays private."
# How long the socket may be down before it is set up anew.
PATIENCE_SECONDS = 45.0
# Of the three in which an event has to be acknowledged.
_LOOK_UP_SECONDS = 1.5
_NEEDED_SCOPES = {"chat:write", "im:history"}


class Slack:
    name, title, command_prefix = "slack", "Slack", "/tutor "
    limits = LIMITS
    # A workspace takes "several hundred messages a minute".
    posts_a_second = 5.0

    def __init__(self, apps: ChatApps, keep: Keep, web: FastAPI) -> None:
        self._keep, self._tokens = keep, apps.tokens
        self._identity: dict[str, Any] = {}
        self._asides: set[asyncio.Task[None]] = set()
        self._http = aiohttp.ClientSession(timeout=aiohttp.ClientTimeout(total=180, sock_connect=15, sock_read=40))
        # Bolt copies the address and the session to each client that it makes. The outbox does the retrying.
        self._client = AsyncWebClient(
            apps.tokens.slack_bot, apps.slack_api, session=self._http, logger=quiet_logger(), retry_handlers=[]
        )
        self._poster = Poster(self._client)
        # Left over from another program, this would have Bolt set up OAuth.
        os.environ.pop("SLACK_CLIENT_SECRET", None)
        # Bolt then acknowledges an event only once its listener has returned, and not if that fails.
        self._bolt = AsyncApp(
            name="tutorloop",
            logger=quiet_logger(),
            client=self._client,
            # Bolt would pass a bound method its own `self` again.
            authorize=lambda: self._authorize(),
            signing_secret=apps.tokens.slack_signing or os.urandom(16).hex(),
            process_before_response=True,
        )
        self._bolt.event(re.compile("message|app_mention"))(self._event)
        self._bolt.action(re.compile(""))(self._action)
        self._bolt.command(re.compile(""))(self._command)
        self._bolt.error(self._failed)
        if apps.tokens.slack_signing:
            web.add_api_route(SLACK_PATH, self._request, methods=["POST"])

    def link(self, code: str = "") -> str | None:
        """No link can carry a message into Slack."""
        return f"{self._identity['url'].rstrip('/')}/team/{self._identity['user_id']}" if self._identity else None

    def directions(self) -> str:
        return f"In {self._identity['team']}, students send a course's link to @{self._identity['user']}: {self.link()}"

    async def connect(self) -> None:
        tested = await checked(self._client.auth_test())
        granted = next((value for name, value in tested.headers.items() if name.lower() == "x-oauth-scopes"), None)
        if granted is not None and (missing := _NEEDED_SCOPES - set(granted.replace(" ", "").split(","))):
            raise WrongToken(
                f"The Slack app lacks {' and '.join(sorted(missing))}. "
                "Give it the manifest from `tutorloop slack manifest`, and install it again."
            )
        if self._tokens.slack_app:
            try:
                opening = self._client.apps_connections_open(app_token=self._tokens.slack_app)
                await checked(opening, SLACK_APP_TOKEN)
            except Refused as error:
                raise WrongToken(f"{SLACK_APP_TOKEN} needs the scope connections:write ({error}).") from None
        self._identity = {name: tested.get(name) or "" for name in ("url", "team", "user", "user_id", "bot_id")}

    async def is_up(self) -> bool:
        with suppress(AppFailure):
            return bool((await checked(self._client.auth_test()))["ok"])
        return False

    async def listen(self) -> None:
        """The library connects again by itself, but can go on for ever with an address that has expired."""
        while self._tokens.slack_app:
            handler = AsyncSocketModeHandler(self._bolt, self._tokens.slack_app, quiet_logger(), self._client)
            try:
                with suppress(TimeoutError):
                    async with asyncio.timeout(PATIENCE_SECONDS) as patience:
                        await handler.connect_async()  # type: ignore[no-untyped-call]
                        while True:
                            if await handler.client.is_connected():
                                patience.reschedule(asyncio.get_running_loop().time() + PATIENCE_SECONDS)
                            await asyncio.sleep(PATIENCE_SECONDS / 6)
            finally:
                await handler.close_async()  # type: ignore[no-untyped-call]

    async def close(self) -> None:
        for task in self._asides:
            task.cancel()
        await self._http.close()

    async def send(self, account: str, post: Post, uploads: Mapping[Figure, Upload]) -> None:
        await self._poster.send(account, post, uploads)

    async def name_of(self, account: str) -> str:
        """When a whole class joins at once, this waits out the rate limit."""
        while True:
            try:
                user = (await checked(self._client.users_info(user=account)))["user"]
                return str(user.get("real_name") or user.get("profile", {}).get("real_name") or user.get("name") or "")
            except AppFailure as error:
                if not isinstance(error, Later) or not error.after_seconds:
                    complain("Slack did not give a student's name", error)
                    return ""
                await asyncio.sleep(error.after_seconds)

    async def _authorize(self) -> AuthorizeResult:
        """Bolt's own way would call Slack while an event waits to be acknowledged."""
        return AuthorizeResult(
            enterprise_id=None,
            team_id=None,
            bot_token=self._tokens.slack_bot,
            bot_user_id=self._identity.get("user_id"),
            bot_id=self._identity.get("bot_id"),
        )

    async def _request(self, request: Request) -> Response:
        body, headers = await request.body(), dict(request.headers)
        # Bolt checks this too, but only after it has parsed the body.
        if not SignatureVerifier(self._tokens.slack_signing).is_valid_request(body.decode(errors="replace"), headers):
            raise HTTPException(401, "Only Slack may call this.")
        answer = await self._bolt.async_dispatch(AsyncBoltRequest(body=body.decode(), headers=dict(headers)))
        return Response(answer.body, answer.status, answer.first_headers_without_set_cookie())

    async def _event(self, body: dict[str, Any], request: AsyncBoltRequest) -> None:
        event, retry = body["event"], int(request.headers.get("x-slack-retry-num", ["0"])[0])
        if found := from_event(body, self._identity.get("user_id", ""), retry):
            chat, incoming = found
            if incoming.kind == "text" and event.get("thread_ts"):
                incoming = incoming.but(button=await self._button_above(event))
            await self._keep(chat, incoming)
            if incoming.kind == "mention":
                task = asyncio.create_task(self._point_to_the_direct_chat(event))
                self._asides.add(task)
                task.add_done_callback(self._asides.discard)

    async def _button_above(self, event: Mapping[str, Any]) -> str | None:
        """Of the message that a thread hangs from. The event gives only its time."""
        which = {"channel": event["channel"], "latest": event["thread_ts"], "inclusive": True, "limit": 1}
        with suppress(AppFailure, TimeoutError):
            found = await asyncio.wait_for(checked(self._client.conversations_history(**which)), _LOOK_UP_SECONDS)
            above = (each for each in found.get("messages") or () if each["ts"] == event["thread_ts"])
            return next(map(first_button, above), None)
        return None

    async def _point_to_the_direct_chat(self, event: Mapping[str, Any]) -> None:
        """Only the one who wrote sees this."""
        where = {"channel": event["channel"], "user": event["user"], "thread_ts": event.get("thread_ts")}
        with suppress(AppFailure):
            await checked(self._client.chat_postEphemeral(text=_IN_PRIVATE, **where))

    async def _action(self, body: dict[str, Any], ack: AsyncAck) -> None:
        if found := from_action(body):
            await self._keep(*found)
        await ack()

    async def _command(self, body: dict[str, Any], ack: AsyncAck) -> None:
        await self._keep(*from_command(body, self._identity.get("user_id", "")))
        await ack("" if str(body.get("channel_id")).startswith("D") else _IN_PRIVATE)

    async def _failed(self, error: Exception) -> None:
        complain("An event from Slack could not be stored, and was not acknowledged", error)
