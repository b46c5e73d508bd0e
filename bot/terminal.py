"""The terminal channel."""

import asyncio
import re
import sys
import threading
import uuid
from collections.abc import Sequence

from rich.console import Console
from rich.markdown import Markdown

from bot.gateway.pipeline import MAX_TEXT_LENGTH, Pipeline, TryAgain
from bot.plain_text import readable
from tutor_core.course import Course
from tutor_core.lesson.classroom import START_BUTTON
from tutor_core.lesson.replies import Reply
from tutor_core.storage.records import Student
from tutor_core.storage.store import Store
from tutor_core.tutor import Message

_PRESS = re.compile(r"[#/](\d{1,3})")
_QUIT = ("quit", "exit", "/quit", "/exit")
_NEWS_EVERY_SECONDS = 2
_MOST_NEWS = 100


async def converse(pipeline: Pipeline, course: Course, name: str) -> None:
    student = pipeline.tutor.local_student(course.id, name)
    console, lines = Console(highlight=False), _typed_lines()
    console.print("Type an answer or a request. #1 presses the first button, and Ctrl-D leaves.", markup=False)
    message, buttons = Message(id=uuid.uuid4().hex, button=START_BUTTON, channel="terminal"), list[str]()
    news = _News(pipeline.tutor.store, student)
    while True:
        try:
            buttons = _show(console, course, (await pipeline.send(student, message)).replies)
        except TryAgain as error:
            console.print(str(error), markup=False)
        buttons = _show(console, course, news.unread(), buttons)
        text = ""
        while not 0 < len(text) <= MAX_TEXT_LENGTH:
            console.print(f"At most {MAX_TEXT_LENGTH} characters, please.\n> " if text else "\n> ", end="")
            typing = asyncio.ensure_future(lines.get())
            while not (await asyncio.wait([typing], timeout=_NEWS_EVERY_SECONDS))[0]:
                if unread := news.unread():
                    buttons = _show(console, course, unread, buttons)
                    console.print("\n> ", end="")
            line = typing.result()
            if line is None or (text := line.strip()).casefold() in _QUIT:
                return
        pressed = _PRESS.fullmatch(text)
        button = buttons[int(pressed[1]) - 1] if pressed and 0 < int(pressed[1]) <= len(buttons) else None
        message = Message(id=uuid.uuid4().hex, text=text, button=button, channel="terminal")


class _News:
    """The instructor's messages, from the student's last turn before this sitting."""

    def __init__(self, store: Store, student: Student) -> None:
        self._store, self._student = store, student
        recent = store.history(student, None, True, _MOST_NEWS)
        self._read_to = next((turn.number for turn in recent if turn.channel != "console"), 0)

    def unread(self) -> list[Reply]:
        turns = self._store.history(self._student, self._read_to, False, _MOST_NEWS)
        self._read_to = turns[-1].number if turns else self._read_to
        return [reply for turn in turns if turn.channel == "console" for reply in turn.replies]


def _show(console: Console, course: Course, replies: Sequence[Reply], earlier: Sequence[str] = ()) -> list[str]:
    """Prints the replies, and returns the ids of the buttons in the order of their numbers, after `earlier` ones."""
    numbered = list(earlier)
    for reply in replies:
        console.print()
        console.print(Markdown(readable(reply.text, course.folder)))
        labels = []
        for button in reply.buttons:
            if button.option:
                console.print(Markdown(readable(button.label, course.folder)))
            else:
                numbered.append(button.id)
                labels.append(f"`#{len(numbered)}` {readable(button.label, course.folder)}")
        if labels:
            console.print(Markdown(" · ".join(labels)), style="dim")
    return numbered


def _typed_lines() -> asyncio.Queue[str | None]:
    """Reads on a daemon thread, which cannot keep the program from exiting."""
    lines, loop = asyncio.Queue[str | None](), asyncio.get_running_loop()

    def read() -> None:
        with open(sys.stdin.fileno(), errors="replace", closefd=False) as typed:
            for line in typed:
                loop.call_soon_threadsafe(lines.put_nowait, line)
        loop.call_soon_threadsafe(lines.put_nowait, None)

    threading.Thread(target=read, daemon=True).start()
    return lines
