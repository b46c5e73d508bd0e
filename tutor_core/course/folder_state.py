"""A quick look at a course folder, enough to tell whether anything that is taught has changed."""

import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from tutor_core.course.files import is_inside
from tutor_core.course.media import MEDIA_TYPES

# Where an import keeps its record. While the second exists, the course's files are part old and part new.
IMPORT_FOLDER = ".import"
UNFINISHED_IMPORT = f"{IMPORT_FOLDER}/unfinished.json"

_NEVER_TAUGHT = (IMPORT_FOLDER, ".git", ".venv", "node_modules")
_MEDIA, _TEXT = tuple(MEDIA_TYPES), (".md", ".yml", ".yaml")

# Each file's size, and the times at which its content and its inode last changed, by its path in the course.
FolderState = dict[str, tuple[int, int, int]]


def folder_state(folder: Path, *apart_from: Path) -> FolderState:
    """Empty for a folder that is not there."""
    root = folder.resolve()
    state = dict(_files(root, str(root), "", (str(root), *map(str, apart_from))))
    with suppress(OSError):
        state[UNFINISHED_IMPORT] = _stamp((root / UNFINISHED_IMPORT).stat())
    return state


def _stamp(status: os.stat_result) -> tuple[int, int, int]:
    return status.st_size, status.st_mtime_ns, status.st_ctime_ns


def _files(root: Path, folder: str, prefix: str, barred: tuple[str, ...]) -> Iterator[tuple[str, tuple[int, int, int]]]:
    with suppress(OSError), os.scandir(folder) as entries:
        for entry in entries:
            try:
                if entry.is_dir():
                    real = os.path.realpath(entry) if entry.is_symlink() else entry.path
                    if entry.name not in _NEVER_TAUGHT and real not in barred and is_inside(Path(real), root):
                        yield from _files(root, real, f"{prefix}{entry.name}/", (*barred, real))
                elif _is_taught(prefix, entry.name.lower()) and entry.is_file():
                    yield prefix + entry.name, _stamp(entry.stat())
            except OSError:
                continue


def _is_taught(prefix: str, name: str) -> bool:
    if name.endswith(_TEXT):
        is_in_place = prefix.startswith("topics/") or (not prefix and name in ("course.yml", "course.yaml"))
        return is_in_place and not name.startswith((".", "~"))
    return name.endswith(_MEDIA)
