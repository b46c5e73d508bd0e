"""Teaches each course with its live fit, whichever process changed that."""

import threading

from tutor_core.tutor import Tutor


async def keep_fits_current(tutor: Tutor, stop: threading.Event) -> None:
    pass
