"""What a button sends back. It is at most 64 bytes, and acts only for the students that its account is."""

import re
from typing import NamedTuple

# Enough to tell an account's few students apart.
_PREFIX = 8
_PRESS = re.compile(rf"([ps]):([0-9a-f]{{{_PREFIX}}}):([\w.]{{1,30}})", re.ASCII)
_COMMAND, _PRESSED, _REPLYING = "c:", "press:", "replying:"


class Press(NamedTuple):
    student: str
    """The start of their id."""
    button: str
    is_submit: bool


def student_prefix(student_id: str) -> str:
    return student_id[:_PREFIX]


def press_data(student_id: str, button_id: str) -> str:
    return f"p:{student_prefix(student_id)}:{button_id}"


def submit_data(student_id: str, option_button_id: str) -> str:
    """It names one of its question's options, which tells whether that question is still open."""
    return f"s:{student_prefix(student_id)}:{option_button_id}"


def command_data(command: str, argument: object = "") -> str:
    return f"{_COMMAND}{command} {argument}".strip()


def press_in(data: str) -> Press | None:
    found = _PRESS.fullmatch(data)
    return Press(found[2], found[3], found[1] == "s") if found else None


def command_in(data: str) -> tuple[str, str] | None:
    command, _, argument = data.removeprefix(_COMMAND).partition(" ")
    return (command, argument) if data.startswith(_COMMAND) else None


def press_id(button_id: str, ticked: str = "") -> str:
    """A message id that is the same each time, so that a double tap is one turn."""
    return f"{_PRESSED}{button_id}:{ticked}"


def is_press(message_id: str) -> bool:
    return message_id.startswith(_PRESSED)


def replying_id(event: str) -> str:
    """For the turn that opens a note to the instructor, when its words have come already."""
    return f"{_REPLYING}{event}"


def is_replying(message_id: str) -> bool:
    return message_id.startswith(_REPLYING)
