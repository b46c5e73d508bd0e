"""One message's way through Rasa and back, the same for every channel."""

import asyncio
import logging
from datetime import timedelta
from functools import partial
from typing import Any, Protocol

import aiohttp

from actions.desk import Desk, Waiting
from actions.tutor_actions import for_rasa
from bot.gateway import metrics
from bot.gateway.allowance import Allowance
from bot.gateway.lanes import READS
from bot.gateway.places import OneAtATime, Places
from bot.gateway.pulse import Pulse
from bot.gateway.retraining import Trainer
from bot.gateway.visit import TURN_THREADS, TURNS_AT_ONCE, Visit
from tutor_core.lesson.progress import Progress
from tutor_core.lesson.replies import Reply
from tutor_core.setbacks import Busy
from tutor_core.setbacks import TooFast as TooFast
from tutor_core.setbacks import TryAgain as TryAgain
from tutor_core.storage.failures import DatabaseUnavailable
from tutor_core.storage.records import Student, TurnRecord
from tutor_core.tutor import Arrival, CourseChanging, Message, Tutor, UnknownButton
from tutor_core.values import Value

DEADLINE_SECONDS = 15.0
MAX_TEXT_LENGTH = 4000
_LOOK_AGAIN_SECONDS = 0.25
# A classroom that answers at the same moment is never refused, however slow the machine.
_SHORTEST_LINE = 64

logger = logging.getLogger(__name__)


class Answer(Value):
    intent: str
    replies: tuple[Reply, ...]
    progress: Progress | None = None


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
        self._allowance = Allowance(rate_limit, "messages")
        self._deadline_seconds = deadline_seconds
        # Rasa's own locks poll once a second, so a student's turns queue here instead.
        self._students = OneAtATime()
        self._places = Places(TURNS_AT_ONCE, _SHORTEST_LINE)
        metrics.WAITING.labels("turns").set_function(lambda: self._places.waiting)
        metrics.RASA_UP.set_function(lambda: rasa.is_up.is_set())
        metrics.DATABASE_UP.set_function(lambda: pulse is None or pulse.is_up)

    @property
    def is_ready(self) -> bool:
        return self._rasa.is_up.is_set() and (self._pulse is None or self._pulse.is_up)

    @property
    def is_busy(self) -> bool:
        """Whether a message would be refused now. A busy server is still ready."""
        return self._places.is_full

    async def send(self, student: Student, message: Message) -> Answer:
        visit = Visit()
        try:
            return await self._within_the_deadline(student, message, visit)
        except BaseException as error:
            other = "unknown_button" if isinstance(error, UnknownButton) else "failed"
            visit.outcome = error.cause if isinstance(error, TryAgain) else other
            raise
        finally:
            visit.record(message.channel)

    async def _within_the_deadline(self, student: Student, message: Message, visit: Visit) -> Answer:
        try:
            async with asyncio.timeout(self._deadline_seconds), self._students.turn_of(student.id):
                if answer := await self._answer(student, message, visit):
                    return answer
                logger.warning("Rasa gave no reply to a message")
        except (TimeoutError, aiohttp.ClientError) as error:
            logger.warning("A message was not answered: %s", type(error).__name__)
        # The action may have committed the turn before Rasa failed.
        if taken := await READS.run(student.id, self.tutor.store.turn_of_message, student, message.id):
            return Answer(intent=taken.intent, replies=taken.replies)
        raise TryAgain("The tutor couldn't answer just now. Nothing is lost: try again in a moment.", after_seconds=3)

    async def _answer(self, student: Student, message: Message, visit: Visit) -> Answer | None:
        """The database orders a student's turns: a message that loses to one on another server is taken after it."""
        loop, is_counted = asyncio.get_running_loop(), False
        while True:
            try:
                async with self._places.taken() as visit.leave_place:
                    visit.end_of("queue")
                    received = await loop.run_in_executor(TURN_THREADS, self._receive, student, message, is_counted)
                    if isinstance(received, TurnRecord):
                        visit.outcome = "repeated"
                        return Answer(intent=received.intent, replies=received.replies)
                    if not is_counted:
                        self._allowance.count(student.id)
                        is_counted = True
                    visit.end_of("receive")
                    said = await self._through_rasa(received, visit)
            except CourseChanging:
                # Without a place, which the other courses' students need.
                await asyncio.sleep(_LOOK_AGAIN_SECONDS)
                continue
            match said:
                case {"setback": DatabaseUnavailable.cause}:
                    raise DatabaseUnavailable("a turn could not be committed")
                case {"setback": Busy.cause | TooFast.cause}:
                    raise Busy
                case {"setback": _}:
                    continue
            return Answer(**said, progress=visit.progress) if said else None

    def _receive(self, student: Student, message: Message, is_counted: bool) -> TurnRecord | Arrival:
        """Also holds it to the limit on all servers together: the others' messages show only in the log."""
        received, most, store = self.tutor.receive(student, message), self._allowance.most, self.tutor.store
        if isinstance(received, Arrival) and not (is_counted or store.is_sqlite) and 0 < most <= received.latest.number:
            oldest = store.time_of_own_turn(student, most)
            if oldest and (wait := (oldest + timedelta(minutes=1) - self.tutor.clock()).total_seconds()) > 0:
                raise self._allowance.refusal(wait)
        return received

    async def _through_rasa(self, arrival: Arrival, visit: Visit) -> dict[str, Any] | None:
        await self._rasa.is_up.wait()
        with self._desk.holding(Waiting(arrival, partial(visit.take_turn, arrival))) as ticket:
            body = {
                "sender": arrival.student.id,
                "text": text_for_rasa(arrival),
                "slots": for_rasa(arrival.latest.slots),
                "metadata": {"ticket": ticket, "cues": None if arrival.pressed else arrival.cues.model_dump()},
            }
            async with self._http.post(f"{self._rasa.url}/turn", json=body, raise_for_status=True) as response:
                said = await response.json()
        visit.end_of("rasa")
        # Rasa reports a failed action as success with nothing said.
        return said[0] if said else None
