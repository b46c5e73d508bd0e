"""What holds for every request and response on the public port."""

import re

from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp, Message, Receive, Scope, Send

MAX_BODY_BYTES = 64_000
# A chat app's long message may come with the one that it quotes.
MAX_HOOK_BYTES = 1_000_000
MAX_CLASS_LIST_BYTES = 10_000_000
MAX_UPLOAD_BYTES = 500_000_000
# These routes read their body only once they know that an instructor sent it.
_LARGER = re.compile(
    r"/(?:console|api/v1/instructor)(?:/upload|/courses/[^/]+/(?:settings/upload|students/(class-list)))"
)
CONTENT_POLICY = (
    "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; object-src 'none'; base-uri 'none'"
)
_HEADERS = {
    "Content-Security-Policy": CONTENT_POLICY,
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-cache",
}
_PRIVATE_HEADERS = {"Cache-Control": "no-store", "X-Frame-Options": "DENY"}
_DEFAULTS = {False: Headers(_HEADERS).raw, True: Headers(_HEADERS | _PRIVATE_HEADERS).raw}


def _limit_for(path: str) -> int:
    if path.startswith("/hooks/"):
        return MAX_HOOK_BYTES
    found = _LARGER.fullmatch(path)
    return MAX_BODY_BYTES if not found else MAX_CLASS_LIST_BYTES if found[1] else MAX_UPLOAD_BYTES


def _too_large(limit: int) -> HTTPException:
    size = f"{limit // 1_000_000} MB" if limit >= 1_000_000 else f"{limit // 1000} kB"
    return HTTPException(413, f"That is too large: a request may have at most {size}.")


class Guards:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        received, limit = 0, _limit_for(scope["path"])

        async def limited_receive() -> Message:
            nonlocal received
            if int(Headers(scope=scope).get("content-length", 0)) > limit:
                raise _too_large(limit)
            message = await receive()
            received += len(message.get("body", b""))
            if received > limit:
                raise _too_large(limit)
            return message

        async def guarded_send(message: Message) -> None:
            if message["type"] == "http.response.start":
                own = list(message.get("headers", ()))
                named, is_private = dict(own), scope["path"].startswith(("/api/", "/console"))
                message["headers"] = own + [each for each in _DEFAULTS[is_private] if each[0] not in named]
            await send(message)

        await self._app(scope, limited_receive, guarded_send)
