import itertools
from types import SimpleNamespace

import pytest
from fastapi.testclient import TestClient

from bot.console.site import Site
from bot.gateway.following import Follower
from bot.launcher.home import Home
from bot.web.app import web_app
from tests.small_courses import doubling, four_choice, write_topic
from tutor_core.grading import typed_key
from tutor_core.lesson.moves import Move
from tutor_core.storage.database import open_database
from tutor_core.storage.store import Store
from tutor_core.tutor import Message, Tutor

_MESSAGE_IDS = map(str, itertools.count())


class Served:
    """A server without Rasa or a watching thread: `settle` does what a few seconds would."""

    def __init__(self, folder, home, database="tutor.db"):
        self.output, self.home = [], Home(home)
        self.follower = Follower(folder, home / "courses", self.output.append)
        self.tutor = Tutor(Store(open_database(f"sqlite:///{home / database}")), [self.follower.course])

    def settle(self):
        self.output.clear()
        for _ in range(2):
            self.follower.step(self.tutor)
        return "\n".join(self.output)

    def stop(self):
        self.follower.close()
        self.tutor.store.close()

    @property
    def classroom(self):
        return self.tutor.classrooms[self.follower.course.id]

    @property
    def course(self):
        return self.classroom.course

    def web(self):
        return TestClient(web_app(SimpleNamespace(tutor=self.tutor), Site(self.tutor, self.home, is_open=True)))

    def student(self, name="Student"):
        return Attending(self.tutor, self.tutor.local_student(self.course.id, name))


class Attending:
    def __init__(self, tutor, student):
        self.tutor, self.student = tutor, student

    def arrive(self, **message):
        return self.tutor.receive(self.student, Message(id=next(_MESSAGE_IDS), **message))

    def do(self, intent, text="", **details):
        return self.tutor.take_turn(self.arrive(text=text), Move(intent=intent, text=text, **details)).record

    def press(self, button):
        arrival = self.arrive(button=button)
        return self.tutor.take_turn(arrival, arrival.pressed).record

    def go_on(self):
        question = self.learner.question
        return self.do("answer", typed_key(question.step_key or question.problem.key)) if question else self.do("next")

    def until(self, condition):
        for _ in range(100):
            if condition():
                return
            self.go_on()
        raise AssertionError("not reached")

    def master(self, topic):
        self.until(lambda: self.topics[topic].status == "mastered")

    @property
    def learner(self):
        return self.tutor.store.snapshot(self.student)[1]

    @property
    def topics(self):
        return {topic.id: topic for topic in self.tutor.progress(self.student).topics}


def said(record):
    return "\n".join(reply.text for reply in record.replies)


def edit(file, old, new):
    text = file.read_text()
    assert old in text
    file.write_text(text.replace(old, new))


@pytest.fixture
def folder(tmp_path):
    course = tmp_path / "maths"
    write_topic(course, "adding", [doubling("twice"), four_choice("first"), four_choice("second")])
    write_topic(course, "sharing", [doubling("halves", prompt="Half of what is <<n>>?"), four_choice("third")])
    return course


@pytest.fixture
def serve(tmp_path, folder):
    started = []

    def start(course=folder, **options):
        started.append(Served(course, tmp_path / "home", **options))
        return started[-1]

    yield start
    for each in started:
        each.stop()


@pytest.fixture
def served(serve):
    return serve()
