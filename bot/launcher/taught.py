"""The models that were trained with instructors' labels. They hold students' words, so each database has its own."""

import hashlib
import json
import logging
import secrets
import shutil
from collections.abc import Sequence

from filelock import FileLock, Timeout

from bot.launcher.home import Home
from bot.launcher.install import RasaInstall, prepare_rasa, project_files
from bot.launcher.steps import SetupFailed
from bot.rasa_side import LABELS_FILE
from tutor_core.storage.database import engine_for, sqlite_file

Labels = Sequence[tuple[str, str]]

logger = logging.getLogger(__name__)


class TaughtModels:
    def __init__(self, home: Home, database: str) -> None:
        # An engine's own URL shows no password, which may change.
        place = file.resolve() if (file := sqlite_file(database)) else engine_for(database).url
        self._home = home
        self.folder = home.rasa / f"taught-{hashlib.blake2b(str(place).encode(), digest_size=6).hexdigest()}"
        self._presence = FileLock(self.folder / f"{secrets.token_hex(6)}.running", thread_local=False)
        # Those of the model in use.
        self.learned: Labels = []

    async def trained_with(self, labels: Labels) -> RasaInstall:
        if not labels:
            return await prepare_rasa(self._home)
        self.folder.mkdir(mode=0o700, exist_ok=True)
        self._presence.acquire()
        return await prepare_rasa(self._home, project_files() | {LABELS_FILE: json.dumps(labels).encode()}, self.folder)

    async def for_start(self, labels: Labels) -> RasaInstall:
        """No label can keep the tutor from starting."""
        try:
            install, self.learned = await self.trained_with(labels), labels
        except SetupFailed as failure:
            if not labels:
                raise
            logger.warning("Starting without the instructors' labels. %s", failure)
            install = await self.trained_with([])
        self.keep_only(install)
        return install

    def keep_only(self, install: RasaInstall) -> None:
        """Unless another process, such as `tutorloop chat`, runs on the same database and may need its own."""
        others = [file for file in self.folder.glob("*.running") if str(file) != self._presence.lock_file]
        try:
            for file in others:
                with FileLock(file, blocking=False):
                    file.unlink(missing_ok=True)
        except Timeout:
            return
        for entry in self.folder.glob("model-*"):
            if entry.stem != install.project.name:
                shutil.rmtree(entry, ignore_errors=True) if entry.is_dir() else entry.unlink(missing_ok=True)

    def close(self) -> None:
        self._presence.release(force=True)
