"""The plain planner: the course's own order, bent to the student's goal and style, and away from what went badly."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import takewhile
from operator import itemgetter

import networkx as nx

from tutor_core.course import Course, Topic
from tutor_core.learner.preferences import route_of
from tutor_core.learner.standing import Standing
from tutor_core.planning.plan import MOST_OPEN, Option, Plan, promised, spread

PLAIN = "plain-1"


@dataclass(frozen=True)
class PlainPlanner:
    exploration: float = 0.0

    def __call__(self, standing: Standing) -> Plan | None:
        ranked = _ranked(standing)[:MOST_OPEN]
        if not ranked:
            return None
        best = ranked[0][0]
        equals = list(takewhile(lambda each: each[0] == best and each[1].questions, ranked))
        explored = max(len(equals), 1) if self.exploration and _may_vary(standing) else 1
        chances = spread([Option(topic.id) for _, topic in ranked], explored, self.exploration)
        told = promised(standing, PLAIN)
        topic = standing.course.topics[told.topic] if told and chances.get(told) else ranked[0][1]
        return Plan(topic, policy=PLAIN, chances=chances)


plain_planner = PlainPlanner()


def _may_vary(standing: Standing) -> bool:
    learner = standing.learner
    return is_mapped(standing.course) and learner.last_topic is not None and not learner.is_in_an_arm


def is_mapped(course: Course) -> bool:
    """Where nobody wrote prerequisites, the course's order is all that says what needs what."""
    return any(topic.requires for topic in course.topics.values())


def open_topics(standing: Standing) -> list[Topic]:
    """The topics that are worth teaching now, best first."""
    return [topic for _, topic in _ranked(standing)]


def _ranked(standing: Standing) -> list[tuple[tuple[int, ...], Topic]]:
    """Those of equal rank are in the course's order."""
    learner, needed = standing.learner, on_the_way(standing)
    route, depths = route_of(learner, standing.style), _depths(standing.course)

    def rank(topic: Topic) -> tuple[int, ...]:
        record = learner.record(topic.id)
        return (
            topic.id == learner.last_topic and record.times_set_aside > 0,
            topic.id not in needed,
            record.times_set_aside,
            not record.reopened,
            not record.started,
            *by_route(topic),
        )

    def by_route(topic: Topic) -> tuple[int, ...]:
        is_early = any(not standing.is_settled(earlier) for earlier in topic.suggests)
        if route == "sequential":
            return is_early, learner.last_topic not in topic.prerequisites, -depths[topic.id]
        if route == "global":
            return is_early, depths[topic.id], learner.last_topic in topic.prerequisites
        return learner.last_topic not in topic.suggests, is_early

    unsettled = (topic for topic in standing.course.topics.values() if not standing.is_settled(topic.id))
    return sorted(
        ((rank(topic), topic) for topic in unsettled if standing.status(topic) != "locked"), key=itemgetter(0)
    )


@lru_cache(maxsize=32)
def _depths(course: Course) -> dict[str, int]:
    """The longest chain of prerequisites behind each topic."""
    return {topic: depth for depth, topics in enumerate(nx.topological_generations(course.graph)) for topic in topics}


def path_to(standing: Standing, goal: str) -> list[Topic]:
    """The goal and what still locks it, in an order that can be taught."""
    topics, needed = standing.course.topics, _unsettled_behind(standing, goal)
    position = {topic: index for index, topic in enumerate(topics)}
    ordered = nx.lexicographical_topological_sort(standing.course.graph.subgraph(needed), key=position.__getitem__)
    return [topics[topic] for topic in ordered]


def on_the_way(standing: Standing) -> set[str]:
    """The goal, and what is still to be learned for it."""
    goal = standing.learner.goal
    return _unsettled_behind(standing, goal) if goal and goal in standing.course.topics else set()


def _unsettled_behind(standing: Standing, goal: str) -> set[str]:
    needed, waiting = set(), [goal]
    while waiting:
        topic = waiting.pop()
        if topic not in needed and not standing.is_settled(topic):
            needed.add(topic)
            waiting += standing.course.topics[topic].requires
    return needed
