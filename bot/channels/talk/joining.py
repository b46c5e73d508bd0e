"""Joining a course, switching between courses, and linking a chat to a student."""

from sqlalchemy import Connection

from bot.channels.buttons import student_prefix
from bot.channels.talk import wording
from bot.channels.talk.codes import Code
from bot.channels.talk.exchange import CARRY_ON, Exchange, NameNeeded, command_button
from bot.web.pages import chat_path
from tutor_core.chats import accounts
from tutor_core.chats.accounts import Seat
from tutor_core.chats.marks import mark_wrong_code, may_try_a_code
from tutor_core.chats.outbox import add_notice
from tutor_core.demo.course import is_demo
from tutor_core.lesson.replies import Button, Reply
from tutor_core.lesson.wording import counted
from tutor_core.markup import escape
from tutor_core.roster.links import course_with_link
from tutor_core.roster.passes import CODE_LIFE, add_one_time_code, use_pass
from tutor_core.roster.sign_ups import TooManySignUps
from tutor_core.storage.records import Student
from tutor_core.storage.store import digest_of

_MOST_COURSES = 20


def use_code(exchange: Exchange, code: Code) -> None:
    """A student's words that only look like a code go on to the tutor. They still count as a guess."""
    chat, now = exchange.chat, exchange.now
    with exchange.settling() as connection:
        may_try = may_try_a_code(connection, chat, now)
        if may_try and (course_id := course_with_link(connection, code.text)):
            _join(exchange, connection, course_id)
        elif may_try and (student := use_pass(connection, exchange.tutor.classrooms, code.text, now)):
            _link(exchange, connection, student)
        else:
            if may_try:
                mark_wrong_code(connection, chat, now)
            if code.is_certain or not exchange.student:
                refusal = wording.WRONG_CODE if may_try else wording.TOO_MANY_CODES
                exchange.say(refusal, buttons=[CARRY_ON] if exchange.student else _course_buttons(exchange))
            else:
                exchange.pass_on(exchange.waiting.text)


def welcome(exchange: Exchange) -> None:
    """For a chat that is in no course just now."""
    open_courses = _open_courses(exchange)
    if len(open_courses) == 1 and not exchange.seats:
        join_open_course(exchange, open_courses[0])
    elif exchange.seats or open_courses:
        list_courses(exchange)
    else:
        exchange.answer(wording.WELCOME, wording.ALREADY_A_STUDENT)


def join_chosen(exchange: Exchange, handle: str) -> None:
    join_open_course(exchange, next((each for each in exchange.tutor.classrooms if _handle(each) == handle), ""))


def join_open_course(exchange: Exchange, course_id: str) -> None:
    if not exchange.setting.is_open or course_id not in exchange.tutor.classrooms:
        exchange.answer("To join a course, send me the whole link that your instructor gave you.")
        return
    with exchange.settling() as connection:
        _join(exchange, connection, course_id)


def list_courses(exchange: Exchange, _: str = "") -> None:
    here = f"You're in **{exchange.title(exchange.student.course_id)}**." if exchange.student else ""
    buttons = _course_buttons(exchange)
    another = "To join another, send me its class link or code." if exchange.seats else wording.ALREADY_A_STUDENT
    if not here and not buttons:
        exchange.answer(wording.WELCOME, wording.ALREADY_A_STUDENT)
    else:
        exchange.answer(here or "Which course?", another, buttons=[*buttons, *[CARRY_ON] * bool(here)])


def switch(exchange: Exchange, prefix: str) -> None:
    if (seat := exchange.seat_named(prefix)) is None:
        exchange.answer(wording.UNKNOWN_BUTTON)
        return
    with exchange.settling() as connection:
        if move_to(exchange, connection, seat.student):
            exchange.start()


def move_to(exchange: Exchange, connection: Connection, student: Student) -> bool:
    """False if their course is not taught, and they have been told so."""
    if not exchange.is_taught(student):
        exchange.say(wording.COURSE_GONE, buttons=_course_buttons(exchange))
        return False
    if student != exchange.student:
        accounts.switch_to(connection, exchange.chat, student)
        exchange.student = student
        exchange.say(f"You're now in **{exchange.title(student.course_id)}**. {exchange.command('courses')} switches.")
    return True


def give_code(exchange: Exchange, student: Student) -> None:
    setting = exchange.setting
    page = f"<{setting.public_url}{chat_path(student.course_id)}>" if setting.public_url else "the course's page"
    others = [app for app in setting.all_apps.values() if app is not setting.app]
    with exchange.settling() as connection:
        code = add_one_time_code(connection, student, exchange.now)
        in_apps = [
            f"- In {f'[{a.title}]({url})' if (url := a.link(code)) else a.title}: send it to me." for a in others
        ]
        exchange.say(
            f"To carry on elsewhere with the same progress, use this code: `{code}`",
            "\n".join([f"- In a browser: open {page}, choose “I’ve joined before” and enter it.", *in_apps]),
            f"It works once, within {CODE_LIFE.seconds // 60} minutes. Whoever uses it can read your chat.",
        )


