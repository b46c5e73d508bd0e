import asyncio
import json
import subprocess
from pathlib import Path

import yaml

from bot.launcher.home import Home, default_home
from bot.launcher.install import MODEL_FILE, prepare_rasa

STORIES = Path(__file__).parents[1] / "test_stories.yml"


def test_rasas_own_test_passes_every_story(tmp_path):
    install = asyncio.run(prepare_rasa(Home(default_home())))
    options = ["--model", install.project / MODEL_FILE, "--stories", STORIES, "--out", tmp_path, "--no-plot"]
    command = [install.python, "-m", "rasa", "test", "core", *options]
    run = subprocess.run(command, cwd=tmp_path, env=install.environment(), capture_output=True, text=True)
    assert run.returncode == 0, run.stderr
    accuracy = json.loads((tmp_path / "story_report.json").read_text())["conversation_accuracy"]
    stories = yaml.safe_load(STORIES.read_text())["stories"]
    assert accuracy["correct"] == len(stories), (tmp_path / "failed_test_stories.yml").read_text()


def test_the_stories_cover_every_intent():
    steps = [step for story in yaml.safe_load(STORIES.read_text())["stories"] for step in story["steps"]]
    domain = yaml.safe_load((STORIES.parents[1] / "domain.yml").read_text())
    assert {step["intent"] for step in steps if "intent" in step} >= set(domain["intents"]) - {"nlu_fallback"}
