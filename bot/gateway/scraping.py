"""Serves the metrics, on a port of their own."""

import asyncio
from contextlib import suppress

from fastapi import FastAPI, Response
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from sqlalchemy import func, select
from sqlalchemy.exc import SQLAlchemyError

from bot.gateway import metrics
from bot.gateway.http_server import new_app
from bot.gateway.lanes import READS
from tutor_core.chats.chat import APP_NAMES
from tutor_core.setbacks import TryAgain
from tutor_core.storage.store import Store
from tutor_core.storage.tables.chat_apps import chat_arrivals, chat_outbox

_BOXES = {
    "in": select(chat_arrivals.c.app, func.count()).group_by("app"),
    "out": select(chat_outbox.c.app, func.count()).where(~chat_outbox.c.is_held).group_by("app"),
    "held": select(chat_outbox.c.app, func.count()).where(chat_outbox.c.is_held).group_by("app"),
}
_PATIENCE_SECONDS = 1


def metrics_app(store: Store) -> FastAPI:
    app = new_app()

    def count_backlog() -> None:
        with store.reading() as connection:
            for box, query in _BOXES.items():
                counts = dict(connection.execute(query).all())
                for name in APP_NAMES:
                    metrics.CHAT_BACKLOG.labels(name, box).set(counts.get(name, 0))

    @app.get("/metrics")
    async def scrape() -> Response:
        metrics.DATABASE_CONNECTIONS.set(store.connections_in_use())
        # The rest is needed most when the database gives no answer.
        with suppress(SQLAlchemyError, TryAgain, TimeoutError):
            async with asyncio.timeout(_PATIENCE_SECONDS):
                await READS.run("metrics", count_backlog)
        return Response(generate_latest(metrics.REGISTRY), media_type=CONTENT_TYPE_LATEST)

    return app
