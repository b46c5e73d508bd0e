"""A trained planner with the comparison that judged it, and those that come with Tutorloop."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

from tutor_core.course import Course
from tutor_core.planning.network import FEATURE_SET, Network, load_network
from tutor_core.planning.outline import outline_of
from tutor_core.planning.report import Comparison
from tutor_core.values import Value

_SHIPPED = Path(__file__).with_name("shipped")


class Record(Value):
    command: str
    shape: str
    """Of the course that it was compared on."""
    features: str = FEATURE_SET
    comparison: Comparison

    def holds_for(self, course: Course) -> bool:
        return (self.shape, self.features) == (outline_of(course).shape, FEATURE_SET)


class Trained(NamedTuple):
    network: Network
    record: Record

    def save(self, folder: Path) -> None:
        name = self.record.comparison.course
        (folder / f"{name}.safetensors").write_bytes(self.network.saved)
        (folder / f"{name}.json").write_text(self.record.model_dump_json() + "\n")


@cache
def shipped() -> dict[str, Trained]:
    """By the course's id."""
    return {
        path.stem: Trained(
            load_network(path.with_suffix(".safetensors").read_bytes()), Record.model_validate_json(path.read_bytes())
        )
        for path in _SHIPPED.glob("*.json")
    }
