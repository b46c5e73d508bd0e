"""Turning other people's course formats into a course folder."""

from tutor_core.importers.draft import ImportRefused, LeftOut
from tutor_core.importers.importing import import_course
from tutor_core.importers.report import ImportReport

__all__ = ["ImportRefused", "ImportReport", "LeftOut", "import_course"]
