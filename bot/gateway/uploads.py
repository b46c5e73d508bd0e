"""Courses that were added in the console: kept in the home, named in the database, and served like any other."""

import logging
import secrets
import shutil
import threading
import time
from dataclasses import replace
from pathlib import Path

from filelock import FileLock
from sqlalchemy import delete, select, update

from bot.launcher.home import Home
from tutor_core.course import Course, CourseError, load_course
from tutor_core.importers import ImportRefused
from tutor_core.importers.draft import safe_name
from tutor_core.instructors import Accounts, Instructor
from tutor_core.search.course_search import vectors_file
from tutor_core.storage.archives import fetch_archive, last_version, store_archive
from tutor_core.storage.locks import hold, hold_students
from tutor_core.storage.tables import courses, metadata, students
from tutor_core.tutor import Tutor

_CHANGED_MEANWHILE = "Nothing was changed, as someone else changed this course meanwhile. Upload your files again."

logger = logging.getLogger(__name__)


class Uploads:
    """A course's versions are numbered folders, each of which appears whole, by a rename.

    On SQLite the highest is the course. On PostgreSQL the database holds the course, and the folders are copies.
    """

    def __init__(self, tutor: Tutor, home: Home) -> None:
        self._tutor, self._store = tutor, tutor.store
        self._shelf = home.uploads
        self._indexes = home.search
        # Against other threads, and other servers with this home.
        self._changing = FileLock(home.path / "uploads.lock")

    def ids(self) -> list[str]:
        return list(self._folders())

    def folder(self, course_id: str) -> Path:
        """Of the latest version."""
        self.catch_up(course_id)
        return self._folders().get(course_id) or self._shelf / course_id / "0"

    def serve_all(self) -> None:
        for course_id in self.out_of_step():
            try:
                self.catch_up(course_id)
            except CourseError as error:
                logger.warning("The uploaded course %s is not served, as it has faults:\n%s", course_id, error)

    def out_of_step(self) -> list[str]:
        """The courses that have been added, updated or removed, but not by this server."""
        folders = {name: classroom.course.folder for name, classroom in self._tutor.classrooms.items()}
        served = {name: folder for name, folder in folders.items() if folder.parent == self._shelf / name}
        return sorted({name for name, _ in served.items() ^ self._folders().items()})

    def catch_up(self, course_id: str, stop: threading.Event | None = None) -> None:
        """Raises CourseError."""
        with self._changing:
            if course_id not in self.out_of_step():
                return
            if (folder := self._folders().get(course_id)) is None:
                self._forget(course_id)
            elif (
                folder.exists()
                or self._store.is_sqlite
                or fetch_archive(self._store, course_id, folder, self._vectors(course_id))
            ):
                self._tutor.teach(self._loaded(course_id, folder), stop)
                self._prune(folder)

    def add(self, source: Path, owner: Instructor, name: str) -> str:
        """Serves a copy of the course in `source`, under a new id made from `name`. Raises CourseError."""
        return self.add_as(f"{safe_name(name).lower()}-{secrets.token_hex(3)}", source, owner)

    def add_as(self, course_id: str, source: Path, owner: Instructor) -> str:
        try:
            self.put(course_id, source)
            Accounts(self._store).add_course(owner, course_id)
        except BaseException:
            self.remove(course_id)
            raise
        return course_id

    def put(self, course_id: str, source: Path, made_from: Path | None = None) -> None:
        """Serves a copy of `source` as the next version. Raises ImportRefused if `made_from` has been replaced."""
        course, shelf = self._loaded(course_id, source), self._shelf / course_id
        with self._changing:
            before = self._folders().get(course_id)
            if made_from and made_from != before:
                raise ImportRefused(_CHANGED_MEANWHILE)
            # By the clock, so that no number is used twice, even once a backup has been restored.
            version = max(int(time.time()), last_version(shelf) + 1, int(before.name) + 1 if before else 0)
            draft, folder = shelf / "draft", shelf / str(version)

            def publish() -> None:
                self._publish(course_id, draft, version, before)
                draft.rename(folder)

            shutil.rmtree(draft, ignore_errors=True)
            try:
                shutil.copytree(source, draft)
                self._tutor.teach(replace(course, folder=folder), once_ready=publish)
            finally:
                shutil.rmtree(draft, ignore_errors=True)
            self._prune(folder)

    def remove(self, course_id: str) -> None:
        """With its students and all else that is stored about it."""
        theirs = students.c.course_id == course_id
        with self._changing:
            self._tutor.stop_teaching(course_id)
            with self._store.transaction() as connection:
                hold_students(connection, select(students.c.id).where(theirs))
                hold(connection, f"upload:{course_id}")
                # No student joins on another server meanwhile.
                connection.execute(select(courses.c.id).filter_by(id=course_id).with_for_update())
                connection.execute(delete(students).where(theirs))
                for table in reversed(metadata.sorted_tables):
                    if "course_id" in table.c:
                        connection.execute(delete(table).where(table.c.course_id == course_id))
                connection.execute(delete(courses).where(courses.c.id == course_id))
            self._store.scrub()
            self._forget(course_id)

    def _publish(self, course_id: str, draft: Path, version: int, before: Path | None) -> None:
        with self._store.transaction() as connection:
            if not self._store.is_sqlite:
                hold(connection, f"upload:{course_id}")
                latest = connection.scalar(select(courses.c.upload).filter_by(id=course_id))
                if latest != (int(before.name) if before else None):
                    raise ImportRefused(_CHANGED_MEANWHILE)
                store_archive(connection, course_id, version, draft, self._vectors(course_id))
            connection.execute(update(courses).filter_by(id=course_id).values(is_uploaded=True))

    def _folders(self) -> dict[str, Path]:
        """Where the latest version of each course is, or is to be put."""
        with self._store.reading() as connection:
            rows = connection.execute(select(*courses.c["id", "upload"]).where(courses.c.is_uploaded).order_by("id"))
            return {name: self._shelf / name / str(at or last_version(self._shelf / name)) for name, at in rows}

    def _prune(self, latest: Path) -> None:
        """The version before is kept, as a turn or a download may still be reading it."""
        versions = sorted(int(path.name) for path in latest.parent.glob("[0-9]*"))
        for version in [each for each in versions if each < int(latest.name)][:-1]:
            shutil.rmtree(latest.with_name(str(version)), ignore_errors=True)

    def _forget(self, course_id: str) -> None:
        self._tutor.stop_teaching(course_id)
        shutil.rmtree(self._shelf / course_id, ignore_errors=True)
        self._vectors(course_id).unlink(missing_ok=True)

    def _vectors(self, course_id: str) -> Path:
        return vectors_file(self._indexes, course_id)

    def _loaded(self, course_id: str, folder: Path) -> Course:
        return replace(load_course(folder), id=course_id)
