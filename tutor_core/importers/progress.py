"""How an import tells its caller how far it has come."""

from collections.abc import Iterable, Sequence
from typing import Protocol, TypeVar

T = TypeVar("T")


class Track(Protocol):
    """Yields the items, counting each as done when the next is asked for. Calls may nest."""

    def __call__(self, items: Sequence[T], label: str = "") -> Iterable[T]: ...


def untracked(items: Sequence[T], label: str = "") -> Iterable[T]:
    return items
