"""Defines a course's Bayesian network in pgmpy: one node per topic, state 1 for "knew it before being taught"."""

import itertools
import math
from collections.abc import Iterable, Iterator, Sequence

from pgmpy.factors.discrete import TabularCPD
from pgmpy.models import DiscreteBayesianNetwork

from tutor_core.course.model import TopicHeader

PRIOR = 0.25
# What each unknown prerequisite multiplies that chance by.
REQUIRED_LEAK, SUGGESTED_LEAK = 0.2, 0.6
_MOST_PARENTS = 6


def build_network(topics: Iterable[TopicHeader]) -> DiscreteBayesianNetwork:
    tables = [table for topic in topics for table in _tables(topic)]
    network = DiscreteBayesianNetwork()
    network.add_nodes_from(table.variable for table in tables)
    network.add_edges_from((parent, table.variable) for table in tables for parent in table.variables[1:])
    network.add_cpds(*tables)
    network.check_model()
    return network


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
