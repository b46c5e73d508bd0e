"""The top layer: a logistic regression from the network's posterior and the student's form to a calibrated chance."""

from collections.abc import Mapping

import numpy as np
from pydantic import Field
from scipy.special import expit, logit

from tutor_core.mastery.factors import Numbers
from tutor_core.mastery.form import Run, seconds_since
from tutor_core.mastery.rates import Kind
from tutor_core.values import Value

# A shorter gap is mostly the time taken to answer, which is not known when a question is chosen.
_BREAK_FROM_SECONDS = 900
_LEAST_CHANCE = 0.005


class Layer(Value):
    """Weights by the signal's name: for the whole course, and what each topic adds to them."""

    weights: dict[str, float]
    topics: dict[str, dict[str, float]] = Field(default_factory=dict)

    def chance(self, topic: str, signals: Mapping[str, Numbers]) -> Numbers:
        weights = (*self.weights.items(), *self.topics.get(topic, {}).items())
        return chance_from(sum(weight * signals[name] for name, weight in weights))


DEFAULT_LAYER = Layer(weights={"constant": 0.3, "network": 0.6, "ability": 0.6, "ease": 0.5})


def chance_from(log_odds: Numbers) -> Numbers:
    return np.minimum(np.maximum(expit(log_odds), _LEAST_CHANCE), 1 - _LEAST_CHANCE)


def signals(
    *,
    traced: Numbers,
    mastery: Numbers,
    ease: Numbers,
    kind: Kind,
    newly_taught: Numbers,
    overall: Run,
    topic: Run,
    now: Numbers,
) -> dict[str, Numbers]:
    """`traced` is the network's own chance of a right answer, and `now` is in seconds."""
    answers_between = (overall.position - topic.position) * (topic.tries > 0)
    return {
        "constant": 1.0,
        "network": logit(traced),
        "mastery": 2 * mastery - 1,
        "ease": ease,
        "luck": kind.luck,
        "is_easy": kind.is_easy,
        "newly_taught": newly_taught,
        "ability": overall.level,
        "topic_ability": topic.level,
        "answers_between": np.log1p(answers_between),
        "is_return": answers_between > 0,
        **_of_run("", overall, now),
        **_of_run("topic_", topic, now),
    }


def _of_run(prefix: str, run: Run, now: Numbers) -> dict[str, Numbers]:
    return {
        f"{prefix}tries": np.log1p(run.tries) / 2,
        f"{prefix}is_first": run.tries == 0,
        f"{prefix}rights_in_a_row": np.log1p(np.maximum(run.streak, 0)),
        f"{prefix}misses_in_a_row": np.log1p(np.maximum(-run.streak, 0)),
        f"{prefix}latest": run.latest,
        f"{prefix}recent": run.recent,
        f"{prefix}lately": run.lately,
        # An unknown time counts as no break.
        f"{prefix}break": np.log1p(np.fmax(seconds_since(run, now) - _BREAK_FROM_SECONDS, 0) / 3600) / 3,
    }
