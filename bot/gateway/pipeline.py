"""One message's way through Rasa and back, the same for every channel."""

import asyncio
import logging
import math
import time
from datetime import timedelta
from typing import Any, Protocol
from weakref import WeakValueDictionary

import aiohttp
from limits import RateLimitItemPerMinute
from limits.storage import MemoryStorage
from limits.strategies import MovingWindowRateLimiter

from actions.desk import Desk
from actions.tutor_actions import for_rasa
from bot.gateway.pulse import Pulse
from bot.gateway.retraining import Trainer
from tutor_core.lesson.replies import Reply
from tutor_core.setbacks import TryAgain as TryAgain
from tutor_core.storage.failures import DatabaseUnavailable
from tutor_core.storage.records import Student, TurnRecord
from tutor_core.tutor import Arrival, CourseChanging, Message, Tutor
from tutor_core.values import Value

DEADLINE_SECONDS = 15.0
MAX_TEXT_LENGTH = 4000
_LOOK_AGAIN_SECONDS = 0.25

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
        pulse: Pulse | None = None,
    ) -> None:
        self.tutor = tutor
        self.trainer = trainer
        self._pulse = pulse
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
        return self._rasa.is_up.is_set() and (self._pulse is None or self._pulse.is_up)

    async def send(self, student: Student, message: Message) -> Answer:
        try:
            async with asyncio.timeout(self._deadline_seconds), self._queues.setdefault(student.id, asyncio.Lock()):
                if answer := await self._answer(student, message):
                    return answer
                logger.warning("Rasa gave no reply to a message")
        except (TimeoutError, aiohttp.ClientError) as error:
            logger.warning("Rasa did not answer: %s", type(error).__name__)
        # The action may have committed the turn before Rasa failed.
        if taken := await asyncio.to_thread(self.tutor.store.turn_of_message, student, message.id):
            return Answer(intent=taken.intent, replies=taken.replies)
        raise TryAgain("The tutor couldn't answer just now. Nothing is lost: try again in a moment.", after_seconds=3)

    async def _answer(self, student: Student, message: Message) -> Answer | None:
        """The database orders a student's turns: a message that loses to one on another server is taken after it."""
        is_counted = False
        while True:
            try:
                received = await asyncio.to_thread(self.tutor.receive, student, message)
            except CourseChanging:
                await asyncio.sleep(_LOOK_AGAIN_SECONDS)
                continue
            if isinstance(received, TurnRecord):
                return Answer(intent=received.intent, replies=received.replies)
            if not is_counted:
                await self._count_against_limit(received)
                is_counted = True
            match await self._through_rasa(received):
                case {"setback": "overtaken"}:
                    continue
                case {"setback": "database"}:
                    raise DatabaseUnavailable("a turn could not be committed")
                case said:
                    return Answer.model_validate(said) if said else None

    async def _count_against_limit(self, arrival: Arrival) -> None:
        if not self._rate:
            return
        student, most, store, wait = arrival.student, self._rate.amount, self.tutor.store, 0.0
        # Other servers' messages show only in the log.
        if not store.is_sqlite and arrival.latest.number >= most:
            oldest = await asyncio.to_thread(store.time_of_own_turn, student, most)
            wait = (oldest + timedelta(minutes=1) - self.tutor.clock()).total_seconds() if oldest else 0
        if wait <= 0 and not self._limiter.hit(self._rate, student.id):
            wait = max(1, self._limiter.get_window_stats(self._rate, student.id).reset_time - time.time())
        if wait > 0:
            seconds = math.ceil(wait)
            raise TooFast(f"That's more than {most} messages in a minute. Wait {seconds} seconds.", seconds)

    async def _through_rasa(self, arrival: Arrival) -> dict[str, Any] | None:
        await self._rasa.is_up.wait()
        with self._desk.holding(arrival) as ticket:
            body = {
                "sender": arrival.student.id,
                "text": text_for_rasa(arrival),
                "slots": for_rasa(arrival.latest.slots),
                "metadata": {"ticket": ticket, "cues": None if arrival.pressed else arrival.cues.model_dump()},
            }
            async with self._http.post(f"{self._rasa.url}/turn", json=body, raise_for_status=True) as response:
                said = await response.json()
        # Rasa reports a failed action as success with nothing said.
        return said[0] if said else None
