"""What a turn works out for one answer, for a whole log at once. Each row sees only the student's earlier rows."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from tutor_core.course.model import TopicHeader
from tutor_core.fitting.answers import Answers
from tutor_core.fitting.lockstep import Lockstep
from tutor_core.fitting.traces import traced
from tutor_core.mastery.factors import Floats, Numbers
from tutor_core.mastery.fit import AnswerFit
from tutor_core.mastery.form import OVERALL_MEMORY, TOPIC_MEMORY, USUAL_EASE, Run, run_after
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
    overall = _runs(answers, answers.by_student, USUAL_EASE + ease, OVERALL_MEMORY, None)
    on_topic = _runs(answers, answers.by_chain, USUAL_EASE + ease + overall.level, TOPIC_MEMORY, overall.tries + 1)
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


def _runs(answers: Answers, lockstep: Lockstep, ease: Floats, memory: float, position: Numbers) -> Run:
    order, counts_all = lockstep.order, answers.is_predicted.all()
    right, ease, at = answers.right[order], ease[order], answers.at[order]
    position = None if position is None else position[order]
    state = np.zeros((len(Run._fields), lockstep.steps[0].stop))
    state[Run._fields.index("at")] = np.nan
    before = []
    for step in lockstep.steps:
        state = state[:, : step.stop - step.start]
        before.append(state)
        run = Run._make(state)
        reached = run.tries + 1 if position is None else position[step]
        after = np.array(run_after(run, right[step], ease[step], memory, reached, at[step]))
        state = after if counts_all else np.where(np.isnan(right[step]), state, after)
    return Run._make(np.concatenate(before, axis=1).take(lockstep.place, axis=1))
