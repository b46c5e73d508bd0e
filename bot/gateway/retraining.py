"""Trains Rasa on instructors' labels while the old model goes on answering."""

import asyncio
import logging
from typing import Literal

from sqlalchemy.exc import SQLAlchemyError

from bot.launcher.relay import Relay
from bot.launcher.steps import SetupFailed
from bot.launcher.taught import TaughtModels
from tutor_core.corrections.labels import every_label
from tutor_core.storage.store import Store

State = Literal["up_to_date", "behind", "training", "failed"]

logger = logging.getLogger(__name__)


class Trainer:
    def __init__(self, store: Store, models: TaughtModels, rasa: Relay) -> None:
        self._store, self._models, self._rasa = store, models, rasa
        self._loop = asyncio.get_running_loop()
        self._wanted = asyncio.Event()
        self._asked = self._finished = 0
        self._has_failed = False

    def state(self) -> State:
        if self._finished < self._asked:
            return "training"
        if every_label(self._store) == self._models.learned:
            return "up_to_date"
        return "failed" if self._has_failed else "behind"

    def retrain(self) -> None:
        """From any thread. Asking during a training brings one more after it."""
        self._asked += 1
        self._loop.call_soon_threadsafe(self._wanted.set)

    async def run(self) -> None:
        while await self._wanted.wait():
            self._wanted.clear()
            asked = self._asked
            try:
                labels = await asyncio.to_thread(every_label, self._store)
                await self._rasa.switch_to(await self._models.trained_with(labels))
                self._models.learned, self._has_failed = labels, False
            except (SetupFailed, OSError, SQLAlchemyError) as failure:
                logger.warning("Retraining failed, so the earlier model stays. %s", failure)
                self._has_failed = True
            self._finished = asked
            await self._rasa.retire_the_rest()
            await asyncio.to_thread(self._models.keep_only, self._rasa.install)
