"""Chooses the next problem, preferring one that the student cannot answer from memory."""

from collections.abc import Sequence

from tutor_core.learner.state import QuestionRecord
from tutor_core.lesson.turn import Turn
from tutor_core.questions import FormulaError, Problem, Question, draw

FORGOTTEN_AFTER_DAYS = 3
_DRAWS_PER_TEMPLATE = 12
_NEVER_ASKED = QuestionRecord()


def is_fresh(turn: Turn, problem: Problem) -> bool:
    last_seen = turn.learner.questions.get(problem.question, _NEVER_ASKED).seen.get(problem.fingerprint)
    return last_seen is None or turn.day - last_seen > FORGOTTEN_AFTER_DAYS


def fresh_problem(turn: Turn, questions: Sequence[Question], mixed: bool = False) -> Problem | None:
    """From the least-asked question: the first as written or, if `mixed`, any of them."""
    passed_over = turn.lesson.passed_over if turn.learner.lesson else ()
    for question in _least_asked_first(turn, turn.rng.sample(questions, len(questions)) if mixed else questions):
        for _ in range(_DRAWS_PER_TEMPLATE if question.is_template else 1):
            problem = _try_drawing(turn, question)
            if problem and is_fresh(turn, problem) and problem.fingerprint not in passed_over:
                return problem
    return None


def any_problem(turn: Turn, questions: Sequence[Question]) -> Problem | None:
    repeats = (_try_drawing(turn, question) for question in _least_asked_first(turn, questions))
    return fresh_problem(turn, questions) or next(filter(None, repeats), None)


def _least_asked_first(turn: Turn, questions: Sequence[Question]) -> list[Question]:
    held_out = turn.learner.participation.held_out if turn.learner.participation else ()
    questions = [question for question in questions if question.id not in held_out]
    questions = [question for question in questions if not turn.rulings.is_retired(question.id)]
    return sorted(questions, key=lambda question: turn.learner.questions.get(question.id, _NEVER_ASKED).times_asked)


def _try_drawing(turn: Turn, question: Question) -> Problem | None:
    try:
        return turn.rulings.amended(draw(question, turn.rng.getrandbits(32)))
    except FormulaError:
        # A template can pass its check and still fail on a rare draw; the student just gets another.
        return None
