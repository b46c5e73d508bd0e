"""Defines a course's Bayesian network in pgmpy: one node per topic, state 1 for "knew it before being taught"."""

import itertools
import math
from collections.abc import Iterable, Iterator, Mapping, Sequence

import numpy as np

from tutor_core.course.model import TopicHeader
from tutor_core.mastery.fit import Table
from tutor_core.mastery.light_pgmpy import DiscreteBayesianNetwork, TabularCPD
from tutor_core.mastery.rates import tilted

PRIOR = 0.25
# What each unknown prerequisite multiplies that chance by.
REQUIRED_LEAK, SUGGESTED_LEAK = 0.2, 0.6
_MOST_PARENTS = 6
# No topic's id has a slash.
_STUDIED = "/studied"
_STUDIED_SHARE, _STUDIED_ODDS, _MOST_IF_STUDIED, _LEAK_POWER = 0.5, 12.0, 0.92, 1.5


def build_network(topics: Iterable[TopicHeader]) -> DiscreteBayesianNetwork:
    return _network([table for topic in topics for table in _tables(topic)])


def build_placement_network(topics: Iterable[TopicHeader]) -> DiscreteBayesianNetwork:
    """The same, with one more parent for every topic: whether the student has studied the subject before.

    The course's own tables describe a newcomer, for whom knowing half the course is all but impossible.
    """
    tables = [_table(_STUDIED, [], [_STUDIED_SHARE])]
    for table in (table for topic in topics for table in _tables(topic)):
        usual = table.get_values()[1]
        best = usual.max()
        studied = max(min(tilted(best, _STUDIED_ODDS), _MOST_IF_STUDIED), best) * (usual / best) ** _LEAK_POWER
        tables.append(_table(table.variable, [_STUDIED, *table.variables[1:]], [*usual, *studied]))
    return _network(tables)


def _network(tables: Sequence[TabularCPD]) -> DiscreteBayesianNetwork:
    network = DiscreteBayesianNetwork()
    network.add_nodes_from(table.variable for table in tables)
    network.add_edges_from((parent, table.variable) for table in tables for parent in table.variables[1:])
    network.add_cpds(*tables)
    network.check_model()
    return network


def is_fittable(topic: TopicHeader) -> bool:
    """What an instructor has set stands, and a table over very many prerequisites could never be filled."""
    return (topic.prior, topic.leak, topic.table) == (None, None, None) and len(topic.prerequisites) <= _MOST_PARENTS


def fitted_topics(topics: Iterable[TopicHeader], tables: Mapping[str, Table], prior: float | None) -> list[TopicHeader]:
    """A fitted table holds for as long as its topic has the same prerequisites, in whatever order."""
    found = []
    for topic in topics:
        table = tables.get(topic.id)
        if table and is_fittable(topic) and sorted(table.parents) == sorted(topic.prerequisites):
            by_parent = np.reshape(table.chances, [2] * len(table.parents))
            reordered = by_parent.transpose([table.parents.index(parent) for parent in topic.prerequisites])
            topic = topic.but(table=tuple(reordered.ravel().tolist()))
        elif is_fittable(topic):
            topic = topic.but(prior=prior)
        found.append(topic)
    return found


def written_table(topic: TopicHeader) -> list[float]:
    """The chance of having known a topic, for each combination of its prerequisites, of which it has few."""
    [table] = _tables(topic)
    return list(table.get_values()[1].tolist())


def _tables(topic: TopicHeader) -> Iterator[TabularCPD]:
    if topic.table is not None:
        yield _table(topic.id, topic.prerequisites, topic.table)
        return
    leaks = [
        (parent, topic.leak or (REQUIRED_LEAK if parent in topic.requires else SUGGESTED_LEAK))
        for parent in topic.prerequisites
    ]
    # A table doubles with each parent, and a noisy-AND splits exactly into a chain of small ones.
    while len(leaks) > _MOST_PARENTS:
        gate = f"{topic.id}/{len(leaks)}"
        yield _noisy_and(gate, 1.0, leaks[:_MOST_PARENTS])
        leaks = [(gate, 0.0), *leaks[_MOST_PARENTS:]]
    yield _noisy_and(topic.id, topic.prior or PRIOR, leaks)


def _noisy_and(node: str, prior: float, leaks: Sequence[tuple[str, float]]) -> TabularCPD:
    chances = [prior * math.prod(factors) for factors in itertools.product(*((leak, 1.0) for _, leak in leaks))]
    return _table(node, [parent for parent, _ in leaks], chances)


def _table(node: str, parents: Sequence[str], chances: Sequence[float]) -> TabularCPD:
    return TabularCPD(
        node,
        2,
        [[1 - chance for chance in chances], list(chances)],
        evidence=list(parents) or None,
        evidence_card=[2] * len(parents) or None,
    )
