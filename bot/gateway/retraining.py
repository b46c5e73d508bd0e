"""Trains Rasa on instructors' labels while the old model goes on answering."""

import asyncio
import logging
from contextlib import suppress
from datetime import UTC, datetime
from typing import Literal

from sqlalchemy.exc import SQLAlchemyError

from bot.launcher.relay import Relay
from bot.launcher.steps import SetupFailed
from bot.launcher.taught import Labels, TaughtModels
from tutor_core.corrections.labels import ask_for_retraining, every_label, retrainings_asked
from tutor_core.storage.store import Store

State = Literal["up_to_date", "behind", "training", "failed"]
_LOOK_EVERY_SECONDS = 2

logger = logging.getLogger(__name__)


class Trainer:
    """Requests go through the database, so that every server trains its own Rasa, whichever was asked."""

    def __init__(self, store: Store, models: TaughtModels, rasa: Relay, finished: int = 0) -> None:
        """`finished` is how many retrainings had been asked for when the model in use got its labels."""
        self._store, self._models, self._rasa = store, models, rasa
        self._loop = asyncio.get_running_loop()
        self._wanted = asyncio.Event()
        self._finished = finished
        self._has_failed = False

    def state(self) -> State:
        if self._finished != retrainings_asked(self._store):
            return "training"
        if every_label(self._store) == self._models.learned:
            return "up_to_date"
        return "failed" if self._has_failed else "behind"

    def retrain(self) -> None:
        """From any thread. Asking during a training brings one more after it."""
        ask_for_retraining(self._store, datetime.now(UTC))
        self._loop.call_soon_threadsafe(self._wanted.set)

    async def run(self) -> None:
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout(_LOOK_EVERY_SECONDS):
                    await self._wanted.wait()
            self._wanted.clear()
            # The request stays in the database, and is found again once that is back.
            with suppress(SQLAlchemyError):
                if (asked := await asyncio.to_thread(retrainings_asked, self._store)) != self._finished:
                    await self._train(await asyncio.to_thread(every_label, self._store), asked)

    async def _train(self, labels: Labels, asked: int) -> None:
        try:
            await self._rasa.switch_to(await self._models.trained_with(labels))
            self._models.learned, self._has_failed = labels, False
        except (SetupFailed, OSError) as failure:
            logger.warning("Retraining failed, so the earlier model stays. %s", failure)
            self._has_failed = True
        self._finished = asked
        await self._rasa.retire_the_rest()
        await asyncio.to_thread(self._models.keep_only, self._rasa.install)
