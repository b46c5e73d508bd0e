"""How easy each topic and question is, apart from who happened to answer it: a Rasch model with Gaussian priors."""

from typing import NamedTuple

import numpy as np

from tutor_core.fitting.answers import Answers
from tutor_core.fitting.pooling import Pooled, logistic, sums
from tutor_core.mastery.factors import Floats
from tutor_core.mastery.form import USUAL_EASE

_COURSE_PRECISION, _TOPIC_PRECISION, _QUESTION_PRECISION, _STUDENT_PRECISION = 2.0, 2.0, 1.5, 1.5
_ROUNDS = 3


class Ease(NamedTuple):
    topics: Pooled
    questions: Floats
    without_own: Floats
    """For each row, its question's ease as the other students alone show it.

    What is fitted later learns from this. From an ease that had seen the row, it would learn to trust ease too much.
    """


def fit_ease(answers: Answers) -> Ease:
    right, counts = np.nan_to_num(answers.right), answers.is_predicted
    topics = Pooled(len(answers.topics), _COURSE_PRECISION, _TOPIC_PRECISION)
    students, questions = np.zeros(len(answers.students)), np.zeros(len(answers.questions))

    def derivatives() -> tuple[Floats, Floats]:
        ease = (USUAL_EASE + topics.total)[answers.topic] + questions[answers.question]
        chance = logistic(ease + students[answers.student])
        return (right - chance) * counts, chance * (1 - chance) * counts

    for _ in range(_ROUNDS):
        topics.step(answers.topic, *derivatives())
        for effects, group, precision in (
            (students, answers.student, _STUDENT_PRECISION),
            (questions, answers.question, _QUESTION_PRECISION),
        ):
            slope, weight = (sums(group, each, len(effects)) for each in derivatives())
            effects += np.clip((slope - precision * effects) / (weight + precision), -1.5, 1.5)

    # One more Newton step, with every student and then without each in turn.
    gradient, curvature = derivatives()
    slope = sums(answers.question, gradient, len(questions)) - _QUESTION_PRECISION * questions
    weight = sums(answers.question, curvature, len(questions)) + _QUESTION_PRECISION
    _, pair = np.unique(answers.student * len(questions) + answers.question, return_inverse=True)
    others_slope = slope[answers.question] - np.bincount(pair, gradient)[pair]
    others_weight = weight[answers.question] - np.bincount(pair, curvature)[pair]
    return Ease(topics, questions + slope / weight, questions[answers.question] + others_slope / others_weight)
