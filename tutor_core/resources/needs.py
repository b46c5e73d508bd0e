"""A student's standing in a course, as edges from them and as how well each material suits them."""

from collections.abc import Iterator, Sequence

import numpy as np

from tutor_core.course import Topic
from tutor_core.learner.preferences import taste_of
from tutor_core.learner.standing import Standing
from tutor_core.planning import open_topics, path_to
from tutor_core.resources.course_graph import RELATIONS, CourseGraph, format_id, resource_id
from tutor_core.resources.graph import USED, Floats, Graph, Ints
from tutor_core.resources.seeker import Seeker, Start
from tutor_core.style import CLEAR_STYLE, affinity
from tutor_core.vocabulary import DEPTHS, Format

_MOST_STARTS = 12
_LAST_READ_WEIGHT, _LIKED_FORMAT_WEIGHT = 0.6, 0.3

# How well a material suits is the product of these. It counts twice: in the walk, and in the ranking.
_BY_DEPTH = {False: (1, 0.3, 0.25, 0.2), True: (1, 1.7, 1.55, 1.4)}
_PUZZLE_TOO_SOON = 0.4
_FIRST_EXPLANATION = 1.3
_EACH_PART_AHEAD, _FAR_AHEAD = 0.7, 0.1
_KNOWN_ALREADY = 0.5
_ASKED_FORMAT = 2.5
_STYLE_STRENGTH = 3
_JUST_OFFERED, _UNWANTED = 0.003, 0.01


def seeker_of(
    course: CourseGraph,
    graph: Graph,
    standing: Standing,
    upcoming: Topic | None,
    asked: Topic | None = None,
    wanted: Format | None = None,
    offered: Sequence[Sequence[int]] = (),
) -> Seeker:
    """`offered` has the sets that they were just recommended, oldest first. Those come last, the oldest first."""
    seen = _seen(course, standing)
    suits = np.ones(len(graph.names), np.float32)
    suits[: graph.resources] = _by_mastery(course, standing, seen) * _by_style(course, standing)
    if wanted:
        suits[: graph.resources] *= np.array([kind.format == wanted or _UNWANTED for kind in course.kinds])[course.kind]
    before = suits.copy()
    for age, nodes in enumerate(reversed(offered)):
        suits[list(nodes)] = np.minimum(suits[list(nodes)], before[list(nodes)] * _JUST_OFFERED * 2**age)
    suits[seen] = 0

    def onward(is_counted: np.ndarray) -> np.ndarray:
        edges = graph.edges
        return np.bincount(edges.heads, edges.weights * suits[edges.tails] * is_counted, len(suits))

    # A step counts for all that lies behind it. Otherwise a topic's last material would get the whole topic's weight.
    suits[graph.resources :] = onward(graph.edges.tails < graph.resources)[graph.resources :]
    behind = onward(np.ones(1))
    needs = [
        (RELATIONS.index(relation), course.nodes[name], weight)
        for relation, name, weight in _needs(standing, upcoming, asked)
    ]
    needs += [(USED, node, _LAST_READ_WEIGHT) for node in seen[:1].tolist()]
    starts = (Start(relation, node, weight * behind[node]) for relation, node, weight in needs if behind[node])
    return Seeker(sorted(starts, key=lambda start: -start.weight)[:_MOST_STARTS], seen, suits)


def _is_struggling(standing: Standing, topic: str) -> bool:
    record, lesson = standing.learner.record(topic), standing.learner.lesson
    if standing.is_settled(topic):
        return False
    if lesson and lesson.topic == topic and (lesson.misses_in_a_row > 1 or lesson.depth != "basic"):
        return True
    mostly_missed = record.answered > 1 and 2 * record.answered_unaided < record.answered
    return mostly_missed or record.failed_checks + record.times_set_aside > 0


