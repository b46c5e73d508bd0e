"""What an importer hands to the writer: a course in memory, with an account of what did not fit."""

import re
import unicodedata
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from tutor_core.grading import Key

MAX_ID_LENGTH = 80


class ImportRefused(Exception):
    """Nothing was written. The message says why, and what to do."""


class LeftOut(NamedTuple):
    place: str
    reason: str


@dataclass(frozen=True)
class TaskDraft:
    """A Markdown prompt and its key."""

    prompt: str
    key: Key
    shuffle: bool = True


@dataclass(frozen=True)
class QuestionDraft:
    id: str
    task: TaskDraft
    hints: tuple[str | TaskDraft, ...] = ()
    solution: str = ""
    also_tests: tuple[str, ...] = ()
    attribution: str = ""
    # A template's settings and formulas, as in a course file.
    cases: tuple[dict[str, str | float], ...] = ()
    variables: dict[str, str] = field(default_factory=dict)
    # What was guessed about it, and why, for a comment in the course.
    guess: str = ""


@dataclass(frozen=True)
class TopicDraft:
    id: str
    title: str
    suggests: tuple[str, ...] = ()
    aliases: tuple[str, ...] = ()
    skills: tuple[str, ...] = ()
    # The Markdown below the front matter.
    text: str = ""
    questions: tuple[QuestionDraft, ...] = ()
    # What was guessed about it, and why, for comments in its front matter.
    guesses: tuple[str, ...] = ()


@dataclass(frozen=True)
class CourseDraft:
    title: str
    description: str
    attribution: str
    topics: tuple[TopicDraft, ...]
    # How many questions the source holds, imported or not.
    source_steps: int
    # The file to copy for each name under media/.
    media: dict[str, Path] = field(default_factory=dict)
    left_out: tuple[LeftOut, ...] = ()
    notes: tuple[str, ...] = ()

    @property
    def materials(self) -> int:
        return sum(line.startswith("## ") for topic in self.topics for line in topic.text.splitlines())


class Names:
    """Hands out ids that are valid in a course and as file names, and distinct even where case is ignored."""

    def __init__(self) -> None:
        self._taken: set[str] = set()

    def claim(self, wanted: str) -> str:
        name = first = safe_name(wanted)
        copy = 1
        while name.lower() in self._taken:
            copy += 1
            name = f"{first}-{copy}"
        self._taken.add(name.lower())
        return name


def safe_name(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode()
    return re.sub(r"[^\w.]+", "-", letters)[:MAX_ID_LENGTH].strip("-._") or "item"
