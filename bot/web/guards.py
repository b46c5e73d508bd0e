"""What holds for every request and response on the public port."""

from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp, Message, Receive, Scope, Send

MAX_BODY_BYTES = 64_000
_TOO_LARGE = f"That is too large: a request may have at most {MAX_BODY_BYTES // 1000} kB."
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; "
    "object-src 'none'; base-uri 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-cache",
}
_PRIVATE_HEADERS = {"Cache-Control": "no-store", "X-Frame-Options": "DENY"}


class Guards:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        received = 0

        async def limited_receive() -> Message:
            nonlocal received
            if int(Headers(scope=scope).get("content-length", 0)) > MAX_BODY_BYTES:
                raise HTTPException(413, _TOO_LARGE)
            message = await receive()
            received += len(message.get("body", b""))
            if received > MAX_BODY_BYTES:
                raise HTTPException(413, _TOO_LARGE)
            return message

        async def guarded_send(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                is_private = scope["path"].startswith(("/api/", "/console"))
                for name, value in (_HEADERS | (_PRIVATE_HEADERS if is_private else {})).items():
                    headers.setdefault(name, value)
            await send(message)

        await self._app(scope, limited_receive, guarded_send)
