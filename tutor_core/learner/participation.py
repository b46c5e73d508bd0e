"""A student's part in a study, and how their arm is taught."""

from typing import Literal

from pydantic import Field

from tutor_core.values import Value

Sitting = Literal["pre", "post"]


class Treatment(Value):
    """The defaults are the tutor as everyone outside a study has it."""

    evidence: Literal["both", "bayes", "fuzzy"] = "both"
    policy: Literal["mdp", "ladder", "fixed"] = "mdp"
    uses_style: bool = True


class Participation(Value):
    study: str
    has_declined: bool = False
    invited_on: int | None = None
    """The day of the last invitation to the test that is due."""
    credits: tuple[float, ...] = ()
    """For each question answered so far in that test."""
    scores: dict[Sitting, float] = Field(default_factory=dict)
    arm: str | None = None
    treatment: Treatment = Treatment()
    held_out: tuple[str, ...] = ()
    """The tests' fixed questions, which practice would give away."""
