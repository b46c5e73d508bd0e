"""Work that a server does over and over, whatever becomes of its database meanwhile."""

import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from tutor_core.storage.failures import DatabaseUnavailable

logger = logging.getLogger(__name__)


@contextmanager
def repeating(work: Callable[[threading.Event], None], pause_seconds: float) -> Iterator[None]:
    """In a thread of its own, which turns never wait for. `work` is given the event that asks it to stop."""
    stop = threading.Event()

    def repeat() -> None:
        while not stop.wait(pause_seconds):
            try:
                work(stop)
            except (DatabaseUnavailable, InterruptedError):
                continue
            except Exception as error:
                logger.warning("%s failed, and will be tried again: %s", work.__name__, type(error).__name__)

    threading.Thread(target=repeat, daemon=True).start()
    try:
        yield
    finally:
        stop.set()
