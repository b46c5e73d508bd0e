"""The plugin in a separate assistant, on Python 3.10, talking to the real tutor."""

import asyncio
import threading
from datetime import UTC, datetime
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import httpx
import pytest
from click.testing import CliRunner

from bot.cli import main
from bot.launcher.home import Home, default_home
from bot.launcher.install import prepare_rasa
from tests.hosts.assistant import User, running_assistant, write_project
from tests.hosts.signing import signed
from tutor_core.grading import typed_key
from tutor_core.hosts.identities import verified
from tutor_core.hosts.settings import HostSettings
from tutor_core.hosts.vouching import known_student

HOURS = "We are open from 9 to 5."


class Line(BaseHTTPRequestHandler):
    """Between the action and the tutor, so that it can be cut."""

    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        if self.server.state == "down":
            return
        answer = self.server.tutor.post(self.path, content=body, headers=dict(self.headers))
        if self.server.state == "loses turns" and self.path.endswith("/relay"):
            return
        self.send_response(answer.status_code)
        self.end_headers()
        self.wfile.write(answer.content)

    def log_message(self, *_):
        pass


@pytest.fixture(scope="module")
def line(server):
    with ThreadingHTTPServer(("127.0.0.1", 0), Line) as line:
        line.tutor, line.state = server.http, "up"
        threading.Thread(target=line.serve_forever).start()
        yield line
        line.shutdown()


@pytest.fixture(scope="module")
def secret(server):
    return HostSettings(server.store, "statistics").add_secret("Campus desk", datetime.now(UTC))


@pytest.fixture(scope="module")
def assistant(line, secret, tmp_path_factory):
    folder = tmp_path_factory.mktemp("assistant")
    write_project(folder)
    added = CliRunner().invoke(main, ["plugin", "add", str(folder), "--url", f"http://127.0.0.1:{line.server_port}"])
    assert added.exit_code == 0, added.output
    with running_assistant(folder, asyncio.run(prepare_rasa(Home(default_home()))), TUTORLOOP_SECRET=secret) as url:
        yield url
    assert secret not in (folder / "output.log").read_text()


class Learner(User):
    def __init__(self, url, server, secret, subject):
        super().__init__(url, subject, tutorloop_identity=signed(secret, subject, life=3000))
        self.store = server.store
        assert "leave the tutor" in self.say("start the tutor")
        identity = verified(self.store, "statistics", self.metadata["tutorloop_identity"], datetime.now(UTC))
        self.student = known_student(self.store, identity)

    @property
    def turns(self):
        return self.store.history(self.student, None, False, 1000)

    def open_key(self):
        while not (question := self.store.snapshot(self.student)[1].question):
            self.say("give me a question")
        return question.problem.key


@pytest.fixture
def learner(assistant, server, secret, request):
    return Learner(assistant, server, secret, request.node.name)


def use_the_desk(user):
    assert user.say("I lost my card") == "Shall I order a new card?"
    assert user.say("yes") == "A new card is on its way."
    assert user.say("book a room") == "Which room?"
    assert user.say("B") == "Room B is booked."
    assert user.say("when is the library open") == HOURS


def test_the_assistant_works_as_before_outside_a_lesson(assistant):
    user = User(assistant, "anybody")
    use_the_desk(user)
    assert user.say("hello") == "Welcome to the campus desk."
    assert user.say("stop the lesson") == "You aren't in a lesson just now."


def test_a_lesson_gets_its_bare_answers_and_the_assistant_its_own_intents(learner):
    learner.open_key()
    before = learner.turns
    use_the_desk(learner)
    assert learner.turns == before
    for text in ("B", "0.2", "yes", "hint", "what is a z-score?"):
        learner.say(text)
        assert learner.turns[-1].text == text
    for _ in range(3):
        assert "Correct" in learner.say(typed_key(learner.open_key()))

    assert learner.say("Leave the tutor.") == "You've left the tutor. Your place is saved."
    before = learner.turns
    learner.say("B")
    assert learner.turns == before
    assert "Hello again" in learner.say("back to the tutor")
    assert learner.say("goodbye") == "Bye."
    learner.say("hint")
    assert learner.turns[-1].text == "Start"


def test_buttons_pictures_and_sources(learner, server):
    learner.open_key()
    hint = learner.button("Hint")
    learner.say("exit")
    learner.say(hint)
    assert (learner.turns[-1].intent, learner.turns[-1].pressed) == ("hint", True)
    said = learner.say("what is a z-score?")
    assert ("/read/" in said, "$" in said, "**" in said) == (True, False, False)
    learner.say("show me a picture")
    (picture,) = (httpx.URL(message["image"]).path for message in learner.heard if "image" in message)
    assert server.http.get(picture).headers["content-type"] == "image/png"


def test_a_repeated_or_lost_message_counts_once(learner, line):
    answer, before = typed_key(learner.open_key()), len(learner.turns)
    assert learner.say(answer, message_id="m1") == learner.say(answer, message_id="m1")
    assert len(learner.turns) == before + 1

    answer, before = typed_key(learner.open_key()), len(learner.turns)
    try:
        line.state = "loses turns"
        assert "can't be reached" in learner.say(answer)
        line.state = "down"
        assert learner.say("when is the library open") == HOURS
    finally:
        line.state = "up"
    assert "Correct" in learner.say(answer)
    assert len(learner.turns) == before + 1


def test_a_sender_id_alone_opens_nobodys_lesson(assistant, learner):
    before = learner.turns
    for metadata in ({}, {"tutorloop_identity": signed("x" * 64, learner.sender)}):
        assert "who you are" in User(assistant, learner.sender, **metadata).say("start the tutor")
    assert learner.turns == before
    guest = User(assistant)
    assert "I'm your tutor" in guest.say("start the tutor")
    assert "Hello again" in guest.say("/tutor_start")
