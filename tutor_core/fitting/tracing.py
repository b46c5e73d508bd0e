"""Guess, slip, learning and forgetting, by expectation maximisation over every chain at once."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from tutor_core.course.model import TopicHeader
from tutor_core.fitting.answers import SECONDS_A_DAY, Answers
from tutor_core.fitting.pooling import Pooled
from tutor_core.fitting.tables import Priors
from tutor_core.mastery.factors import Numbers
from tutor_core.mastery.fit import DEFAULTS
from tutor_core.mastery.rates import Rates, bounded, default_rates

_COURSE_PRECISION, _TOPIC_PRECISION = 4.0, 4.0
# How far a question's ease carries into its guess and its slip, before the data have a say.
_EASE_SLOPE, _SLOPE_PRECISION = 0.8, 20.0
_ABILITY_PRECISION, _MOST_ABILITY_WEIGHT = 8.0, 2.0
_HALF_LIVES = (30.0, 3650.0)
# A small log can afford more rounds, and has each count for more.
_LEAST_ROUNDS, _MOST_ROUNDS, _ROWS_IN_ALL = 6, 24, 1_200_000


class _Beliefs(NamedTuple):
    """Given the whole chain: that the topic was known at each answer, and before that answer's chance to learn."""

    known: Numbers
    known_before: Numbers


