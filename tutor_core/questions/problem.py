"""One drawn instance of a question. It is stored whole, so editing the course never changes an open question."""

import hashlib
from typing import Any

from pydantic import Field

from tutor_core.grading.key import Key
from tutor_core.plots import Plot
from tutor_core.values import Value
from tutor_core.vocabulary import Depth


class Hint(Value):
    """A rung of the hint ladder. With a key it is a scaffold step, which the student answers."""

    text: str
    key: Key | None = None


class Problem(Value):
    question: str
    seed: int
    topics: tuple[str, ...]
    depth: Depth
    prompt: str
    key: Key
    hints: tuple[Hint, ...] = ()
    solution: str = ""
    attribution: str = ""
    plot: Plot | None = None
    as_written: Key | None = None
    """The course's own key, where an instructor has corrected it."""
    values: dict[str, Any] = Field(default_factory=dict, exclude=True)

    @property
    def written_key(self) -> Key:
        return self.as_written or self.key

    @property
    def fingerprint(self) -> str:
        """Equal for two draws that a student could answer from memory, however their options are shuffled."""
        right = sorted(option.text for option in self.written_key.options if option.correct)
        pairs = sorted((pair.left, pair.right) for pair in self.key.pairs)
        shown = (self.prompt, right, self.plot.id if self.plot else "", *pairs)
        return hashlib.blake2b(repr(shown).encode(), digest_size=4).hexdigest()
