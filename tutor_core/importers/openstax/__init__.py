"""OpenStax books in CNXML."""

from tutor_core.importers.openstax.book import COLLECTION_SUFFIX, Collection, read_collection
from tutor_core.importers.openstax.course import read_book, reading_course
from tutor_core.importers.openstax.merging import with_book

__all__ = ["COLLECTION_SUFFIX", "Collection", "read_book", "read_collection", "reading_course", "with_book"]
