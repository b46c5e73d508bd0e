"""Replaces several files of a course as one step, which is undone if it does not finish."""

import os
import shutil
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path

from filelock import FileLock, Timeout

from tutor_core.course.files import is_inside
from tutor_core.course.folder_state import IMPORT_FOLDER, UNFINISHED_IMPORT, FolderState, folder_state
from tutor_core.importers.draft import ImportRefused, Names
from tutor_core.importers.updating.record import digest
from tutor_core.values import Value

_REPLACED, _STAGED = f"{IMPORT_FOLDER}/replaced", f"{IMPORT_FOLDER}/staged"


class _Journal(Value):
    backup: str
    # The digest of what is being put at each path; None where a file is being removed.
    written: dict[str, str | None]


def replace_files(folder: Path, files: Mapping[str, bytes | Path | None], as_read: FolderState) -> Path:
    """Gives the folder in which the files that were there are kept."""
    with _alone_in(folder):
        if folder_state(folder) != as_read:
            raise ImportRefused(f"{folder} was edited during the import, so nothing was changed. Import again.")
        earlier = (path.name for path in _within(folder, _REPLACED).glob("*"))
        backup = f"{_REPLACED}/{Names(earlier).claim(f'{datetime.now():%Y-%m-%d-%H%M%S}')}"
        staged, written = _within(folder, _STAGED), dict[str, str | None]()
        try:
            for name, content in files.items():
                if (target := _within(folder, name)).exists():
                    _save(folder / backup / name, target)
                if content is not None:
                    _save(staged / name, content, like=target)
                written[name] = None if content is None else digest(staged / name)
            _save(staged / "journal", _Journal(backup=backup, written=written).model_dump_json().encode())
            (staged / "journal").replace(folder / UNFINISHED_IMPORT)
            for name, content in files.items():
                (folder / name).parent.mkdir(exist_ok=True)
                (folder / name).unlink() if content is None else (staged / name).replace(folder / name)
            (folder / UNFINISHED_IMPORT).unlink()
        finally:
            _undo(folder)
    return folder / backup


def undo_unfinished(folder: Path) -> None:
    if (folder / UNFINISHED_IMPORT).exists():
        with _alone_in(folder):
            _undo(folder)


def _undo(folder: Path) -> None:
    """A file that has been edited since stays as it is."""
    staged = _within(folder, _STAGED)
    if (folder / UNFINISHED_IMPORT).exists():
        try:
            journal = _Journal.model_validate_json((folder / UNFINISHED_IMPORT).read_bytes())
        except ValueError as error:
            advice = f"Delete it; the course's earlier files are in {folder / _REPLACED}."
            raise ImportRefused(f"{folder / UNFINISHED_IMPORT} is damaged. {advice}") from error
        for name, written in journal.written.items():
            target, kept = _within(folder, name), _within(folder, f"{journal.backup}/{name}")
            if written != (digest(target) if target.exists() else None):
                continue
            if kept.exists():
                _save(staged / "restored", kept)
                (staged / "restored").replace(target)
            else:
                target.unlink(missing_ok=True)
        (folder / UNFINISHED_IMPORT).unlink()
    shutil.rmtree(staged, ignore_errors=True)


@contextmanager
def _alone_in(folder: Path) -> Iterator[None]:
    try:
        with FileLock(_within(folder, f"{IMPORT_FOLDER}/lock"), blocking=False):
            yield
    except Timeout as error:
        raise ImportRefused(f"Another import is writing to {folder}. Wait for it, and import again.") from error


def _within(folder: Path, name: str) -> Path:
    if not is_inside(folder / name, folder):
        raise ImportRefused(f"{folder / name} leads out of the course, so nothing was changed.")
    return folder / name


def _save(path: Path, content: bytes | Path, like: Path | None = None) -> None:
    """Onto the disk itself, since what replaces a file must outlast a power cut as well as the file would have."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as file:
        file.write(content if isinstance(content, bytes) else content.read_bytes())
        file.flush()
        os.fsync(file.fileno())
    model = like or content
    if isinstance(model, Path) and model.exists():
        shutil.copymode(model, path)
