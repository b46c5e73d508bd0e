"""Fits on one set of answers, and predicts another."""

from collections.abc import Sequence

import numpy as np

from tutor_core.course.model import TopicHeader
from tutor_core.fitting.answer_file import in_order
from tutor_core.fitting.answer_fit import fit_answers
from tutor_core.fitting.answers import Answers, Row
from tutor_core.fitting.forward import Prediction, predict
from tutor_core.mastery.fit import AnswerFit


def fit_rows(train: Sequence[Row], topics: Sequence[TopicHeader] = ()) -> AnswerFit:
    return fit_answers(Answers.of(in_order(train)[0]), topics)


def predict_rows(
    fit: AnswerFit, train: Sequence[Row], test: Sequence[Row], topics: Sequence[TopicHeader] = ()
) -> Prediction:
    """For `test`, in its order. A student who is also in `train` goes on from their earlier answers there."""
    students = {row.student for row in test}
    earlier = [row for row in train if row.student in students]
    rows, places = in_order([*earlier, *test])
    of_test = np.argsort(places)[len(earlier) :]
    return Prediction(*(column[of_test] for column in predict(Answers.of(rows), fit, topics)))
