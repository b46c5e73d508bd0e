"""What each chat app provides, and the ways in which a call to it fails."""

from collections.abc import Awaitable, Callable, Mapping
from typing import Protocol

from bot.channels.rendering.document import Figure, Post
from bot.channels.rendering.files import Upload
from bot.channels.rendering.fitting import Limits
from tutor_core.chats.arrivals import Incoming
from tutor_core.chats.chat import Chat

Keep = Callable[[Chat, Incoming], Awaitable[None]]
"""Once it returns, the message is on disk and may be acknowledged."""


class AppFailure(Exception):
    """Its message may be logged: it holds no token, and none of a student's words."""


class Later(AppFailure):
    """The same call may work another time."""

    def __init__(self, reason: str, after_seconds: float | None = None) -> None:
        super().__init__(reason)
        self.after_seconds = after_seconds


class WrongToken(Later):
    pass


class Unreachable(AppFailure):
    """The account has blocked the tutor, or is no more."""


class Refused(AppFailure):
    """This message will never be taken as it is."""


class App(Protocol):
    name: str
    title: str
    command_prefix: str
    limits: Limits
    posts_a_second: float
    """To all chats together."""

    def link(self, code: str = "") -> str | None:
        """Opens the chat with the tutor, and gives it the code where the app can. None until connected."""

    def directions(self) -> str:
        """How students find the tutor, for their instructor."""

    async def connect(self) -> None:
        """Checks the tokens, and learns the bot's name. Every server does this."""

    async def is_up(self) -> bool:
        """Whether it answers the simplest call."""

    async def listen(self) -> None:
        """Fetches messages until cancelled, unless the app brings them. Only one server at a time does this."""

    async def send(self, account: str, post: Post, uploads: Mapping[Figure, Upload]) -> None: ...

    async def name_of(self, account: str) -> str:
        """Empty if it cannot be had."""

    async def close(self) -> None: ...
