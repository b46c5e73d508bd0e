"""Settings of the whole process, for a server with a class on it."""

import gc
import resource
import sys
from contextlib import suppress

_MOST_FILES = 65_536


def tune() -> None:
    """Once everything is loaded."""
    # Each open chat page keeps a connection, and the usual soft limit is 1,024.
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    with suppress(ValueError, OSError):
        wanted = _MOST_FILES if hard == resource.RLIM_INFINITY else min(hard, _MOST_FILES)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
    # After each read or write a thread waits this long for the interpreter, if another is drawing or marking.
    sys.setswitchinterval(0.001)
    # A full collection would go through every course and library, while every turn waits.
    gc.collect()
    gc.freeze()
    # What is left is mostly the open pages' requests: a tenth of a second's work for 1,000, and hardly any garbage.
    gc.set_threshold(200_000)
