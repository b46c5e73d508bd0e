"""One stored message, while it is settled what to do with it."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from sqlalchemy import Connection

from bot.channels.app import App
from bot.channels.buttons import command_data, student_prefix
from tutor_core.chats.accounts import Seat, seats_of
from tutor_core.chats.arrivals import Waiting, claim, finish, make_a_turn
from tutor_core.chats.chat import Chat
from tutor_core.chats.outbox import add_notice
from tutor_core.lesson.classroom import START_BUTTON
from tutor_core.lesson.replies import Button, Reply
from tutor_core.markup import escape
from tutor_core.storage.locks import hold_students
from tutor_core.storage.records import Student
from tutor_core.tutor import Tutor


@dataclass(frozen=True)
class Setting:
    tutor: Tutor
    app: App
    is_open: bool
    public_url: str | None
    all_apps: Mapping[str, App]


class NameNeeded(Exception):
    """The message would make a new student, and the app did not give the sender's name with it."""


class SettledAlready(Exception):
    pass


class Exchange:
    """What is said and changed commits together with the end of the message's waiting, and so happens once."""

    def __init__(self, setting: Setting, chat: Chat, waiting: Waiting) -> None:
        self.setting, self.tutor, self.chat, self.waiting = setting, setting.tutor, chat, waiting
        self.now = self.tutor.clock()
        with self.tutor.store.reading() as connection:
            self.seats = seats_of(connection, chat)
        self.student = next((seat.student for seat in self.seats if seat.is_current), None)
        self._notices: list[Reply] = []
        self._turn: tuple[str, str, str | None] | None = None

    def say(self, *paragraphs: str, buttons: Sequence[Button] = ()) -> None:
        self._notices.append(Reply(kind="notice", text="\n\n".join(filter(None, paragraphs)), buttons=tuple(buttons)))

    def pass_on(self, text: str = "", button: str | None = None, message_id: str | None = None) -> None:
        """To the tutor, as a turn of `student`'s."""
        self._turn = (message_id or f"{self.chat.app}:{self.waiting.event}", text, button)

    def start(self) -> None:
        self.pass_on(button=START_BUTTON)

    @contextmanager
    def settling(self) -> Iterator[Connection]:
        with self.tutor.store.transaction() as connection:
            hold_students(connection, [seat.student.id for seat in self.seats])
            if not claim(connection, self.waiting):
                raise SettledAlready
            yield connection
            for notice in self._notices:
                add_notice(connection, self.chat, notice, self.student.id if self.student else None, self.now)
            if self._turn and self.student:
                make_a_turn(connection, self.waiting, self.student, *self._turn)
            else:
                finish(connection, self.waiting)

    def settle(self) -> None:
        with self.settling():
            pass

    def answer(self, *paragraphs: str, buttons: Sequence[Button] = ()) -> None:
        self.say(*paragraphs, buttons=buttons)
        self.settle()

    def seat_named(self, prefix: str) -> Seat | None:
        return next((seat for seat in self.seats if student_prefix(seat.student.id) == prefix), None)

    def is_taught(self, student: Student) -> bool:
        return student.course_id in self.tutor.classrooms

    def title(self, course_id: str) -> str:
        """As Markdown."""
        classroom = self.tutor.classrooms.get(course_id)
        return escape(classroom.course.header.title if classroom else course_id)

    def command(self, name: str) -> str:
        """As the student types it."""
        return escape(self.setting.app.command_prefix + name)


def command_button(label: str, command: str, argument: object = "") -> Button:
    return Button(id=command_data(command, argument), label=label)


CARRY_ON = command_button("Back to the lesson", "start")
