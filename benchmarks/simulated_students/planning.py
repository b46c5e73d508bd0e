"""The planners' simulated students again, but through the real lesson code: a check on the simulator's shortcuts."""

from collections.abc import Iterator
from random import Random

from benchmarks.simulated_students.chat import Chat
from tutor_core.learner import events
from tutor_core.lesson.classroom import Classroom
from tutor_core.lesson.moves import Move
from tutor_core.planning import Planner
from tutor_core.planning.report import Row
from tutor_core.simulation.comparing import Played, outcomes_of, rows_of, seeds_to_test
from tutor_core.simulation.effort import EQUAL_EFFORT, Effort
from tutor_core.simulation.students import FAMILIES
from tutor_core.simulation.syllabus import Syllabus, task_of
from tutor_core.simulation.term import Term, as_in_chat


def in_the_simulator(syllabus: Syllabus, family: str, seed: str, least_effort: int = 0) -> Effort:
    return Term(syllabus, family, seed).play(as_in_chat(syllabus.classroom.planner), least_effort)


def through_the_chat(syllabus: Syllabus, family: str, seed: str, least_effort: int = 0) -> Effort:
    term, classroom = Term(syllabus, family, seed), syllabus.classroom
    chat, effort = Chat(classroom, Random(seed), term.learner.but(participation=None)), term.effort
    while not effort.is_over(least_effort):
        chat.now = effort.now
        if question := chat.learner.question:
            place = syllabus.units[question.problem.topics[0]].place
            task = task_of(classroom, classroom.course.questions[question.problem.question])
            is_right = effort.knows(place, task, is_helped=question.purpose == "guided")
            if not question.attempts:
                effort.practise(place)
            # Marking an explanation takes a language model, and is not what is being compared.
            chat.send(Move(intent="skip")) if question.problem.key.type == "explain" else chat.answer(is_right)
        else:
            chat.send(Move(intent="next"))
            if not (chat.learner.lesson or chat.learner.planned):
                chat.send(Move(intent="review"))
        for topic in _read(chat):
            effort.read(syllabus.units[topic].place)
    return effort


def _read(chat: Chat) -> Iterator[str]:
    for event in chat.events:
        if isinstance(event, events.MaterialShown):
            yield event.topic
        elif isinstance(event, events.ExampleWorked):
            yield event.problem.topics[0]


def compare(classroom: Classroom, planners: dict[str, Planner], students: int, seed: int) -> dict[str, tuple[Row, ...]]:
    syllabus, seeds, played = Syllabus(classroom), seeds_to_test(seed, students), dict[str, list[Played]]()
    for name, planner in planners.items():
        classroom.planner = planner
        for way, play in (("The simulator", in_the_simulator), ("The lesson code", through_the_chat)):
            outcomes = outcomes_of(
                (play(syllabus, family, each, EQUAL_EFFORT) for each in seeds) for family in FAMILIES
            )
            played.setdefault(way, []).append(Played(Row(name=name, results={}), outcomes))
    return {way: rows_of(each) for way, each in played.items()}
