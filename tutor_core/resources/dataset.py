"""Any interactions and triples, as a graph, its use, and students to recommend to."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from tutor_core.resources.files import Interaction, Triple, spelled_alike
from tutor_core.resources.graph import BROWSES, USED, Edges, Graph, Ints
from tutor_core.resources.ranking import Recommendation
from tutor_core.resources.seeker import Case, Seeker, Start
from tutor_core.resources.triples import ACTIVE_IN, BACKWARDS, graph_of, unused_resources
from tutor_core.resources.usage import Uses, with_use

MAX_NODES = 250_000
_MOST_CASES = 30_000
_MOST_STARTS = 24
# Time is cut into periods with about this many uses each, once finely and once coarsely.
_USES_PER_PERIOD = (150, 1500)
_MOST_PERIODS = 2000
# An untrained walk's weights for its first hop. The latest use has 1.
_FADING, _PERIOD_WEIGHT, _CATALOGUE_WEIGHT = 2, 0.1, 0.05


class TooLarge(Exception):
    """The message gives the limit."""


class Dataset:
    def __init__(self, interactions: Sequence[Interaction], triples: Sequence[Triple]) -> None:
        """Without times, the order of the rows means nothing. Raises `TooLarge`."""
        interactions, triples = spelled_alike(interactions, triples)
        self._undated = sum(math.isnan(each.time) for each in interactions) % len(interactions)
        self.students = list(dict.fromkeys(each.student for each in interactions))
        used, self._has_triples = {each.resource for each in interactions}, bool(triples)
        self._unused = unused_resources(triples, used)
        resources = [*sorted(used), *self._unused]
        # A path must name no student, even where the user's graph does.
        self._left_out = {node for each in triples for node in each[::2]}.intersection(self.students) - set(resources)
        triples = [each for each in triples if self._left_out.isdisjoint(each[::2])]

        students, chosen, self._times = _in_order(interactions, self.students, resources)
        periods, names = _periods(self._times)
        self.graph = graph_of(triples, resources, names)
        if len(self.graph.names) - len(names) > MAX_NODES + 1:
            raise TooLarge(f"There are more than the limit of {MAX_NODES:,} resources and other nodes.")
        self.uses = Uses(students, chosen, bool(self._times.any()), periods + len(self.graph.names) - len(names))
        self._bounds = np.searchsorted(students, np.arange(len(self.students) + 1))

    def remarks(self) -> Iterator[str]:
        """What was made of the files, where the user may not expect it."""
        graph, used = self.graph, self.graph.resources - len(self._unused)
        if self._has_triples and not graph.degrees[:used].any():
            yield "No resource of the interactions is in the graph. Check that the two files use the same ids."
        for names in (self.students, graph.names):
            if twins := _twins(names):
                yield f"Taken as different ids, though they differ only in case or a full stop: {_some(twins)}."
        if self._undated:
            yield f"Rows without a time are taken as the earliest. There are {self._undated:,}."
        if self._unused:
            yield f"Taken as resources, though only the graph has them: {_some(self._unused)}."
        if self._left_out:
            yield f"Left out of the graph, as they are also students' ids: {_some(sorted(self._left_out))}."

    def seekers(self) -> list[Seeker]:
        return [self._seeker(self._rows(student)) for student in range(len(self.students))]

    def cases(self, seed: int) -> list[Case]:
        """With times, each student's latest uses, given those before. Without, any use, given all the others."""
        students, ages, rng = self.uses.students, self.uses.ages, np.random.default_rng(seed)
        sizes = np.diff(self._bounds)[students]
        rows = np.flatnonzero(ages < sizes - 1 if self.uses.is_ordered else sizes > 1)
        turns = ages[rows] + rng.random(len(rows)) if self.uses.is_ordered else sizes[rows] * rng.random(len(rows))
        cases = []
        for row in np.sort(rows[np.argsort(turns)[:_MOST_CASES]]):
            own = self._rows(students[row])
            others = own[own < row] if self.uses.is_ordered else own[own != row]
            cases.append(Case(int(students[row]), self._seeker(others), int(self.uses.resources[row])))
        return cases

    def papers_graph(self) -> tuple[Graph, list[Seeker]]:
        """The triples, and a node for each student with edges to what they used. Nothing else comes from use."""
        graph, first = self.graph, len(self.graph.names)
        students, resources = self.uses.students + first, self.uses.resources
        # Where a resource has too many users to score, these weights make the ones that are scored a random sample.
        shuffled = 1e-9 * (1 + np.random.default_rng(0).random(len(students)))
        listed = with_use(graph, self.uses.where(students < 0)).edges
        both_ways = (
            Edges.of(students, USED, resources, 1),
            Edges.of(resources, len(graph.relations), students, shuffled),
        )
        graph = replace(
            graph,
            names=(*graph.names, *["another student"] * len(self.students)),
            relations=(*graph.relations, f"{BACKWARDS}used"),
            edges=Edges.joined([listed, *both_ways]),
        )
        return graph, [
            Seeker([Start(USED, node, 1) for node in seen[:512].tolist()], seen, node=first + student)
            for student in range(len(self.students))
            for seen in [resources[self._rows(student)]]
        ]

    def _rows(self, student: int) -> Ints:
        """The latest first."""
        return np.arange(self._bounds[student + 1] - 1, self._bounds[student] - 1, -1)

    def _seeker(self, rows: Ints) -> Seeker:
        seen, latest = self.uses.resources[rows], rows[:_MOST_STARTS]
        fading, gaps = _FADING * self.uses.is_ordered, (self._times[rows[0]] - self._times[latest]).tolist()
        nodes = seen[:_MOST_STARTS].tolist()
        starts = [Start(USED, node, (1 + age) ** -fading, gaps[age]) for age, node in enumerate(nodes)]
        starts += [Start(ACTIVE_IN, node, _PERIOD_WEIGHT) for node in self.uses.settings[:, rows[0]].tolist()]
        return Seeker([*starts, Start(BROWSES, self.graph.catalogue, _CATALOGUE_WEIGHT)], seen)


