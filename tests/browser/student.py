"""A student at the chat page, for tests to steer."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from playwright.sync_api import Locator, Page, expect

from tutor_core.grading import typed_key

MESSAGES = re.compile(r"/api/v1/messages$")


class Student:
    def __init__(self, page: Page, server) -> None:
        self.page = page
        self.server = server
        self.box = page.get_by_role("textbox", name="Message")
        self.status = page.locator(".status")
        self.turns = page.locator(".turn:has(.replies)")
        self.latest = self.turns.last
        self.live_options = page.locator(".option:enabled")

    def join(self, course: str, name: str = "Student") -> "Student":
        self.page.goto(self.server.link(course))
        self.page.get_by_label("Your name").fill(name)
        with self.turn():
            self.page.keyboard.press("Enter")
        return self

    @contextmanager
    def turn(self) -> Iterator[None]:
        """Waits for exactly one more answered turn."""
        before = self.turns.count()
        yield
        expect(self.turns).to_have_count(before + 1)

    def type(self, text: str) -> None:
        self.box.fill(text)
        self.box.press("Enter")

    def say(self, text: str) -> None:
        with self.turn():
            self.type(text)

    def press(self, button: Locator) -> None:
        with self.turn():
            button.click()

    def chip(self, label: str) -> Locator:
        return self.page.locator(".chips").get_by_role("button", name=re.compile(label, re.IGNORECASE)).first

    def topic(self, topic_id: str) -> Locator:
        return self.page.locator(f'.topic[data-topic="{topic_id}"]')

    def open_topic(self, topic_id: str) -> None:
        opener = self.page.get_by_role("button", name="Map", exact=True)
        if opener.is_visible():
            opener.click()
        self.press(self.topic(topic_id))

    def reach_question(self):
        for _ in range(5):
            if self.problem:
                break
            self.say("give me a question")
        assert self.problem, "the tutor asks nothing"
        return self.problem

    def answer_rightly(self) -> None:
        key = self.reach_question().key
        if not key.options:
            self.say(typed_key(key))
            return
        right = [self.live_options.nth(index) for index, option in enumerate(key.options) if option.correct]
        with self.turn():
            for option in right:
                option.click()
            if key.type == "multiple":
                self.page.get_by_role("button", name="Submit").click()

    def answer_until_mastered(self, topic_id: str) -> None:
        for _ in range(30):
            self.answer_rightly()
            if self.status_of(topic_id) == "mastered":
                return
        raise AssertionError(f"30 right answers did not master {topic_id}")

    def status_of(self, topic_id: str) -> str:
        return next(topic["status"] for topic in self.fetch("progress")["topics"] if topic["id"] == topic_id)

    @property
    def token(self) -> str:
        return self.page.evaluate("JSON.parse(Object.entries(localStorage).find(([key]) => key.endsWith(':token'))[1])")

    @property
    def problem(self):
        return self.server.open_problem(self.token)

    def fetch(self, route: str, **message: str):
        """Asks the server directly, unseen by the page. With a message, posts it."""
        response = self.page.request.fetch(
            f"{self.server.url}/api/v1/{route}",
            method="POST" if message else "GET",
            data=message or None,
            headers={"Authorization": f"Bearer {self.token}"},
        )
        assert response.ok, response.text()
        return response.json()

    def stored_texts(self) -> list[str]:
        return [message["text"] for message in self.fetch("messages")["messages"]]


def expect_loaded(picture: Locator) -> None:
    picture.scroll_into_view_if_needed()
    expect(picture).not_to_have_js_property("naturalWidth", 0)
    expect(picture).to_be_visible()
