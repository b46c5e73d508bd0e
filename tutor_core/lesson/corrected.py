"""Brings the open question into line with the instructor's corrections."""

from tutor_core.learner.events import KeyAmended
from tutor_core.lesson.asking import close_question
from tutor_core.lesson.turn import Turn


def follow_rulings(turn: Turn) -> bool:
    """False if the open question was retired, and the student has been told so. A study's test keeps its questions."""
    question = turn.learner.question
    if question is None:
        return True
    if question.purpose != "study_test" and turn.rulings.is_retired(question.problem.question):
        turn.say("notice", "Your instructor has withdrawn the question that we were on. It doesn't count.")
        close_question(turn, "dropped")
        return False
    if (problem := turn.rulings.amended(question.problem)).key != question.problem.key:
        turn.record(KeyAmended(problem=problem))
    return True
