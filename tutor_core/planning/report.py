"""A comparison of planners on simulated students, and whether a learned one passes it."""

from collections.abc import Iterable
from typing import Literal

from pydantic import Field

from tutor_core.values import Value

ALL = "all"
LEARNED, PLAIN_ROW = "DQN with the MDP", "Plain planner with the MDP"
GOAL = 0.2
# A planner is worse in a family if its interval says so or, however wide that is, if its mean is this much worse.
_TOLERANCE = 0.02


class Estimate(Value):
    """With its 95% interval."""

    mean: float
    low: float
    high: float


class Result(Value):
    steps: Estimate
    """To true mastery. A student who does not get there counts as the most steps allowed."""
    mastered: float
    """The share who got there."""
    knowledge: Estimate
    """At equal effort."""
    saved: Estimate
    """The share of these steps that the table's last row saves, student for student."""
    curve: tuple[float, ...]
    """Mean true knowledge after 0, 1, 2 and more steps for each topic."""


class Row(Value):
    name: str
    kind: Literal["non-adaptive", "adaptive", "learned"] = "adaptive"
    settings: str = ""
    results: dict[str, Result]
    """By family, and for `ALL` together."""


class Verdict(Value):
    passes: bool
    beats_plain: bool
    findings: tuple[str, ...]


class Comparison(Value):
    course: str
    topics: int
    """How many with questions were simulated."""
    students: int
    """In each family."""
    seed: int
    trained_on: tuple[str, ...]
    """The families that the DQN was trained on, and the baselines tuned on."""
    policy: str | None = None
    planners: tuple[Row, ...]
    variants: dict[str, tuple[Row, ...]] = Field(default_factory=dict)

    @property
    def families(self) -> list[str]:
        return [name for name in self.planners[0].results if name != ALL]

    def verdict(self) -> Verdict:
        """Only where there is a `policy`, which is the last of the planners."""
        baselines = self.planners[:-1]
        plain = next(row for row in baselines if row.name == PLAIN_ROW)
        rival = _best((row for row in baselines if row.kind == "non-adaptive"), ALL)
        best = {family: _best(baselines, family) for family in self.families}
        behind = {family: row for family, row in best.items() if _is_worse(row.results[family].saved)}
        saved, over_plain = rival.results[ALL].saved, plain.results[ALL].saved
        in_families = [
            f"In the {family} family it takes {in_words(row.results[family].saved)} than the best: {row.name}."
            for family, row in behind.items()
        ]
        return Verdict(
            passes=saved.mean >= GOAL and not behind,
            beats_plain=over_plain.low > 0 and not any(_is_worse(each.saved) for each in plain.results.values()),
            findings=(
                f"It takes {in_words(saved)} than the best non-adaptive baseline: {rival.name}. "
                f"The goal is {GOAL:.0%} fewer.",
                *(in_families or ["In no family is it worse than the best baseline."]),
                f"It takes {in_words(over_plain)} than the plain planner.",
            ),
        )


def in_words(saved: Estimate) -> str:
    if saved.mean >= 0:
        return f"{saved.mean:.1%} fewer steps ({saved.low:.1%} to {saved.high:.1%})"
    return f"{-saved.mean:.1%} more steps ({-saved.high:.1%} to {-saved.low:.1%})"


def _best(rows: Iterable[Row], family: str) -> Row:
    return min(rows, key=lambda row: row.results[family].steps.mean)


def _is_worse(saved: Estimate) -> bool:
    return saved.high < 0 or saved.mean < -_TOLERANCE
