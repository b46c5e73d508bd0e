"""The whole web app in this process. Rasa is left out: a test names each typed message's intent itself."""

import re
import uuid
from datetime import UTC, datetime

from fastapi.testclient import TestClient

from bot.console.site import Site
from bot.gateway.pipeline import Answer
from bot.launcher.home import Home
from bot.web.app import web_app
from tests.databases import database_for
from tests.scripted import wrong_answer
from tutor_core.grading import typed_key
from tutor_core.lesson.moves import Move
from tutor_core.storage.database import open_database
from tutor_core.storage.records import TurnRecord
from tutor_core.storage.store import Store
from tutor_core.tutor import Message, Tutor

PASSWORD = "a long enough password"


def take_turn(tutor, student, message, intent):
    arrival = tutor.receive(student, message)
    if isinstance(arrival, TurnRecord):
        return arrival
    return tutor.take_turn(arrival, arrival.pressed or Move(intent=intent, text=message.text)).record


class PipelineWithoutRasa:
    """Takes typed words as an answer while a question is open, and else as a question."""

    is_ready, is_busy = True, False

    def __init__(self, tutor):
        self.tutor = tutor

    async def send(self, student, message):
        intent = "answer" if self.tutor.store.snapshot(student)[1].question else "ask_question"
        record = take_turn(self.tutor, student, message, intent)
        return Answer(intent=record.intent, replies=record.replies)


class Pupil:
    def __init__(self, tutor, student, token):
        self.tutor, self.student, self.token, self.id = tutor, student, token, student.id
        self.headers = {"Authorization": f"Bearer {token}"}

    @property
    def learner(self):
        return self.tutor.store.snapshot(self.student)[1]

    def do(self, intent, text=""):
        return take_turn(self.tutor, self.student, Message(id=uuid.uuid4().hex, text=text or intent), intent)

    def step(self, right=True):
        """Answers what is open, rightly or wrongly, or else goes on."""
        if (question := self.learner.question) is None:
            return self.do("next")
        key = question.step_key or question.problem.key
        return self.do("answer", typed_key(key) if right else wrong_answer(key))


class Browser(TestClient):
    """Keeps cookies, and fills in the CSRF token as a page's form would."""

    csrf = ""

    def visit(self, path, **parameters):
        page = self.get(path, params=parameters or None)
        if found := re.search(r'name="csrf" value="(\w+)"', page.text):
            self.csrf = found[1]
        return page

    def submit(self, path, **fields):
        return self.post(path, data={"csrf": self.csrf, **fields})

    def data(self, path, **parameters):
        """What the page at /console/`path` shows, as JSON."""
        return self.get(f"/api/v1/instructor/{path}", params=parameters).raise_for_status().json()


class School:
    def __init__(self, folder, courses, database=None):
        self.now = datetime(2026, 9, 1, 9, tzinfo=UTC)
        home = Home(folder / "home")
        self.store = Store(open_database(database or database_for(home)))
        self.tutor = Tutor(self.store, courses, lambda: self.now)
        self.site = Site(self.tutor, home)
        self.app = web_app(PipelineWithoutRasa(self.tutor), self.site)

    def pupil(self, name="Student", course=None):
        return Pupil(self.tutor, *self.tutor.join(course or next(iter(self.tutor.classrooms)), name))

    def stranger(self):
        return Browser(self.app)

    def instructor(self, name="Instructor", courses=None):
        """Signed in. By default, of every course."""
        accounts, browser = self.site.accounts, self.stranger()
        added = accounts.add(name, PASSWORD, list(self.tutor.classrooms) if courses is None else courses)
        browser.cookies["tutorloop_session"] = accounts.new_token(added)
        browser.visit("/console/account")
        return browser
