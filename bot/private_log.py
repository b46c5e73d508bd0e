"""A log that cannot quote a student or a secret, and that an outage cannot flood. Rasa's process uses it too.

Errors and libraries put their input into their messages. So of their words, only those are shown that stand in the
source file that they came from. Tutorloop's own lines are shown whole, and must hold nothing private.
"""

import linecache
import logging
import os
import sys
import threading
import time
import traceback
import warnings
from types import TracebackType
from typing import Any

_OWN = ("actions", "bot", "tutor_core")
_MOST_REPEATS, _QUIET_SECONDS = 3, 60
_MOST_CAUSES = 5

logger = logging.getLogger(__name__)


def keep_private() -> None:
    """Takes the place of every handler that there is so far, and of Python's own reports on standard error."""
    for each in logging.root.manager.loggerDict.values():
        if isinstance(each, logging.Logger):
            each.handlers, each.propagate = [], True
    logging.basicConfig(level=logging.WARNING, handlers=[PrivateHandler()], force=True)
    warnings.showwarning = _log_warning
    sys.excepthook = _log_uncaught
    threading.excepthook = lambda lost: _log_uncaught(lost.exc_type, lost.exc_value, None)
    sys.unraisablehook = lambda lost: _log_uncaught(lost.exc_type, lost.exc_value, None)


class PrivateHandler(logging.Handler):
    def __init__(self) -> None:
        super().__init__(logging.WARNING)
        # For each line: since when it has been counted, and how often it has come.
        self._seen: dict[str, tuple[float, int]] = {}

    def emit(self, record: logging.LogRecord) -> None:
        try:
            self._write(record.levelname, _line(record))
        except Exception:
            # The usual report of this would print the record's arguments.
            self._write("ERROR", f"A line from {record.name} could not be logged")

    def _write(self, level: str, line: str) -> None:
        now = time.monotonic()
        self._seen = {each: seen for each, seen in self._seen.items() if now - seen[0] < _QUIET_SECONDS}
        since, times = self._seen.get(line, (now, 0))
        self._seen[line] = since, times + 1
        if times < _MOST_REPEATS:
            first, *rest = line.split("\n")
            note = " (not logged again for a minute)" if times == _MOST_REPEATS - 1 else ""
            lines = [f"{time.strftime('%Y-%m-%d %H:%M:%S')} {level} {first}{note}", *rest, ""]
            print(end="\n".join(lines), file=sys.stderr, flush=True)


def _line(record: logging.LogRecord) -> str:
    if record.name.partition(".")[0] in _OWN:
        said = record.getMessage()
    else:
        said = f"{record.name}, line {record.lineno}: {_as_in_source(str(record.msg), record.pathname)}"
    error = record.exc_info[1] if record.exc_info else None
    return f"{said}\n{_traceback(error)}" if error else said


def _as_in_source(words: str, file: str) -> str:
    first = words.strip().partition("\n")[0]
    is_literal = any(f'"{first}' in line or f"'{first}" in line for line in linecache.getlines(file))
    return first if is_literal else "[withheld]"


def _traceback(error: BaseException, room: int = _MOST_CAUSES) -> str:
    frames = traceback.extract_tb(error.__traceback__)
    words = _code_of(error) or _as_in_source(str(error), frames[-1].filename if frames else "")
    lines = ["Traceback (most recent call last):\n", *frames.format(), f"{type(error).__name__}: {words}"]
    earlier = error.__cause__ or (None if error.__suppress_context__ else error.__context__)
    for cause in [*getattr(error, "exceptions", ()), earlier][:room]:
        if isinstance(cause, BaseException):
            lines += ["\nIt came of this:\n", _traceback(cause, room - 1)]
    return "".join(lines)


def _code_of(error: BaseException) -> str | None:
    """The system's, SQLite's or PostgreSQL's name for what went wrong, such as a full disk."""
    if isinstance(error, OSError) and isinstance(error.errno, int) and error.errno > 0:
        return os.strerror(error.errno)
    if type(error).__module__.startswith("pg8000") and error.args and isinstance(error.args[0], dict):
        return f"SQLSTATE {error.args[0].get('C')}"
    return getattr(error, "sqlite_errorname", None)


def _log_warning(message: Any, category: type[Warning], filename: str, lineno: int, *_: Any, **__: Any) -> None:
    logger.warning("%s at %s:%d: %s", category.__name__, filename, lineno, _as_in_source(str(message), filename))


def _log_uncaught(kind: type[BaseException], error: BaseException | None, _: TracebackType | None) -> None:
    if not issubclass(kind, SystemExit | KeyboardInterrupt):
        logger.error("Nothing caught this", exc_info=error)
