"""What a study compares, and the test that it measures with."""

from collections.abc import Collection, Sequence
from itertools import zip_longest
from random import Random
from typing import Literal

from tutor_core.course import Course
from tutor_core.learner.participation import Sitting, Treatment
from tutor_core.mastery.checks import LEAST_QUESTIONS
from tutor_core.questions import Problem, Question, draw
from tutor_core.values import Value

Phase = Literal["teaching", "post_test", "closed"]
MIN_QUESTIONS, MAX_QUESTIONS = 5, 50


class StudyRefused(Exception):
    """The message says why."""


class Arm(Value):
    label: str
    description: str
    treatment: Treatment


ARMS = {
    "both": Arm(label="Bayes and fuzzy", description="The tutor as it usually is.", treatment=Treatment()),
    "bayes": Arm(
        label="Bayes alone",
        description="A topic check's answers count one by one, like any others.",
        treatment=Treatment(evidence="bayes"),
    ),
    "fuzzy": Arm(
        label="Fuzzy alone",
        description="Only topic checks move mastery, and no topic says anything about another.",
        treatment=Treatment(evidence="fuzzy"),
    ),
    "ladder": Arm(
        label="Ladder policy",
        description="In place of the learned policy: one explanation down after a miss, and one up after a success.",
        treatment=Treatment(policy="ladder"),
    ),
    "no_style": Arm(
        label="Style off",
        description="Materials come in the course's order, whatever the student has picked before.",
        treatment=Treatment(uses_style=False),
    ),
    "control": Arm(
        label="Non-adaptive control",
        description="Everyone gets each topic's main explanation and five questions, and then moves on.",
        treatment=Treatment(policy="fixed", uses_style=False),
    ),
}


class Study(Value):
    id: str
    title: str
    arms: tuple[str, ...]
    tests: dict[Sitting, tuple[Problem, ...]]
    """Drawn once, so that everyone has the same and an edit to the course changes nothing."""
    held_out: tuple[str, ...]
    seed: int
    phase: Phase = "teaching"

    def arm_at(self, position: int) -> str:
        """Permuted blocks, which keep the arms within one of each other in size."""
        block, place = divmod(position, len(self.arms))
        return Random(f"{self.seed}:{block}").sample(self.arms, len(self.arms))[place]


def designed(
    course: Course,
    title: str,
    arms: Sequence[str],
    topics: Sequence[str],
    size: int,
    seed: int,
    retired: Collection[str] = (),
) -> Study:
    """`topics` are those to test; none means all. Raises `StudyRefused`."""
    chosen = tuple(arm for arm in ARMS if arm in arms)
    if len(chosen) < 2:
        raise StudyRefused("Choose at least two arms to compare.")
    if not MIN_QUESTIONS <= size <= MAX_QUESTIONS:
        raise StudyRefused(f"A test has from {MIN_QUESTIONS} to {MAX_QUESTIONS} questions.")
    rng = Random(seed)
    pools = [
        _spare([each for each in topic.practice() if each.id not in retired], rng)
        for topic in course.topics.values()
        if not topics or topic.id in topics
    ]
    rng.shuffle(pools)
    questions = [question for round_ in zip_longest(*pools) for question in round_ if question][:size]
    if len(questions) < size:
        raise StudyRefused(
            f"These topics can spare only {len(questions)} questions for the test, as each keeps {LEAST_QUESTIONS} for "
            "teaching. Choose a shorter test or more topics."
        )
    order = {topic: number for number, topic in enumerate(course.topics)}
    questions.sort(key=lambda question: order[question.topic])
    sittings: tuple[Sitting, ...] = ("pre", "post")
    return Study(
        id=f"{rng.getrandbits(64):016x}",
        title=title,
        arms=chosen,
        tests={sitting: tuple(draw(each, rng.getrandbits(32)) for each in questions) for sitting in sittings},
        held_out=tuple(question.id for question in questions if not question.is_template),
        seed=seed,
    )


def _spare(practice: Sequence[Question], rng: Random) -> list[Question]:
    """Templates first: the post-test then has other numbers, and teaching loses nothing."""
    shuffled = rng.sample(practice, len(practice))
    templates = [question for question in shuffled if question.is_template]
    return templates + [question for question in shuffled if not question.is_template][LEAST_QUESTIONS:]
