"""`tutorloop serve` as a real process, with the real Rasa behind it."""

import os
import re
import subprocess
import sys
import time
import uuid
from functools import cached_property
from pathlib import Path

import httpx
import psutil

from tutor_core.storage.database import open_database
from tutor_core.storage.store import Store

FIRST_START_SECONDS = 1200


def wait_until(condition, seconds, what):
    give_up_at = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < give_up_at, f"gave up waiting for {what}"
        time.sleep(0.1)
    return result


class LiveServer:
    """Shares the user's Rasa install, and keeps its own database in `folder`."""

    def __init__(self, folder: Path, *arguments, program=(sys.executable, "-m", "bot"), database=None):
        self.folder = folder
        self.database = database or f"sqlite:///{folder / 'tutor.db'}"
        self.command = [*program, "serve", "--port", "0", "--database", self.database, *map(str, arguments)]

    def start(self):
        log = self.folder / "serve.log"
        with log.open("w") as output:
            self.process = subprocess.Popen(
                self.command, stdout=output, stderr=output, cwd=self.folder, start_new_session=True
            )

        def has_started():
            assert self.process.poll() is None, log.read_text()
            return "Ctrl-C" in log.read_text()

        try:
            wait_until(has_started, FIRST_START_SECONDS, "the server")
        except BaseException:
            self.stop()
            raise
        self._links = {found[1]: found[0] for found in re.finditer(r"http://\S+/chat/([^?\s]+)\S*", log.read_text())}
        self.url = next(iter(self._links.values())).partition("/chat/")[0]
        self.http = httpx.Client(base_url=self.url, timeout=60, trust_env=False)
        return self

    def stop(self):
        self.process.terminate()
        self.process.wait(30)

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.stop()

    def link(self, course):
        return self._links[course]

    def descendants(self):
        return psutil.Process(self.process.pid).children(recursive=True)

    def interrupt_group(self, signal):
        """As a terminal does on Ctrl-C."""
        os.killpg(self.process.pid, signal)

    @cached_property
    def store(self):
        return Store(open_database(self.database))

    def learner(self, token):
        return self.store.snapshot(self.store.student_with(f"token:{token}"))[1]

    def open_problem(self, token):
        question = self.learner(token).question
        return question.problem if question else None

    def join(self, course="statistics", name="Student"):
        code = self.link(course).partition("code=")[2]
        joined = self.http.post(f"/api/v1/courses/{course}/students", json={"name": name, "code": code})
        return WebStudent(self, joined.raise_for_status().json()["token"])


class WebStudent:
    def __init__(self, server, token):
        self.server = server
        self.token = token
        self.headers = {"Authorization": f"Bearer {token}"}

    def post(self, **body):
        return self.server.http.post("/api/v1/messages", json={"id": uuid.uuid4().hex, **body}, headers=self.headers)

    def send(self, **body):
        self.last = self.post(**body).raise_for_status().json()
        return self.last

    def say(self, text):
        return self.send(text=text)

    def press(self, label):
        buttons = [button for reply in self.last["replies"] for button in reply["buttons"]]
        return self.send(button=next(button["id"] for button in buttons if button["label"].startswith(label)))

    def get(self, path, **parameters):
        return (
            self.server.http.get(f"/api/v1/{path}", params=parameters, headers=self.headers).raise_for_status().json()
        )

    @property
    def problem(self):
        return self.server.open_problem(self.token)
