"""Settles whether a message is for the tutor, or is about the chat itself."""

import re
from collections.abc import Callable
from contextlib import suppress

from bot.channels.buttons import command_in, press_in
from bot.channels.talk import joining, wording
from bot.channels.talk.aiming import pass_words_on
from bot.channels.talk.codes import Code, as_code, code_in, course_page_in
from bot.channels.talk.exchange import CARRY_ON, Exchange, Setting, SettledAlready, command_button
from bot.channels.talk.pressing import press
from bot.channels.talk.topic_list import show_topics
from tutor_core.chats.arrivals import Waiting
from tutor_core.chats.chat import Chat
from tutor_core.storage.records import Student

_COMMAND = re.compile(r"/([A-Za-z]{1,20})(?:@\w+)?(?:\s+(.*))?", re.DOTALL)
_OTHER_NAMES = {"join": "link", "settings": "help", "stop": "unlink", "course": "courses", "topic": "topics"}
# Slack takes a leading slash for itself. The tutor knows the other commands' words already.
_WITHOUT_A_SLASH = ("courses", "link", "unlink")


def route(setting: Setting, chat: Chat, waiting: Waiting) -> None:
    """Raises NameNeeded, having changed nothing."""
    exchange = Exchange(setting, chat, waiting)
    with suppress(SettledAlready):
        if waiting.kind == "group":
            exchange.answer(f"I only teach in private, so that nobody sees your answers: <{setting.app.link()}>")
        elif waiting.kind == "named":
            exchange.answer(wording.NAMED, buttons=[CARRY_ON] if exchange.student else ())
        elif waiting.kind in wording.UNREAD:
            exchange.answer(wording.UNREAD[waiting.kind])
        elif waiting.kind == "button":
            _button(exchange, waiting.button or "")
        else:
            if waiting.kind == "mention":
                exchange.say(wording.MENTIONED)
            _typed(exchange, waiting.text)


def _button(exchange: Exchange, data: str) -> None:
    if pressed := press_in(data):
        press(exchange, pressed)
    elif (command := command_in(data)) and command[0] in _COMMANDS | _BUTTON_COMMANDS:
        (_COMMANDS | _BUTTON_COMMANDS)[command[0]](exchange, command[1])
    else:
        exchange.answer(wording.UNKNOWN_BUTTON)


def _typed(exchange: Exchange, text: str) -> None:
    """An unknown command goes to the tutor, who reads "/hint" as "hint", and "/usr" may be an answer."""
    found = _COMMAND.fullmatch(text or "/start")
    name = _OTHER_NAMES.get(found[1].lower(), found[1].lower()) if found else ""
    code = code_in(text)
    if found and name in _COMMANDS:
        _COMMANDS[name](exchange, found[2] or "")
    elif text.lower() in _WITHOUT_A_SLASH and not _is_awaited(exchange):
        _COMMANDS[text.lower()](exchange, "")
    elif code and (code.is_certain or code.is_likely or _may_be_meant_as_a_code(exchange, code)):
        joining.use_code(exchange, code)
    elif (course_id := course_page_in(text)) and course_id in exchange.tutor.classrooms:
        joining.join_open_course(exchange, course_id)
    elif student := _student(exchange):
        pass_words_on(exchange, student, text)


def _may_be_meant_as_a_code(exchange: Exchange, code: Code) -> bool:
    """A word, a number or a few short words may happen to have a code's length and letters."""
    is_mixed = not code.text.isalpha() and not code.text.isdecimal()
    if exchange.student:
        return is_mixed and exchange.waiting.text.isalnum()
    return is_mixed or not exchange.setting.is_open


def _is_awaited(exchange: Exchange) -> bool:
    """Whether the student's next words are an answer, or a note to their instructor."""
    learner = exchange.tutor.store.snapshot(exchange.student)[1] if exchange.student else None
    return learner is not None and (learner.question is not None or learner.is_writing_note)


def _student(exchange: Exchange) -> Student | None:
    """If there is none to teach, the message has been answered."""
    if exchange.student is None:
        joining.welcome(exchange)
    elif not exchange.is_taught(exchange.student):
        exchange.answer(wording.COURSE_GONE, buttons=[command_button("My courses", "courses")])
    else:
        return exchange.student
    return None


def _use_code(exchange: Exchange, typed: str) -> None:
    if course_id := course_page_in(typed):
        joining.join_open_course(exchange, course_id)
    else:
        joining.use_code(exchange, Code((code_in(typed) or Code(as_code(typed), True)).text, is_certain=True))


def _start(exchange: Exchange, argument: str) -> None:
    if argument:
        _use_code(exchange, argument)
    elif _student(exchange):
        exchange.start()
        exchange.settle()


def _link(exchange: Exchange, argument: str) -> None:
    if argument:
        _use_code(exchange, argument)
    elif exchange.student:
        joining.give_code(exchange, exchange.student)
    else:
        joining.list_courses(exchange)


def _unlink(exchange: Exchange, _: str) -> None:
    joining.ask_to_unlink(exchange, exchange.student) if exchange.student else joining.list_courses(exchange)


def _topics(exchange: Exchange, argument: str) -> None:
    if student := _student(exchange):
        show_topics(exchange, student, argument)


def _progress(exchange: Exchange, argument: str) -> None:
    if student := _student(exchange):
        show_topics(exchange, student, argument, with_buttons=False)


def _help(exchange: Exchange, _: str) -> None:
    lesson = (
        "I'm an automatic tutor. Use the buttons, or your own words: answer, ask about the course, or ask for a hint, "
        "an example or your instructor."
    )
    exchange.answer(
        lesson if exchange.student else wording.WELCOME,
        "\n".join(f"- {exchange.command(name)}: {does}" for name, does in wording.COMMANDS.items()),
        "Your instructor can read this chat.",
        buttons=[command_button("Topics", "topics"), CARRY_ON] if exchange.student else (),
    )


_COMMANDS: dict[str, Callable[[Exchange, str], None]] = {
    "start": _start,
    "topics": _topics,
    "progress": _progress,
    "courses": joining.list_courses,
    "link": _link,
    "unlink": _unlink,
    "help": _help,
}
_BUTTON_COMMANDS = {"switch": joining.switch, "open": joining.join_chosen, "disconnect": joining.disconnect}
