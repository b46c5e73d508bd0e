"""Three families of simulated students, who learn in different ways. No planner sees any of this.

Every question or explanation is one chance to learn. A topic's first explanation is worth three, as in the tutor's own
defaults. The figures come from the ASSISTments fit, FSRS's default weights and the tutor's network, and none of them
was set with a planner's result in view.
"""

import json
import math
from abc import ABC, abstractmethod
from pathlib import Path
from random import Random

import networkx as nx

from tutor_core.course import Course
from tutor_core.mastery.evidence import TRACING
from tutor_core.mastery.memory import Memory, retrievability, reviewed
from tutor_core.mastery.network import PRIOR, REQUIRED_LEAK, SUGGESTED_LEAK

COEFFICIENTS = Path(__file__).with_name("assistments.json")
FIRST_EXPLANATION = TRACING.learn_from_explanation / TRACING.learn_from_practice
# Half have studied the subject before, as placement assumes.
_PRIORS = (PRIOR, 0.8)
_PACE_SPREAD = 0.4


class Skills:
    """A course's topics by position, each with the coefficients of one ASSISTments skill."""

    def __init__(self, course: Course) -> None:
        fitted, place = json.loads(COEFFICIENTS.read_text()), {name: at for at, name in enumerate(course.topics)}
        self.learn, self.ease, self.gain = (
            [float(fitted[name][at % len(fitted[name])]) for at in place.values()] for name in ("learn", "ease", "gain")
        )
        self.between, self.within = float(fitted["between_students"]), float(fitted["within_a_student"])
        assessed = {name for name, topic in course.topics.items() if topic.practice()}
        self.leaks = [
            [
                (place[name], REQUIRED_LEAK if name in topic.requires else SUGGESTED_LEAK)
                for name in topic.prerequisites
                if name in assessed
            ]
            for topic in course.topics.values()
        ]
        self.prerequisites_first = [place[name] for name in nx.topological_sort(course.graph)]


class Student(ABC):
    """Topics are positions in the course."""

    def __init__(self, skills: Skills, seed: str) -> None:
        self._skills, self._rng = skills, Random(seed)
        # Each topic has its own luck, so that one student meets the same under every planner, in whatever order.
        self.luck = [Random(self._rng.getrandbits(32)) for _ in skills.learn]

    @abstractmethod
    def knowledge(self, topic: int, day: float) -> float:
        """From 0 to 1, on a day that is not before their last work on it."""

    @abstractmethod
    def study(self, topic: int, day: int, chances: float) -> None:
        """Gives them so many chances to learn."""

    @abstractmethod
    def steps_short(self, topic: int, knowledge: float, aim: float) -> float:
        """About how many steps would take that knowledge to the aim, with every prerequisite known."""

    def chance(self, topic: int, day: int, guess: float, slip: float) -> float:
        return guess + (1 - slip - guess) * self.knowledge(topic, day)


class AllOrNone(Student):
    """Knows a topic or does not, as in knowledge tracing, and seldom learns one without its prerequisites."""

    def __init__(self, skills: Skills, seed: str) -> None:
        super().__init__(skills, seed)
        self._pace, prior = self._rng.lognormvariate(0, _PACE_SPREAD), self._rng.choice(_PRIORS)
        self._level = [0.0] * len(skills.learn)
        for topic in skills.prerequisites_first:
            self._level[topic] = float(self._rng.random() < prior * self._readiness(topic, 0))
        # How much study each will take. Drawn once, it makes learning memoryless, and the same under every planner.
        self._needed = [self._rng.expovariate(1) for _ in skills.learn]

    def knowledge(self, topic: int, day: float) -> float:
        return self._level[topic]

    def study(self, topic: int, day: int, chances: float) -> None:
        if not self._level[topic]:
            self._needed[topic] -= self._headway(topic, day, chances)
            self._level[topic] = float(self._needed[topic] <= 0)

    def steps_short(self, topic: int, knowledge: float, aim: float) -> float:
        return 0 if knowledge else self._needed[topic] / self._rate(topic) + 1 / 2

    def _headway(self, topic: int, day: int, chances: float) -> float:
        return self._rate(topic) * chances * self._readiness(topic, day)

    def _rate(self, topic: int) -> float:
        return -math.log1p(-self._skills.learn[topic]) * self._pace

    def _readiness(self, topic: int, day: int) -> float:
        return math.prod(leak + (1 - leak) * self.knowledge(other, day) for other, leak in self._skills.leaks[topic])


class Forgetting(AllOrNone):
    """Closes a share of the gap at each step, and loses what was gained along FSRS's curve, less so with spacing."""

    def __init__(self, skills: Skills, seed: str) -> None:
        self._memory: list[Memory | None] = [None] * len(skills.learn)
        super().__init__(skills, seed)
        self._level = [self._rng.uniform(0.6, 1) if knew else self._rng.uniform(0, 0.4) for knew in self._level]
        self._lasting, self._tenacity = list(self._level), self._rng.lognormvariate(0, _PACE_SPREAD)

    def knowledge(self, topic: int, day: float) -> float:
        if (memory := self._memory[topic]) is None:
            return self._level[topic]
        return self._lasting[topic] + (self._level[topic] - self._lasting[topic]) * self._recall(memory, day)

    def study(self, topic: int, day: int, chances: float) -> None:
        memory = self._memory[topic]
        if memory is None or memory.day < day:
            comes_back = memory is None or self.luck[topic].random() < self._recall(memory, day)
            if not comes_back:
                self._level[topic] = self.knowledge(topic, day)
            self._memory[topic] = reviewed(memory, "good" if comes_back else "again", day)
        self._level[topic] = 1 - (1 - self._level[topic]) * math.exp(-self._headway(topic, day, chances))

    def steps_short(self, topic: int, knowledge: float, aim: float) -> float:
        return math.log((1 - min(knowledge, aim)) / (1 - aim)) / self._rate(topic)

    def _recall(self, memory: Memory, day: float) -> float:
        return retrievability(memory.stability * self._tenacity, day - memory.day)


class Assistments(Student):
    """Gains log odds with every step, by the additive factors model. The log has no prerequisites and no times."""

    def __init__(self, skills: Skills, seed: str) -> None:
        super().__init__(skills, seed)
        ability = self._rng.gauss(0, skills.between)
        self._log_odds = [ease + self._rng.gauss(ability, skills.within) for ease in skills.ease]

    def knowledge(self, topic: int, day: float) -> float:
        return 1 / (1 + math.exp(-self._log_odds[topic]))

    def study(self, topic: int, day: int, chances: float) -> None:
        self._log_odds[topic] += self._skills.gain[topic] * chances

    def steps_short(self, topic: int, knowledge: float, aim: float) -> float:
        return max(math.log(aim / (1 - aim)) - self._log_odds[topic], 0) / self._skills.gain[topic]

    def chance(self, topic: int, day: int, guess: float, slip: float) -> float:
        """The fit has their slips in it already, and as much guessing as a typed answer allows."""
        guess = max(guess - TRACING.least_guess, 0)
        return guess + (1 - guess) * self.knowledge(topic, day)


FAMILIES: dict[str, type[Student]] = {"all-or-none": AllOrNone, "forgetting": Forgetting, "assistments": Assistments}
