"""A simulated student's liking for words or pictures, and what the tutor's style model makes of their picks."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from tutor_core.course import Material
from tutor_core.learner.preferences import taste_of, traits_of
from tutor_core.learner.state import Learner
from tutor_core.style import CLEAR_STYLE, DEFAULT_STYLE, Pick, affinity
from tutor_core.style.dimensions import DIMENSIONS


@dataclass(frozen=True)
class Taste:
    is_visual: bool = False
    browses: float = 0.0
    """The chance that they pick one more material after a new explanation."""
    gain: float = 1.0
    """They learn so many times as much from a format that they like, and that much less from another."""

    def suits(self, material: Material) -> float:
        return self.gain if self.is_visual == (material.format != "text") else 1 / self.gain

    def pick(self, offered: Sequence[Material], rng: Random) -> tuple[Material, Pick] | None:
        if not offered[1:] or rng.random() >= self.browses:
            return None
        likes = DIMENSIONS[0][self.is_visual].tastes
        [chosen] = rng.choices(offered, [likes[material.format] for material in offered])
        others = tuple(traits_of(material) for material in offered if material is not chosen)
        return chosen, Pick(chosen=traits_of(chosen), passed_over=others)

    @staticmethod
    def ordered(learner: Learner, materials: Sequence[Material]) -> list[Material]:
        beliefs = taste_of(learner, DEFAULT_STYLE)
        return sorted(materials, key=lambda material: -affinity(traits_of(material), beliefs))

    def illustration(self, learner: Learner, materials: Sequence[Material]) -> list[Material]:
        """What a clearly visual student gets with a new explanation."""
        if not learner.picks or taste_of(learner, DEFAULT_STYLE)["visual"] < CLEAR_STYLE:
            return []
        return [material for material in self.ordered(learner, materials) if material.format != "text"][:1]