class Tracing:
    """`ease` is each row's question's, and `ability` the student's before the row. Every row is a predicted one."""

    def __init__(self, answers: Answers, topics: Sequence[TopicHeader], ease: Numbers, ability: Numbers) -> None:
        order, self._steps = answers.by_chain.order, answers.by_chain.steps
        self.guess, self.slip, self.practice, self.explanation = (
            Pooled(len(answers.topics), _COURSE_PRECISION, _TOPIC_PRECISION) for _ in range(4)
        )
        self.guess_slope, self.slip_slope, self.ability_weight = _EASE_SLOPE, -_EASE_SLOPE, 0.0
        self.half_life = DEFAULTS.answers.half_life
        first_rows = order[self._steps[0]]
        self.priors = Priors(answers, topics, first_rows)
        self._ability = ability[first_rows]
        # Single precision halves the time, and is ample for probabilities that are bounded away from 0 and 1.
        self._right, self._ease, self._luck = (
            each[order].astype(np.float32) for each in (answers.right, ease, answers.luck)
        )
        self._topic, self._taught = answers.topic[order], np.flatnonzero(answers.newly_taught[order])
        usual = default_rates(answers.kind, answers.newly_taught)
        self._odds_against = Rates(*((1 / rate[order] - 1).astype(np.float32) for rate in usual))
        self._days = self._days_since_last(np.floor(answers.at[order] / SECONDS_A_DAY))
        rounds = min(max(_ROWS_IN_ALL // len(answers), _LEAST_ROUNDS), _MOST_ROUNDS)
        for number in range(1, rounds + 1):
            # The tables cost the most, so they take every other round.
            self._round(with_tables=(rounds - number) % 2 == 0)

    def _round(self, with_tables: bool) -> None:
        rates = self._rates()
        held = bounded(rates, self._luck)
        if_known = self._right + (1 - 2 * self._right) * held.slip
        if_not = 1 - self._right + (2 * self._right - 1) * held.guess
        prior = self.priors.chances(np.exp(self.ability_weight * self._ability))
        ratio = if_known / if_not
        if self._days is not None:
            self._step_half_life(prior, held.learn, ratio)
        known, before = self._beliefs(prior, held.learn, ratio)

        self.guess_slope += self._fit_rate(
            self.guess, self.guess_slope - _EASE_SLOPE, rates.guess, self._right, 1 - known
        )
        self.slip_slope += self._fit_rate(self.slip, self.slip_slope + _EASE_SLOPE, rates.slip, 1 - self._right, known)
        gradient, curvature = (
            known - before - (1 - before) * rates.learn,
            (1 - before) * rates.learn * (1 - rates.learn),
        )
        self.explanation.step(self._topic[self._taught], gradient[self._taught], curvature[self._taught])
        gradient[self._taught] = curvature[self._taught] = 0
        self.practice.step(self._topic, gradient, curvature)

        knew = before[self._steps[0]].astype(np.float64)
        slope = self._ability @ (knew - prior) - _ABILITY_PRECISION * self.ability_weight
        weight = self._ability**2 @ (prior * (1 - prior)) + _ABILITY_PRECISION
        self.ability_weight = float(np.clip(self.ability_weight + slope / weight, 0, _MOST_ABILITY_WEIGHT))
        self.priors.step(prior, knew, with_tables=with_tables)

    def _rates(self) -> Rates:
        """Before their bounds."""

        def shift(pooled: Pooled) -> Numbers:
            return pooled.total.astype(np.float32).take(self._topic)

        learning = shift(self.practice)
        learning[self._taught] = self.explanation.total[self._topic[self._taught]]
        shifts = (
            shift(self.guess) + self.guess_slope * self._ease,
            shift(self.slip) + self.slip_slope * self._ease,
            learning,
        )
        return Rates(*(1 / (1 + odds * np.exp(-each)) for odds, each in zip(self._odds_against, shifts, strict=True)))

    def _fit_rate(self, pooled: Pooled, slope_from_prior: float, rate: Numbers, seen: Numbers, share: Numbers) -> float:
        """Returns the change in the slope on ease."""
        gradient, curvature = share * (seen - rate), share * rate * (1 - rate)
        pooled.step(self._topic, gradient, curvature)
        slope = self._ease @ gradient - _SLOPE_PRECISION * slope_from_prior
        return float(slope / (self._ease @ (self._ease * curvature) + _SLOPE_PRECISION))

    def _days_since_last(self, days: Numbers) -> Numbers:
        gaps, last = np.zeros(len(days), dtype=np.float32), days[self._steps[0]]
        for step in self._steps if not np.isnan(days).all() else ():
            gaps[step], last = np.fmax(days[step] - last[: step.stop - step.start], 0), days[step]
        return gaps if gaps.any() else None

    def _kept(self, half_life: float) -> Numbers:
        return None if self._days is None else np.exp2(self._days / np.float32(-half_life))

    def _forward(
        self, prior: Numbers, learn: Numbers, ratio: Numbers, kept: Numbers
    ) -> tuple[Numbers, Numbers, Numbers]:
        """Given the earlier answers: the belief before the chance to learn, after it, and after the answer."""
        start, taught, end = np.empty((3, *(ratio if kept is None else kept).shape), dtype=np.float32)
        belief, stays = prior.astype(np.float32), 1 - learn
        for step in self._steps:
            belief = belief[..., : step.stop - step.start]
            belief = start[..., step] = belief if kept is None else belief * kept[..., step]
            belief = taught[..., step] = belief * stays[step] + learn[step]
            weighed = belief * ratio[step]
            # As a trace is, it is kept from certainty.
            belief = end[..., step] = np.minimum(weighed / (weighed + (1 - belief)), 0.9995)
        return start, taught, end

    def _beliefs(self, prior: Numbers, learn: Numbers, ratio: Numbers) -> _Beliefs:
        kept = self._kept(self.half_life)
        start, taught, known = self._forward(prior, learn, ratio, kept)
        not_just_learned = start / taught
        for earlier, step in zip(self._steps[-2::-1], self._steps[:0:-1], strict=True):
            going_on = slice(earlier.start, earlier.start + step.stop - step.start)
            before = known[step] * not_just_learned[step]
            if kept is not None:
                before += (1 - before) * (known[going_on] - start[step]) / (1 - start[step])
            known[going_on] = before
        return _Beliefs(known, known * not_just_learned)

    def _step_half_life(self, prior: Numbers, learn: Numbers, ratio: Numbers) -> None:
        """Up the likelihood itself, as expectation maximisation would take hundreds of rounds to move it."""
        half_lives = self.half_life * 2 ** np.array([-0.5, 0, 0.5])
        # All three in one pass, as the steps cost more than the arithmetic.
        _, taught, _ = self._forward(prior, learn, ratio, np.array([self._kept(each) for each in half_lives]))
        likelihoods = np.log(taught * ratio + 1 - taught).sum(axis=1, dtype=np.float64)
        shorter, same, longer = likelihoods - np.log(half_lives / DEFAULTS.answers.half_life) ** 2
        doublings = np.clip((longer - shorter) / max(4 * (2 * same - shorter - longer), 1e-6), -1, 1)
        self.half_life = float(np.clip(self.half_life * 2**doublings, *_HALF_LIVES))
