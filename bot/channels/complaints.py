"""Logs failures without their messages, which can quote a token or a student."""

import logging
import time
import traceback

from bot.channels.app import AppFailure
from tutor_core.setbacks import TryAgain

_QUIET_SECONDS = 60

logger = logging.getLogger(__name__)
_last_said: dict[str, float] = {}


def complain(what: str, error: BaseException) -> None:
    """The same line comes at most once a minute, as an outage fails every chat alike."""
    cause = str(error) if isinstance(error, AppFailure) else type(error).__name__
    if not isinstance(error, AppFailure | TryAgain):
        frames = traceback.extract_tb(error.__traceback__)[-3:]
        cause += "".join(f", in {frame.name} at line {frame.lineno}" for frame in reversed(frames))
    line, now = f"{what}: {cause}", time.monotonic()
    for old in [each for each, at in _last_said.items() if at <= now - _QUIET_SECONDS]:
        del _last_said[old]
    if line not in _last_said:
        _last_said[line] = now
        logger.warning("%s", line)
