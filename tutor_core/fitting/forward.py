"""What a turn works out for one answer, for a whole log at once. Each row sees only the student's earlier rows."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.signal import lfilter

from tutor_core.course.model import TopicHeader
from tutor_core.fitting.answers import Answers
from tutor_core.fitting.lockstep import Lockstep
from tutor_core.fitting.pooling import logistic
from tutor_core.fitting.traces import traced
from tutor_core.mastery.factors import Floats, Indices, Numbers
from tutor_core.mastery.fit import AnswerFit
from tutor_core.mastery.form import AVERAGES_KEPT, OVERALL_MEMORY, TOPIC_MEMORY, USUAL_EASE, Run, level_after
from tutor_core.mastery.layer import chance_from, signals
from tutor_core.mastery.rates import Terms, rates_of, traced_chance


class Forms(NamedTuple):
    """Before each row. Every field is a column."""

    overall: Run
    topic: Run


class Prediction(NamedTuple):
    chance: Floats
    traced: Floats
    """The network's own chance, without the top layer."""
    mastery: Floats


def predict(answers: Answers, fit: AnswerFit, topics: Sequence[TopicHeader] = ()) -> Prediction:
    """`topics` are the course's. Any other topic in the answers stands alone."""
    if not len(answers):
        return Prediction(*np.empty((3, 0)))
    terms = row_terms(answers, fit)
    seen = row_signals(answers, fit, topics, terms, forms_of(answers, terms.ease))
    log_odds = np.zeros(len(answers))
    for name, signal in seen.items():
        added = np.array([fit.layer.topics.get(topic, {}).get(name, 0.0) for topic in answers.topics])
        log_odds += (fit.layer.weights.get(name, 0.0) + added)[answers.topic] * signal
    return Prediction(chance_from(log_odds), 1 / (1 + np.exp(-seen["network"])), (seen["mastery"] + 1) / 2)


def row_terms(answers: Answers, fit: AnswerFit) -> Terms:
    """Terms whose fields are columns."""
    of_topics = [fit.overall + fit.topics.get(name, Terms()) for name in answers.topics]
    columns = {
        name: np.array([getattr(each, name) for each in of_topics])[answers.topic] for name in Terms.model_fields
    }
    eases = np.array([fit.questions.get(name, 0.0) for name in answers.questions])
    return fit.question_terms(eases[answers.question]) + Terms().but(**columns)


def forms_of(answers: Answers, ease: Numbers) -> Forms:
    overall = _runs(answers, answers.student, answers.by_student, USUAL_EASE + ease, OVERALL_MEMORY, None)
    on_topic = _runs(
        answers,
        answers.chains.of_row,
        answers.by_chain,
        USUAL_EASE + ease + overall.level,
        TOPIC_MEMORY,
        overall.tries + 1,
    )
    return Forms(overall, on_topic)


def row_signals(
    answers: Answers, fit: AnswerFit, topics: Sequence[TopicHeader], terms: Terms, forms: Forms
) -> dict[str, Numbers]:
    rates = rates_of(answers.kind, answers.newly_taught, terms)
    mastery, others_known = traced(answers, fit, topics, rates, forms.overall.level, forms.topic.streak)
    return signals(
        traced=traced_chance(mastery, rates, others_known),
        mastery=mastery,
        ease=terms.ease,
        kind=answers.kind,
        newly_taught=answers.newly_taught,
        overall=forms.overall,
        topic=forms.topic,
        now=answers.at,
    )


def _runs(
    answers: Answers, sequence: Indices, lockstep: Lockstep, ease: Floats, memory: float, position: Numbers
) -> Run:
    """`run_after` over every sequence. Only the level needs each step in turn; the rest are sums and linear filters."""
    level, weight = _levels(answers.right, lockstep, ease, memory)
    order = np.argsort(sequence, kind="stable")
    counts, rows = answers.is_predicted[order], order[answers.is_predicted[order]]
    right, index = answers.right[rows], np.arange(len(rows))
    is_first = np.diff(sequence[rows], prepend=-1) != 0
    first = np.maximum.accumulate(index * is_first)
    tries = index - first + 1
    streak = index - np.maximum.accumulate(index * (is_first | (np.diff(right, prepend=-1) != 0))) + 1
    surprise = right - logistic(ease[rows])

    def average(kept: float) -> Floats:
        running = np.append(0, lfilter([1 - kept], [1, -kept], surprise))
        return np.asarray(running[1:] - running[first] * (kept ** np.arange(len(lockstep.steps) + 1))[tries])

    # Each row sees the run as the last counted row before it left it. A sequence's first rows see the blank at the end.
    latest = np.empty_like(order)
    latest[order] = np.cumsum(counts) - counts - 1
    latest[np.append(sequence[rows], -1)[latest] != sequence] = -1
    reached = tries if position is None else position[rows]
    after = (tries, streak * (2 * right - 1), *map(average, AVERAGES_KEPT), reached)
    columns: list[Numbers] = [np.append(column, 0.0)[latest] for column in after]
    return Run._make([level, weight, *columns, np.append(answers.at[rows], np.nan)[latest]])


def _levels(right: Floats, lockstep: Lockstep, ease: Floats, memory: float) -> tuple[Floats, Floats]:
    right, ease, counts_all = right[lockstep.order], ease[lockstep.order], not np.isnan(right).any()
    levels, weights = np.empty((2, len(right)))
    level, weight = np.zeros((2, lockstep.steps[0].stop))
    for step in lockstep.steps:
        size = step.stop - step.start
        before = levels[step], weights[step] = level[:size], weight[:size]
        after = level_after(*before, right[step], ease[step], memory)
        level, weight = after if counts_all else np.where(np.isnan(right[step]), before, after)
    return levels[lockstep.place], weights[lockstep.place]
