"""Writes the plugin's files into a Rasa project, beside its own."""

import json
from dataclasses import dataclass
from pathlib import Path

import yaml

_FILES = Path(__file__).with_name("files")


class NotWritten(Exception):
    pass


@dataclass(frozen=True)
class Plugin:
    project: Path
    course: str
    url: str
    trusts_sender: bool

    @property
    def package(self) -> Path:
        """A folder named `actions` would hide the project's own actions.py."""
        return Path("tutorloop_actions" if (self.project / "actions.py").is_file() else "actions/tutorloop")

    def files(self) -> dict[Path, str]:
        places = {"domain.yml": "domain/tutorloop.yml", "nlu.yml": "data/tutorloop/nlu.yml"}
        places["rules.yml"] = "data/tutorloop/rules.yml"
        sources = {Path(place): _FILES / name for name, place in places.items()}
        sources |= {self.package / source.name: source for source in sorted((_FILES / "action").glob("*.py"))}
        files = {place: source.read_text(encoding="utf-8") for place, source in sources.items()}
        files[self.package / "settings.py"] = (
            files[self.package / "settings.py"]
            .replace("TRUST_SENDER = False", f"TRUST_SENDER = {self.trusts_sender}")
            .replace('"http://127.0.0.1:8000"', json.dumps(self.url))
            .replace('"statistics"', repr(self.course))
        )
        return files

    def write(self) -> list[Path]:
        """Gives the files that are new. If any would replace another, none is written."""
        files = {place: text for place, text in self.files().items() if not _holds(self.project / place, text)}
        if taken := [place for place in files if self._is_taken(place)]:
            listed = "".join(f"\n  {place}" for place in taken)
            raise NotWritten(
                f"Nothing was written, as these are there already and differ:{listed}\n"
                "Move them away, or write into an empty folder and compare."
            )
        for place, text in files.items():
            (self.project / place).parent.mkdir(parents=True, exist_ok=True)
            with (self.project / place).open("x", encoding="utf-8") as file:
                file.write(text)
        return list(files)

    def next_steps(self) -> list[str]:
        steps = []
        if (self.project / "domain.yml").is_file():
            steps.append(
                "Move domain.yml into domain/. (Or merge domain/tutorloop.yml into it, and drop --domain below.)"
            )
        if self.package.name != "tutorloop":
            steps.append(f"Add to actions.py: import {self.package}.actions")
        policies = _settings(self.project / "config.yml").get("policies")
        if policies and "RulePolicy" not in str(policies):
            steps.append("Add RulePolicy to the policies in config.yml.")
        if not _settings(self.project / "endpoints.yml").get("action_endpoint"):
            steps.append("Set action_endpoint in endpoints.yml, such as to url: http://localhost:5055/webhook")
        return [
            *steps,
            "rasa train --domain domain",
            f"On Tutorloop's machine, make a secret: tutorloop embed secret {self.course} --site Rasa",
            "SANIC_HOST=127.0.0.1 TUTORLOOP_SECRET=… rasa run actions",
        ]

    def open_channels(self) -> list[str]:
        """Those in credentials.yml on which the client picks its own sender id."""
        return [
            name for name in ("rest", "socketio", "callback") if name in _settings(self.project / "credentials.yml")
        ]

    def _is_taken(self, place: Path) -> bool:
        path = self.project / place
        return path.is_symlink() or path.exists() or any(folder.is_file() for folder in path.parents)


def _holds(path: Path, text: str) -> bool:
    return path.is_file() and path.read_bytes().splitlines() == text.encode().splitlines()


def _settings(path: Path) -> dict[str, object]:
    """Only for advice, so a file that cannot be read counts as empty. Rasa will say what is wrong with it."""
    try:
        found = yaml.safe_load(path.read_bytes())
    except (OSError, yaml.YAMLError):
        return {}
    return found if isinstance(found, dict) else {}
