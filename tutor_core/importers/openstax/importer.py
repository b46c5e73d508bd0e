"""Which of the sources is the book, which the pool, and which book is meant."""

import re
from collections.abc import Sequence
from pathlib import Path

from tutor_core.importers.draft import CourseDraft
from tutor_core.importers.oatutor import OATutorImporter
from tutor_core.importers.openstax.book import Collection, find_collections, read_collection
from tutor_core.importers.openstax.course import read_book, reading_course
from tutor_core.importers.openstax.merging import with_book
from tutor_core.importers.selection import choose

# A pool's course names have the publisher, and the books' titles have the edition.
_PUBLISHER = re.compile(r"^\s*openstax\b\W*(?=\w)", re.IGNORECASE)
_EDITION = re.compile(r"\W+\d+e\s*$", re.IGNORECASE)
_POOLS = OATutorImporter()


class OpenStaxImporter:
    reads = "an OpenStax book (the folder with collections and modules, or an archive of it), alone or with one pool"

    def recognises(self, sources: Sequence[Path]) -> bool:
        others = [source for source in sources if not find_collections(source)]
        return len(others) < len(sources) and (not others or _POOLS.recognises(others))

    def read(self, sources: Sequence[Path], select: str | None) -> CourseDraft:
        found = {source: find_collections(source) for source in sources}
        collections = [read_collection(file) for files in found.values() for file in files]
        pools = [source for source, files in found.items() if not files]
        if not pools:
            return reading_course(read_book(_selected(collections, select)))
        # With one book, the name is there to choose the pool's course.
        collection = collections[0] if len(collections) == 1 else _selected(collections, select)
        practice = _POOLS.read(pools, _EDITION.sub("", select) if select else None)
        return with_book(practice, read_book(collection))


def _selected(collections: Sequence[Collection], select: str | None) -> Collection:
    titles = [collection.title for collection in collections]
    return collections[choose(titles, select and _PUBLISHER.sub("", select), "source", "book")]
