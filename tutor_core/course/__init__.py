"""A course folder, read into immutable values."""

from tutor_core.course.faults import CourseError, Fault
from tutor_core.course.loading import load_course
from tutor_core.course.model import Course, Material, Topic

__all__ = ["Course", "CourseError", "Fault", "Material", "Topic", "load_course"]
