"""Fits mastery and the chance of a right answer: ease, then tracing and tables, then the top layer."""

from collections.abc import Sequence

import numpy as np

from tutor_core.course.model import TopicHeader
from tutor_core.fitting.answers import Answers
from tutor_core.fitting.calibrating import fit_layer
from tutor_core.fitting.difficulty import fit_ease
from tutor_core.fitting.forward import forms_of, row_signals
from tutor_core.fitting.tracing import Tracing
from tutor_core.mastery.factors import Floats
from tutor_core.mastery.fit import DEFAULTS, AnswerFit
from tutor_core.mastery.rates import Terms


def fit_answers(answers: Answers, topics: Sequence[TopicHeader] = ()) -> AnswerFit:
    """`topics` are the course's. Any other topic in the answers stands alone."""
    counts = answers.is_predicted
    if not counts.any():
        return DEFAULTS.answers
    ease = fit_ease(answers)
    row_ease = ease.topics.total[answers.topic] + ease.without_own
    forms = forms_of(answers, row_ease)
    ability = np.asarray(forms.overall.level)
    tracing = Tracing(answers.where(counts), topics, ease.without_own[counts], ability[counts])
    pools = {
        "ease": ease.topics,
        "guess": tracing.guess,
        "slip": tracing.slip,
        "practice": tracing.practice,
        "explanation": tracing.explanation,
    }
    fit = AnswerFit(
        overall=Terms(**{name: pool.common for name, pool in pools.items()}),
        topics={
            answers.topics[topic]: Terms(**{name: pool.own[topic] for name, pool in pools.items()})
            for topic in np.flatnonzero(np.bincount(answers.topic[counts])).tolist()
        },
        questions=_eases(answers, ease.questions),
        guess_per_ease=tracing.guess_slope,
        slip_per_ease=tracing.slip_slope,
        prior=tracing.priors.common,
        tables=tracing.priors.tables,
        ability_weight=tracing.ability_weight,
        half_life=tracing.half_life,
    )
    of_topics = Terms().but(**{name: pool.total[answers.topic] for name, pool in pools.items()})
    terms = of_topics + fit.question_terms(ease.without_own)
    return fit.but(layer=fit_layer(answers, row_signals(answers, fit, topics, terms, forms)))


def _eases(answers: Answers, eases: Floats) -> dict[str, float]:
    asked = np.flatnonzero(np.bincount(answers.question[answers.is_predicted]))
    return dict(zip((answers.questions[each] for each in asked.tolist()), eases[asked].round(4).tolist(), strict=True))
