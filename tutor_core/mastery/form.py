"""General ability and recent form, in a few numbers for the student and a few for each topic.

Replay recomputes these from the log, so the constants here are part of what a log means. A fit only weighs the results.
"""

import math
from typing import NamedTuple

from pydantic import Field
from scipy.special import expit

from tutor_core.mastery.factors import Numbers
from tutor_core.values import Value

# The log odds that an average student answers an average question right.
USUAL_EASE = 0.6
_PRIOR_WEIGHT = 1.5
# How much of what is known of a level is kept at each answer. Skill at one topic moves faster than general ability.
OVERALL_MEMORY, TOPIC_MEMORY = 0.995, 0.9
# The same for the three averages of a run, as `run_after` has them.
AVERAGES_KEPT = 0.3, 0.7, 0.9


class Run(NamedTuple):
    """A run of first tries: all of a student's, or those on one topic."""

    level: float = 0.0
    """In log odds: above the average student or, on a topic, above the student's own general ability."""
    weight: float = 0.0
    tries: float = 0.0
    streak: float = 0.0
    """How many in a row were right or, if negative, wrong."""
    latest: float = 0.0
    recent: float = 0.0
    lately: float = 0.0
    """These three average how much better than expected the answers were, over about 1.5, 3 and 10 of them."""
    position: float = 0.0
    """How many tries the student had made in all, after the last of these."""
    at: float | None = None


def level_after(
    level: Numbers, weight: Numbers, right: Numbers, ease: Numbers, memory: float
) -> tuple[Numbers, Numbers]:
    """`ease` is the log odds of a right answer at level 0. The level takes one Newton step, as an Elo rating does."""
    expected = expit(ease + level)
    weight = weight * memory + expected * (1 - expected)
    return level + (right - expected) / (_PRIOR_WEIGHT + weight), weight


def run_after(run: Run, right: bool, ease: float, memory: float, position: float, at: float | None) -> Run:
    level, weight = level_after(run.level, run.weight, right, ease, memory)
    surprise = right - expit(ease)
    return Run(
        level=level,
        weight=weight,
        tries=run.tries + 1,
        streak=max(run.streak, 0) + 1 if right else min(run.streak, 0) - 1,
        latest=0.3 * run.latest + 0.7 * surprise,
        recent=0.7 * run.recent + 0.3 * surprise,
        lately=0.9 * run.lately + 0.1 * surprise,
        position=position,
        at=at,
    )


NO_RUN = Run()


class Form(Value):
    overall: Run = NO_RUN
    topics: dict[str, Run] = Field(default_factory=dict)

    @property
    def ability(self) -> float:
        return self.overall.level

    def on(self, topic: str) -> Run:
        return self.topics.get(topic, NO_RUN)

    def after(self, topic: str, right: bool, ease: float, at: float | None) -> "Form":
        ease, position = USUAL_EASE + ease, self.overall.tries + 1
        overall = run_after(self.overall, right, ease, OVERALL_MEMORY, position, at)
        on_topic = run_after(self.on(topic), right, ease + self.ability, TOPIC_MEMORY, position, at)
        return self.but(overall=_plain(overall), topics=self.topics | {topic: _plain(on_topic)})


def seconds_since(run: Run, now: Numbers) -> Numbers:
    """NaN where either time is unknown."""
    return math.nan if run.at is None or now is None else now - run.at


def _plain(run: Run) -> Run:
    return Run._make(None if each is None else float(each) for each in run)
