"""The home folder: the database, the search indexes, Rasa's environment and its trained model."""

import os
import sys
from dataclasses import dataclass
from pathlib import Path

from platformdirs import user_data_path

import bot


def default_home() -> Path:
    return Path(os.environ.get("TUTORLOOP_HOME") or user_data_path("tutorloop", appauthor=False))


def project_folder() -> Path:
    """The Rasa project and the bundled course: inside the package once installed, beside it in a checkout."""
    package = Path(bot.__file__).parent
    return package / "project" if (package / "project").is_dir() else package.parent


def bundled_course() -> Path:
    return project_folder() / "data" / "courses" / "statistics"


def python_in(environment: Path) -> Path:
    return environment / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")


@dataclass(frozen=True)
class Home:
    path: Path

    def __post_init__(self) -> None:
        self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
        self.rasa.mkdir(exist_ok=True)
        self.logs.mkdir(exist_ok=True)

    @property
    def rasa(self) -> Path:
        return self.path / "rasa"

    @property
    def logs(self) -> Path:
        return self.path / "logs"

    @property
    def search(self) -> Path:
        return self.path / "search"

    @property
    def courses(self) -> Path:
        return self.path / "courses"

    @property
    def uploads(self) -> Path:
        """The folders of courses that were added in the console."""
        return self.path / "uploads"

    @property
    def database(self) -> Path:
        return self.path / "tutorloop.db"

    def default_database(self) -> str:
        # It holds students' conversations, and the folder may be one that others can read.
        self.database.touch(mode=0o600)
        return f"sqlite:///{self.database}"
