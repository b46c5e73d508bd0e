"""The learned planner: the Q-network's best among what is on offer."""

from dataclasses import dataclass

import numpy as np

from tutor_core.learner.standing import Standing
from tutor_core.planning.features import view_of
from tutor_core.planning.network import Network
from tutor_core.planning.offers import offers
from tutor_core.planning.plain import plain_planner
from tutor_core.planning.plan import MOST_EXPLORED, Plan, promised, spread


@dataclass(frozen=True)
class LearnedPlanner:
    network: Network
    exploration: float = 0.0

    def __call__(self, standing: Standing) -> Plan | None:
        if standing.learner.is_in_an_arm:
            # A study's arms differ only as it was designed, whatever is trained meanwhile.
            return plain_planner(standing)
        if not (options := offers(standing)):
            return None
        if options[1:]:
            view = view_of(standing, options)
            scores = np.where(view.offered, self.network.scores(view.features), -np.inf)
            options = [*map(view.option, np.argsort(-scores, axis=None, kind="stable")[: len(options)].tolist())]
        chances, told = spread(options, MOST_EXPLORED, self.exploration), promised(standing, self.network.name)
        topic, mode = told if told and told in chances else options[0]
        return Plan(standing.course.topics[topic], mode, self.network.name, chances, plans_reviews=True)
