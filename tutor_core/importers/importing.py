"""From the user's files to a finished course folder, or to nothing at all."""

import tempfile
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from tutor_core.importers.draft import ImportRefused
from tutor_core.importers.drafting import draft_course
from tutor_core.importers.progress import Track, untracked
from tutor_core.importers.report import ImportReport, report_on
from tutor_core.importers.updating.differences import Consent, additions_only
from tutor_core.importers.updating.update import update_course
from tutor_core.importers.writer import holds_a_course, refuse_occupied, write_course


def import_course(
    sources: Sequence[Path],
    out: Path,
    select: str | None = None,
    *,
    title: str | None = None,
    speaker_notes: bool = False,
    track: Track = untracked,
    consent: Consent = additions_only,
) -> ImportReport:
    """Write the course in `sources` to `out`, or merge it into the course there. Raises `ImportRefused`."""
    try:
        if not holds_a_course(out):
            refuse_occupied(out)
        with tempfile.TemporaryDirectory(prefix="tutorloop-import-") as scratch:
            draft = draft_course(
                sources, Path(scratch), out, select=select, title=title, track=track, speaker_notes=speaker_notes
            )
            if holds_a_course(out):
                return replace(report_on(draft), update=update_course(draft, out, consent))
            write_course(draft, out)
    except OSError as error:
        raise ImportRefused(f"{error.filename or out}: {error.strerror or error}.") from error
    return report_on(draft)
