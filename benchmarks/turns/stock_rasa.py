"""The baseline server: Tutorloop's gateway, actions, rules and training data on an otherwise untouched Rasa."""

import asyncio
import socket
import sys
from dataclasses import replace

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


def _thinned(name: str, content: bytes) -> bytes:
    """Every fourth example, as DIET is slow to train on all. A smaller model is, if anything, faster."""
    lines = content.splitlines(keepends=True) if name.startswith("data/nlu/") else [content]
    return b"".join(line for index, line in enumerate(lines) if index % 4 == 0 or not line.startswith(b"      - "))


async def main(database: str) -> None:
    home = Home(default_home())
    kept = {name: _thinned(name, content) for name, content in project_files().items()}
    install = replace(await prepare_rasa(home, kept | _DEFAULTS), speedups=False)
    async with running_tutor([load_course(bundled_course())], home, database, 0, install) as pipeline:
        listener = socket.create_server(("127.0.0.1", 0))
        async with serving(web_app(pipeline, is_open=True), listener):
            print(f"http://127.0.0.1:{listener.getsockname()[1]}/chat/statistics", flush=True)
            await asyncio.Event().wait()


if __name__ == "__main__":
    asyncio.run(main(sys.argv[-1]))
