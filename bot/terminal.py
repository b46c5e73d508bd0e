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
from tutor_core.tutor import Message

_PRESS = re.compile(r"[#/](\d{1,3})")
_QUIT = ("quit", "exit", "/quit", "/exit")


async def converse(pipeline: Pipeline, course: Course, name: str) -> None:
    student = pipeline.tutor.local_student(course.id, name)
    console, lines = Console(highlight=False), _typed_lines()
    console.print("Type an answer or a request. #1 presses the first button, and Ctrl-D leaves.", markup=False)
    message, buttons = Message(id=uuid.uuid4().hex, button=START_BUTTON, channel="terminal"), list[str]()
    while True:
        try:
            buttons = _show(console, course, (await pipeline.send(student, message)).replies)
        except TryAgain as error:
            console.print(str(error), markup=False)
        text = ""
        while not 0 < len(text) <= MAX_TEXT_LENGTH:
            console.print(f"At most {MAX_TEXT_LENGTH} characters, please.\n> " if text else "\n> ", end="")
            line = await lines.get()
            if line is None or (text := line.strip()).casefold() in _QUIT:
                return
        pressed = _PRESS.fullmatch(text)
        button = buttons[int(pressed[1]) - 1] if pressed and 0 < int(pressed[1]) <= len(buttons) else None
        message = Message(id=uuid.uuid4().hex, text=text, button=button, channel="terminal")


def _show(console: Console, course: Course, replies: Sequence[Reply]) -> list[str]:
    """Prints the replies, and returns the ids of the buttons in the order of their numbers."""
    numbered: list[str] = []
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
