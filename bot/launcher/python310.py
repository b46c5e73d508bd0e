"""Finds a real Python 3.10, the newest that Rasa runs on. A pyenv shim of that name may be there and not run."""

import os
import shutil
import subprocess
from collections.abc import Iterator
from pathlib import Path

from bot.launcher.steps import SetupFailed

SETTING = "TUTORLOOP_RASA_PYTHON"
_PROBE = "import sys; assert sys.version_info[:2] == (3, 10); print(sys.executable)"


def find_python310() -> str | None:
    if chosen := os.environ.get(SETTING):
        if found := _working(chosen):
            return found
        raise SetupFailed(f"{SETTING} is '{chosen}', which does not run as Python 3.10.")
    return next(filter(None, map(_working, _candidates())), None)


def _candidates() -> Iterator[str]:
    yield from filter(None, (shutil.which("python3.10", path=folder) for folder in os.get_exec_path()))
    pyenv = Path(os.environ.get("PYENV_ROOT") or Path.home() / ".pyenv")
    yield from map(str, sorted(pyenv.glob("versions/3.10*/bin/python"), reverse=True))


def _working(python: str) -> str | None:
    try:
        probe = subprocess.run([python, "-I", "-c", _PROBE], capture_output=True, text=True, timeout=30)
    except (OSError, subprocess.TimeoutExpired):
        return None
    return probe.stdout.strip() if probe.returncode == 0 else None
