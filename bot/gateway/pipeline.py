"""One message's way through Rasa and back, the same for every channel."""

import asyncio
import logging
import math
import time
from typing import Protocol
from weakref import WeakValueDictionary

import aiohttp
from limits import RateLimitItemPerMinute
from limits.storage import MemoryStorage
from limits.strategies import MovingWindowRateLimiter

from actions.desk import Desk
from bot.gateway.retraining import Trainer
from tutor_core.lesson.replies import Reply
from tutor_core.setbacks import TryAgain as TryAgain
from tutor_core.storage.records import Student, TurnRecord
from tutor_core.tutor import Arrival, Message, Tutor
from tutor_core.values import Value

DEADLINE_SECONDS = 15.0
MAX_TEXT_LENGTH = 4000

logger = logging.getLogger(__name__)


class Answer(Value):
    intent: str
    replies: tuple[Reply, ...]


class TooFast(TryAgain):
    pass


class Rasa(Protocol):
    @property
    def is_up(self) -> asyncio.Event: ...

    @property
    def url(self) -> str: ...


def text_for_rasa(arrival: Arrival) -> str:
    """Rasa takes a leading slash as a command, which only a button may give."""
    if arrival.pressed:
        return f"/{arrival.pressed.intent}"
    return " ".join(arrival.text.split()).lstrip("/ ") or "?"


class Pipeline:
    def __init__(
        self,
        tutor: Tutor,
        desk: Desk,
        rasa: Rasa,
        http: aiohttp.ClientSession,
        rate_limit: int,
        deadline_seconds: float = DEADLINE_SECONDS,
        trainer: Trainer | None = None,
    ) -> None:
        self.tutor = tutor
        self.trainer = trainer
        self._desk = desk
        self._rasa = rasa
        self._http = http
        self._rate = RateLimitItemPerMinute(rate_limit) if rate_limit else None
        self._limiter = MovingWindowRateLimiter(MemoryStorage())
        self._deadline_seconds = deadline_seconds
        # Rasa's own locks poll once a second, so a student's turns queue here instead.
        self._queues: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    @property
    def is_ready(self) -> bool:
        return self._rasa.is_up.is_set()

    async def send(self, student: Student, message: Message) -> Answer:
        try:
            async with asyncio.timeout(self._deadline_seconds), self._queues.setdefault(student.id, asyncio.Lock()):
                received = await asyncio.to_thread(self.tutor.receive, student, message)
                if isinstance(received, TurnRecord):
                    return Answer(intent=received.intent, replies=received.replies)
                self._count_against_limit(student)
                if answer := await self._through_rasa(received):
                    return answer
                logger.warning("Rasa gave no reply to a message")
        except (TimeoutError, aiohttp.ClientError) as error:
            logger.warning("Rasa did not answer: %s", type(error).__name__)
        # The action may have committed the turn before Rasa failed.
        if taken := await asyncio.to_thread(self.tutor.store.turn_of_message, student, message.id):
            return Answer(intent=taken.intent, replies=taken.replies)
        raise TryAgain("The tutor couldn't answer just now. Nothing is lost: try again in a moment.", after_seconds=3)

    def _count_against_limit(self, student: Student) -> None:
        if self._rate and not self._limiter.hit(self._rate, student.id):
            wait = max(1, math.ceil(self._limiter.get_window_stats(self._rate, student.id).reset_time - time.time()))
            raise TooFast(f"That's more than {self._rate.amount} messages in a minute. Wait {wait} seconds.", wait)

    async def _through_rasa(self, arrival: Arrival) -> Answer | None:
        await self._rasa.is_up.wait()
        with self._desk.holding(arrival) as ticket:
            body = {
                "sender": arrival.student.id,
                "text": text_for_rasa(arrival),
                "metadata": {"ticket": ticket, "cues": None if arrival.pressed else arrival.cues.model_dump()},
            }
            async with self._http.post(f"{self._rasa.url}/turn", json=body, raise_for_status=True) as response:
                said = await response.json()
        # Rasa reports a failed action as success with nothing said.
        return Answer.model_validate(said[0]) if said else None
