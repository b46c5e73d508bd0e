"""The way ahead, if all goes well."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from tutor_core.course import Topic
from tutor_core.learner.events import TopicClosed
from tutor_core.learner.replay import apply
from tutor_core.learner.standing import Standing
from tutor_core.mastery.evidence import Evidence
from tutor_core.planning.offers import MOST_DETOURS
from tutor_core.planning.plan import Plan, Planner
from tutor_core.planning.reasons import Reason, reason_for

# About what a topic check says.
_A_PASS = 1000.0


class Path(NamedTuple):
    next: Plan
    reason: Reason
    is_return: bool
    """The next step is on a finished topic."""
    then: tuple[Topic, ...]
    """New topics only, as later returns depend on answers that are not yet given."""
    has_more: bool


def path_ahead(standing: Standing, planner: Planner, most: int) -> Path | None:
    """From the end of the lesson in hand, if there is one. A return after that lesson cannot be foretold."""
    if (lesson := standing.learner.lesson) and lesson.topic in standing.course.topics:
        standing = _having_passed(standing, lesson.topic)
    if (plan := planner(standing)) is None:
        return None
    is_return = standing.is_settled(plan.topic.id)
    if is_return and lesson:
        return None
    then = tuple(islice(_topics_after(standing, planner, plan), most))
    has_more = len(then) + (not is_return) < sum(not standing.is_settled(name) for name in standing.course.topics)
    ends_at_goal = bool(then) and then[-1].id == standing.learner.goal
    return Path(plan, reason_for(standing, plan), is_return, then, has_more and not ends_at_goal)


def _topics_after(standing: Standing, planner: Planner, plan: Plan) -> Iterator[Topic]:
    while True:
        standing = _having_passed(standing, plan.topic.id)
        following = planner(standing)
        if following is None or standing.is_settled(following.topic.id):
            return
        yield (plan := following).topic


def _having_passed(standing: Standing, topic: str) -> Standing:
    learner = standing.learner
    if not standing.is_settled(topic):
        learner = apply(learner, TopicClosed(topic=topic, outcome="mastered", day=standing.day))
        record, goal = learner.record(topic), None if learner.goal == topic else learner.goal
        trace = record.trace.after(Evidence(topic=topic, learn=0.5, ratio=_A_PASS, day=standing.day))
        learner = learner.but(topics=learner.topics | {topic: record.but(trace=trace)}, goal=goal, last_topic=topic)
    return replace(standing, learner=learner.but(lesson=None, detours=MOST_DETOURS))
