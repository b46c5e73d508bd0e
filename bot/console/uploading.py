"""From uploaded files to a course folder."""

import os
import shutil
import subprocess
import sys
import zipfile
from collections.abc import Sequence
from pathlib import Path, PurePosixPath

from starlette.datastructures import UploadFile

import bot
from tutor_core.importers import ImportRefused
from tutor_core.importers.archives import Unpacker
from tutor_core.importers.gathering import in_teaching_order
from tutor_core.importers.sources import Unreadable

MAX_IMPORT_SECONDS = 900


def built_course(
    files: Sequence[UploadFile], scratch: Path, earlier: Path | None, title: str, may_overwrite: bool
) -> tuple[Path, str]:
    """A course in `scratch`, and what there is to say about it. `earlier` is not touched. Raises `ImportRefused`."""
    sources = _saved(files, scratch / "files")
    if len(sources) == 1 and (whole := _whole_course_in(sources[0], scratch)):
        if earlier and not may_overwrite:
            raise ImportRefused("This zip is a whole course, which would replace yours. Tick the box to allow that.")
        return whole, ""
    if earlier:
        shutil.copytree(earlier, scratch / "course")
    options = [*([f"--title={title}"] if title else []), *(["--yes"] if may_overwrite else [])]
    return scratch / "course", _imported([str(each.relative_to(scratch)) for each in sources], options, scratch)


def _saved(files: Sequence[UploadFile], folder: Path) -> list[Path]:
    folder.mkdir()
    for file in files:
        name = "".join(filter(str.isprintable, PurePosixPath((file.filename or "").replace("\\", "/")).name))
        if not name.strip(".") or len(name.encode()) > 255 or (folder / name).exists():
            raise ImportRefused(f'The file name "{name[:100]}" is too long, empty, or there twice. Rename the file.')
        with (folder / name).open("wb") as copy:
            shutil.copyfileobj(file.file, copy)
    if not files:
        raise ImportRefused("Choose at least one file.")
    return in_teaching_order(folder)


def _whole_course_in(file: Path, scratch: Path) -> Path | None:
    if file.suffix.lower() != ".zip" or not zipfile.is_zipfile(file):
        return None
    try:
        folder = Unpacker(scratch / "unpacked").unpack(file, file.name)
    except Unreadable as fault:
        raise ImportRefused(f"{file.name}: {fault}.") from fault
    places = (folder, *sorted(folder.iterdir()))
    return next((place for place in places if any(place.glob("course.y*ml")) and (place / "topics").is_dir()), None)


def _imported(sources: Sequence[str], options: Sequence[str], scratch: Path) -> str:
    """In a process of its own, so that a heavy or damaged file cannot slow or stop the students' server."""
    command = [sys.executable, "-P", "-m", "bot", "course", "import", "--out=course", *options, "--", *sources]
    environment = os.environ | {"PYTHONPATH": str(Path(bot.__file__).parents[1]), "PYTHONUTF8": "1"}
    try:
        run = subprocess.run(
            command,
            cwd=scratch,
            env=environment,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            timeout=MAX_IMPORT_SECONDS,
        )
    except subprocess.TimeoutExpired as error:
        limit = f"{MAX_IMPORT_SECONDS // 60} minutes"
        raise ImportRefused(f"The import took over {limit}. Upload fewer files at a time.") from error
    if run.returncode:
        cause = run.stderr.partition("Error: ")[2] if "Traceback" not in run.stderr else ""
        cause = cause.replace("import again with --yes", "upload the files again with the box ticked")
        raise ImportRefused(f"{run.stdout}\n{cause or 'The import failed on one of these files.'}".strip())
    return run.stdout.partition("\nThe full report is in")[0].replace(" to course: ", ": ", 1)
