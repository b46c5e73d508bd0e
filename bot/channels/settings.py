"""Which chat apps to join."""

from dataclasses import dataclass


@dataclass(frozen=True)
class ChatApps:
    pass
