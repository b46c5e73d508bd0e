"""How much any choice of topics could save: a planner that is told what the student truly knows."""

from collections.abc import Callable
from random import Random

from tutor_core.learner.standing import Standing
from tutor_core.mastery.evidence import LEARNED_AT
from tutor_core.planning import Option
from tutor_core.planning.report import Row
from tutor_core.simulation.baselines import FixedOrder, Settings, finished_topics, unlocked_topics
from tutor_core.simulation.comparing import Played, outcomes_of, rows_of, seeds_to_test
from tutor_core.simulation.effort import EQUAL_EFFORT
from tutor_core.simulation.students import FAMILIES
from tutor_core.simulation.syllabus import Syllabus
from tutor_core.simulation.term import USUAL_LESSONS, Lessons, Policy, Term


def clairvoyant(term: Term) -> Policy:
    """Takes what is nearest to being known, and returns to nothing that is. It is a good planner, not the best one."""
    effort, units = term.effort, term.syllabus.units

    def is_known(topic: str) -> bool:
        return effort.known[units[topic].place] >= LEARNED_AT

    def steps_short(topic: str) -> float:
        return effort.student.steps_short(units[topic].place, effort.known[units[topic].place], LEARNED_AT)

    def policy(standing: Standing, rng: Random) -> Option:
        if new := unlocked_topics(standing):
            topic = min(new, key=steps_short)
            return Option(topic, "practise" if is_known(topic) else "teach")
        finished = finished_topics(standing)
        return Option(min([name for name in finished if not is_known(name)] or finished, key=steps_short), "practise")

    return policy


def compare(syllabus: Syllabus, students: int, seed: int) -> tuple[Row, ...]:
    def played(name: str, policy: Callable[[Term], Policy], lessons: Lessons = USUAL_LESSONS) -> Played:
        terms = (
            (Term(syllabus, family, each, lessons) for each in seeds_to_test(seed, students)) for family in FAMILIES
        )
        outcomes = outcomes_of((term.play(policy(term), EQUAL_EFFORT) for term in family) for family in terms)
        return Played(Row(name=name, results={}), outcomes)

    drills = Settings()
    return rows_of(
        [
            played("Fixed order with drills", lambda _: FixedOrder(drills), drills.lessons),
            played("Fixed order with the MDP", lambda _: FixedOrder(drills)),
            played("Clairvoyant with the MDP", clairvoyant),
        ]
    )
