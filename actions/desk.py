"""Where the gateway leaves a message while Rasa decides what it means."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager

from tutor_core.tutor import Arrival


class Desk:
    """Rasa carries only a one-time ticket, so nothing that passes through it can say who is speaking."""

    def __init__(self) -> None:
        self._waiting: dict[str, Arrival] = {}

    @contextmanager
    def holding(self, arrival: Arrival) -> Iterator[str]:
        ticket = secrets.token_hex(16)
        self._waiting[ticket] = arrival
        try:
            yield ticket
        finally:
            self._waiting.pop(ticket, None)

    def claim(self, ticket: str) -> Arrival:
        """Raises KeyError for a ticket that was never issued, is used up, or that the gateway gave up on."""
        return self._waiting.pop(ticket)
