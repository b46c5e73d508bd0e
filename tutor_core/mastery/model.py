"""A course's student model under one fit.

A topic's first evidence carries its head start: how much likelier the fit and the student's ability made the topic than
the course's own network did. From then on its mastery follows from its trace and the course's own network alone, so no
refit or rollback moves what a student has shown.
"""

from collections.abc import Iterable, Mapping

import numpy as np

from tutor_core.course.model import TopicHeader
from tutor_core.mastery.compiled import CompiledNetwork
from tutor_core.mastery.evidence import Trace
from tutor_core.mastery.factors import Numbers
from tutor_core.mastery.fit import AnswerFit
from tutor_core.mastery.network import build_network, fitted_topics
from tutor_core.mastery.rates import tilted

_MOST_FROM_ABILITY = 2.0


class StudentModel:
    def __init__(self, topics: Iterable[TopicHeader], fit: AnswerFit) -> None:
        written = list(topics)
        self.fit = fit
        self.network = self.fitted_network = CompiledNetwork(build_network(written))
        if fit.tables or fit.prior:
            self.fitted_network = CompiledNetwork(build_network(fitted_topics(written, fit.tables, fit.prior)))

    def mastery(self, traces: Mapping[str, Trace], ability: float, day: int | None) -> dict[str, float]:
        """The chance that each topic is learned on that day."""
        tried = {topic: trace for topic, trace in traces.items() if not trace.is_blank}
        mastery = self.network.mastery(tried, day)
        if self.fitted_network is self.network and not self.fit.ability_weight:
            return mastery
        lift = float(ability_odds(self.fit, ability))
        expected = self.fitted_network.posteriors({topic: trace.prior_ratio for topic, trace in tried.items()})
        return {topic: now if topic in tried else tilted(expected[topic], lift) for topic, now in mastery.items()}

    def head_start(self, traces: Mapping[str, Trace], topic: str, mastery: float) -> float:
        """For a topic without evidence, whose mastery under this fit is given."""
        usual = self.network.posteriors({name: trace.prior_ratio for name, trace in traces.items()})[topic]
        return 1.0 if usual == mastery else mastery * (1 - usual) / (usual * (1 - mastery))


def ability_odds(fit: AnswerFit, ability: Numbers) -> Numbers:
    return np.exp(np.minimum(np.maximum(fit.ability_weight * ability, -_MOST_FROM_ABILITY), _MOST_FROM_ABILITY))
