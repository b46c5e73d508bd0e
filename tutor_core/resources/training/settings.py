"""What a training run is given."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from tutor_core.resources.graph import Graph
from tutor_core.resources.seeker import Case


class Fold(NamedTuple):
    """Some students' cases, and a graph without their use, whose edges would give the held-out resources away."""

    graph: Graph
    cases: Sequence[Case]


@dataclass(frozen=True)
class Settings:
    """The numbers of steps are upper bounds: little data gets fewer."""

    is_papers: bool = False
    dimensions: int = 32
    embedding_steps: int = 300
    walk_steps: int = 300
    students_per_step: int = 64
    walks_per_student: int = 4
    walk_rate: float = 0.01
    dropout: float = 0.1
    entropy: float = 0.001
    rank_epochs: int = 4
    rank_rate: float = 0.005
    rank_decay: float = 0.1
    folds: int = 5


DEFAULT = Settings()
PAPERS = Settings(is_papers=True, embedding_steps=2500, walk_rate=0.003)
