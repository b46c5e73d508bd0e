"""Hands over from one Rasa server to the next, with no moment in which neither answers."""

import asyncio
from collections.abc import Callable

from bot.launcher.install import RasaInstall
from bot.launcher.supervisor import RasaSupervisor


class _Leg:
    def __init__(self, rasa: RasaSupervisor) -> None:
        self.rasa = rasa
        self._supervision = asyncio.create_task(rasa.run())

    async def started(self) -> None:
        came_up = asyncio.create_task(self.rasa.is_up.wait())
        try:
            for finished in (await asyncio.wait([self._supervision, came_up], return_when=asyncio.FIRST_COMPLETED))[0]:
                finished.result()
        finally:
            came_up.cancel()

    async def stop(self) -> None:
        # Once only: a second cancellation would cut its clean-up short.
        if not self._supervision.cancelling():
            self._supervision.cancel()
        await asyncio.wait([self._supervision])


class Relay:
    def __init__(
        self, install: RasaInstall, supervise: Callable[[RasaInstall], RasaSupervisor], longest_turn_seconds: float
    ) -> None:
        self.install = install
        self._supervise = supervise
        self._longest_turn_seconds = longest_turn_seconds
        self._current = _Leg(supervise(install))
        self._legs = [self._current]

    @property
    def is_up(self) -> asyncio.Event:
        return self._current.rasa.is_up

    @property
    def url(self) -> str:
        return self._current.rasa.url

    async def started(self) -> None:
        """Raises SetupFailed."""
        await self._current.started()

    async def switch_to(self, install: RasaInstall) -> None:
        """Raises SetupFailed, and goes on as before, if the new one does not start."""
        if install != self.install:
            self._legs.append(leg := _Leg(self._supervise(install)))
            await leg.started()
            self._current, self.install = leg, install

    async def retire_the_rest(self) -> None:
        """Once the messages that they were given have had their time."""
        for leg in [leg for leg in self._legs if leg is not self._current]:
            if leg.rasa.is_up.is_set():
                await asyncio.sleep(self._longest_turn_seconds)
            await leg.stop()
            self._legs.remove(leg)

    async def stop(self) -> None:
        await asyncio.gather(*(leg.stop() for leg in self._legs))
