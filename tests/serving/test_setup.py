"""Installing: Rasa's environment, and Tutorloop itself from a wheel."""

import asyncio
import os
import subprocess
import sys
import sysconfig
import zipfile
from pathlib import Path
from typing import get_args

import pytest
import yaml
from uv import find_uv_bin

from bot.launcher.home import project_folder
from bot.launcher.python310 import SETTING, find_python310
from bot.launcher.steps import SetupFailed, built_once
from tests.live_server import LiveServer
from tutor_core.lesson.handlers import HANDLERS
from tutor_core.lesson.moves import Intent


def test_an_interrupted_build_is_done_again_from_nothing_and_then_never(tmp_path):
    folder, found_leftovers = tmp_path / "env", []

    async def build():
        found_leftovers.append(folder.exists())
        folder.mkdir()
        if len(found_leftovers) == 1:
            raise SetupFailed("interrupted")
        await asyncio.sleep(0.1)

    async def twice_at_once():
        await asyncio.gather(built_once(folder, "Building", build), built_once(folder, "Building", build))

    with pytest.raises(SetupFailed):
        asyncio.run(built_once(folder, "Building", build))
    asyncio.run(twice_at_once())
    asyncio.run(twice_at_once())
    assert found_leftovers == [False, False]


def fake_python(path, script):
    path.parent.mkdir(parents=True)
    path.write_text(f"#!/bin/sh\n{script}\n")
    path.chmod(0o755)


def test_an_inactive_pyenv_shim_is_passed_over_for_the_real_version(tmp_path, monkeypatch):
    fake_python(tmp_path / "shims/python3.10", "exit 127")
    fake_python(tmp_path / "versions/3.10.9/bin/python", "echo /the/real/one")
    monkeypatch.delenv(SETTING, raising=False)
    monkeypatch.setenv("PATH", str(tmp_path / "shims"))
    monkeypatch.setenv("PYENV_ROOT", str(tmp_path))
    assert find_python310() == "/the/real/one"


def test_a_setting_that_names_another_python_is_refused(monkeypatch):
    monkeypatch.setenv(SETTING, sys.executable)
    with pytest.raises(SetupFailed, match=SETTING):
        find_python310()


def test_rasa_and_the_core_agree_on_the_intents():
    domain = yaml.safe_load((project_folder() / "domain.yml").read_bytes())
    assert set(domain["intents"]) == set(get_args(Intent)) == set(HANDLERS)


def test_a_wheel_serves_from_any_folder(tmp_path):
    subprocess.run([find_uv_bin(), "build", "--quiet", "--wheel", "--out-dir", tmp_path, project_folder()], check=True)
    zipfile.ZipFile(next(tmp_path.glob("*.whl"))).extractall(tmp_path / "site")
    # -S leaves out the editable install's path file, so only the wheel's own files can be found.
    search_path = os.pathsep.join([str(tmp_path / "site"), sysconfig.get_path("purelib")])
    (tmp_path / "elsewhere").mkdir()
    program = ("env", f"PYTHONPATH={search_path}", sys.executable, "-S", "-m", "bot")
    with LiveServer(tmp_path / "elsewhere", program=program) as server:
        assert server.join().say("hello")["replies"][-1]["kind"] == "question"
        assert server.http.get("/static/vendor/katex/katex.min.css").status_code == 200
        assert Path(server.descendants()[0].exe()).name.startswith("python3.10")
