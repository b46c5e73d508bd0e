"""Counts each student's own first tries at each question, and notes what the wrong ones were."""

from collections import defaultdict

from sqlalchemy import ColumnElement, Connection, bindparam, insert, select, update

from tutor_core.class_view.cells import short_hash
from tutor_core.class_view.naming import name_wrong_answer
from tutor_core.course import Course
from tutor_core.grading.key import MARKED
from tutor_core.learner.events import Answered
from tutor_core.projections.committed import Committed
from tutor_core.questions import Question
from tutor_core.questions.question import WrittenKey
from tutor_core.storage.tables import answers, tallies, wrong_answers

# The rows of `answers` that tell how hard a question is.
IS_TELLING: tuple[ColumnElement[bool], ...] = (
    answers.c.is_own_first_try,
    answers.c.purpose != "study_test",
    answers.c.verdict.in_(MARKED),
)
_ONE = update(tallies).where(tallies.c.student_id == bindparam("student"), tallies.c.question == bindparam("asked"))
_ADD = _ONE.values(tries=tallies.c.tries + 1, rights=tallies.c.rights + bindparam("right"))
_FIRST = insert(tallies)
_WRONG = insert(wrong_answers)


def key_mark(question: Question) -> str:
    """Changes when what counts as right does, and not with the wording of a prompt, hint or feedback."""

    def right(key: WrittenKey) -> object:
        options = sorted((option.text, option.correct) for option in key.options if option.correct != "false")
        others = [(other.answer, other.credit, other.tolerance) for other in key.alternatives]
        return key.answer, options, others, key.tolerance, key.decimals, key.unit, key.case_sensitive

    pairs = [(pair.left, pair.right) for pair in question.pairs]
    return short_hash(right(question), list(map(right, question.gaps)), pairs, question.variables, question.cases)


def project_first_try(connection: Connection, committed: Committed) -> None:
    student = committed.student
    if student.is_preview or not any(isinstance(event, Answered) for event in committed.log):
        return
    learner, answer = next((state, event) for state, event in committed.steps() if isinstance(event, Answered))
    asked = learner.question
    if not asked or not asked.is_own_first_try or asked.purpose == "study_test" or answer.verdict not in MARKED:
        return
    written, right = committed.after.course.questions.get(answer.question), int(answer.verdict == "correct")
    if not connection.execute(_ADD, {"student": student.id, "asked": answer.question, "right": right}).rowcount:
        row = {"student_id": student.id, "question": answer.question, "course_id": student.course_id}
        mark = key_mark(written) if written else ""
        connection.execute(_FIRST, row | {"tries": 1, "rights": right, "first_right": right, "key_mark": mark})
    if not right:
        said = "\n".join(reply.text for reply in committed.turn.replies if reply.verdict)
        listed, text = name_wrong_answer(asked, answer.text, written, said)
        turn = {"student_id": student.id, "turn_number": committed.turn.number}
        connection.execute(_WRONG, turn | {"listed": listed, "text": text})


def recount_answers(connection: Connection, student_id: str, course: Course) -> None:
    """Call it after changing a student's rows in `answers`, in the same transaction."""
    theirs = tallies.c.student_id == student_id
    marks = {row.question: row.key_mark for row in connection.execute(select(tallies).where(theirs))}
    query = select(*answers.c["question", "verdict"]).where(answers.c.student_id == student_id, *IS_TELLING)
    results: dict[str, list[int]] = defaultdict(list)
    for question, verdict in connection.execute(query.order_by(answers.c.turn_number)):
        results[question].append(int(verdict == "correct"))
        if question not in marks and question in course.questions:
            marks[question] = key_mark(course.questions[question])
    rows = [
        {
            "student_id": student_id,
            "question": question,
            "course_id": course.id,
            "tries": len(rights),
            "rights": sum(rights),
            "first_right": rights[0],
            "key_mark": marks.get(question, ""),
        }
        for question, rights in results.items()
    ]
    connection.execute(tallies.delete().where(theirs))
    if rows:
        connection.execute(_FIRST, rows)
