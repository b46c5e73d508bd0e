"""How each of today's questions fares, from students' own first tries."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from sqlalchemy import Connection, func, select

from tutor_core.class_view.tallies import key_mark
from tutor_core.class_view.wrong_keys import FEWEST_STUDENTS, Doubt, Try, doubt_about
from tutor_core.grading import guess_chance
from tutor_core.lesson.classroom import Classroom
from tutor_core.questions import FormulaError, Problem, Question, draw
from tutor_core.storage.store import Store
from tutor_core.storage.tables import tallies

_FEWEST_TO_CALL_HARD = 3
_HARD_BELOW = 0.7
# These bound the work on a page: only the worst questions are examined, each on a sample of its students.
_MOST_SUSPECTS, _MOST_STUDENTS = 30, 150
_EXAMPLE_SEEDS = 5


@dataclass
class QuestionFigures:
    id: str
    topic: str
    topic_title: str
    students: int = 0
    tries: int = 0
    rights: int = 0
    share_right: float | None = None
    prompt: str = ""
    """As Markdown, from one draw. Filled in by `with_prompts`."""
    doubt: Doubt | None = None
    """Set if its key is likely wrong."""


def ids_of(classroom: Classroom, question: str) -> list[str]:
    """Today's, and those that it had before."""
    return [question, *(old for old, new in classroom.lineage.questions.renamed.items() if new == question)]


def example_of(question: Question) -> Problem | None:
    for seed in range(_EXAMPLE_SEEDS):
        try:
            return draw(question.but(shuffle=False), seed)
        except FormulaError:
            continue
    return None


def with_prompts(classroom: Classroom, figures: Sequence[QuestionFigures]) -> list[QuestionFigures]:
    for each in figures:
        question = classroom.course.questions[each.id]
        example = example_of(question.but(hints=(), solution="", plot=None)) if question.is_template else None
        each.prompt = classroom.with_media((example or question).prompt)
    return list(figures)


def question_figures(store: Store, classroom: Classroom, only: str | None = None) -> list[QuestionFigures]:
    """Every question in the course's order, or `only` one."""
    course, today = classroom.course, classroom.lineage.questions.now
    questions = [course.questions[only]] if only else list(course.questions.values())
    found = {q.id: QuestionFigures(q.id, q.topic, course.topics[q.topic].title) for q in questions}
    sums = func.sum(tallies.c.tries), func.sum(tallies.c.rights), func.sum(tallies.c.first_right)
    totals = select(tallies.c.question, tallies.c.key_mark, func.count(), *sums).where(tallies.c.course_id == course.id)
    if only:
        totals = totals.where(tallies.c.question.in_(ids_of(classroom, only)))
    by_key: dict[tuple[str, str], list[int]] = defaultdict(lambda: [0, 0])
    with store.reading() as connection:
        for name, mark, students, tries, rights, firsts in connection.execute(totals.group_by("question", "key_mark")):
            if figures := found.get(today(name)):
                figures.students += students
                figures.tries += tries
                figures.rights += rights
                figures.share_right = figures.rights / figures.tries
                by_key[figures.id, mark][0] += firsts
                by_key[figures.id, mark][1] += students
        # Tries that were marked by an earlier key say nothing against today's.
        suspects = sorted(
            (_at_best(firsts, students), name)
            for (name, mark), (firsts, students) in by_key.items()
            if students >= FEWEST_STUDENTS and 2 * firsts <= students and mark == key_mark(course.questions[name])
        )
        if suspects:
            for name, doubt in _doubts(connection, classroom, [name for _, name in suspects[:_MOST_SUSPECTS]]):
                found[name].doubt = doubt
    return list(found.values())


def _doubts(connection: Connection, classroom: Classroom, suspects: list[str]) -> Iterator[tuple[str, Doubt | None]]:
    course, samples = classroom.course, {}
    for name in suspects:
        query = select(*tallies.c["student_id", "first_right"]).where(
            tallies.c.course_id == course.id,
            tallies.c.question.in_(ids_of(classroom, name)),
            tallies.c.key_mark == key_mark(course.questions[name]),
        )
        # Ids are random, so the first of them are a fair sample.
        samples[name] = connection.execute(query.order_by(tallies.c.student_id).limit(_MOST_STUDENTS)).all()
    sampled = {student for sample in samples.values() for student, _ in sample}
    overall = select(tallies.c.student_id, func.count(), func.sum(tallies.c.first_right))
    overall = overall.where(tallies.c.student_id.in_(sampled)).group_by(tallies.c.student_id)
    records = {student: (count, rights) for student, count, rights in connection.execute(overall)}
    for name, sample in samples.items():
        tries = [Try(right, records[who][0] - 1, records[who][1] - right) for who, right in sample if who in records]
        example = example_of(course.questions[name].but(hints=(), solution="", plot=None))
        yield name, doubt_about(tries, guess_chance(example.key) if example else 0)


def _at_best(rights: float, tries: int) -> float:
    """Wilson's upper bound at one standard error, so that 0 of 1 does not outrank 2 of 40."""
    return (rights + 0.5 + math.sqrt(rights * (tries - rights) / tries + 0.25)) / (tries + 1)


def hardest_first(figures: QuestionFigures) -> float:
    """A sorting key. Questions that few have tried come after the rest, and untried ones last."""
    if figures.share_right is None:
        return math.inf
    is_barely_tried = figures.students < _FEWEST_TO_CALL_HARD
    return is_barely_tried + _at_best(figures.share_right * figures.students, figures.students)


def hardest_questions(classroom: Classroom, figures: Sequence[QuestionFigures], most: int = 5) -> list[QuestionFigures]:
    tried = [each for each in figures if each.students >= _FEWEST_TO_CALL_HARD]
    hard = [each for each in tried if each.rights < _HARD_BELOW * each.tries]
    return with_prompts(classroom, sorted(hard, key=hardest_first)[:most])


def likely_wrong_keys(classroom: Classroom, figures: Sequence[QuestionFigures]) -> list[QuestionFigures]:
    doubted = [each for each in figures if each.doubt]
    return with_prompts(classroom, sorted(doubted, key=hardest_first))
