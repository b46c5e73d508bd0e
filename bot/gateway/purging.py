"""Applies the courses' retention periods for as long as the server runs."""

import asyncio
import logging
import threading

from sqlalchemy.exc import SQLAlchemyError

from tutor_core.privacy.retention import purge
from tutor_core.tutor import Tutor

_EVERY_SECONDS, _RETRY_AFTER_SECONDS = 3600, 60

logger = logging.getLogger(__name__)


async def keep_purging(tutor: Tutor, stop: threading.Event) -> None:
    while True:
        try:
            await asyncio.to_thread(purge, tutor.store, tutor.clock(), stop)
        except SQLAlchemyError as error:
            logger.warning("Old conversations could not be removed just now: %s", type(error).__name__)
            await asyncio.sleep(_RETRY_AFTER_SECONDS)
        else:
            await asyncio.sleep(_EVERY_SECONDS)
