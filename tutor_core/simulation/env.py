"""The simulated students as a Gymnasium environment. An episode is one student, and an action one sitting."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal, cast

import gymnasium as gym
import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from tutor_core.planning.features import FEATURES, view_of
from tutor_core.planning.offers import MOST_TOPICS, offers
from tutor_core.simulation.effort import MASTERED_SHARE
from tutor_core.simulation.students import FAMILIES
from tutor_core.simulation.syllabus import Syllabus
from tutor_core.simulation.term import Term, most_urgent
from tutor_core.vocabulary import MODES

Observation = dict[str, NDArray[Any]]
TRUTHS = 6 + len(FAMILIES)
_BOUND = 50.0
# Knowledge past this earns nothing. It leaves a margin over the threshold of mastery.
_ENOUGH = 0.81
# Even a topic that is known takes a question and a check to finish.
_STEPS_TO_CONFIRM = 5


@dataclass(frozen=True)
class Reward:
    """The paper's w₁·progress + w₂·score + w₃·engagement, for one sitting."""

    progress: float = 0.1
    """For each step of study that true mastery is nearer or, as in the paper, for each finished topic."""
    score: float = 0.0
    """For the share of first tries that were right."""
    engagement: float = -0.1
    """For each question and explanation. To pay for these would be to pay for keeping a student busy."""
    progress_in: Literal["true knowledge", "finished topics"] = "true knowledge"


USUAL_REWARD = Reward()


class StudentEnv(gym.Env[Observation, np.int64]):
    """An observation has a row of `features` for each topic on offer, and which of its `MODES` are `offered`.

    An action is row × 3 + mode. One that is not on offer stands for the first that is. `info` has the sitting's `steps`
    and, for a critic but never for a policy, the `truth` of each row.
    """

    def __init__(
        self,
        syllabus: Syllabus,
        families: Sequence[str] = tuple(FAMILIES),
        students: Sequence[int] = range(2**31),
        reward: Reward = USUAL_REWARD,
    ) -> None:
        self._syllabus, self._families, self._students, self._reward = syllabus, families, students, reward
        self.rows = min(len(syllabus.units), MOST_TOPICS)
        features = spaces.Box(-_BOUND, _BOUND, (self.rows, len(FEATURES)), np.float32)
        offered = spaces.MultiBinary((self.rows, len(MODES)))
        self.observation_space = cast(gym.Space[Observation], spaces.Dict(features=features, offered=offered))
        self.action_space = spaces.Discrete(self.rows * len(MODES))

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=seed)
        self._family = self._families[int(self.np_random.integers(len(self._families)))]
        student = self._students[int(self.np_random.integers(len(self._students)))]
        self.term = Term(self._syllabus, self._family, f"training {student}")
        return self._observe(steps=0)

    def step(self, action: np.int64) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        term, view, weights = self.term, self._view, self._reward
        offered = np.flatnonzero(view.offered)
        before, steps, (wrong, right) = self._progress(), term.effort.steps, term.answers
        term.follow(view.option(int(action if action in offered else offered[0])))
        steps, wrong, right = term.effort.steps - steps, term.answers[0] - wrong, term.answers[1] - right
        observation, info = self._observe(steps)
        reward = weights.progress * (self._progress() - before) + weights.engagement * steps
        reward += weights.score * right / max(wrong + right, 1)
        is_mastered = term.effort.mastered_at is not None
        return observation, reward, is_mastered, term.effort.is_over() and not is_mastered, info

    def _progress(self) -> float:
        finished = sum(record.is_settled for record in self.term.learner.topics.values())
        if self._reward.progress_in == "finished topics":
            return finished
        short = sorted(self._short.values())
        return _STEPS_TO_CONFIRM * finished - sum(short[: math.ceil(MASTERED_SHARE * len(short))])

    def _observe(self, steps: int) -> tuple[Observation, dict[str, Any]]:
        standing, effort = self.term.standing, self.term.effort
        self._view = view = view_of(standing, offers(standing) or [most_urgent(standing)])
        self._short = {
            at: effort.student.steps_short(at, level, _ENOUGH) for at, level in effort.known_smoothly().items()
        }
        used, known = len(view.topics), np.minimum(list(effort.known.values()), _ENOUGH)
        features, truth = np.zeros((self.rows, len(FEATURES)), np.float32), np.zeros((self.rows, TRUTHS), np.float32)
        offered = np.zeros((self.rows, len(MODES)), np.int8)
        features[:used], offered[:used] = view.features.clip(-_BOUND, _BOUND), view.offered
        places = (self._syllabus.units[name].place for name in view.topics)
        truth[:used, :2] = [(2 * effort.known.get(at, 1) - 1, math.log1p(self._short.get(at, 0))) for at in places]
        whole = known.mean(), known.min(), (known < _ENOUGH).mean(), math.log1p(sum(self._short.values()) / len(known))
        truth[:used, 2:] = *whole, *(family == self._family for family in FAMILIES)
        return {"features": features, "offered": offered}, {"steps": steps, "truth": truth}
