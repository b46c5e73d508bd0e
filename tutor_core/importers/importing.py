"""From the user's files to a finished course folder, or to nothing at all."""

import tempfile
from collections.abc import Sequence
from pathlib import Path

from tutor_core.importers.draft import ImportRefused
from tutor_core.importers.drafting import draft_course
from tutor_core.importers.progress import Track, untracked
from tutor_core.importers.report import ImportReport, report_on
from tutor_core.importers.writer import refuse_occupied, write_course


def import_course(
    sources: Sequence[Path], out: Path, select: str | None = None, *, title: str | None = None, track: Track = untracked
) -> ImportReport:
    """Write the course in `sources` (files, folders or archives) to `out`. Raises `ImportRefused`."""
    try:
        refuse_occupied(out)
        with tempfile.TemporaryDirectory(prefix="tutorloop-import-") as scratch:
            draft = draft_course(sources, Path(scratch), out, select=select, title=title, track=track)
            write_course(draft, out)
    except OSError as error:
        raise ImportRefused(f"{error.filename or out}: {error.strerror or error}.") from error
    return report_on(draft)
