"""What the student model is measured against: untuned knowledge tracing, and logistic regression on counts."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np
from scipy import sparse
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import OneHotEncoder

from tutor_core.fitting.answers import Row
from tutor_core.mastery.factors import Floats

_DECAYS = (0.5, 0.8, 0.95)


def untuned_tracing(test: Sequence[Row]) -> Floats:
    """With prior, learn, guess and slip all 0.1."""
    beliefs, chances = defaultdict[tuple[str, str], float](lambda: 0.1), []
    for row in test:
        belief = beliefs[row.student, row.topic]
        chances.append(belief * 0.9 + (1 - belief) * 0.1)
        belief = belief * 0.9 / chances[-1] if row.right else belief * 0.1 / (1 - chances[-1])
        beliefs[row.student, row.topic] = belief + (1 - belief) * 0.1
    return np.array(chances)


def regression(train: Sequence[Row], test: Sequence[Row], with_recency: bool) -> Floats:
    """On the question, the topic, and the logs of earlier rights and wrongs: in all, and by topic."""
    questions, topics = (OneHotEncoder(handle_unknown="ignore") for _ in range(2))
    questions.fit([[row.question] for row in train])
    topics.fit([[row.topic] for row in train])

    def design(rows: Sequence[Row]) -> sparse.csr_matrix:
        of_topic, counts = topics.transform([[row.topic] for row in rows]), np.array(list(_counts(rows)))
        by_topic = [of_topic.multiply(counts[:, [column]]) for column in (0, 1)]
        shared = counts if with_recency else counts[:, :4]
        return sparse.hstack(
            [questions.transform([[row.question] for row in rows]), of_topic, *by_topic, shared]
        ).tocsr()

    model = LogisticRegression(solver="liblinear").fit(design(train), [row.right for row in train])
    return np.asarray(model.predict_proba(design(test))[:, 1])


def _counts(rows: Sequence[Row]) -> Iterator[list[float]]:
    """Before each row: four log counts, and then decaying averages of the marks on the topic and in all."""
    seen = defaultdict[object, list[float]](lambda: [0.0] * (2 + len(_DECAYS)))
    for row in rows:
        topic, overall = seen[row.student, row.topic], seen[row.student]
        yield [*np.log1p(topic[:2] + overall[:2]), *topic[2:], *overall[2:]]
        for each in (topic, overall):
            each[int(row.right)] += 1
            each[2:] = [
                decay * old + (1 - decay) * (2 * row.right - 1) for decay, old in zip(_DECAYS, each[2:], strict=True)
            ]
