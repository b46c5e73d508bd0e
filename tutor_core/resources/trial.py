"""Whether a trained policy does better than another, on students that it was not trained on."""

import math
from collections.abc import Sequence

import numpy as np

from tutor_core.resources.graph import Floats, Graph
from tutor_core.resources.network import Policy
from tutor_core.resources.ranking import recommend
from tutor_core.resources.seeker import Case
from tutor_core.resources.usage import Uses, with_use

# With fewer, there is too little to learn from and to judge by.
LEAST_CASES = 200
LEAST_STUDENTS = 20
_TOP = 10
_MOST_TRIED = 2000


class Trial:
    def __init__(self, graph: Graph, uses: Uses, cases: Sequence[Case], seed: int, least: int = 1) -> None:
        """Sets aside a quarter of the students, or fewer where that gives plenty of cases."""
        students = np.random.default_rng(seed).permutation(sorted({case.student for case in cases}))
        aside = set(students[: math.ceil(len(students) * min(0.25, _MOST_TRIED / len(cases)))].tolist())
        self.training = [case for case in cases if case.student not in aside]
        self.held_out = [case for case in cases if case.student in aside]
        self.uses = uses.where(~np.isin(uses.students, list(aside)))
        self.graph = with_use(graph, self.uses, least)

    def gains(self, policy: Policy) -> Floats:
        """For each held-out case, its share of NDCG@10."""
        lists = recommend(self.graph, policy, [case.seeker for case in self.held_out], _TOP)
        gains = [
            sum(1 / math.log2(place + 2) for place, each in enumerate(found) if each.resource == case.wanted)
            for case, found in zip(self.held_out, lists, strict=True)
        ]
        return np.array(gains, np.float32)

    def summary(self, trained: Floats, untrained: Floats) -> str:
        means = f"{trained.mean():.3f} trained and {untrained.mean():.3f} untrained"
        return f"On {len(self.held_out):,} held-out uses, NDCG@{_TOP} is {means}."


def are_enough(cases: Sequence[Case]) -> bool:
    return len(cases) >= LEAST_CASES and len({case.student for case in cases}) >= LEAST_STUDENTS
