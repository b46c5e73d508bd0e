"""OATutor content pools."""

from tutor_core.importers.oatutor.course import read_pool
from tutor_core.importers.oatutor.pool import PLANS_FILE

__all__ = ["PLANS_FILE", "read_pool"]
