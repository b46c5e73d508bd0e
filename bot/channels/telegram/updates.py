"""What an update from Telegram means to the tutor."""

import re

from aiogram.types import CallbackQuery, Message, Update

from bot.channels.buttons import press_in
from bot.channels.telegram.messages import TICK, ticked_letters
from bot.channels.telegram.ticks import Ticks
from tutor_core.chats.arrivals import Incoming
from tutor_core.chats.chat import Chat

WANTED = ["message", "edited_message", "callback_query"]

# Anything else without text is Telegram's own note, such as of a pinned message.
_SENT_BY_HAND = (
    *("photo", "sticker", "voice", "video_note", "video", "audio", "animation", "document"),
    *("contact", "location", "poll", "dice", "story", "game"),
)
# What comes before, first within and after the bold: it is inside words, or there are digits where powers would be.
_POWERS = re.compile(r"[\w)]\0.+\0[\w(-]|[\w)] ?\0 ?[0-9].?\0 ?[0-9(]")
# What its desktop apps put in as one types. It is undone only in the midst of a formula.
_REPLACED = (
    (re.compile(r"(?<![^\W\d]{2} )(?<=[\w)|] )❤\ufe0f?|(?<![^\W\d]{2})(?<=[\w)|])❤\ufe0f?"), "<3"),
    (re.compile(r"(?<![^\W\d]{2})(?<=[\w)])—(?=[\d(])"), "--"),
    (re.compile(r"(?<=[\w)])( ?)«(?= ?\d+(?:[ )]|$))(?![^«]{0,200}»)"), r"\1<<"),
    (re.compile(r"^([^«»]*[\w)] ?)»(?= ?\d)"), r"\1>>"),
)


def incoming_from(update: Update, bot_id: int, username: str, ticks: Ticks) -> tuple[Chat, Incoming] | None:
    """None if it calls for no answer."""
    base = Incoming(event=f"{bot_id}:{update.update_id}", position=update.update_id)
    if update.callback_query:
        return _pressed(update.callback_query, base, ticks)
    message = update.message or update.edited_message
    if message is None or message.from_user is None or message.from_user.is_bot:
        return None
    chat, base = Chat("telegram", str(message.chat.id)), base.but(name=message.from_user.full_name)
    if message.chat.type != "private":
        is_for_us = update.message and re.match(rf"(?:/\w+)?@{re.escape(username)}\b", message.text or "", re.I)
        return (chat, base.but(kind="group", name="")) if is_for_us else None
    if update.edited_message:
        # Once for each message, as Telegram also reports changes that the student did not make.
        event = f"{bot_id}:{chat.account}:edit:{message.message_id}"
        return (chat, base.but(kind="edit", event=event)) if message.text else None
    if message.text is not None:
        return chat, base.but(text=as_typed(message), button=_first_button(message.reply_to_message))
    if not any(getattr(message, kind) for kind in _SENT_BY_HAND):
        return None
    # An album comes as an update for each picture.
    event = f"{bot_id}:{chat.account}:album:{message.media_group_id}" if message.media_group_id else base.event
    return chat, base.but(kind="attachment", event=event)


def _first_button(message: Message | None) -> str | None:
    keyboard = message.reply_markup if message else None
    data = (button.callback_data for row in (keyboard.inline_keyboard if keyboard else ()) for button in row)
    return next((each for each in data if each and not each.startswith(TICK)), None)


def _pressed(query: CallbackQuery, base: Incoming, ticks: Ticks) -> tuple[Chat, Incoming] | None:
    if query.message is None or query.message.chat.id != query.from_user.id:
        return None
    press = press_in(query.data or "")
    markup = ticks.keyboard_of(query.message) if isinstance(query.message, Message) else None
    ticked = ticked_letters(markup) if press and press.is_submit and markup else []
    incoming = base.but(kind="button", button=query.data or "", text=", ".join(ticked), name=query.from_user.full_name)
    return Chat("telegram", str(query.from_user.id)), incoming


def as_typed(message: Message) -> str:
    """Telegram's apps take the stars of "x**2 + y**2" for bold, and send "x2 + y2"."""
    text = (message.text or "").encode("utf-16-le", errors="surrogatepass")

    def between(start: int, end: int | None) -> str:
        return text[2 * start : None if end is None else 2 * end].decode("utf-16-le", errors="ignore")

    typed, done = "", 0
    for entity in sorted(message.entities or (), key=lambda each: each.offset):
        start, end = entity.offset, entity.offset + entity.length
        around = f"{between(max(start - 2, 0), start)}\0{between(start, start + 2)}\0{between(end, end + 2)}"
        if entity.type == "bold" and start >= done and _POWERS.search(around):
            typed, done = f"{typed}{between(done, start)}**{between(start, end)}**", end
    typed += between(done, None)
    for replacement, original in _REPLACED:
        typed = replacement.sub(original, typed)
    return typed
