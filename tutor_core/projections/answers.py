"""Each answer as a row."""

from sqlalchemy import Connection, insert

from tutor_core.grading.key import MARKED
from tutor_core.learner.events import Answered
from tutor_core.projections.committed import Committed
from tutor_core.storage.tables import answers

_INSERT = insert(answers)


def project_answer(connection: Connection, committed: Committed) -> None:
    if not any(isinstance(event, Answered) for event in committed.log):
        return
    learner, answer = next((state, event) for state, event in committed.steps() if isinstance(event, Answered))
    if question := learner.question:
        topic = question.problem.topics[0]
        row = {
            "student_id": committed.student.id,
            "turn_number": committed.turn.number,
            "course_id": committed.student.course_id,
            "at": committed.turn.at,
            "question": answer.question,
            "topic": topic,
            "purpose": question.purpose,
            "text": answer.text,
            "verdict": answer.verdict,
            "is_own_first_try": question.is_own_first_try and answer.verdict in MARKED,
            "mastery_before": committed.before.mastery.get(topic, 0),
            "mastery_after": committed.after.mastery.get(topic, 0),
        }
        connection.execute(_INSERT, row)
