"""The ticks of a question with several right options, which Telegram keeps in the buttons' labels."""

import asyncio
import time
from dataclasses import dataclass, field

from aiogram.types import InlineKeyboardMarkup, Message

from bot.channels.telegram.messages import toggled

# Longer than an edit takes to show.
_REMEMBERED_SECONDS = 10


@dataclass
class Ticking:
    keyboards: list[InlineKeyboardMarkup]
    """As each tap has left them, with the latest last."""
    shown: list[str]
    until: float = 0
    editing: asyncio.Lock = field(default_factory=asyncio.Lock)


class Ticks:
    """A quick second tap comes with the keyboard as it was before the first, whose tick would then be lost."""

    def __init__(self) -> None:
        self._recent: dict[tuple[int, int], Ticking] = {}

    def keyboard_of(self, message: Message) -> InlineKeyboardMarkup | None:
        ticking = self._ticking(message)
        return ticking.keyboards[-1] if ticking else message.reply_markup

    def toggle(self, message: Message, data: str) -> Ticking | None:
        """None if the message has no keyboard."""
        if message.reply_markup is None:
            return None
        ticking = self._ticking(message) or Ticking([message.reply_markup], labels_of(message.reply_markup))
        ticking.keyboards.append(toggled(ticking.keyboards[-1], data))
        ticking.until = time.monotonic() + _REMEMBERED_SECONDS
        self._recent[message.chat.id, message.message_id] = ticking
        return ticking

    def forget(self, message: Message) -> None:
        self._recent.pop((message.chat.id, message.message_id), None)

    def _ticking(self, message: Message) -> Ticking | None:
        """A keyboard that this server has not seen is another server's later work."""
        now = time.monotonic()
        self._recent = {key: ticking for key, ticking in self._recent.items() if ticking.until > now}
        ticking = self._recent.get((message.chat.id, message.message_id))
        return ticking if ticking and labels_of(message.reply_markup) in map(labels_of, ticking.keyboards) else None


def labels_of(keyboard: InlineKeyboardMarkup | None) -> list[str]:
    return [button.text for row in keyboard.inline_keyboard for button in row] if keyboard else []
