"""Fits on one set of answers, and predicts another."""

from collections.abc import Sequence

import numpy as np

from tutor_core.course.model import TopicHeader
from tutor_core.fitting.answer_fit import fit_answers
from tutor_core.fitting.answers import Answers, Columns, Row
from tutor_core.fitting.forward import Prediction, predict
from tutor_core.mastery.fit import AnswerFit


def fit_columns(train: Columns, topics: Sequence[TopicHeader] = ()) -> AnswerFit:
    return fit_answers(Answers.of_columns(train).in_order()[0], topics)


def predict_rows(
    fit: AnswerFit, train: Sequence[Row], test: Sequence[Row], topics: Sequence[TopicHeader] = ()
) -> Prediction:
    """For `test`, in its order. A student who is also in `train` goes on from their earlier answers there."""
    students = {row.student for row in test}
    earlier = [row for row in train if row.student in students]
    answers, places = Answers.of([*earlier, *test]).in_order()
    of_test = np.argsort(places)[len(earlier) :]
    return Prediction(*(column[of_test] for column in predict(answers, fit, topics)))
