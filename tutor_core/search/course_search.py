"""A course's search index, built when it is first needed."""

import threading
from pathlib import Path

from tutor_core.course import Course
from tutor_core.search.index import PassageIndex
from tutor_core.search.passages import passages_of


def vectors_file(cache_folder: Path, course_id: str) -> Path:
    return cache_folder / f"{course_id}.vectors"


class CourseSearch:
    def __init__(self, course: Course, cache_folder: Path | None = None) -> None:
        self._course = course
        self._cache = vectors_file(cache_folder, course.id) if cache_folder else None
        self._lock = threading.Lock()
        self._is_built = False
        self._index: PassageIndex | None = None

    def index(self, stop: threading.Event | None = None) -> PassageIndex | None:
        """None for a course with no text, which needs no models either. Raises ModelUnavailable."""
        with self._lock:
            if not self._is_built:
                passages = passages_of(self._course)
                self._index = PassageIndex(passages, self._cache, stop) if passages else None
                self._is_built = True
            return self._index
