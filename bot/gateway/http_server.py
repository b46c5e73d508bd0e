"""Runs an ASGI app on a socket, as one task among others."""

import asyncio
import socket
from collections.abc import AsyncIterator, Generator
from contextlib import asynccontextmanager, contextmanager

import uvicorn
from fastapi import FastAPI
from starlette.types import ASGIApp


def new_app() -> FastAPI:
    """With no API pages, which load scripts from other hosts, and with FastAPI's own telemetry off."""
    return FastAPI(
        openapi_url=None, telemetry={"auto_configure": False, "tracing": False, "metrics": False, "logs": False}
    )


class _Server(uvicorn.Server):
    @contextmanager
    def capture_signals(self) -> Generator[None, None, None]:
        """Signals belong to the command that runs everything."""
        yield


@asynccontextmanager
async def serving(app: ASGIApp, listener: socket.socket) -> AsyncIterator[None]:
    # Connections inherit it. Without it, an answer's body waits 40 ms for its headers to be acknowledged.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    # No access log: addresses carry join codes.
    config = uvicorn.Config(
        app,
        log_config=None,
        access_log=False,
        lifespan="off",
        ws="none",
        server_header=False,
        # The web app applies these itself, from the proxies that it is told to trust.
        proxy_headers=False,
        # Longer than a chat page's pauses, and than those for which load balancers keep a connection.
        timeout_keep_alive=75,
        timeout_graceful_shutdown=3,
    )
    server = _Server(config)
    task = asyncio.create_task(server.serve([listener]))
    try:
        yield
    finally:
        server.should_exit = True
        await task
