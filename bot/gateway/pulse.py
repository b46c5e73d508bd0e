"""Whether the database answers, known without waiting for it."""

import logging
import time
from contextlib import AbstractContextManager

from bot.gateway.repeating import repeating
from tutor_core.storage.failures import DatabaseUnavailable
from tutor_core.storage.store import Store

_EVERY_SECONDS = 0.5
# A check may itself hang.
_TRUSTED_SECONDS = 5

logger = logging.getLogger(__name__)


class Pulse:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._answered_at: float | None = time.monotonic()

    @property
    def is_up(self) -> bool:
        answered_at = self._answered_at
        return answered_at is not None and time.monotonic() - answered_at < _TRUSTED_SECONDS

    def beating(self) -> AbstractContextManager[None]:
        return repeating(self._check_database, _EVERY_SECONDS)

    def _check_database(self, _: object) -> None:
        try:
            self._store.check()
        except DatabaseUnavailable as failure:
            if self._answered_at is not None:
                logger.warning("The database is out of reach, so messages wait: %s", failure.reason)
            self._answered_at = None
        else:
            if self._answered_at is None:
                logger.warning("The database is back")
            self._answered_at = time.monotonic()
