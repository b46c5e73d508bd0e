"""A course's topics, prerequisites and materials as a graph."""

from itertools import pairwise
from typing import get_args

import numpy as np

from tutor_core.course import Course, Material, Topic
from tutor_core.learner.preferences import traits_of
from tutor_core.resources.graph import COMMON_RELATIONS, Edges, Graph
from tutor_core.vocabulary import DEPTHS, Format

# From a student to a topic, but for the last, which is to a format.
NEEDS = (
    "asked about",
    "needs for what was asked",
    "struggles with",
    "is learning",
    "has begun",
    "comes next to",
    "aims at",
    "needs for the goal",
    "should review",
    "is ready for",
    "has finished",
    "likes",
)
# An untrained walk's weight for each. A class's edges weigh up to 1 for a topic, so a favourite stands out.
_WEIGHTS = {
    "has": 0.1,
    "builds on": 0.2,
    "leads to": 0.08,
    "is part of": 0.1,
    "goes on in": 0.3,
    "is the format of": 0.1,
}
# A stored policy has a row for each, so new ones go last.
RELATIONS = (*COMMON_RELATIONS, *NEEDS, *_WEIGHTS)


def resource_id(topic: str, material: str) -> str:
    return f"{topic}/{material}"


def format_id(name: Format) -> str:
    return f"<{name}>"


class CourseGraph:
    """The arrays have an entry for each material, in the order of their nodes."""

    def __init__(self, course: Course) -> None:
        topics = list(course.topics.values())
        self.materials: list[tuple[Topic, Material]] = [(topic, each) for topic in topics for each in topic.materials]
        resources = [resource_id(topic.id, material.id) for topic, material in self.materials]
        names = (*resources, "<catalogue>", *course.topics, *map(format_id, get_args(Format)))
        self.nodes = {name: number for number, name in enumerate(names)}
        readings = [[resource_id(topic.id, part.id) for part in topic.reading] for topic in topics]

        triples = [(before, "goes on in", after) for reading in readings for before, after in pairwise(reading)]
        for name, (topic, material) in zip(resources, self.materials, strict=True):
            triples += [(topic.id, "has", name), (name, "is part of", topic.id)]
            triples.append((format_id(material.format), "is the format of", name))
        for before, after in course.graph.edges:
            triples += [(after, "builds on", before), (before, "leads to", after)]
        rows = [
            (self.nodes[head], RELATIONS.index(kind), self.nodes[tail], _WEIGHTS[kind]) for head, kind, tail in triples
        ]
        self.graph = Graph(names, len(resources), RELATIONS, Edges.of(*np.array(rows).reshape(-1, 4).T))

        traits = [traits_of(material) for _, material in self.materials]
        self.kinds = list(dict.fromkeys(traits))
        self.kind = np.array(list(map(self.kinds.index, traits)), np.intp)
        self.topic = np.array([self.nodes[topic.id] for topic, _ in self.materials], np.intp)
        self.depth = np.array([DEPTHS.index(material.depth) for _, material in self.materials], np.intp)
        self.is_puzzle = np.array([material.type == "puzzle" for _, material in self.materials], bool)
        mains = {topic.id: topic.explanation("basic") for topic in topics}
        self.is_main = np.array([material is mains[topic.id] for topic, material in self.materials], bool)
        self.is_in_reading = np.zeros(len(resources), bool)
        self.is_in_reading[[self.nodes[part] for reading in readings for part in reading]] = True
