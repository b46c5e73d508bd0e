"""Stores each message as it comes in."""

import asyncio
import re
from weakref import WeakValueDictionary

from bot.channels.rendering.markdown import WORD_JOINER
from bot.gateway.pipeline import MAX_TEXT_LENGTH
from tutor_core.chats.arrivals import Incoming, keep
from tutor_core.chats.chat import Chat
from tutor_core.tutor import Tutor

_LONGEST_NAME = _LONGEST_BUTTON = 100
# What no database takes, and what a student copies unseen along with a formula.
_UNWANTED = re.compile(f"[\0\ud800-\udfff{WORD_JOINER}]")


def tidy_name(name: str) -> str:
    return " ".join(_UNWANTED.sub("", name).split())[:_LONGEST_NAME]


class Intake:
    def __init__(self, tutor: Tutor) -> None:
        self.has_news = asyncio.Event()
        self._tutor = tutor
        # Or a chat's second message could be stored, and answered, before its first.
        self._queues = WeakValueDictionary[Chat, asyncio.Lock]()

    async def keep(self, chat: Chat, incoming: Incoming) -> None:
        text = _UNWANTED.sub("", incoming.text).strip()
        button = incoming.button and _UNWANTED.sub("", incoming.button)[:_LONGEST_BUTTON]
        incoming = incoming.but(text=text, button=button, name=tidy_name(incoming.name))
        if len(text) > MAX_TEXT_LENGTH:
            incoming = incoming.but(kind="too_long", text="")
        async with self._queues.setdefault(chat, asyncio.Lock()):
            await asyncio.to_thread(keep, self._tutor.store, chat, incoming, self._tutor.clock())
        self.has_news.set()
