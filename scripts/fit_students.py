"""Fits the simulated students' coefficients to a log: `python -m scripts.fit_students assistments09-train.csv`.

Each skill gets two models. Knowledge tracing, by the tutor's own fit, gives the chance to learn it at a step.
An additive factors model gives the log odds of a right answer as ease + gain × earlier tries + the student's own term.
That term is integrated out, or students who stop after three right answers would bias the gain.
"""

import json
import sys
from pathlib import Path

import numpy as np
import pandas as pd  # type: ignore[import-untyped]
from scipy.optimize import minimize
from scipy.special import expit, log_expit, logsumexp

from tutor_core.fitting.answer_file import read_answers
from tutor_core.fitting.predicting import fit_columns
from tutor_core.mastery.factors import Floats
from tutor_core.mastery.rates import Kind, rates_of
from tutor_core.simulation.students import COEFFICIENTS

_CREDIT = "Fitted to ASSISTments 2009, as prepared by Gervet et al. (theophilegervet/learner-performance-prediction)"
_LEAST_STUDENTS = 200
# Only students who are stuck have more tries than this.
_MOST_TRIES = 20
_NODES, _WEIGHTS = np.polynomial.hermite_e.hermegauss(11)


def additive_factors(log: pd.DataFrame) -> tuple[pd.DataFrame, float, float]:
    """Each skill's ease and gain, and the spread of the students' terms: between students, and within one."""
    log = log.assign(tries=log.groupby(["student", "topic"]).cumcount()).query(f"tries < {_MOST_TRIES}")
    log = log.sort_values(["student", "topic", "tries"])
    skill, names = pd.factorize(log.topic)
    tries, sign = log.tries.to_numpy(float), 2.0 * log.correct.to_numpy() - 1
    starts, run = np.flatnonzero(tries == 0), np.cumsum(tries == 0) - 1

    def joint(terms: Floats) -> tuple[Floats, Floats]:
        ease, log_gain = terms[:-1].reshape(2, -1)
        margin = sign[:, None] * ((ease[skill] + np.exp(log_gain)[skill] * tries)[:, None] + terms[-1] * _NODES)
        return np.add.reduceat(log_expit(margin), starts) + np.log(_WEIGHTS / _WEIGHTS.sum()), margin

    def loss(terms: Floats) -> tuple[float, Floats]:
        by_node, margin = joint(terms)
        total, log_gain = logsumexp(by_node, axis=1), terms[len(names) : -1]
        pull = np.exp(by_node - total[:, None])[run] * sign[:, None] * expit(-margin)
        # Gains are shrunk toward their mean, with a spread of 1 in their logs.
        apart, by_row = log_gain - log_gain.mean(), pull.sum(axis=1)
        of_gain = np.bincount(skill, by_row * tries) * np.exp(log_gain) - apart
        return apart @ apart / 2 - total.sum(), -np.r_[np.bincount(skill, by_row), of_gain, (pull @ _NODES).sum()]

    start = np.r_[np.full(len(names), 0.5), np.full(len(names), -2.0), 1.0]
    terms = minimize(loss, start, jac=True, method="L-BFGS-B", options={"maxiter": 120}).x
    by_node = joint(terms)[0]
    means = pd.Series(np.exp(by_node - logsumexp(by_node, axis=1)[:, None]) @ _NODES)
    # The covariance between one student's skills, allowing for the shrinkage of posterior means.
    by_student = means.groupby(log.student.to_numpy()[starts])
    products = (by_student.sum() ** 2).sum() - (means**2).sum()
    shared = products / (by_student.size() * (by_student.size() - 1)).sum() / means.var() ** 2
    ease, log_gain = terms[:-1].reshape(2, -1)
    skills = pd.DataFrame({"ease": ease, "gain": np.exp(log_gain)}, index=names)
    return skills, terms[-1] * shared**0.5, terms[-1] * (1 - shared) ** 0.5


def main(path: Path) -> None:
    log = pd.read_csv(path, dtype={"topic": str})
    log = log[log.groupby("topic").student.transform("nunique") >= _LEAST_STUDENTS]
    skills, between, within = additive_factors(log)
    traced = fit_columns(read_answers(path).columns)
    skills["learn"] = [float(rates_of(Kind(), False, traced.topic_terms(name)).learn) for name in skills.index]
    # Shuffled once, since a course's topics take them in turn.
    rows = skills.sample(frac=1, random_state=0).round(3).to_dict("list")
    found = {"credit": _CREDIT, "between_students": round(between, 3), "within_a_student": round(within, 3), **rows}
    lines = (f" {json.dumps(name)}: {json.dumps(value)}" for name, value in found.items())
    COEFFICIENTS.write_text("{\n" + ",\n".join(lines) + "\n}\n")
    print(skills.describe().round(3), f"\nSpread: {between:.2f} between students, {within:.2f} within one")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
