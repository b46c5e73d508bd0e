"""Behind a proxy or load balancer: who really asked, and at what address."""

from collections.abc import Sequence
from typing import Any, cast
from urllib.parse import urlsplit

from starlette.datastructures import MutableHeaders
from starlette.types import ASGIApp, Receive, Scope, Send
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware


def behind_proxy(app: ASGIApp, public_url: str | None, trusted: Sequence[str]) -> ASGIApp:
    """X-Forwarded-For and X-Forwarded-Proto count only from `trusted`. A public address overrules every header."""
    inner = _at_address(app, public_url) if public_url else app
    return cast("ASGIApp", ProxyHeadersMiddleware(cast("Any", inner), list(trusted)))


def _at_address(app: ASGIApp, public_url: str) -> ASGIApp:
    public = urlsplit(public_url)

    async def addressed(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http":
            scope["scheme"] = public.scheme
            MutableHeaders(scope=scope)["host"] = public.netloc
        await app(scope, receive, send)

    return addressed
