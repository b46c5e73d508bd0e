"""Typed words, which may be meant for something other than the question that is open when their turn comes."""

import secrets

from bot.channels.buttons import press_in, replying_id
from bot.channels.talk import wording
from bot.channels.talk.exchange import CARRY_ON, Exchange
from bot.channels.talk.joining import move_to
from bot.channels.talk.pressing import is_reply_button, turn_of
from tutor_core.chats.arrivals import put_back
from tutor_core.inbox.self_harm import suggests_self_harm
from tutor_core.learner.state import Learner, OpenQuestion
from tutor_core.lesson.asking import button_targets
from tutor_core.storage.records import Student
from tutor_core.tutor import Arrival, Message


def pass_words_on(exchange: Exchange, student: Student, text: str) -> None:
    """The app's own way of replying to a message says what is meant, as a button does."""
    store = exchange.tutor.store
    pressed = press_in(exchange.waiting.button or "")
    seat = pressed and exchange.seat_named(pressed.student)
    turn = turn_of(store, seat.student, pressed) if pressed and seat else None
    move = turn.moves.get(pressed.button) if turn and pressed else None
    if pressed and seat and turn and move and is_reply_button(turn, pressed.button):
        _to_the_instructor(exchange, seat.student, pressed.button, text)
        return
    learner, refusal = store.snapshot(student)[1], None
    if question := learner.question:
        if _came_before(exchange, question):
            is_meant = _is_a_repeat(exchange, student, text) or _could_be_marked(exchange, student, text)
            refusal = wording.TOO_EARLY if is_meant else None
        elif seat and move and move.question is not None:
            is_open = seat.student == student and move.question.partition(".")[0] in button_targets(question)
            refusal = wording.OLD_REPLY if not is_open and _could_be_marked(exchange, student, text) else None
    if refusal and not _is_for_a_person(learner, text):
        exchange.answer(refusal, buttons=[CARRY_ON] * (refusal == wording.OLD_REPLY))
    else:
        exchange.pass_on(text)
        exchange.settle()


def _to_the_instructor(exchange: Exchange, student: Student, button: str, text: str) -> None:
    """As if they had pressed the button under the instructor's message first."""
    is_awaited = exchange.tutor.store.snapshot(student)[1].is_writing_note
    with exchange.settling() as connection:
        if not move_to(exchange, connection, student):
            return
        if is_awaited:
            exchange.pass_on(text)
        else:
            exchange.pass_on(button=button, message_id=replying_id(exchange.waiting.event))
            put_back(connection, exchange.chat, exchange.waiting, student, exchange.now)


def _came_before(exchange: Exchange, question: OpenQuestion) -> bool:
    written_at = exchange.waiting.at
    return exchange.waiting.kind == "early" or bool(written_at and written_at.timestamp() < (question.asked_at or 0))


def _is_a_repeat(exchange: Exchange, student: Student, text: str) -> bool:
    """A second "skip" or "I don't know" would give up a question unseen."""
    store = exchange.tutor.store
    last = store.turn_numbered(student, store.snapshot(student)[0])
    return last is not None and last.text.casefold() == text.casefold()


def _could_be_marked(exchange: Exchange, student: Student, text: str) -> bool:
    arrival = exchange.tutor.receive(student, Message(id=secrets.token_hex(16), text=text))
    return isinstance(arrival, Arrival) and arrival.cues.answer_fit != "none"


def _is_for_a_person(learner: Learner, text: str) -> bool:
    return learner.is_writing_note or suggests_self_harm(text, "")
