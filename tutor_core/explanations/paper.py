"""The published MDP, to the letter. Its grades and rewards are also the base of the one that teaches."""

from typing import Literal

from tutor_core.explanations.solver import Outcome
from tutor_core.vocabulary import DEPTHS, Depth

Grade = Literal["H", "M", "L"]
GRADES: tuple[Grade, ...] = ("H", "M", "L")
DISCOUNT = 0.9
CONCEPT_REWARD: dict[Grade, float] = {"H": 3.0, "M": 1.5, "L": -3.0}
STEP_REWARD: dict[Grade, float] = {"H": -0.1, "M": -0.2, "L": -0.3}
_GRADE_CHANGE = {"H": (0.85, 0.10, 0.05), "M": (0.30, 0.40, 0.30), "L": (0.10, 0.40, 0.50)}
_REACHED, _STRAYED = 0.91, 0.03

PaperState = tuple[Depth, Grade]


def grade_of(mastery: float) -> Grade:
    return "H" if mastery >= 0.8 else "M" if mastery >= 0.4 else "L"


def paper_process() -> dict[PaperState, dict[Depth, list[Outcome[PaperState]]]]:
    """An action is the depth aimed at. Arriving at a basic concept ends the episode."""
    return {(depth, grade): {aim: _outcomes(grade, aim) for aim in DEPTHS} for depth in DEPTHS for grade in GRADES}


def _outcomes(grade: Grade, aim: Depth) -> list[Outcome[PaperState]]:
    return [
        Outcome(
            chance * (_REACHED if depth == aim else _STRAYED),
            (CONCEPT_REWARD if depth == "basic" else STEP_REWARD)[after],
            None if depth == "basic" else (depth, after),
        )
        for depth in DEPTHS
        for after, chance in zip(GRADES, _GRADE_CHANGE[grade], strict=True)
    ]
