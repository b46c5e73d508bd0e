"""Which of the sources is the book, and which book is meant."""

from collections.abc import Sequence
from pathlib import Path

from tutor_core.importers.draft import CourseDraft
from tutor_core.importers.openstax.book import find_collections, read_collection
from tutor_core.importers.openstax.course import read_book, reading_course


class OpenStaxImporter:
    reads = "an OpenStax book (the folder with collections/ and modules/, or an archive of it)"

    def recognises(self, sources: Sequence[Path]) -> bool:
        return len(sources) == 1 and bool(find_collections(sources[0]))

    def read(self, sources: Sequence[Path], select: str | None) -> CourseDraft:
        return reading_course(read_book(read_collection(find_collections(sources[0])[0])))
