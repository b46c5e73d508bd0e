"""Installs Rasa from its lock file and trains it, each only when its inputs have changed."""

import asyncio
import hashlib
import os
import shutil
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from uv import find_uv_bin

import bot
from bot.launcher.home import Home, project_folder, python_in
from bot.launcher.python310 import SETTING, find_python310
from bot.launcher.steps import announced, built_once, discard_build, run_to_end
from tutor_core.language.encoder import sentence_encoder
from tutor_core.language.model_files import FOLDER_SETTING

_LOCK_FILE = Path(__file__).with_name("rasa-requirements.txt")
_ENCODER_CODE = ("__init__.py", "encoder.py", "model_files.py")
MODEL_FILE = "models/tutor.tar.gz"


@dataclass(frozen=True)
class RasaInstall:
    python: Path
    project: Path
    """A trained copy of the Rasa project, with the code that Rasa loads."""
    speedups: bool = True

    def command(self, *arguments: str | Path) -> list[str | Path]:
        return [self.python, "-m", "bot.rasa_side", *arguments]

    def environment(self) -> dict[str, str]:
        # Tutorloop's own settings hold passwords, which Rasa has no use for.
        withheld = ("PYTHON", "TUTORLOOP_", "PGPASSWORD")
        inherited = {name: value for name, value in os.environ.items() if not name.startswith(withheld)}
        if folder := os.environ.get(FOLDER_SETTING):
            # Rasa runs in a folder of its own.
            inherited[FOLDER_SETTING] = str(Path(folder).resolve())
        return inherited | {
            "RASA_TELEMETRY_ENABLED": "false",
            "ORT_DISABLE_TELEMETRY": "1",
            "HF_HUB_DISABLE_TELEMETRY": "1",
            # A message's matrices are tiny; worker threads would only spin.
            "OPENBLAS_NUM_THREADS": "1",
            "TOKENIZERS_PARALLELISM": "false",
            "TUTORLOOP_RASA_SPEEDUPS": str(int(self.speedups)),
            "PYTHONPATH": str(self.project),
            "PYTHONWARNINGS": "ignore",
            "SQLALCHEMY_SILENCE_UBER_WARNING": "1",
            "TF_CPP_MIN_LOG_LEVEL": "2",
        }


def project_files() -> dict[str, bytes]:
    root, package = project_folder(), Path(bot.__file__).parent
    rasa_files = [*map(root.joinpath, ("config.yml", "domain.yml", "endpoints.yml", "data/rules.yml"))]
    rasa_files += root.glob("data/nlu/*.yml")
    code = [package / "__init__.py", package / "private_log.py", *package.glob("rasa_side/*.py")]
    core = package.with_name("tutor_core")
    code += [core / "__init__.py", *(core / "language" / name for name in _ENCODER_CODE)]
    files = {path.relative_to(root).as_posix(): path.read_bytes() for path in rasa_files}
    return files | {path.relative_to(package.parent).as_posix(): path.read_bytes() for path in code}


async def prepare_rasa(home: Home, files: Mapping[str, bytes] | None = None, under: Path | None = None) -> RasaInstall:
    """The trained project goes into a folder `under` the given one, or beside Rasa's environment."""
    files = files or project_files()
    environment = home.rasa / f"env-{_digest(_LOCK_FILE.read_bytes())}"
    install = RasaInstall(
        python_in(environment), (under or home.rasa) / f"model-{_digest(environment.name, sorted(files.items()))}"
    )
    if not install.python.exists():
        # The Python that it was built on has been removed.
        discard_build(environment)

    async def install_packages() -> None:
        log, uv = home.logs / "install.log", find_uv_bin()
        await run_to_end(
            [uv, "venv", "--no-project", "--python", find_python310() or "3.10", environment],
            log,
            f"Rasa needs Python 3.10, and none could be found or downloaded. Install one, or set {SETTING} to it.",
            cwd=home.rasa,
        )
        await run_to_end(
            [uv, "pip", "sync", "--compile-bytecode", "--python", install.python, _LOCK_FILE],
            log,
            "Rasa could not be installed. Check the network and that 5 GB of disk are free, then run this again.",
            cwd=home.rasa,
        )

    async def train() -> None:
        for name, content in files.items():
            (install.project / name).parent.mkdir(parents=True, exist_ok=True)
            (install.project / name).write_bytes(content)
        command = install.command("train", "--fixed-model-name", "tutor")
        await run_to_end(
            command, home.logs / "train.log", "Rasa could not be trained.", install.project, install.environment()
        )
        shutil.rmtree(install.project / ".rasa", ignore_errors=True)

    # Here, a failure is a clear message; in Rasa's process it would be a traceback in a log.
    with announced("Loading the language model (23 MB to download, once)"):
        await asyncio.to_thread(sentence_encoder)
    await built_once(environment, "Installing Rasa (once; a minute or more)", install_packages)
    await built_once(install.project, "Training Rasa", train)
    return install


def _digest(*parts: object) -> str:
    return hashlib.blake2b(repr(parts).encode(), digest_size=6).hexdigest()
