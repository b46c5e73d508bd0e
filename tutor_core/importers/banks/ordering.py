"""Putting items in order, asked as matching them to their positions."""

from collections.abc import Sequence

from tutor_core.importers.banks.keys import matching_key, task
from tutor_core.importers.draft import TaskDraft


def ordering_task(prompt: str, items: Sequence[str]) -> TaskDraft:
    """`items` are Markdown, in their right order."""
    pairs = ((f"Position {position}", item) for position, item in enumerate(filter(None, items), 1))
    return task(prompt, matching_key(pairs))
