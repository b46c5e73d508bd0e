"""What a course recommends from: its graph, its class's use, and its policy."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from tutor_core.course import Course
from tutor_core.course.lineage import Ids
from tutor_core.resources.course_graph import CourseGraph, resource_id
from tutor_core.resources.graph import Graph
from tutor_core.resources.network import UNTRAINED, Policy
from tutor_core.resources.usage import Uses, with_use
from tutor_core.resources.walking import Reach

# An edge needs this many students behind it, among twice as many, so that it says nothing sure of any one of them.
LEAST_BEHIND_AN_EDGE = 5
_LEAST_CHOOSERS = 2 * LEAST_BEHIND_AN_EDGE
# One student walks at a time, so all of a topic's materials can be scored.
COURSE_REACH = Reach(scanned=4096)


class Chosen(NamedTuple):
    student: str
    topic: str
    material: str


class Live(NamedTuple):
    """Replaced as a whole, so that a turn sees one state."""

    graph: Graph
    policy: Policy = UNTRAINED
    policy_name: str = "untrained"
    made_from: object = None


class Library:
    def __init__(self, course: Course, topic_ids: Ids) -> None:
        self.course, self._topic_ids = CourseGraph(course), topic_ids
        self.live = Live(self.graph_with(()))

    def node(self, name: str) -> int | None:
        """Of a name that may have a topic's earlier id."""
        topic, slash, material = name.partition("/")
        return self.course.nodes.get(self._topic_ids.now(topic) + slash + material)

    def graph_with(self, choices: Sequence[Chosen]) -> Graph:
        return with_use(self.course.graph, self.uses_of(choices), LEAST_BEHIND_AN_EDGE)

    def uses_of(self, choices: Sequence[Chosen]) -> Uses:
        """`choices` come oldest first. Students are numbered in the order of their ids. A small class has no uses."""
        numbers = {student: number for number, student in enumerate(sorted({each.student for each in choices}))}
        pairs = dict.fromkeys((numbers[who], self.node(resource_id(*what))) for who, *what in choices)
        known = [pair for pair in pairs if pair[1] is not None]
        if len({student for student, _ in known}) < _LEAST_CHOOSERS:
            known = []
        students, resources = np.array(sorted(known, key=lambda pair: pair[0]), np.intp).reshape(-1, 2).T
        return Uses(students, resources, is_ordered=True, settings=self.course.topic[resources][None])
