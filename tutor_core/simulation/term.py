"""One simulated student's way through a course, a choice at a time. A policy is shown the tutor's `Standing` alone."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from random import Random

from tutor_core.course import Material
from tutor_core.learner.events import Event, GoalSet, MaterialPicked, RouteTaken
from tutor_core.learner.participation import Participation, Treatment
from tutor_core.learner.replay import apply
from tutor_core.learner.standing import Standing
from tutor_core.learner.state import Learner, Promise
from tutor_core.planning import Option, Planner, open_topics
from tutor_core.planning.reviewing import urgency, warm_ups
from tutor_core.simulation.effort import Effort
from tutor_core.simulation.sitting import Sitting
from tutor_core.simulation.students import FAMILIES
from tutor_core.simulation.syllabus import Syllabus
from tutor_core.simulation.taste import Taste

Policy = Callable[[Standing, Random], Option]
_HAVE_A_GOAL = 0.3


@dataclass(frozen=True)
class Lessons:
    """How each topic is taught. The defaults are the tutor's."""

    treatment: Treatment = field(default_factory=Treatment)
    drill_to: float | None = None
    """In place of the MDP: practice until mastery reaches this, and then the check."""
    retells: bool = False
    """Whether a drill shows the topic's next explanation after a miss."""
    taste: Taste = field(default_factory=Taste)


USUAL_LESSONS = Lessons()


def goal_of(syllabus: Syllabus, seed: str) -> str | None:
    rng = Random(f"goal {seed}")
    return rng.choice(list(syllabus.units)) if rng.random() < _HAVE_A_GOAL else None


class Term:
    def __init__(self, syllabus: Syllabus, family: str, seed: str, lessons: Lessons = USUAL_LESSONS) -> None:
        self.syllabus, self.lessons, self.rng = syllabus, lessons, Random(f"choices {seed}")
        self.effort = Effort(syllabus, FAMILIES[family](syllabus.skills, seed))
        self._browsing = Random(f"taste {seed}")
        self.taste = replace(lessons.taste, is_visual=self._browsing.random() < 1 / 2)
        self.learner = Learner(
            goal=goal_of(syllabus, seed), participation=Participation(study="", treatment=lessons.treatment)
        )
        self._standing = syllabus.classroom.standing(self.learner, self.effort.now)
        self.asked: dict[str, int] = {}
        self.seen_on: dict[str, int] = {}
        self.answers = [0, 0]
        """How many first tries were wrong, and how many right."""

    @property
    def standing(self) -> Standing:
        if self._standing.learner is not self.learner or self._standing.day != self.effort.day:
            self._standing = self.syllabus.classroom.standing(self.learner, self.effort.now)
        return self._standing

    def record(self, event: Event) -> None:
        self.learner = apply(self.learner, event)

    def follow(self, option: Option) -> None:
        standing, unit = self.standing, self.syllabus.units[option.topic]
        is_settled, learner = standing.is_settled(option.topic), self.learner
        if standing.status(unit.topic) == "locked" if not is_settled else not unit.practice["basic"]:
            raise ValueError(f"{option} is not open to this student")
        sitting = Sitting(self, unit)
        is_new = not (is_settled or learner.record(option.topic).started)
        if is_new and learner.last_topic and not learner.goal and open_topics(standing)[1:]:
            self.record(RouteTaken(jumped=False))
        self.learner = self.learner.but(planned=Promise(topic=option.topic, mode=option.mode, policy=""))
        if not is_settled:
            sitting.teach(is_question_first=option.mode == "practise")
        else:
            sitting.review() if option.mode == "review" else sitting.practise()
        if option.topic == learner.goal and self.learner.record(option.topic).is_settled:
            self.record(GoalSet(topic=None))

    def browse(self, offered: Sequence[Material]) -> Material | None:
        if picked := self.taste.pick(offered, self._browsing):
            self.record(MaterialPicked(pick=picked[1]))
        return picked and picked[0]

    def play(self, policy: Policy, least_effort: int = 0) -> Effort:
        while not self.effort.is_over(least_effort):
            self.follow(policy(self.standing, self.rng))
        return self.effort


def as_in_chat(planner: Planner) -> Policy:
    """A student who presses Continue and, when the tutor has no more to propose, asks for a review."""

    def policy(standing: Standing, rng: Random) -> Option:
        plan = planner(standing)
        if due := warm_ups(standing, plan):
            return Option(due[0].id, "review")
        return plan.drawn(rng) if plan else most_urgent(standing)

    return policy


def most_urgent(standing: Standing) -> Option:
    done = (topic for topic in standing.course.topics.values() if topic.practice())
    return Option(min(done, key=lambda topic: urgency(standing, topic)).id, "review")
