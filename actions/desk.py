"""Where the gateway leaves a message while Rasa decides what it means."""

import secrets
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from tutor_core.lesson.moves import Move
from tutor_core.tutor import Arrival, TakenTurn


class Waiting(NamedTuple):
    arrival: Arrival
    run: Callable[[Move, Callable[[], TakenTurn]], Awaitable[TakenTurn]]
    """Runs the call into the core on a thread that suits the move. Raises Busy."""


class Desk:
    """Rasa carries only a one-time ticket, so nothing that passes through it can say who is speaking."""

    def __init__(self) -> None:
        self._waiting: dict[str, Waiting] = {}

    @contextmanager
    def holding(self, waiting: Waiting) -> Iterator[str]:
        ticket = secrets.token_hex(16)
        self._waiting[ticket] = waiting
        try:
            yield ticket
        finally:
            self._waiting.pop(ticket, None)

    def claim(self, ticket: str) -> Waiting:
        """Raises KeyError for a ticket that was never issued, is used up, or that the gateway gave up on."""
        return self._waiting.pop(ticket)
