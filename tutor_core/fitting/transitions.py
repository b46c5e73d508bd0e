"""Fits the MDP's transitions, with the defaults as the prior. Its rewards are judgements, and are not fitted."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit, log_expit

from tutor_core.explanations.paper import GRADES
from tutor_core.explanations.teaching import DEFAULT_TABLES, Situation, TeachingTables, log_odds_of_passing
from tutor_core.fitting.history import Visit
from tutor_core.mastery.factors import Floats
from tutor_core.vocabulary import Depth

_OF_PASSING = (
    "by_grade",
    "by_depth",
    "after_a_miss",
    "per_depth_above_a_miss",
    "new_explanation",
    "worked_example",
    "per_depth_skipped",
)
_OF_GRADES = ("passed_at_top", "passed_below", "missed")
_FITTED = (*_OF_PASSING, *_OF_GRADES, "topic_check")
_PRECISION, _PRIOR_VISITS = 2.0, 10.0
# The defaults rule some changes of grade out, and one such must not decide a comparison.
_LEAST_CHANCE = 0.02


def fit_teaching(visits: Sequence[Visit]) -> TeachingTables:
    taught = [visit for visit in visits if visit.step.direction != "jump"]
    estimate = replace(_with_passing(taught), **_grade_tables(taught), topic_check=_topic_check(visits))
    return _filled(_flat(estimate, _FITTED), _FITTED)


def visit_likelihoods(visits: Sequence[Visit], tables: TeachingTables, since: float) -> dict[str, float]:
    """For each student, the log likelihood of what came of their steps after that time."""
    found = dict.fromkeys((visit.student for visit in visits), 0.0)
    for visit in (each for each in visits if each.at > since):
        row, is_check = GRADES.index(visit.situation.grade), visit.step.direction == "jump"
        if is_check:
            passing = tables.topic_check[row] * (1 if visit.situation.passed else 0.5)
        else:
            passing = expit(log_odds_of_passing(visit.situation, visit.step.depth, tables))
        found[visit.student] += math.log(passing if visit.passed else 1 - passing)
        if visit.grade and not is_check:
            chances = np.maximum(getattr(tables, _grade_table(visit))[row], _LEAST_CHANCE)
            found[visit.student] += math.log(chances[GRADES.index(visit.grade)] / chances.sum())
    return found


def _with_passing(visits: Sequence[Visit]) -> TeachingTables:
    usual = _flat(DEFAULT_TABLES, _OF_PASSING)
    counts: Counter[tuple[Situation, Depth, bool]] = Counter((v.situation, v.step.depth, v.passed) for v in visits)
    # The log odds are linear in the terms, so a table with one term set to 1 gives that term's column.
    units = [_filled(unit, _OF_PASSING) for unit in np.eye(len(usual))]
    rows = [
        [log_odds_of_passing(now, depth, unit) * (2 * passed - 1) for unit in units] for now, depth, passed in counts
    ]
    design, weights = np.reshape(rows, (-1, len(usual))), np.array(list(counts.values()))

    def loss(terms: Floats) -> tuple[float, Floats]:
        apart, log_odds = terms - usual, design @ terms
        value = _PRECISION * apart @ apart / 2 - weights @ log_expit(log_odds)
        return value, _PRECISION * apart - (weights * expit(-log_odds)) @ design

    return _filled(minimize(loss, usual, jac=True).x, _OF_PASSING)


def _grade_table(visit: Visit) -> str:
    return "missed" if not visit.passed else "passed_at_top" if visit.step.depth == "basic" else "passed_below"


def _grade_tables(visits: Sequence[Visit]) -> dict[str, Any]:
    counts = {name: _PRIOR_VISITS * np.array(getattr(DEFAULT_TABLES, name)) for name in _OF_GRADES}
    for visit in visits:
        if visit.grade:
            counts[_grade_table(visit)][GRADES.index(visit.situation.grade), GRADES.index(visit.grade)] += 1
    return {name: each / each.sum(axis=1, keepdims=True) for name, each in counts.items()}


def _topic_check(visits: Sequence[Visit]) -> Any:
    passes, tries = _PRIOR_VISITS * np.array(DEFAULT_TABLES.topic_check), np.full(len(GRADES), _PRIOR_VISITS)
    for visit in (each for each in visits if each.step.direction == "jump"):
        passes[GRADES.index(visit.situation.grade)] += visit.passed
        tries[GRADES.index(visit.situation.grade)] += 1 if visit.situation.passed else 0.5
    return np.minimum(passes / tries, 0.99)


def _flat(tables: TeachingTables, names: Sequence[str]) -> Floats:
    return np.concatenate([np.ravel(getattr(tables, name)) for name in names])


def _filled(values: Floats, names: Sequence[str]) -> TeachingTables:
    numbers = iter(values.tolist())

    def shaped_as(usual: Any) -> Any:
        return tuple(map(shaped_as, usual)) if isinstance(usual, tuple) else next(numbers)

    return replace(DEFAULT_TABLES, **{name: shaped_as(getattr(DEFAULT_TABLES, name)) for name in names})
