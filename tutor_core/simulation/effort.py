"""A simulated student's steps, the days that they take, and what is truly known after each."""

import math
from datetime import UTC, datetime

from tutor_core.mastery.evidence import LEARNED_AT, TRACING
from tutor_core.simulation.students import FIRST_EXPLANATION, Student
from tutor_core.simulation.syllabus import Syllabus, Task

# True knowledge is what would be left this many days on, so that cramming does not count.
RETAINED_AFTER_DAYS = 7
# True mastery is this share of the topics at once, each at the tutor's own threshold.
MASTERED_SHARE = 0.9
# In steps for each topic: where knowledge is compared, and where a student who is not there yet is counted as stopping.
EQUAL_EFFORT, MOST_EFFORT = 20, 60
# Every other day: 25 steps on 15 topics, and as many more as keep a longer course to the same calendar.
_STEPS_A_TOPIC_A_DAY, _LEAST_STEPS_A_DAY, _DAYS_APART = 5 / 3, 10, 2
_FIRST_DAY = datetime(2026, 9, 1, tzinfo=UTC).toordinal()


class Effort:
    """A step is one question, with its feedback and any second try, or one explanation or worked example."""

    def __init__(self, syllabus: Syllabus, student: Student) -> None:
        self.student, self._assessed = student, syllabus.assessed
        self.steps, self.day, self._introduced = 0, _FIRST_DAY, set[int]()
        self._steps_a_day = max(round(_STEPS_A_TOPIC_A_DAY * len(self._assessed)), _LEAST_STEPS_A_DAY)
        self.most_steps = MOST_EFFORT * len(self._assessed)
        self.curve: list[float] = []
        """Mean true knowledge after 0, 1, 2 and more steps for each topic."""
        self.mastered_at: int | None = None
        self._measure()
        self._note()

    @property
    def now(self) -> datetime:
        return datetime.fromordinal(self.day).replace(tzinfo=UTC)

    @property
    def steps_to_mastery(self) -> int:
        return self.most_steps if self.mastered_at is None else min(self.mastered_at, self.most_steps)

    def known_smoothly(self) -> dict[int, float]:
        """As if time passed with each step, so that no one sitting is blamed for a whole night's forgetting."""
        day = self.day + RETAINED_AFTER_DAYS + _DAYS_APART * (self.steps / self._steps_a_day % 1)
        return {topic: self.student.knowledge(topic, day) for topic in self._assessed}

    def is_over(self, least_effort: int = 0) -> bool:
        return self.steps >= self.most_steps or (self.mastered_at is not None and len(self.curve) > least_effort)

    def knows(self, topic: int, task: Task, is_helped: bool = False) -> bool:
        """One try at a question. A hint makes it as easy as a lead question."""
        guess = max(task.guess, TRACING.easy_guess) if is_helped else task.guess
        return self.student.luck[topic].random() < self.student.chance(topic, self.day, guess, task.slip)

    def practise(self, topic: int) -> None:
        self._step(topic, 1)

    def read(self, topic: int, suits: float = 1) -> None:
        self._step(topic, suits * (1 if topic in self._introduced else FIRST_EXPLANATION))
        self._introduced.add(topic)

    def _step(self, topic: int, chances: float) -> None:
        self.student.study(topic, self.day, chances)
        self.steps += 1
        if self.steps % self._steps_a_day == 0:
            self.day += _DAYS_APART
            self._measure()
        elif topic in self.known:
            now = self.student.knowledge(topic, self.day + RETAINED_AFTER_DAYS)
            self._mastered += (now >= LEARNED_AT) - (self.known[topic] >= LEARNED_AT)
            self.known[topic] = now
        self._note()

    def _measure(self) -> None:
        self.known = {topic: self.student.knowledge(topic, self.day + RETAINED_AFTER_DAYS) for topic in self._assessed}
        self._mastered = sum(level >= LEARNED_AT for level in self.known.values())

    def _note(self) -> None:
        if self.mastered_at is None and self._mastered >= math.ceil(MASTERED_SHARE * len(self.known)):
            self.mastered_at = self.steps
        if self.steps % len(self.known) == 0:
            self.curve.append(sum(self.known.values()) / len(self.known))
