"""Private copies of a course folder's good versions. Students are served from one, so no edit can break it."""

import hashlib
import os
import secrets
import shutil
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from filelock import FileLock, Timeout
from pydantic import TypeAdapter, ValidationError

from tutor_core.course.faults import CourseError, Fault
from tutor_core.course.files import is_inside
from tutor_core.course.folder_state import FolderState, folder_state
from tutor_core.course.loading import load_course
from tutor_core.course.model import Course

_STATE: TypeAdapter[FolderState] = TypeAdapter(FolderState)
_EMPTIED = "the file is now empty, as after a save that failed; if that is meant, delete it"


class StillChanging(Exception):
    """The folder changed while it was being read."""


class _Copy:
    """Locked for as long as a server uses it, since servers that share a home clear up after each other."""

    def __init__(self, place: Path) -> None:
        self.place = place
        self.files = place / "files"
        self.lock = FileLock(place / "lock", thread_local=False)

    def state(self) -> FolderState:
        """How the instructor's folder looked when this was copied from it."""
        try:
            return _STATE.validate_json((self.place / "state.json").read_bytes())
        except (OSError, ValidationError):
            return {}


class KeptCourse:
    def __init__(self, folder: Path, keep_in: Path) -> None:
        self.folder = folder.absolute()
        self.id = folder.resolve().name
        self._keep_in = keep_in.resolve()
        # By the whole path, as two folders may have the same name.
        self._shelf = self._keep_in / hashlib.blake2b(os.fsencode(folder.resolve()), digest_size=10).hexdigest()
        self._lock = FileLock(self._keep_in / "lock", thread_local=False)
        self._held: list[_Copy] = []
        self._accepted: _Copy | None = None

    def look(self) -> FolderState:
        """The copies, and the home that they are in, may lie inside the course's folder."""
        return folder_state(self.folder, self._keep_in, self._keep_in.parent)

    def read(self, state: FolderState) -> Course:
        """The folder, which looked like `state`, as a course in a copy. Raises CourseError or StillChanging."""
        try:
            if not self.folder.is_dir():
                raise CourseError([Fault("course.yml", 1, "the course's folder is not there")])
            course = load_course(self.folder)
            copy = self._copy(state)
        except (CourseError, OSError):
            if self.look() == state:
                raise
            raise StillChanging from None
        if self.look() != state:
            raise StillChanging
        return replace(course, id=self.id, folder=copy.files)

    def last_good(self) -> Course | None:
        with self._lock:
            last = self._last_good()
            if last is None:
                return None
            copy = self._new_copy()
            self._fill(copy, last.state(), last, last.files)
        try:
            return replace(load_course(copy.files), id=self.id)
        except CourseError:
            return None

    def accept(self, course: Course) -> None:
        """Makes it the last good version. The one before stays, for the requests that are under way."""
        copy = next(held for held in self._held if held.files == course.folder)
        with self._lock:
            (self._shelf / "next").write_text(copy.place.name)
            (self._shelf / "next").replace(self._shelf / "last-good")
            self._let_go(but=(copy, self._accepted))
            self._accepted = copy
            self._clear_up()

    def close(self) -> None:
        self._let_go(but=())

    def _let_go(self, but: tuple[_Copy | None, ...]) -> None:
        for copy in self._held:
            if copy not in but:
                copy.lock.release()
        self._held = [copy for copy in self._held if copy in but]

    def _last_good(self) -> _Copy | None:
        name = _last_good_name(self._shelf)
        return _Copy(self._shelf / name) if name and (self._shelf / name).is_dir() else None

    def _new_copy(self) -> _Copy:
        copy = _Copy(self._shelf / secrets.token_hex(6))
        copy.files.mkdir(parents=True)
        copy.lock.acquire()
        self._held.append(copy)
        return copy

    def _copy(self, state: FolderState) -> _Copy:
        with self._lock:
            last = self._accepted or self._last_good()
            before = last.state() if last else {}
            if emptied := [name for name, stamp in state.items() if not stamp[0] and before.get(name, stamp)[0]]:
                raise CourseError([Fault(name, 1, _EMPTIED) for name in emptied])
            # Copies of versions that were never accepted must not pile up.
            self._let_go(but=(self._accepted,))
            self._clear_up()
            copy = self._new_copy()
        self._fill(copy, state, last, self.folder)
        return copy

    def _fill(self, copy: _Copy, state: FolderState, last: _Copy | None, source: Path) -> None:
        """A file that has not changed is shared with the last copy, so an edit does not copy every video again."""
        before = last.state() if last else {}
        for name, stamp in state.items():
            target = copy.files / name
            target.parent.mkdir(parents=True, exist_ok=True)
            if last and before.get(name) == stamp:
                with suppress(OSError):
                    target.hardlink_to(last.files / name)
                    continue
            if is_inside(source / name, source) and os.access(source / name, os.R_OK):
                shutil.copyfile(source / name, target)
        (copy.place / "state.json").write_bytes(_STATE.dump_json(state))

    def _clear_up(self) -> None:
        for shelf in (path for path in self._keep_in.iterdir() if path.is_dir()):
            spared = _last_good_name(shelf)
            for place in (path for path in shelf.iterdir() if path.is_dir() and path.name != spared):
                with suppress(Timeout), _Copy(place).lock.acquire(blocking=False):
                    shutil.rmtree(place, ignore_errors=True)


def _last_good_name(shelf: Path) -> str | None:
    try:
        return (shelf / "last-good").read_text()
    except OSError:
        return None
