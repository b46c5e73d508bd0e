"""A user's triples: which of their nodes are resources, and the graph that they make."""

from collections import defaultdict
from collections.abc import Collection, Sequence

import networkx as nx
import numpy as np

from tutor_core.resources.files import Triple
from tutor_core.resources.graph import COMMON_RELATIONS, Edges, Graph

RELATIONS = (*COMMON_RELATIONS, "last active in")
ACTIVE_IN = len(COMMON_RELATIONS)
# Marks a relation that is walked from tail to head. No name from a file has a line break.
BACKWARDS = "\n"
# Of all a node's given edges together, against about 1 for its edges of co-occurrence.
_WEIGHT = 0.1

_Role = tuple[str, bool]


def unused_resources(triples: Sequence[Triple], used: Collection[str]) -> list[str]:
    """The nodes that nobody has used, which stand in the graph as used resources do and never as their attributes."""
    holders: dict[_Role, set[str]] = defaultdict(set)
    facing = set[_Role]()
    for head, relation, tail in triples:
        for node, is_head in ((head, True), (tail, False)):
            holders[relation, is_head].add(node)
            if node in used:
                facing.add((relation, not is_head))
    shares = {role: sum(node in used for node in nodes) / len(nodes) for role, nodes in holders.items()}
    typical = {role for role, share in shares.items() if share and share >= shares.get((role[0], not role[1]), 0) / 2}
    alike = set[str]().union(*(holders[role] for role in typical))
    attributes = set[str]().union(*(holders[role] for role in facing - typical))
    # A relation that joins two resources, such as "requires", may also join two attributes.
    peers: nx.Graph[str] = nx.Graph(
        (head, tail)
        for head, relation, tail in triples
        if {(relation, True), (relation, False)} <= typical and head not in used and tail not in used
    )
    attributes.update(*(group for group in nx.connected_components(peers) if group & attributes))
    return sorted(alike.difference(used, attributes))


def graph_of(triples: Sequence[Triple], resources: Sequence[str], periods: Sequence[str]) -> Graph:
    """Each triple can be walked both ways. The periods are the last nodes."""
    others = sorted({node for head, _, tail in triples for node in (head, tail)}.difference(resources))
    nodes = {name: number + (number >= len(resources)) for number, name in enumerate((*resources, *others))}
    given = {name: len(RELATIONS) + 2 * number for number, name in enumerate(sorted({each[1] for each in triples}))}
    rows = sorted({(nodes[head], given[relation], nodes[tail]) for head, relation, tail in triples if head != tail})
    forwards = np.array(rows, np.intp).reshape(-1, 3)
    heads, relations, tails = np.vstack([forwards, forwards[:, ::-1] + [0, 1, 0]]).T
    degrees = np.bincount(heads, minlength=len(nodes) + 1)
    # What few nodes share says more, but an attribute of one node alone leads nowhere.
    telling = np.where(tails < len(resources), 1, np.where(degrees[tails] > 1, degrees[tails] ** -0.5, 1e-4))
    weights = _WEIGHT * telling / np.bincount(heads, telling)[heads] if rows else telling
    names = (*resources, "the catalogue", *others, *periods)
    both_ways = (way + name for name in given for way in ("", BACKWARDS))
    return Graph(names, len(resources), (*RELATIONS, *both_ways), Edges.of(heads, relations, tails, weights))
