"""What an answer, a check, a review and a record count for. A turn and a recount both go by these."""

from collections.abc import Collection, Sequence
from itertools import chain

from tutor_core.course import Topic
from tutor_core.grading import Key, Marking, mark
from tutor_core.grading.parts.keys import right_side
from tutor_core.learner.participation import Treatment
from tutor_core.learner.standing import Standing
from tutor_core.learner.state import OpenQuestion, TopicRecord
from tutor_core.mastery.checks import LEAST_QUESTIONS, CheckAnswer, check_evidence
from tutor_core.mastery.evidence import LEARNED_AT, STEADY_STREAK, Evidence, answer_evidence, gentlest_slip
from tutor_core.mastery.form import Run
from tutor_core.mastery.fuzzy import how_high
from tutor_core.mastery.items import problem_item
from tutor_core.mastery.memory import Recall
from tutor_core.mastery.placement import DONT_KNOW_RATIO
from tutor_core.mastery.rates import rates_of

_TRIES = 2
_AFTER_A_PASS = 0.85
_LEAST_SHARE_UNAIDED = 0.7
# So many right and none wrong earn the check, however little a fit makes of a topic's questions.
_FLAWLESS_FROM = 2


def marking_of(key: Key, text: str, prompt: str, terms: Collection[str]) -> Marking:
    marking = mark(key, text, prompt, terms=terms)
    # With only references to go on, the marker takes too many right explanations for wrong ones to tell a student so.
    is_doubtful = key.type == "explain" and not key.mistakes and marking.verdict == "incorrect"
    return Marking(verdict="unsure") if is_doubtful else marking


def tries_allowed(question: OpenQuestion) -> int:
    key = question.problem.key
    is_one_of_two = key.type != "multiple" and len(key.options or right_side(key)) == 2
    return 1 if question.purpose in ("check", "recall", "placement") or is_one_of_two else _TRIES


def weigh_answer(
    standing: Standing, question: OpenQuestion, credit: float, has_given_up: bool = False
) -> tuple[Evidence, ...]:
    """Only a first attempt counts, and in the student's favour only if it was neither helped nor remembered."""
    learner, is_own_work = standing.learner, question.fresh and not question.helped
    if question.attempts or (credit == 1 and not is_own_work):
        return ()
    is_placing = question.purpose == "placement"
    if question.purpose == "study_test" or (learner.treatment.evidence == "fuzzy" and not is_placing):
        return ()
    item = problem_item(question.problem, question.purpose == "lead")
    own, topics = item.topics[0], [topic for topic in item.topics if topic in standing.course.topics]
    guess, slip, learn = map(float, rates_of(item.kind, learner.record(own).newly_taught, question.terms))
    evidence = list(answer_evidence(topics, credit, guess, standing.mastery, slip, learn))
    if own in topics and is_placing:
        # A placement teaches nothing.
        evidence[0] = evidence[0].but(learn=0.0, ratio=evidence[0].ratio * (DONT_KNOW_RATIO if has_given_up else 1))
    elif own in topics and learner.form.on(own).streak >= STEADY_STREAK:
        evidence[0] = evidence[0].but(ratio=max(evidence[0].ratio, gentlest_slip(standing.mastery[own])))
    # A check's answers reach their own topic through the fuzzy layer instead.
    checked = learner.lesson.topic if learner.lesson and question.purpose == "check" else None
    return tuple(
        standing.dated(each) for each in evidence if (is_own_work or each.ratio <= 1) and each.topic != checked
    )


def weigh_check(standing: Standing, topic: str, answers: Sequence[CheckAnswer]) -> tuple[Evidence, ...]:
    """By the default rates under every fit, so that none can make a check easier to pass or not worth passing."""
    if standing.learner.treatment.evidence == "bayes":
        each = (answer_evidence([topic], a.right or a.credit, a.traced_guess, standing.mastery) for a in answers)
        return tuple(map(standing.dated, chain.from_iterable(each)))
    return (standing.dated(check_evidence(topic, answers, standing.learner.record(topic).belief_before_teaching or 0)),)


def weigh_review(standing: Standing, topic: str, recall: Recall) -> tuple[Evidence, ...]:
    """Its answers have been traced. This only keeps mastery from contradicting what the review came to."""
    mastery = standing.mastery[topic]
    if recall != "again":
        return (standing.raised_to(topic, _AFTER_A_PASS),) if mastery < LEARNED_AT else ()
    to_even_odds = Evidence(topic=topic, ratio=(1 - mastery) / mastery) if mastery > 0.5 else None
    return (standing.dated(to_even_odds),) if to_even_odds else ()


def lesson_belief(mastery: float, record: TopicRecord, run: Run, treatment: Treatment) -> float:
    """What the MDP grades. Without tracing, as in a study's fuzzy arm, the fuzzy rules judge the practice so far."""
    if treatment.evidence != "fuzzy":
        is_flawless = record.answered_unaided >= _FLAWLESS_FROM and run.streak >= record.answered
        return max(mastery, LEARNED_AT) if is_flawless and not record.confirmed else mastery
    if record.answered < LEAST_QUESTIONS:
        return mastery
    return how_high(100 * (record.belief_before_teaching or 0), 100 * record.answered_unaided / record.answered)


def is_convincing(standing: Standing, topic: Topic) -> bool:
    """With nothing fresh left to ask, the whole record has to stand in for a check."""
    record = standing.learner.record(topic.id)
    is_mostly_right = record.answered_unaided >= max(2, _LEAST_SHARE_UNAIDED * record.answered)
    # One question that is answered again days later may still be remembered.
    is_varied = len(topic.practice()) > 1 or any(question.is_template for question in topic.practice())
    return is_mostly_right and is_varied and standing.mastery[topic.id] >= LEARNED_AT
