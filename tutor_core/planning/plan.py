"""What a planner returns."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from tutor_core.course import Topic
from tutor_core.learner.standing import Standing

Reason = Literal["goal", "toward_goal", "review", "second_try", "unfinished", "builds_on", "fresh_start"]


@dataclass(frozen=True)
class Plan:
    topic: Topic
    reason: Reason


Planner = Callable[[Standing], Plan | None]
"""Returns None once nothing is left to teach."""
