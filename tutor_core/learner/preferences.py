"""A student's style: inferred from their choices, except where they have stated it."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from tutor_core.course import Material
from tutor_core.learner.state import Learner
from tutor_core.style import CLEAR_STYLE, PAIRS, Style, StyleParameters, Traits, route_beliefs, style_beliefs


class Preference(NamedTuple):
    pair: tuple[Style, Style]
    style: Style | None
    """The one of the two that is stated or clear, if either is."""
    is_stated: bool


def style_of(learner: Learner, parameters: StyleParameters) -> dict[str, float]:
    """The probability of each of the eight states."""
    inferred = {**style_beliefs(learner.picks, parameters), **route_beliefs(learner.jumps, parameters.stay)}
    return _as_stated(learner, inferred)


def taste_of(learner: Learner, parameters: StyleParameters) -> dict[str, float]:
    """The six states that order materials, as far as the tutor may act on them."""
    return _as_stated(learner, style_beliefs(learner.picks if learner.treatment.uses_style else (), parameters))


def route_of(learner: Learner, parameters: StyleParameters) -> Style | None:
    """Sequential or global, if the tutor may act on either."""
    beliefs = route_beliefs(learner.jumps if learner.treatment.uses_style else (), parameters.stay)
    return _clear(PAIRS[-1], _as_stated(learner, beliefs))


def preferences_of(learner: Learner, parameters: StyleParameters) -> Iterator[Preference]:
    """What the tutor acts on, which is what the student is told."""
    taste = taste_of(learner, parameters)
    for pair in PAIRS:
        style = _clear(pair, taste) if pair[0] in taste else route_of(learner, parameters)
        yield Preference(pair, style, style in learner.stated_style)


def _as_stated(learner: Learner, inferred: Mapping[str, float]) -> dict[str, float]:
    stated = learner.stated_style
    corrected = (style for pair in PAIRS if not set(pair).isdisjoint(stated) for style in pair)
    return {**inferred, **{style: float(style in stated) for style in corrected if style in inferred}}


def _clear(pair: tuple[Style, Style], beliefs: Mapping[str, float]) -> Style | None:
    return next((style for style in pair if beliefs[style] >= CLEAR_STYLE), None)


def traits_of(material: Material) -> Traits:
    return Traits(format=material.format, type=material.type, interactivity=material.interactivity)
