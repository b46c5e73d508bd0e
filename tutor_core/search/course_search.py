"""A course's search index, built when it is first needed."""

import threading
from pathlib import Path

from tutor_core.course import Course
from tutor_core.search.index import PassageIndex
from tutor_core.search.passages import passages_of


class CourseSearch:
    def __init__(self, course: Course, cache_folder: Path | None = None) -> None:
        self._course = course
        self._cache = cache_folder / f"{course.id}.vectors" if cache_folder else None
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
