"""What a fit comes to. A server reads these without loading what does the fitting."""

from typing import Literal

from tutor_core.mastery.fit import Fit
from tutor_core.values import Value

LEAST_STUDENTS = 8

Part = Literal["answers", "style", "teaching"]
Verdict = Literal["better", "no_better", "too_little"]


class Band(Value):
    """The answers whose predicted chance fell in one tenth of the scale."""

    predicted: float
    right: float
    answers: int


class Figures(Value):
    auc: float | None
    log_loss: float
    calibration_error: float
    """The gap between `predicted` and `right`, averaged over the answers."""
    bands: tuple[Band, ...]


class Comparison(Value):
    """Of a new fit with the live one, on students whom the new one has not seen."""

    verdict: Verdict
    students: int
    records: int
    gain: float = 0.0
    """In log likelihood for each record."""
    margin: float = 0.0
    """How far the gain may be off by chance."""


class Report(Value):
    parts: dict[Part, Comparison]
    before: Figures | None = None
    after: Figures | None = None
    """These two are of the answers that were compared on: by the fit that was live, and by the new one."""

    @property
    def better(self) -> list[Part]:
        return [part for part, comparison in self.parts.items() if comparison.verdict == "better"]


class Learned(Value):
    fit: Fit
    seen_until: dict[Part, float]
    """For each part that came from the course's log, the time of the last record that it saw."""


class Refit(Value):
    report: Report
    learned: Learned | None
    """None if no part is better. Otherwise the live fit, with those that are in place of its own."""
