"""A course's student model under one fit.

A topic's first evidence carries its head start: how much likelier the fit and the student's ability made the topic than
the course's own network did. From then on its mastery follows from its trace and the course's own network alone, so no
refit or rollback moves what a student has shown.
"""

from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property

import numpy as np

from tutor_core.course.model import TopicHeader
from tutor_core.mastery.compiled import CompiledNetwork
from tutor_core.mastery.evidence import Trace
from tutor_core.mastery.factors import Numbers
from tutor_core.mastery.fit import AnswerFit
from tutor_core.mastery.items import Item
from tutor_core.mastery.network import build_network, build_placement_network, fitted_topics
from tutor_core.mastery.rates import Rates, rates_of, tilted

_MOST_FROM_ABILITY = 2.0


class StudentModel:
    def __init__(self, topics: Iterable[TopicHeader], fit: AnswerFit) -> None:
        written = list(topics)
        self.fit, self.topics = fit, {topic.id: topic for topic in fitted_topics(written, fit.tables, fit.prior)}
        self.network = self.fitted_network = CompiledNetwork(build_network(written))
        if fit.tables or fit.prior:
            self.fitted_network = CompiledNetwork(build_network(self.topics.values()))
        self._rates: dict[Item, Rates] = {}

    @cached_property
    def placement_network(self) -> CompiledNetwork:
        return CompiledNetwork(build_placement_network(self.topics.values()))

    def rates(self, item: Item) -> Rates:
        """Where no explanation has just been read."""
        if item not in self._rates:
            rates = rates_of(item.kind, False, self.fit.terms(item.topics[0], item.question))
            self._rates[item] = Rates._make(map(float, rates))
        return self._rates[item]

    def head_start(self, traces: Mapping[str, Trace], topic: str, mastery: float) -> float:
        """For a topic without evidence, whose mastery under this fit is given."""
        usual = self.network.posteriors({name: trace.prior_ratio for name, trace in traces.items()})[topic]
        return 1.0 if usual == mastery else mastery * (1 - usual) / (usual * (1 - mastery))


class Mastery(Mapping[str, float]):
    """The chance that each topic is learned on one day. A network is solved only once a topic needs it."""

    def __init__(self, model: StudentModel, traces: Mapping[str, Trace], ability: float, day: int | None) -> None:
        self._model, self._ability, self._day = model, ability, day
        self._tried = {topic: trace for topic, trace in traces.items() if not trace.is_blank}
        self._solved: dict[CompiledNetwork, dict[str, float]] = {}

    def __getitem__(self, topic: str) -> float:
        model = self._model
        if topic in self._tried:
            return self._tried[topic].mastery(self._beliefs(model.network)[topic], self._day)
        expected = self._beliefs(model.fitted_network)[topic]
        return tilted(expected, float(ability_odds(model.fit, self._ability))) if model.fit.ability_weight else expected

    def knew_before(self, topic: str) -> float:
        """By the course's own network, which is what a trace is read against."""
        return self._beliefs(self._model.network)[topic]

    def __iter__(self) -> Iterator[str]:
        return iter(self._model.topics)

    def __len__(self) -> int:
        return len(self._model.topics)

    def _beliefs(self, network: CompiledNetwork) -> dict[str, float]:
        if network not in self._solved:
            self._solved[network] = network.posteriors({name: each.prior_ratio for name, each in self._tried.items()})
        return self._solved[network]


def ability_odds(fit: AnswerFit, ability: Numbers) -> Numbers:
    return np.exp(np.minimum(np.maximum(fit.ability_weight * ability, -_MOST_FROM_ABILITY), _MOST_FROM_ABILITY))
