"""A student, as a walk sees them."""

from collections.abc import Sequence
from typing import NamedTuple

from tutor_core.resources.graph import Floats, Ints


class Start(NamedTuple):
    """An edge from the student."""

    relation: int
    node: int
    weight: float
    seconds: float = 0
    """From when it arose to the student's latest use."""


class Seeker(NamedTuple):
    starts: Sequence[Start]
    seen: Ints
    """Resources, the latest first."""
    suits: Floats | None = None
    """For each node, how well it suits them, or 0 if it is closed to them. Without it, all suit alike."""
    node: int | None = None
    """Their own, in a graph that has students as nodes."""


class Case(NamedTuple):
    """A student as they were without one of their uses, and the resource that was held out."""

    student: int
    seeker: Seeker
    wanted: int
