"""Courses that were added in the console: kept in the home, named in the database, and served like any other."""

import logging
import secrets
import shutil
from dataclasses import replace
from pathlib import Path

from sqlalchemy import delete, select, update

from bot.launcher.home import Home
from tutor_core.course import Course, CourseError, load_course
from tutor_core.importers.draft import safe_name
from tutor_core.instructors import Accounts, Instructor
from tutor_core.search.course_search import vectors_file
from tutor_core.storage.tables import courses, metadata, students
from tutor_core.tutor import Tutor

logger = logging.getLogger(__name__)


class Uploads:
    """A course's versions are numbered folders. One appears whole, by a rename, and the highest is the course."""

    def __init__(self, tutor: Tutor, home: Home) -> None:
        self._tutor = tutor
        self._shelf = home.uploads
        self._indexes = home.search

    def ids(self) -> list[str]:
        with self._tutor.store.reading() as connection:
            return list(connection.scalars(select(courses.c.id).where(courses.c.is_uploaded)))

    def folder(self, course_id: str) -> Path:
        return self._shelf / course_id / str(self._last_version(course_id))

    def serve_all(self) -> None:
        for course_id in self.ids():
            try:
                self._tutor.teach(self._loaded(course_id, self.folder(course_id)))
            except CourseError as error:
                logger.warning("The uploaded course %s is not served, as it has faults:\n%s", course_id, error)

    def add(self, source: Path, owner: Instructor, name: str) -> str:
        """Serves a copy of the course in `source`, under a new id made from `name`. Raises CourseError."""
        return self.add_as(f"{safe_name(name).lower()}-{secrets.token_hex(3)}", source, owner)

    def add_as(self, course_id: str, source: Path, owner: Instructor) -> str:
        try:
            self.put(course_id, source)
        except BaseException:
            self.remove(course_id)
            raise
        with self._tutor.store.transaction() as connection:
            connection.execute(update(courses).where(courses.c.id == course_id).values(is_uploaded=True))
        accounts = Accounts(self._tutor.store)
        accounts.set_courses(owner, [*accounts.named(owner.name).courses, course_id])
        return course_id

    def put(self, course_id: str, source: Path) -> None:
        """Serves a copy of `source` as the next version. The one before is kept."""
        version = self._last_version(course_id) + 1
        shelf = self._shelf / course_id
        draft, folder = shelf / "draft", shelf / str(version)
        course = self._loaded(course_id, source)
        shutil.rmtree(draft, ignore_errors=True)
        shutil.copytree(source, draft)
        draft.rename(folder)
        try:
            self._tutor.teach(replace(course, folder=folder))
        except BaseException:
            shutil.rmtree(folder)
            raise
        shutil.rmtree(shelf / str(version - 2), ignore_errors=True)

    def remove(self, course_id: str) -> None:
        """With its students and all else that is stored about it."""
        self._tutor.stop_teaching(course_id)
        with self._tutor.store.transaction() as connection:
            connection.execute(delete(students).where(students.c.course_id == course_id))
            for table in reversed(metadata.sorted_tables):
                if "course_id" in table.c:
                    connection.execute(delete(table).where(table.c.course_id == course_id))
            connection.execute(delete(courses).where(courses.c.id == course_id))
        self._tutor.store.scrub()
        shutil.rmtree(self._shelf / course_id, ignore_errors=True)
        vectors_file(self._indexes, course_id).unlink(missing_ok=True)

    def _last_version(self, course_id: str) -> int:
        return max((int(path.name) for path in (self._shelf / course_id).glob("[0-9]*")), default=0)

    def _loaded(self, course_id: str, folder: Path) -> Course:
        return replace(load_course(folder), id=course_id)
