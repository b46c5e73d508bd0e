"""The network's tables: the chance of having known each topic before it was taught, given its prerequisites."""

import itertools
from collections.abc import Sequence

import numpy as np
import pandas as pd  # type: ignore[import-untyped]
from pgmpy.models import DiscreteBayesianNetwork
from pgmpy.parameter_estimator import DiscreteBayesianEstimator

from tutor_core.course.model import TopicHeader
from tutor_core.fitting.answers import Answers
from tutor_core.fitting.pooling import sums
from tutor_core.fitting.traces import linked_topics, set_priors
from tutor_core.mastery.compiled import CompiledNetwork
from tutor_core.mastery.factors import Floats, Indices
from tutor_core.mastery.fit import Table
from tutor_core.mastery.network import PRIOR, build_network, fitted_topics, is_fittable, written_table
from tutor_core.mastery.rates import tilted

# Each entry's prior is worth so many students.
_PRIOR_STUDENTS = 8.0
# No topic is taken as learned, or as hopeless, on the strength of other students' answers.
_LEAST, _MOST = 0.01, 0.75


class Priors:
    """For the chains that begin at `first_rows`."""

    def __init__(self, answers: Answers, topics: Sequence[TopicHeader], first_rows: Indices) -> None:
        self._names, self._linked = answers.topics, linked_topics(topics)
        self._topic, self._student = answers.topic[first_rows], answers.student[first_rows]
        written = set_priors(topics)
        is_linked = np.isin(answers.topics, [topic.id for topic in self._linked])
        self._is_free = ~is_linked & ~np.isin(answers.topics, list(written))
        self._alone = np.array([written.get(name, PRIOR) for name in answers.topics])
        self._linked_chains = np.flatnonzero(is_linked[self._topic])
        self._linked_tables: dict[str, Table] = {}
        self._linked_totals = np.zeros(2)
        self.common = PRIOR
        """The chance of having known a topic whose prerequisites are all known, where nothing else is said."""
        self._in_network = np.empty(len(self._linked_chains))
        if len(self._linked_chains):
            self._consult_network(np.ones(len(self._linked_chains)))

    @property
    def tables(self) -> dict[str, Table]:
        tried = np.flatnonzero(self._is_free & (np.bincount(self._topic, minlength=len(self._names)) > 0))
        alone = {self._names[topic]: Table(parents=(), chances=(float(self._alone[topic]),)) for topic in tried}
        return alone | self._linked_tables

    def chances(self, lift: Floats) -> Floats:
        """That each chain's topic was known, given the student's other topics and the odds that their ability adds."""
        chances = self._alone[self._topic]
        chances[self._linked_chains] = self._in_network
        return np.asarray(tilted(chances, lift)).clip(1e-4, 0.999)

    def step(self, prior: Floats, posterior: Floats, with_tables: bool) -> None:
        tried, expected, found = (sums(self._topic, each, len(self._names)) for each in (None, prior, posterior))
        totals = self._linked_totals + np.array([found, tried]) @ self._is_free
        self.common = float(np.clip((totals[0] + _PRIOR_STUDENTS * PRIOR) / (totals[1] + _PRIOR_STUDENTS), 0.05, _MOST))
        tried = tried + _PRIOR_STUDENTS
        found, expected = found + _PRIOR_STUDENTS * self.common, expected + _PRIOR_STUDENTS * self._alone
        moved = tilted(self._alone, found * (tried - expected) / (expected * (tried - found)))
        self._alone = np.where(self._is_free, moved.clip(_LEAST, _MOST), self._alone)
        if with_tables and len(self._linked_chains):
            before, after = prior[self._linked_chains], posterior[self._linked_chains].clip(1e-9, 1 - 1e-6)
            ratios = after * (1 - before) / (before * (1 - after))
            counts = self._consult_network(ratios)
            fittable = [topic for topic in self._linked if topic.id in counts and is_fittable(topic)]
            self._linked_totals = np.zeros(2)
            for topic in fittable:
                seen, leaks = counts[topic.id], np.array(written_table(topic)) / PRIOR
                self._linked_totals += [seen[1].sum(), seen.sum(axis=0) @ leaks]
                self._linked_tables[topic.id] = _estimated(topic, seen, leaks * self.common)
            self._consult_network(ratios)

    def _consult_network(self, ratios: Floats) -> dict[str, Floats]:
        """Updates each chain's belief from the rest. Returns the expected counts among those who tried each topic."""
        network = CompiledNetwork(build_network(fitted_topics(self._linked, self._linked_tables, self.common)))
        students, counts = self._student[self._linked_chains], dict[str, Floats]()
        in_order = np.argsort(students, kind="stable")
        for theirs in np.split(in_order, np.flatnonzero(np.diff(students[in_order])) + 1):
            names = [self._names[topic] for topic in self._topic[self._linked_chains[theirs]]]
            families = network.families(dict(zip(names, ratios[theirs].tolist(), strict=True)))
            for chain, name in zip(theirs, names, strict=True):
                counts[name] = counts.get(name, 0) + families[name]
                self._in_network[chain] = tilted(families[name][1].sum(), 1 / ratios[chain])
        return counts


def _estimated(topic: TopicHeader, counts: Floats, usual: Floats) -> Table:
    """pgmpy's Dirichlet estimate, from each combination of states weighted by its expected count."""
    # pgmpy lays parents out in sorted order, so these names keep the course's.
    parents = [f"parent {place}" for place in range(len(topic.prerequisites))]
    family = DiscreteBayesianNetwork([(parent, "topic") for parent in parents])
    family.add_node("topic")
    states = pd.DataFrame(itertools.product((0, 1), repeat=len(parents) + 1), columns=["topic", *parents])
    pseudo_counts = {parent: np.ones((2, 1)) for parent in parents}
    pseudo_counts["topic"] = _PRIOR_STUDENTS * np.array([1 - usual, usual])
    estimator = DiscreteBayesianEstimator(prior_type="dirichlet", pseudo_counts=pseudo_counts)
    estimator.fit(family, states, sample_weight=counts.ravel())
    [table] = (each for each in estimator.parameters_ if each.variable == "topic")
    chances = _rising(table.values[1]).clip(_LEAST, _MOST)
    return Table(parents=topic.prerequisites, chances=tuple(chances.ravel().tolist()))


def _rising(chances: Floats) -> Floats:
    """Knowing one more prerequisite never lowers the chance: halfway between the rising tables above and below."""
    above = below = np.asarray(chances)
    for axis in range(above.ndim):
        above = np.maximum.accumulate(above, axis)
        below = np.flip(np.minimum.accumulate(np.flip(below, axis), axis), axis)
    return np.atleast_1d((above + below) / 2)
