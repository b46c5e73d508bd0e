"""Opens a course for teaching."""

from pathlib import Path

from tutor_core.course.check import check_course
from tutor_core.course.faults import CourseError
from tutor_core.course.model import Course


def load_course(folder: Path) -> Course:
    """Raises CourseError for a faulty course. Each template is tried once; `check_course` tries it many times."""
    report = check_course(folder, template_draws=1)
    if report.errors:
        raise CourseError(report.errors)
    return report.course