def ask_to_unlink(exchange: Exchange, student: Student) -> None:
    with exchange.settling() as connection:
        has_a_way = accounts.has_another_way_in(connection, student, exchange.chat.app)
        only_way = (
            "This chat is your only way in. Link a browser first, "
            "or you'll need a personal link from your instructor to get back to it."
        )
        exchange.say(
            f"Disconnect this chat from **{exchange.title(student.course_id)}**? Your progress stays in the course.",
            "" if has_a_way else only_way,
            buttons=[
                command_button("Disconnect", "disconnect", student_prefix(student.id)),
                *[command_button("Get a code first", "link")] * (not has_a_way),
                CARRY_ON,
            ],
        )


def disconnect(exchange: Exchange, prefix: str) -> None:
    if (seat := exchange.seat_named(prefix)) is None:
        exchange.answer(wording.UNKNOWN_BUTTON)
        return
    with exchange.settling() as connection:
        accounts.unlink(connection, seat.student, exchange.chat.app)
        exchange.seats.remove(seat)
        exchange.student = None if seat.is_current else exchange.student
        done = f"This chat is no longer connected to **{exchange.title(seat.student.course_id)}**."
        exchange.say(done, buttons=_course_buttons(exchange) if exchange.seats else ())


def _join(exchange: Exchange, connection: Connection, course_id: str) -> None:
    """Opening a class link again leads back to the same student."""
    theirs = [seat for seat in exchange.seats if seat.student.course_id == course_id]
    if theirs:
        if move_to(exchange, connection, max(theirs, key=lambda seat: (seat.is_current, seat.turns)).student):
            exchange.start()
    elif course_id not in exchange.tutor.classrooms:
        exchange.say("That course isn't being taught here just now. Ask your instructor about it.")
    elif not exchange.waiting.name:
        raise NameNeeded
    else:
        try:
            exchange.tutor.sign_ups.by_app(connection, course_id, *exchange.chat, exchange.now)
        except TooManySignUps as refusal:
            exchange.say(str(refusal))
            return
        exchange.student = accounts.sign_up(connection, exchange.chat, course_id, exchange.waiting.name, exchange.now)
        exchange.say(
            f"You've joined **{exchange.title(course_id)}** as **{escape(exchange.student.name)}**. "
            f"{exchange.command('topics')} lists its topics, and {exchange.command('help')} what else you can do.",
            wording.ALREADY_A_STUDENT,
        )
        exchange.start()


def _link(exchange: Exchange, connection: Connection, student: Student) -> None:
    """What the chat has done as another student of the course is kept apart, and can be switched back to."""
    app, title = exchange.setting.app, exchange.title(student.course_id)
    if replaced := accounts.link(connection, exchange.chat, student):
        moved = f"Your place in **{title}** has moved to another {app.title} account. If you didn't do that, "
        add_notice(connection, replaced, Reply(kind="notice", text=f"{moved}tell your instructor."), None, exchange.now)
    exchange.student = student
    others = [s for s in exchange.seats if s.student.course_id == student.course_id and s.student != student]
    kept = [seat for seat in others if not accounts.discard_if_unused(connection, seat, app.name)]
    apart = (
        f"What you did here before is a separate record ({counted(sum(seat.turns for seat in kept), 'message')}). "
        f"It is kept, but not merged: {exchange.command('courses')} switches between the two."
    )
    exchange.say(f"This chat now carries on as **{escape(student.name)}** in **{title}**.", apart if kept else "")
    exchange.start()


def _open_courses(exchange: Exchange) -> list[str]:
    joined = {seat.student.course_id for seat in exchange.seats}
    taught = exchange.tutor.classrooms if exchange.setting.is_open else ()
    return [course for course in taught if course not in joined and not is_demo(course)]


def _course_buttons(exchange: Exchange) -> list[Button]:
    others = [seat for seat in exchange.seats if seat.student != exchange.student and exchange.is_taught(seat.student)]
    buttons = [command_button(_label(exchange, seat), "switch", student_prefix(seat.student.id)) for seat in others]
    buttons += [
        command_button(f"Join {exchange.title(each)}", "open", _handle(each)) for each in _open_courses(exchange)
    ]
    return buttons[:_MOST_COURSES]


def _label(exchange: Exchange, seat: Seat) -> str:
    course = seat.student.course_id
    if sum(other.student.course_id == course for other in exchange.seats) == 1:
        return exchange.title(course)
    return f"{counted(seat.turns, 'message')} as {escape(seat.student.name)}: {exchange.title(course)}"


def _handle(course_id: str) -> str:
    """A course's id may be longer than a button's data."""
    return digest_of(course_id)[:16]
