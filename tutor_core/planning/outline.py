"""A course's topics and links as arrays, by position."""

import hashlib
from functools import lru_cache

import networkx as nx
import numpy as np

from tutor_core.course import Course


class Outline:
    def __init__(self, course: Course) -> None:
        topics = list(course.topics.values())
        self.ids, self.place = list(course.topics), {name: at for at, name in enumerate(course.topics)}
        practice = [topic.practice() for topic in topics]
        self.is_assessed = [bool(questions) for questions in practice]
        self.never_runs_out = [any(each.is_template for each in questions) for questions in practice]
        self.links = np.array([(self.place[a], self.place[b]) for a, b in course.graph.edges], int).reshape(-1, 2).T
        """Prerequisites in the first row, and what each prepares for in the second."""
        self.leads_to = np.array([len(nx.descendants(course.graph, name)) for name in self.ids]) / len(topics)
        """The share of the course that builds on each."""
        self.rests_on = {name: frozenset(nx.ancestors(course.graph, name)) for name in self.ids}
        links = [[sorted(map(self.place.__getitem__, names)) for names in (t.requires, t.suggests)] for t in topics]
        shape = repr((links, self.is_assessed, self.never_runs_out))
        self.shape = hashlib.blake2b(shape.encode(), digest_size=8).hexdigest()
        """The same for as long as only wording, ids, materials and single questions change."""


@lru_cache(maxsize=32)
def outline_of(course: Course) -> Outline:
    return Outline(course)
