"""From the user's files to a finished course folder, or to nothing at all."""

import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from tutor_core.importers.archives import unpacked
from tutor_core.importers.draft import CourseDraft, ImportRefused, LeftOut
from tutor_core.importers.oatutor import OATutorImporter
from tutor_core.importers.openstax import OpenStaxImporter
from tutor_core.importers.writer import refuse_occupied, write_course


class Importer(Protocol):
    @property
    def reads(self) -> str:
        """What it takes, to finish the sentence "I can import …"."""

    def recognises(self, sources: Sequence[Path]) -> bool: ...

    def read(self, sources: Sequence[Path], select: str | None) -> CourseDraft: ...


IMPORTERS: tuple[Importer, ...] = (OpenStaxImporter(), OATutorImporter())


@dataclass(frozen=True)
class ImportReport:
    title: str
    topics: int
    questions: int
    source_steps: int
    left_out: list[LeftOut]
    notes: list[str]
    materials: int = 0


def import_course(sources: Sequence[Path], out: Path, select: str | None = None) -> ImportReport:
    """Write the course in `sources` (files, folders or archives) to `out`. Raises `ImportRefused`."""
    try:
        refuse_occupied(out)
        with tempfile.TemporaryDirectory(prefix="tutorloop-import-") as scratch:
            folders = [unpacked(source, Path(scratch, str(number))) for number, source in enumerate(sources)]
            draft = _importer_for(folders, sources).read(folders, select)
            write_course(draft, out)
    except OSError as error:
        raise ImportRefused(f"{error.filename or out}: {error.strerror or error}.") from error
    questions = sum(len(topic.questions) for topic in draft.topics)
    return ImportReport(
        draft.title,
        len(draft.topics),
        questions,
        draft.source_steps,
        list(draft.left_out),
        list(draft.notes),
        draft.materials,
    )


def _importer_for(folders: Sequence[Path], sources: Sequence[Path]) -> Importer:
    for importer in IMPORTERS:
        if importer.recognises(folders):
            return importer
    named = ", ".join(map(str, sources)) or "nothing"
    raise ImportRefused(f"Cannot import {named}. What can be imported: {'; '.join(each.reads for each in IMPORTERS)}.")
