"""The plain planner: the course's own order, bent to the student's goal and style, and away from what went badly."""

from functools import lru_cache

import networkx as nx

from tutor_core.course import Course, Topic
from tutor_core.learner.preferences import route_of
from tutor_core.learner.standing import Standing
from tutor_core.planning.plan import Plan, Reason


def plain_planner(standing: Standing) -> Plan | None:
    on_the_way = _on_the_way(standing)
    topic = next(iter(open_topics(standing)), None)
    return None if topic is None else Plan(topic, _reason(standing, topic, on_the_way))


def open_topics(standing: Standing) -> list[Topic]:
    """The topics that are worth teaching now, best first."""
    learner, on_the_way = standing.learner, _on_the_way(standing)
    route, depths = route_of(learner, standing.style), _depths(standing.course)

    def rank(topic: Topic) -> tuple[int, ...]:
        record = learner.record(topic.id)
        return (
            topic.id == learner.last_topic and record.times_set_aside > 0,
            topic.id not in on_the_way,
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
    return sorted((topic for topic in unsettled if standing.status(topic) != "locked"), key=rank)


@lru_cache(maxsize=32)
def _depths(course: Course) -> dict[str, int]:
    """The longest chain of prerequisites behind each topic."""
    return {topic: depth for depth, topics in enumerate(nx.topological_generations(course.graph)) for topic in topics}


def path_to(standing: Standing, goal: str) -> list[Topic]:
    """The goal and what still locks it, in an order that can be taught."""
    topics, needed, waiting = standing.course.topics, set(), [goal]
    while waiting:
        topic = waiting.pop()
        if topic not in needed and not standing.is_settled(topic):
            needed.add(topic)
            waiting += topics[topic].requires
    position = {topic: index for index, topic in enumerate(topics)}
    ordered = nx.lexicographical_topological_sort(standing.course.graph.subgraph(needed), key=position.__getitem__)
    return [topics[topic] for topic in ordered]


def _on_the_way(standing: Standing) -> set[str]:
    goal = standing.learner.goal
    return {topic.id for topic in path_to(standing, goal)} if goal and goal in standing.course.topics else set()


def _reason(standing: Standing, topic: Topic, on_the_way: set[str]) -> Reason:
    record = standing.learner.record(topic.id)
    if topic.id in on_the_way:
        return "goal" if topic.id == standing.learner.goal else "toward_goal"
    if record.reopened:
        return "review"
    if record.started:
        return "second_try" if record.times_set_aside else "unfinished"
    return "builds_on" if any(map(standing.is_settled, topic.prerequisites)) else "fresh_start"
