"""Draws plots in a process of its own. Drawing one takes as long as ten turns, and would hold the interpreter."""

import os
import subprocess
import sys
import threading
from contextlib import suppress
from pathlib import Path

from pydantic import TypeAdapter

from tutor_core.plots import Plot, render_png

_PLOT: TypeAdapter[Plot] = TypeAdapter(Plot)
_LENGTH_BYTES = 4
_NICENESS = 5


class PlotProcess:
    """Started for the first plot, and again if it has died. It ends with this process, however that ends."""

    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None
        self._lock = threading.Lock()

    def png(self, plot: Plot) -> bytes | None:
        """None if the process died on it."""
        with self._lock:
            if self._process is None or self._process.poll() is not None:
                self._process = _started()
            assert self._process.stdin
            assert self._process.stdout
            with suppress(BrokenPipeError):
                self._process.stdin.write(_PLOT.dump_json(plot) + b"\n")
                self._process.stdin.flush()
                length = int.from_bytes(self._process.stdout.read(_LENGTH_BYTES))
                if length and len(png := self._process.stdout.read(length)) == length:
                    return png
            self._process.kill()
            self._process.wait()
            return None


def _started() -> "subprocess.Popen[bytes]":
    return subprocess.Popen(
        [sys.executable, "-m", __name__],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        cwd=Path(__file__).parents[1],
    )


def _keep_drawing() -> None:
    os.nice(_NICENESS)
    with suppress(BrokenPipeError, KeyboardInterrupt):
        for line in sys.stdin.buffer:
            png = render_png(_PLOT.validate_json(line))
            sys.stdout.buffer.write(len(png).to_bytes(_LENGTH_BYTES) + png)
            sys.stdout.buffer.flush()


if __name__ == "__main__":
    _keep_drawing()
