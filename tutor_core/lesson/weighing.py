"""What an answer, a check and a record count for. A turn and a recount both go by these."""

from collections.abc import Collection, Sequence
from itertools import chain

from tutor_core.course import Topic
from tutor_core.grading import Key, Marking, guess_chance, mark
from tutor_core.grading.parts.keys import right_side
from tutor_core.learner.standing import Standing
from tutor_core.learner.state import OpenQuestion
from tutor_core.mastery.checks import CheckAnswer, check_evidence
from tutor_core.mastery.evidence import EXPLANATION_TRACING, LEARNED_AT, TRACING, Evidence, answer_evidence

_TRIES = 2
_LEAST_SHARE_UNAIDED = 0.7


def marking_of(key: Key, text: str, prompt: str, terms: Collection[str]) -> Marking:
    marking = mark(key, text, prompt, terms=terms)
    # With only references to go on, the marker takes too many right explanations for wrong ones to tell a student so.
    is_doubtful = key.type == "explain" and not key.mistakes and marking.verdict == "incorrect"
    return Marking(verdict="unsure") if is_doubtful else marking


def tries_allowed(question: OpenQuestion) -> int:
    key = question.problem.key
    is_one_of_two = key.type != "multiple" and len(key.options or right_side(key)) == 2
    return 1 if question.purpose == "check" or is_one_of_two else _TRIES


def weigh_answer(standing: Standing, question: OpenQuestion, credit: float) -> tuple[Evidence, ...]:
    """Only a first attempt counts, and in the student's favour only if it was neither helped nor remembered."""
    learner, is_own_work = standing.learner, question.fresh and not question.helped
    if question.attempts or (credit == 1 and not is_own_work):
        return ()
    if question.purpose == "study_test" or learner.treatment.evidence == "fuzzy":
        return ()
    problem = question.problem
    is_easy = question.purpose == "lead" or problem.depth != "basic"
    guess = max(guess_chance(problem.key), TRACING.easy_guess if is_easy else 0.0)
    topics = [topic for topic in problem.topics if topic in standing.course.topics]
    newly_taught = [topic for topic in topics if learner.record(topic).newly_taught]
    tracing = EXPLANATION_TRACING if problem.key.type == "explain" else TRACING
    evidence = answer_evidence(topics, credit, guess, standing.mastery, newly_taught, tracing)
    # A check's answers reach their own topic through the fuzzy layer instead.
    checked = learner.lesson.topic if learner.lesson and question.purpose == "check" else None
    return tuple(item for item in evidence if (is_own_work or item.ratio <= 1) and item.topic != checked)


def weigh_check(standing: Standing, topic: str, answers: Sequence[CheckAnswer]) -> tuple[Evidence, ...]:
    if standing.learner.treatment.evidence == "bayes":
        each = (answer_evidence([topic], a.right or a.credit, a.guess, standing.mastery, ()) for a in answers)
        return tuple(chain.from_iterable(each))
    return (check_evidence(topic, answers, standing.learner.record(topic).belief_before_teaching or 0.0),)


def is_convincing(standing: Standing, topic: Topic) -> bool:
    """With nothing fresh left to ask, the whole record has to stand in for a check."""
    record = standing.learner.record(topic.id)
    is_mostly_right = record.answered_unaided >= max(2, _LEAST_SHARE_UNAIDED * record.answered)
    # One question that is answered again days later may still be remembered.
    is_varied = len(topic.practice()) > 1 or any(question.is_template for question in topic.practice())
    return is_mostly_right and is_varied and standing.mastery[topic.id] >= LEARNED_AT
