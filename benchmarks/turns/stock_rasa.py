"""The baseline server: Tutorloop's gateway, actions and rules on an otherwise untouched Rasa."""

import asyncio
import csv
import socket
import sys
from dataclasses import replace
from pathlib import Path

import yaml

from bot.console.site import Site
from bot.gateway.http_server import serving
from bot.gateway.stack import running_tutor
from bot.launcher.home import Home, bundled_course, default_home
from bot.launcher.install import prepare_rasa, project_files
from bot.web.app import web_app
from tutor_core.course import load_course

# With no pipeline, policies or tracker store named, Rasa takes its defaults.
_DEFAULTS = {
    "config.yml": b"recipe: default.v1\nassistant_id: stock\nlanguage: en\npipeline:\npolicies:\n",
    "endpoints.yml": b"action_endpoint:\n",
}
_KEPT = ("domain.yml", "rules.yml", ".py")
_EXAMPLES = Path(__file__).parents[1] / "cases" / "dev" / "intents.csv"


def _stock_project() -> dict[str, bytes]:
    """DIET is slow to train, so it gets a few hundred examples. The smaller model is, if anything, faster to run."""
    with _EXAMPLES.open(encoding="utf-8", newline="") as file:
        nlu = [{"intent": row["intent"], "examples": [{"text": row["text"]}]} for row in csv.DictReader(file)]
    kept = {name: content for name, content in project_files().items() if name.endswith(_KEPT)}
    return kept | _DEFAULTS | {"data/nlu.yml": yaml.safe_dump({"version": "3.1", "nlu": nlu}).encode()}


async def main(database: str) -> None:
    home = Home(default_home())
    install = replace(await prepare_rasa(home, _stock_project()), speedups=False)
    async with running_tutor([load_course(bundled_course())], home, database, 0, install) as pipeline:
        listener = socket.create_server(("127.0.0.1", 0))
        async with serving(web_app(pipeline, Site(pipeline.tutor, home, is_open=True)), listener):
            print(f"http://127.0.0.1:{listener.getsockname()[1]}/chat/statistics", flush=True)
            await asyncio.Event().wait()


if __name__ == "__main__":
    asyncio.run(main(sys.argv[-1]))
