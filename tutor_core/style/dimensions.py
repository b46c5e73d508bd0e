"""The style dimensions, and what a student in each state tends to pick."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, Literal

from tutor_core.values import Value
from tutor_core.vocabulary import Format, Interactivity, MaterialType

Style = Literal["verbal", "visual", "activist", "reflector", "theorist", "pragmatist", "sequential", "global"]
# The first three are inferred from the materials that a student picks, and the last from their way between topics.
PAIRS: tuple[tuple[Style, Style], ...] = (
    ("verbal", "visual"),
    ("activist", "reflector"),
    ("theorist", "pragmatist"),
    ("sequential", "global"),
)
# The chance that each of the last pair goes to another topic than the one suggested.
JUMP_CHANCES = (0.15, 0.55)

_PACE_WEIGHT = 0.2


class Traits(Value):
    format: Format = "text"
    type: MaterialType = "theory"
    interactivity: Interactivity = "low"


class Pick(Value):
    """A student's own choice. With no `passed_over`, it was a free choice among every kind of material."""

    chosen: Traits
    passed_over: tuple[Traits, ...] | None = None


@dataclass(frozen=True)
class DimensionFit:
    """A class's own version of one dimension. Its states differ only as published, so each keeps its meaning."""

    state: str
    """The first of its two."""
    stay: float
    appeal: tuple[float, ...]
    """For each format or type, in the order of their names: the log of how much more this whole class picks it."""
    contrast: float
    """How far apart the two states are, where 1 is as published. It is positive."""


@dataclass(frozen=True)
class StyleParameters:
    stay: float
    """The chance that a state holds from one pick to the next."""
    smoothing: float
    """The share of each interactivity emission that is spread evenly, so that no level is impossible."""
    fitted: tuple[DimensionFit, ...] = ()


PAPER_STYLE = StyleParameters(stay=0.7, smoothing=0.01)
DEFAULT_STYLE = StyleParameters(stay=0.97, smoothing=0.6)


@dataclass(frozen=True)
class StyleState:
    name: str
    formats: Mapping[Format, float] | None = None
    types: Mapping[MaterialType, float] | None = None
    interactivity: Interactivity | None = None

    @property
    def tastes(self) -> Mapping[Any, float]:
        return self.formats or self.types or {}

    def emission(self, traits: Traits, smoothing: float) -> float:
        chance = self.formats[traits.format] if self.formats else 1.0
        if self.types:
            chance *= self.types[traits.type]
        if self.interactivity:
            chance *= (1 - smoothing) * (traits.interactivity == self.interactivity) + smoothing / 3
        return chance

    def liking(self, traits: Traits) -> float:
        if self.types is None:
            return self.emission(traits, smoothing=0)
        suits_pace = 0.5 if traits.interactivity == "medium" else traits.interactivity == self.interactivity
        # Halved, as two dimensions speak of type and only one of format.
        return (self.types[traits.type] + _PACE_WEIGHT * suits_pace) / 2


Dimension = tuple[StyleState, StyleState]


def as_fitted(dimension: Dimension, fit: DimensionFit) -> Dimension:
    def fitted(state: StyleState, other: StyleState) -> StyleState:
        own_share = (1 + fit.contrast) / 2
        tastes = {
            name: math.exp(appeal) * state.tastes[name] ** own_share * other.tastes[name] ** (1 - own_share)
            for name, appeal in zip(sorted(state.tastes), fit.appeal, strict=True)
        }
        shares = {name: taste / sum(tastes.values()) for name, taste in tastes.items()}
        return replace(state, formats=shares) if state.formats else replace(state, types=shares)

    return fitted(*dimension), fitted(*reversed(dimension))


def _types(*most_to_least_liked: MaterialType) -> dict[MaterialType, float]:
    return dict(zip(most_to_least_liked, (0.4, 0.3, 0.2, 0.1), strict=True))


DIMENSIONS: tuple[Dimension, ...] = (
    (
        StyleState("verbal", formats={"text": 0.6, "picture": 0.3, "video": 0.1}),
        StyleState("visual", formats={"text": 0.2, "picture": 0.4, "video": 0.4}),
    ),
    (
        StyleState("activist", types=_types("puzzle", "example", "theory", "exercise"), interactivity="high"),
        StyleState("reflector", types=_types("example", "theory", "exercise", "puzzle"), interactivity="low"),
    ),
    (
        StyleState("theorist", types=_types("theory", "example", "exercise", "puzzle"), interactivity="low"),
        StyleState("pragmatist", types=_types("exercise", "example", "theory", "puzzle"), interactivity="high"),
    ),
)
