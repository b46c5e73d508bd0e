"""Keeps one server's console in step with the others on its database."""

import asyncio
import logging
import threading
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import timedelta
from typing import TYPE_CHECKING

from sqlalchemy.exc import SQLAlchemyError

from bot.gateway.repeating import repeating

if TYPE_CHECKING:
    from bot.console.site import Site

_LOOK_EVERY_SECONDS = 1
_RETRY_AFTER_SECONDS = 60
_SET_UP_LIFE = timedelta(minutes=1)

logger = logging.getLogger(__name__)


@asynccontextmanager
async def keeping_in_step(site: "Site") -> AsyncIterator[None]:
    """Serves the uploaded courses and follows changes to them. Meanwhile, this server's set-up link works on all."""
    uploads, retry_at = site.uploads, dict[str, float]()

    def follow_uploads(stop: threading.Event | None = None) -> None:
        for course_id in uploads.out_of_step():
            try:
                if retry_at.get(course_id, 0) <= time.monotonic():
                    uploads.catch_up(course_id, stop)
            except (SQLAlchemyError, InterruptedError):
                raise
            except Exception as error:
                # A fault, a full disk or a model out of reach must not hold up the other courses.
                logger.warning("The latest version of the uploaded course %s is not served: %s", course_id, error)
                retry_at[course_id] = time.monotonic() + _RETRY_AFTER_SECONDS

    def offer_set_up(_: object = None) -> None:
        site.accounts.offer_set_up(site.set_up_token, _SET_UP_LIFE)

    await asyncio.to_thread(follow_uploads)
    await asyncio.to_thread(offer_set_up)
    with repeating(follow_uploads, _LOOK_EVERY_SECONDS), repeating(offer_set_up, _SET_UP_LIFE.total_seconds() / 4):
        yield