def _needs(standing: Standing, upcoming: Topic | None, asked: Topic | None) -> Iterator[tuple[str, str, float]]:
    learner, topics = standing.learner, standing.course.topics
    current = learner.lesson.topic if learner.lesson else None
    if asked:
        yield "asked about", asked.id, 100
        if standing.status(asked) == "locked":
            yield from (("needs for what was asked", topic.id, 30) for topic in path_to(standing, asked.id)[:-1])
    on_the_way = {topic.id for topic in path_to(standing, learner.goal)} if learner.goal in topics else set()
    places = {topic.id: place for place, topic in enumerate(open_topics(standing))}
    for name, topic in topics.items():
        status = standing.status(topic)
        if _is_struggling(standing, name):
            yield "struggles with", name, 8 if name == current else 3
        elif name == current:
            yield "is learning", name, 4
        elif name in on_the_way:
            yield "aims at" if name == learner.goal else "needs for the goal", name, 3 if topic is upcoming else 2
        elif topic is upcoming and name in places:
            yield "comes next to", name, 0.6 if current else 2.5
        elif status == "review":
            yield "should review", name, 3
        elif standing.is_settled(name):
            yield "has finished", name, 0.5 if name == learner.last_topic else 0.02
        elif learner.record(name).started:
            yield "has begun", name, 1.2
        elif name in places:
            yield "is ready for", name, 0.5 / (1 + places[name])
    if liked := _liked_format(standing):
        yield "likes", format_id(liked), _LIKED_FORMAT_WEIGHT


def _liked_format(standing: Standing) -> Format | None:
    learner = standing.learner
    is_verbal = taste_of(learner, standing.style)["verbal"] >= CLEAR_STYLE
    return learner.preferred_format or ("text" if is_verbal else None)


def _seen(course: CourseGraph, standing: Standing) -> Ints:
    """The snapshot orders what was shown only within a topic, so the latest topic is put first."""
    learner = standing.learner
    latest = learner.lesson.topic if learner.lesson else learner.last_topic
    topics = sorted(learner.topics, key=lambda topic: topic == latest)[::-1]
    names = (resource_id(topic, shown) for topic in topics for shown in reversed(learner.record(topic).shown))
    return np.array([course.nodes[name] for name in names if name in course.nodes], np.intp)


def _by_mastery(course: CourseGraph, standing: Standing, seen: Ints) -> Floats:
    worth, (struggles, is_new) = np.zeros(len(course.nodes)), np.zeros((2, len(course.nodes)), bool)
    for name, topic in standing.course.topics.items():
        if topic.materials and standing.status(topic) != "locked":
            node, is_settled = course.nodes[name], standing.is_settled(name)
            worth[node] = 1 - _KNOWN_ALREADY * standing.mastery[name] if is_settled else 1
            struggles[node] = _is_struggling(standing, name)
            is_new[node] = not (is_settled or standing.learner.record(name).explained)
    struggles, is_new = struggles[course.topic], is_new[course.topic]
    by_depth = np.array([_BY_DEPTH[False], _BY_DEPTH[True]]).reshape(2, len(DEPTHS))
    suits = worth[course.topic] * by_depth[struggles.astype(int), course.depth]
    suits[course.is_puzzle & (struggles | is_new)] *= _PUZZLE_TOO_SOON
    suits[course.is_main & is_new] *= _FIRST_EXPLANATION

    is_unread = course.is_in_reading.copy()
    is_unread[seen] = False
    topics = course.topic[is_unread]
    parts_ahead = np.arange(len(topics)) - np.searchsorted(topics, topics)
    suits[is_unread] *= _EACH_PART_AHEAD**parts_ahead + _FAR_AHEAD / (1 + parts_ahead)
    return np.asarray(suits, np.float32)


def _by_style(course: CourseGraph, standing: Standing) -> Floats:
    """Against a student of whom nothing is known."""
    beliefs, asked = taste_of(standing.learner, standing.style), standing.learner.preferred_format
    unknown = dict.fromkeys(beliefs, 0.5)
    liking = np.array([affinity(kind, beliefs) - affinity(kind, unknown) for kind in course.kinds])
    by_kind = np.exp(_STYLE_STRENGTH * liking) * [_ASKED_FORMAT if kind.format == asked else 1 for kind in course.kinds]
    return np.asarray(by_kind[course.kind], np.float32)
