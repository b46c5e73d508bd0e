"""What an update from Telegram means to the tutor."""

import re

from aiogram.types import CallbackQuery, Message, Update

from bot.channels.buttons import press_in
from bot.channels.telegram.messages import ticked_letters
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


def incoming_from(update: Update, bot_id: int, username: str) -> tuple[Chat, Incoming] | None:
    """None if it calls for no answer."""
    base = Incoming(event=f"{bot_id}:{update.update_id}", position=update.update_id)
    if update.callback_query:
        return _pressed(update.callback_query, base)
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
        return chat, base.but(text=as_typed(message))
    if not any(getattr(message, kind) for kind in _SENT_BY_HAND):
        return None
    # An album comes as an update for each picture.
    event = f"{bot_id}:{chat.account}:album:{message.media_group_id}" if message.media_group_id else base.event
    return chat, base.but(kind="attachment", event=event)


def _pressed(query: CallbackQuery, base: Incoming) -> tuple[Chat, Incoming] | None:
    if query.message is None or query.message.chat.id != query.from_user.id:
        return None
    press, markup = press_in(query.data or ""), getattr(query.message, "reply_markup", None)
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
    return typed + between(done, None)
