"""What an importer hands to the writer: a course in memory, with an account of what did not fit."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from tutor_core.course.topic_reader import read_sections
from tutor_core.grading import Key

MAX_ID_BYTES = 80

_ACCENTS = re.compile(r"(?<=[A-Za-z])[\u0300-\u036f]+|’")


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
    # In a template, the formula of a tolerance that varies, by the answer that it belongs to.
    tolerances: dict[str, str] = field(default_factory=dict)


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
    # The bank that it is from.
    file: str = ""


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
    # The files of notes that its text is from.
    files: tuple[str, ...] = ()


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
    # What was taken in with a change or a loss.
    changed: tuple[LeftOut, ...] = ()
    # The user gave the title, so a later import keeps it.
    is_title_chosen: bool = False

    @property
    def questions(self) -> int:
        return sum(len(topic.questions) for topic in self.topics)

    @property
    def materials(self) -> int:
        return sum(len(read_sections(topic.text)) for topic in self.topics)


class Names:
    """Hands out ids that are valid in a course and as file names, and distinct even where case is ignored."""

    def __init__(self, taken: Iterable[str] = ()) -> None:
        self._taken = {name.lower() for name in taken}
        self._copies: Counter[str] = Counter()

    def claim(self, wanted: str) -> str:
        name = first = safe_name(wanted)
        while name.lower() in self._taken:
            self._copies[first.lower()] += 1
            name = f"{first}-{self._copies[first.lower()] + 1}"
        self._taken.add(name.lower())
        return name


def safe_name(text: str) -> str:
    """Latin letters lose their accents, and other scripts stay as they are."""
    letters = unicodedata.normalize("NFC", _ACCENTS.sub("", unicodedata.normalize("NFKD", text)))
    name = re.sub(r"[^\w.]+", "-", letters)
    return name.encode()[:MAX_ID_BYTES].decode(errors="ignore").strip("-._") or "item"
