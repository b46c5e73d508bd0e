"""OATutor content pools."""

from tutor_core.importers.oatutor.course import OATutorImporter

__all__ = ["OATutorImporter"]
