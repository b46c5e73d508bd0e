"""Sources that are whole courses already: an OATutor pool, an OpenStax book, or the two together."""

import re
from collections.abc import Sequence
from pathlib import Path

from tutor_core.importers.draft import CourseDraft, ImportRefused
from tutor_core.importers.oatutor import read_pool
from tutor_core.importers.openstax import Collection, read_book, read_collection, reading_course, with_book
from tutor_core.importers.selection import choose

# A pool's course names have the publisher, and the books' titles have the edition.
_PUBLISHER = re.compile(r"^\s*openstax\b\W*(?=\w)", re.IGNORECASE)
_EDITION = re.compile(r"\W+\d+e\s*$", re.IGNORECASE)


def read_packages(pools: Sequence[Path], books: Sequence[Path], select: str | None) -> CourseDraft | None:
    """`pools` are folders, and `books` are collection files."""
    if len(pools) > 1:
        raise ImportRefused(f"There are several pools here: {', '.join(each.name for each in pools)}. Name one.")
    collections = [read_collection(file) for file in books]
    if not collections:
        return read_pool(pools[0], select) if pools else None
    if not pools:
        return reading_course(read_book(_selected(collections, select)))
    # With one book, the name is there to choose the pool's course.
    collection = collections[0] if len(collections) == 1 else _selected(collections, select)
    practice = read_pool(pools[0], _EDITION.sub("", select) if select else None)
    return with_book(practice, read_book(collection))


def _selected(collections: Sequence[Collection], select: str | None) -> Collection:
    titles = [collection.title for collection in collections]
    return collections[choose(titles, select and _PUBLISHER.sub("", select), "source", "book")]
