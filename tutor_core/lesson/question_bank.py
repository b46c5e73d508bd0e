"""Chooses the next problem, preferring one that the student cannot answer from memory."""

from collections.abc import Iterator, Sequence

from tutor_core.course import Topic
from tutor_core.learner.state import QuestionRecord
from tutor_core.lesson.turn import Turn
from tutor_core.mastery.checks import LEAST_QUESTIONS
from tutor_core.mastery.memory import FORGOTTEN_AFTER_DAYS
from tutor_core.questions import FormulaError, Problem, Question, draw

_FAIR_CHANCES = (0.6, 0.9)
# Each tenth outside that range puts a question back by one round of the others.
_ROUNDS_PER_CHANCE = 10
_DRAWS_PER_TEMPLATE = 12
_NEVER_ASKED = QuestionRecord()


def is_fresh(turn: Turn, problem: Problem) -> bool:
    last_seen = turn.learner.questions.get(problem.question, _NEVER_ASKED).seen.get(problem.fingerprint)
    return last_seen is None or turn.day - last_seen > FORGOTTEN_AFTER_DAYS


def fresh_problem(turn: Turn, questions: Sequence[Question], mixed: bool = False) -> Problem | None:
    """From the least-asked question: the first as written or, if `mixed`, any of them."""
    return _first_fresh(
        turn, least_asked_first(turn, turn.rng.sample(questions, len(questions)) if mixed else questions)
    )


def can_review(turn: Turn, topic: Topic) -> bool:
    """A skipped topic's review is its check, which could not be passed on the question or two that placement left."""
    if not turn.learner.record(topic.id).placed:
        return fresh_problem(turn, topic.practice()) is not None
    questions = least_asked_first(turn, topic.practice())
    fresh = [question for question in questions if _first_fresh(turn, [question])]
    return any(each.is_template for each in fresh) or len(fresh) >= min(len(questions) or 1, LEAST_QUESTIONS)


def fair_problem(turn: Turn, questions: Sequence[Question]) -> Problem | None:
    """For practice on the lesson's topic: a question waits its turn for longer, the less it suits the student.

    Luck is left out of the chance, or a struggling student would be steered to whatever is easiest to guess.
    """
    questions = least_asked_first(turn, questions)
    eases = turn.standing.model.fit.questions
    are_alike = len({(eases.get(question.id), question.also_tests) for question in questions}) < 2
    if are_alike or turn.learner.treatment.policy == "fixed":
        return _first_fresh(turn, questions)
    chances, (least, most) = turn.standing.chances_without_luck(turn.topic.id, questions), _FAIR_CHANCES
    waits = {
        question.id: _times_asked(turn, question) + _ROUNDS_PER_CHANCE * max(least - chance, chance - most, 0)
        for question, chance in zip(questions, chances, strict=True)
    }
    return _first_fresh(turn, sorted(questions, key=lambda question: waits[question.id]))


def unseen_problem(turn: Turn, question: Question) -> Problem | None:
    """One that the student has not worked on, however long ago."""
    seen = turn.learner.questions.get(question.id, _NEVER_ASKED).seen
    return next((problem for problem in _draws(turn, question) if problem.fingerprint not in seen), None)


def any_problem(turn: Turn, questions: Sequence[Question]) -> Problem | None:
    repeats = (_try_drawing(turn, question) for question in least_asked_first(turn, questions))
    return fresh_problem(turn, questions) or next(filter(None, repeats), None)


def least_asked_first(turn: Turn, questions: Sequence[Question]) -> list[Question]:
    """Without those that are withdrawn, or kept for a study's tests."""
    held_out = turn.learner.participation.held_out if turn.learner.participation else ()
    questions = [question for question in questions if question.id not in held_out]
    questions = [question for question in questions if not turn.rulings.is_retired(question.id)]
    return sorted(questions, key=lambda question: _times_asked(turn, question))


def _times_asked(turn: Turn, question: Question) -> int:
    return turn.learner.questions.get(question.id, _NEVER_ASKED).times_asked


def _first_fresh(turn: Turn, questions: Sequence[Question]) -> Problem | None:
    passed_over = turn.lesson.passed_over if turn.learner.lesson else ()
    problems = (problem for question in questions for problem in _draws(turn, question))
    return next((each for each in problems if is_fresh(turn, each) and each.fingerprint not in passed_over), None)


def _draws(turn: Turn, question: Question) -> Iterator[Problem]:
    return filter(
        None, (_try_drawing(turn, question) for _ in range(_DRAWS_PER_TEMPLATE if question.is_template else 1))
    )


def _try_drawing(turn: Turn, question: Question) -> Problem | None:
    try:
        return turn.rulings.amended(draw(question, turn.rng.getrandbits(32)))
    except FormulaError:
        # A template can pass its check and still fail on a rare draw; the student just gets another.
        return None
