"""Finishes the corrections that were too large for their request, or that a restart interrupted."""

import asyncio
import logging
import threading

from sqlalchemy.exc import SQLAlchemyError

from tutor_core.corrections.settling import settle
from tutor_core.tutor import Tutor

_EVERY_SECONDS = 5

logger = logging.getLogger(__name__)


async def keep_recounting(tutor: Tutor, stop: threading.Event) -> None:
    while True:
        try:
            await asyncio.to_thread(settle, tutor, stop.is_set)
        except SQLAlchemyError as error:
            logger.warning("Corrections could not be finished just now: %s", type(error).__name__)
        await asyncio.sleep(_EVERY_SECONDS)
