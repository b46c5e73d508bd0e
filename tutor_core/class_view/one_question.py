"""One question in detail: an example of it, and its commonest wrong answers."""

import json
from dataclasses import dataclass

from sqlalchemy import Text, cast, func, select

from tutor_core.class_view.naming import listed_in_draw
from tutor_core.class_view.questions import example_of, ids_of
from tutor_core.class_view.tallies import IS_TELLING
from tutor_core.corrections.rulings import Rulings
from tutor_core.lesson.asking import answer_line, statement
from tutor_core.lesson.classroom import Classroom
from tutor_core.markup import escape
from tutor_core.questions import Question
from tutor_core.storage.store import Store
from tutor_core.storage.tables import answers, students, wrong_answers
from tutor_core.values import Value

_MOST_WRONG_ANSWERS = 10


class Example(Value):
    """One draw, as Markdown."""

    statement: str
    options: tuple[tuple[str, bool], ...]
    answer: str
    solution: str


@dataclass
class WrongAnswer:
    listed: list[str]
    """Markdown: the options that were picked or the listed mistake, with the example's numbers."""
    feedback: str
    typed: str
    """Plain text. With neither this nor `listed`, it stands for all the other wrong answers."""
    count: int
    student_id: str
    turn_number: int
    """One of the turns in which it was given."""


def example(classroom: Classroom, question: Question, rulings: Rulings) -> Example | None:
    if (problem := example_of(question)) is None:
        return None
    problem, shown = rulings.amended(problem), classroom.with_media
    # A plot can be fetched only once a student has drawn it.
    plot = f"\n\n*With a plot: {escape(problem.plot.alt)}*" if problem.plot else ""
    return Example(
        statement=shown(statement(problem.but(plot=None))) + plot,
        options=tuple((shown(option.text), option.correct) for option in problem.key.options),
        answer="" if problem.key.options else shown(answer_line(problem.key, problem.prompt)),
        solution=shown(problem.solution),
    )


def commonest_wrong_answers(store: Store, classroom: Classroom, question: Question) -> list[WrongAnswer]:
    """Among own first tries. The last holds all that are rare, are one draw's own, or have lost their words."""
    problem = example_of(question)
    in_example = listed_in_draw(question, problem.seed) if problem else {}
    is_picked = bool(problem and problem.key.options)
    # An answer that a correction made wrong has no row of its own.
    as_typed = "" if is_picked or question.is_template else answers.c.text
    same_turn = [answers.c[name] == wrong_answers.c[name] for name in ("student_id", "turn_number")]
    query = (
        select(
            cast(wrong_answers.c.listed, Text),
            func.coalesce(wrong_answers.c.text, as_typed),
            *answers.c["student_id", "turn_number"],
        )
        .select_from(answers.join(students, students.c.id == answers.c.student_id))
        .outerjoin(wrong_answers, same_turn[0] & same_turn[1])
        .where(answers.c.course_id == classroom.course.id, answers.c.question.in_(ids_of(classroom, question.id)))
        .where(*IS_TELLING, answers.c.verdict != "correct", ~students.c.is_preview)
        .order_by(answers.c.at, answers.c.turn_number)
    )
    groups: dict[tuple[str, str], WrongAnswer] = {}
    with store.reading() as connection:
        for stored, typed, student, turn in connection.execute(query):
            same = (stored or "[]", typed if question.case_sensitive else typed.casefold())
            if same not in groups:
                drawn = [in_example.get(name, (name, "")) for name in json.loads(same[0])]
                is_markdown = is_picked or question.type in ("matching", "gaps")
                listed = [classroom.with_media(text) if is_markdown else escape(text) for text, _ in drawn]
                feedback = classroom.with_media(drawn[0][1]) if len(drawn) == 1 else ""
                groups[same] = WrongAnswer(listed, feedback, typed, 0, student, turn)
            groups[same].count += 1
    named = sorted((each for each in groups.values() if each.listed or each.typed), key=lambda each: -each.count)
    rest = [*named[_MOST_WRONG_ANSWERS:], *(each for each in groups.values() if not (each.listed or each.typed))]
    others = [WrongAnswer([], "", "", sum(r.count for r in rest), one.student_id, one.turn_number) for one in rest[:1]]
    return named[:_MOST_WRONG_ANSWERS] + others
