"""One message's stay in the gateway: where its work is done, and how long each stage takes."""

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from bot.affinity import join_the_loop
from bot.gateway import metrics
from bot.gateway.lanes import QUESTIONS
from tutor_core.effort import is_costly
from tutor_core.lesson.moves import Move
from tutor_core.lesson.progress import Progress
from tutor_core.tutor import Arrival, TakenTurn

TURNS_AT_ONCE = 8
TURN_THREADS = ThreadPoolExecutor(TURNS_AT_ONCE, "turns", join_the_loop)


class Visit:
    def __init__(self) -> None:
        self.leave_place: Callable[[], None] = lambda: None
        self.outcome = "answered"
        # Rasa has no use for it, so it does not go back that way.
        self.progress: Progress | None = None
        self._began = self._stage_began = time.perf_counter()
        self._stages: dict[str, float] = {}
        self._is_costly = False

    def end_of(self, stage: str) -> None:
        now = time.perf_counter()
        self._stages[stage], self._stage_began = self._stages.get(stage, 0) + now - self._stage_began, now

    async def take_turn(self, arrival: Arrival, move: Move, call: Callable[[], TakenTurn]) -> TakenTurn:
        """Only now that Rasa has decided is it known what a turn will cost. A costly one makes way for the next."""
        self.end_of("rasa")
        self._is_costly = is_costly(arrival, move)

        def in_its_turn() -> TakenTurn:
            self.end_of("question_queue")
            return call()

        try:
            if not self._is_costly:
                taken = await asyncio.get_running_loop().run_in_executor(TURN_THREADS, call)
            else:
                self.leave_place()
                taken = await QUESTIONS.run(arrival.student.id, in_its_turn)
            self.progress = taken.progress
            return taken
        finally:
            self.end_of("question" if self._is_costly else "core")

    def record(self, channel: str) -> None:
        metrics.TURNS.labels(channel, self.outcome).inc()
        if self.outcome == "answered":
            metrics.TURN_SECONDS.labels("question" if self._is_costly else "other").observe(
                time.perf_counter() - self._began
            )
            for stage, seconds in list(self._stages.items()):
                metrics.STAGE_SECONDS.labels(stage).observe(seconds)
