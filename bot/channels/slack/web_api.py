"""Calls to Slack's Web API: messages, and the files in them."""

import asyncio
import logging
import re
from collections.abc import Awaitable, Mapping
from weakref import WeakValueDictionary

import aiohttp
from slack_sdk.errors import SlackApiError, SlackClientError
from slack_sdk.web.async_client import AsyncWebClient
from slack_sdk.web.async_slack_response import AsyncSlackResponse

from bot.channels.app import AppFailure, Later, Refused, Unreachable, WrongToken
from bot.channels.pacing import Pace
from bot.channels.rendering.document import Figure, Post
from bot.channels.rendering.files import Upload
from bot.channels.settings import SLACK_BOT_TOKEN
from bot.channels.slack.blocks import blocks_of, description, notification
from bot.channels.uploaded import Uploaded

# Slack works on a file after it has accepted it. These are the pauses between looks at whether it has finished.
FILE_PAUSES = (0.5, 1.0, 2.0, 4.0, 8.0)
# The upload methods allow 100 calls a minute.
UPLOADS_A_SECOND, _UPLOAD_BURST = 1.3, 20

_WRONG_TOKEN = {
    *("invalid_auth", "not_authed", "account_inactive", "token_revoked", "token_expired", "not_allowed_token_type")
}  # fmt: skip
_PASSING = {"internal_error", "fatal_error", "service_unavailable", "request_timeout", "message_limit_exceeded"}
_GONE = {"channel_not_found", "user_not_found", "user_disabled", "is_archived", "messages_tab_disabled"}


class _FileNotReady(Refused):
    pass


def quiet_logger() -> logging.Logger:
    """For Slack's libraries, whose lines go on to quote requests, addresses with tickets in them, and errors."""

    def cut_short(record: logging.LogRecord) -> bool:
        record.msg = f"Slack: {re.split(r'[:({]', record.getMessage(), maxsplit=1)[0].strip()}"
        record.args = record.exc_info = None
        return True

    logger = logging.getLogger("bot.channels.slack.libraries")
    logger.setLevel(logging.ERROR)
    logger.filters = [cut_short]
    return logger


async def checked(call: Awaitable[AsyncSlackResponse], token_name: str = SLACK_BOT_TOKEN) -> AsyncSlackResponse:
    try:
        return await call
    except SlackApiError as error:
        raise _failure(error.response, token_name) from None
    except (SlackClientError, aiohttp.ClientError, TimeoutError) as error:
        raise Later(type(error).__name__) from None


def _failure(response: object, token_name: str) -> AppFailure:
    if not isinstance(response, AsyncSlackResponse):
        return Later("its answer is not the Web API's")
    data = response.data if isinstance(response.data, dict) else {}
    reason = str(data.get("error") or f"HTTP {response.status_code}")
    if response.status_code == 429 or reason in ("ratelimited", "rate_limited"):
        wait = next((value for name, value in response.headers.items() if name.lower() == "retry-after"), "")
        return Later("it asks for a pause", float(wait) if str(wait).isdecimal() else 30)
    if reason in _WRONG_TOKEN:
        return WrongToken(f"Slack does not accept {token_name} ({reason}). Copy it again from the app's settings.")
    if reason in _PASSING or "error" not in data or response.status_code >= 500:
        return Later(reason)
    if reason in _GONE:
        return Unreachable(reason)
    if reason == "invalid_blocks" and "slack_file" in str(data):
        return _FileNotReady(reason)
    return Refused(f"{reason} ({data['needed']})" if "needed" in data else reason)


class Poster:
    def __init__(self, client: AsyncWebClient) -> None:
        self._client = client
        self._uploaded = Uploaded()
        self._uploading = WeakValueDictionary[str, asyncio.Lock]()
        self._upload_pace = Pace(UPLOADS_A_SECOND, _UPLOAD_BURST)

    async def send(self, user: str, post: Post, uploads: Mapping[Figure, Upload]) -> None:
        """A picture is uploaded to no channel and shown in a block, which keeps its place among the words."""
        for figure, upload in uploads.items():
            if upload.kind not in ("picture", "animation"):
                return await self._share(user, figure, upload)
        try:
            await self._post(user, post, uploads)
        except _FileNotReady:
            # Someone may have deleted it since.
            for upload in uploads.values():
                self._uploaded.forget(upload)
            await self._post(user, post, uploads)
        return None

    async def _post(self, user: str, post: Post, uploads: Mapping[Figure, Upload]) -> None:
        blocks = blocks_of(post, {figure: await self._file_id(figure, upload) for figure, upload in uploads.items()})
        message = {"channel": user, "text": notification(post), "blocks": blocks, "mrkdwn": False, "parse": "none"}
        for pause in (*FILE_PAUSES, None):
            try:
                body = message | {"unfurl_links": False, "unfurl_media": False}
                await checked(self._client.api_call("chat.postMessage", json=body))
                return
            except _FileNotReady:
                if pause is None:
                    raise
                await asyncio.sleep(pause)

    async def _file_id(self, figure: Figure, upload: Upload) -> str:
        async with self._uploading.setdefault(upload.key, asyncio.Lock()):
            file_id = self._uploaded.id_of(upload) or await self._upload(figure, upload, None)
            self._uploaded.remember(upload, file_id)
            return file_id

    async def _upload(self, figure: Figure, upload: Upload, channel: str | None) -> str:
        content = upload.content
        data = content if isinstance(content, bytes) else await asyncio.to_thread(content.read_bytes)
        await self._upload_pace.wait()
        title = description(figure)[:100] if channel else upload.name
        done = await checked(
            self._client.files_upload_v2(filename=upload.name, file=data, title=title, channel=channel)
        )
        return str(done["files"][0]["id"])

    async def _share(self, user: str, figure: Figure, upload: Upload) -> None:
        """No block plays an uploaded video. It shows up some time after the call, and later messages wait for it."""
        channel = (await checked(self._client.conversations_open(users=user)))["channel"]["id"]
        file_id = await self._upload(figure, upload, channel)
        for pause in FILE_PAUSES:
            await asyncio.sleep(pause)
            try:
                if (await checked(self._client.files_info(file=file_id)))["file"].get("shares"):
                    return
            except AppFailure:
                continue