def written_path(graph: Graph, student: str, found: Recommendation) -> str:
    """Such as `ann -used-> intro -covers-> loops <-covers- quiz`."""
    words = [student]
    for number, node in found.path:
        relation = graph.relations[number]
        words += [f"<-{relation[1:]}-" if relation.startswith(BACKWARDS) else f"-{relation}->", graph.names[node]]
    return " ".join(words)


def _twins(names: Sequence[str]) -> list[str]:
    alike = defaultdict(list)
    for name in dict.fromkeys(names):
        alike[name.casefold().rstrip(".")].append(name)
    return [name for group in alike.values() if len(group) > 1 for name in group]


def _some(names: Sequence[str]) -> str:
    return ", ".join(names[:3]) + (f" and {len(names) - 3:,} more" if names[3:] else "")


def _in_order(
    interactions: Sequence[Interaction], students: Sequence[str], resources: Sequence[str]
) -> tuple[Ints, Ints, NDArray[np.float64]]:
    """Of a repeated use, the latest counts. One without a time comes before all that have one."""
    student_of, node_of = ({name: number for number, name in enumerate(names)} for names in (students, resources))
    who = np.array([student_of[each.student] for each in interactions])
    what = np.array([node_of[each.resource] for each in interactions])
    times = np.array([each.time for each in interactions], float)
    is_known = ~np.isnan(times)
    times = np.where(is_known, times - times[is_known].min(), 0) if is_known.any() else np.zeros(len(times))
    # Equal times keep the file's order. With no times, a fixed shuffle picks which uses of a long history are walked.
    ties = np.arange(len(who)) if times.any() else np.sin(who + what * 12.9898)
    order = np.lexsort((ties, times, is_known, who))[::-1]
    order = order[np.sort(np.unique(who[order] * len(resources) + what[order], return_index=True)[1])][::-1]
    return who[order], what[order], times[order]


def _periods(times: NDArray[np.float64]) -> tuple[Ints, list[str]]:
    """For each fineness, the period of each use; and all the periods' names."""
    rows, names = [], list[str]()
    for size in _USES_PER_PERIOD:
        count = min(len(times) // size, _MOST_PERIODS)
        if times.any() and count > 1:
            ends = np.unique(np.quantile(times, np.arange(1, count) / count))
            rows.append(len(names) + np.searchsorted(ends, times))
            names += [f"period {number} of {len(ends) + 1}" for number in range(1, len(ends) + 2)]
    return np.array(rows, np.intp).reshape(len(rows), len(times)), names
