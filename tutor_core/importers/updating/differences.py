"""What an import into an existing course would do, as it is put to the instructor."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from tutor_core.importers.draft import ImportRefused

Action = Literal["add", "change", "move", "reorder", "remove", "conflict"]


@dataclass(frozen=True)
class Difference:
    action: Action
    # "question", "topic", "picture" …
    kind: str
    name: str
    # For a conflict: why, both versions (empty where one side has none), and whether an earlier import listed it.
    cause: str = ""
    mine: str = ""
    source: str = ""
    is_standing: bool = field(default=False, compare=False)


@dataclass(frozen=True)
class Update:
    differences: list[Difference]
    # With no record, what seems new may be something that the instructor deleted.
    may_restore: bool = False
    # Materials and questions that are in the course and not in these sources, and stay.
    others: int = 0
    backup: Path | None = None

    def having(self, action: Action) -> list[Difference]:
        return [each for each in self.differences if each.action == action]

    @property
    def is_empty(self) -> bool:
        return all(each.is_standing for each in self.differences)

    @property
    def needs_consent(self) -> bool:
        return any(not each.is_standing and (each.action != "add" or self.may_restore) for each in self.differences)


# Shown what would happen, it gives the conflicts in which the source is to win, or raises `ImportRefused`.
Consent = Callable[[Update], Collection[Difference]]


def additions_only(update: Update) -> Collection[Difference]:
    if update.needs_consent:
        raise ImportRefused("Nothing was changed. To make these changes, import again with --yes.")
    return ()
