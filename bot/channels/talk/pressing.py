"""The lesson's buttons. In a chat app the old ones stay on show, and any of them can be pressed again."""

from bot.channels.buttons import Press, press_id
from bot.channels.talk import wording
from bot.channels.talk.exchange import CARRY_ON, Exchange
from bot.channels.talk.joining import move_to
from tutor_core.lesson.asking import button_targets
from tutor_core.storage.records import Student, TurnRecord
from tutor_core.storage.store import Store

# Enough to see past a run of messages from the instructor.
_LOOK_AHEAD = 20


def press(exchange: Exchange, pressed: Press) -> None:
    """A button of another of the account's courses acts there, and switches to it."""
    seat = exchange.seat_named(pressed.student)
    if seat is None:
        exchange.answer(wording.UNKNOWN_BUTTON)
        return
    turn = turn_of(exchange.tutor.store, seat.student, pressed)
    if "." in pressed.button and (refusal := _refusal(exchange, seat.student, turn, pressed)):
        exchange.answer(refusal, buttons=[] if refusal == wording.NOTHING_TICKED else [CARRY_ON])
        return
    with exchange.settling() as connection:
        if not move_to(exchange, connection, seat.student):
            return
        if turn and pressed.is_submit:
            exchange.pass_on(exchange.waiting.text, message_id=press_id(pressed.button, exchange.waiting.text))
        else:
            is_for_once = turn is not None and not is_reply_button(turn, pressed.button)
            exchange.pass_on(button=pressed.button, message_id=press_id(pressed.button) if is_for_once else None)


def _refusal(exchange: Exchange, student: Student, turn: TurnRecord | None, pressed: Press) -> str | None:
    store, ticked = exchange.tutor.store, exchange.waiting.text
    if turn is None or (move := turn.moves.get(pressed.button)) is None:
        return wording.UNKNOWN_BUTTON
    if store.turn_of_message(student, press_id(pressed.button, ticked)):
        return wording.USED_BUTTON
    if move.question is not None:
        question = store.snapshot(student)[1].question
        if question is None or move.question not in button_targets(question):
            return wording.OLD_QUESTION
        return wording.NOTHING_TICKED if pressed.is_submit and not ticked else None
    if pressed.is_submit:
        return wording.UNKNOWN_BUTTON
    # "Continue" and its like mean something else once the lesson has moved on.
    if move.topic or move.material or is_reply_button(turn, pressed.button):
        return None
    has_moved_on = any(later.channel != "console" for later in store.history(student, turn.number, False, _LOOK_AHEAD))
    return wording.OLD_BUTTON if has_moved_on else None


def turn_of(store: Store, student: Student, pressed: Press) -> TurnRecord | None:
    number = pressed.button.partition(".")[0]
    return store.turn_numbered(student, int(number)) if number.isdecimal() and len(number) < 10 else None


def is_reply_button(turn: TurnRecord, button_id: str) -> bool:
    """The one under an instructor's message, which stands beside the lesson and never goes out of date."""
    return turn.channel == "console" and turn.moves[button_id].intent == "human"
