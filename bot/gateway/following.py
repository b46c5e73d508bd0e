"""Keeps a served course in step with its folder."""

import logging
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from tutor_core.course import Course, CourseError
from tutor_core.course.folder_state import FolderState
from tutor_core.course.kept import KeptCourse, StillChanging
from tutor_core.course.lineage import Lineage
from tutor_core.language.model_files import ModelUnavailable
from tutor_core.lesson.wording import counted
from tutor_core.storage.failures import DatabaseUnavailable
from tutor_core.tutor import Tutor

# Looking, unlike a notice from the system, works on network drives and when the folder itself is replaced.
_LOOK_EVERY_SECONDS = 1.0
_MOST_SHARE_OF_A_CORE = 0.005
_RETRY_AFTER_SECONDS = 30
_LISTED = 10

logger = logging.getLogger(__name__)


class Follower:
    """Raises CourseError if the folder is faulty and has never been served."""

    def __init__(self, folder: Path, keep_in: Path, tell: Callable[[str], None]) -> None:
        self.folder = folder
        self._tell = tell
        self._kept = KeptCourse(folder, keep_in)
        self._read: FolderState = {}
        self._retry_at: float | None = None
        self._setback = ""
        self.course = self._first_version()
        self._seen = self._read
        self._kept.accept(self.course)

    @contextmanager
    def following(self, tutor: Tutor) -> Iterator[None]:
        stop = threading.Event()
        self._tell_of_history(tutor, None)
        # A daemon, so that Ctrl-C does not wait for a large course to be read.
        threading.Thread(target=self._follow, args=(tutor, stop), daemon=True).start()
        try:
            yield
        finally:
            stop.set()

    def close(self) -> None:
        self._kept.close()

    def step(self, tutor: Tutor, stop: threading.Event | None = None) -> None:
        """Takes up an edit once two looks in a row agree, so that a save in progress is left to finish."""
        earlier, self._seen = self._seen, self._kept.look()
        is_due = self._seen != self._read or (self._retry_at is not None and time.monotonic() > self._retry_at)
        if not is_due or self._seen != earlier:
            return
        if self._seen != self._read:
            self._setback = self._setback and "edited since"
        self._read, self._retry_at = self._seen, None
        try:
            self._take_up(tutor, stop)
        except (StillChanging, InterruptedError, DatabaseUnavailable):
            self._retry_at = 0
        except CourseError as error:
            self._hold_back(self._faults(error))
        except Exception as error:
            # Whatever it is, the class goes on; and a full disk or a model out of reach may pass with no edit.
            if self._hold_back(f"  {error}") and not isinstance(error, OSError | ModelUnavailable):
                logger.exception("The edited course could not be made ready")
            self._retry_at = time.monotonic() + _RETRY_AFTER_SECONDS

    def _first_version(self) -> Course:
        while True:
            self._read = self._kept.look()
            try:
                return self._kept.read(self._read)
            except StillChanging:
                time.sleep(_LOOK_EVERY_SECONDS)
            except CourseError as error:
                if (course := self._kept.last_good()) is None:
                    self.close()
                    raise
                self._hold_back(self._faults(error))
                return course

    def _follow(self, tutor: Tutor, stop: threading.Event) -> None:
        pause = _LOOK_EVERY_SECONDS
        while not stop.wait(pause):
            started, read = time.thread_time(), self._read
            self.step(tutor, stop)
            is_idle = self._seen == read and self._retry_at is None
            pause = max(_LOOK_EVERY_SECONDS, is_idle * (time.thread_time() - started) / _MOST_SHARE_OF_A_CORE)

    def _take_up(self, tutor: Tutor, stop: threading.Event | None) -> None:
        course, before = self._kept.read(self._read), tutor.classrooms[self.course.id].lineage
        tutor.teach(course, stop)
        self._kept.accept(course)
        self.course, self._setback = course, ""
        size = f"{counted(len(course.topics), 'topic')} and {counted(len(course.questions), 'question')}"
        self._tell(f"✓ {self.folder} is live as edited, with {size}.")
        self._tell_of_history(tutor, before)

    def _faults(self, error: CourseError) -> str:
        lines = [f"  {self.folder / fault.file}:{fault.line}: {fault.message}" for fault in error.faults]
        rest = [f"  … and {len(lines) - _LISTED} more, which 'tutorloop course check' lists"] if lines[_LISTED:] else []
        return "\n".join(lines[:_LISTED] + rest)

    def _hold_back(self, cause: str) -> bool:
        is_news, self._setback = cause != self._setback, cause
        if is_news:
            self._tell(f"✗ NOT LIVE: {self.folder} has faults, so students get its last good version.\n{cause}")
        return is_news

    def _tell_of_history(self, tutor: Tutor, before: Lineage | None) -> None:
        """At the start, of all history that is under an id that has gone; after an edit, of what the edit did."""
        now = tutor.classrooms[self.course.id].lineage
        topics, questions = tutor.stranded_history(self.course.id)
        for kind, ids, earlier, stranded in (
            ("topic", now.topics, before and before.topics, topics),
            ("question", now.questions, before and before.questions, questions),
        ):
            if earlier:
                renamed = [f"'{old}' is now '{new}'" for old, new in ids.renamed.items() if earlier.now(old) != new]
                if renamed:
                    self._tell(f"  Students' history follows each {kind} to its new id: {_some(renamed)}.")
                stranded = Counter({item: count for item, count in stranded.items() if item in earlier.present})
            if stranded:
                listed = _some([f"'{item}' ({counted(count, 'student')})" for item, count in stranded.most_common()])
                self._tell(
                    f"! {self.folder} no longer has these {kind}s, on which students have history: {listed}.\n"
                    f"  The history is kept. If one has a new id, add 'formerly: {stranded.most_common()[0][0]}' "
                    "(its old id) under the new one."
                )


def _some(items: list[str]) -> str:
    return ", ".join(items[:_LISTED]) + (f" and {len(items) - _LISTED} more" if items[_LISTED:] else "")
