"""An import into a course that exists: worked out, agreed to, checked, and only then written."""

import re
import tempfile
from collections.abc import Collection, Sequence
from dataclasses import replace
from pathlib import Path

from tutor_core.course import Fault
from tutor_core.course.check import check_course
from tutor_core.course.files import is_inside, read_text
from tutor_core.course.folder_state import folder_state
from tutor_core.course.reading import CourseReading
from tutor_core.importers.draft import CourseDraft, ImportRefused
from tutor_core.importers.report import report_on
from tutor_core.importers.updating.differences import Consent, Difference, Update
from tutor_core.importers.updating.items import cut_up, items_of
from tutor_core.importers.updating.layout import Layout
from tutor_core.importers.updating.merging import Merge
from tutor_core.importers.updating.record import RECORD_FILE, Record, digest, read_record, record_of
from tutor_core.importers.updating.replacing import replace_files, undo_unfinished
from tutor_core.importers.updating.versions import lined_up
from tutor_core.importers.writer import REPORT_FILE, course_texts

CONFLICTS_FILE = "import-conflicts.md"

_PICTURE = re.compile(r"media/([\w.-]+)")
_FAULTS_LISTED = 10


def update_course(draft: CourseDraft, folder: Path, consent: Consent) -> Update:
    undo_unfinished(folder)
    updating = _Updating(draft, folder)
    update, files = updating.merged(())
    if yielded := consent(update):
        update, files = updating.merged(yielded)
    if not files:
        return update
    if not update.is_empty:
        updating.check(files)
    backup = replace_files(folder, files, updating.state)
    return replace(update, backup=backup if backup.exists() else None)


class _Updating:
    def __init__(self, draft: CourseDraft, folder: Path) -> None:
        self._draft, self._folder = draft, folder
        self.state = folder_state(folder)
        reading = CourseReading(folder)
        if reading.errors:
            raise ImportRefused(f"Nothing was changed. Mend the course first:{self._listed(reading.errors)}")
        self._texts = {name: read_text(folder / name) for name in reading.files}
        self._files = cut_up(self._texts)
        self._earlier, self._source = read_record(folder), record_of(draft, course_texts(draft))
        self._versions = lined_up(self._earlier.items, items_of(self._files), self._source.items, draft.left_out)

    def merged(self, yielded: Collection[Difference]) -> tuple[Update, dict[str, bytes | Path | None]]:
        """What it comes to, and the new content of each file that changes."""
        merge = Merge(self._versions, yielded)
        layout = Layout(self._files, self._versions, merge)
        texts = layout.texts
        pictures, media, picture_differences = self._pictures(self._texts | texts, yielded)
        content = [each for each in self._versions if each.mine and each.mine.is_content]
        update = Update(
            merge.differences + layout.differences + picture_differences,
            may_restore=not self._earlier.items and any(each.source for each in content),
            others=sum(each.source is each.earlier for each in content),
        )
        record = Record(merge.record, media, self._earlier.was_cut | self._source.was_cut)
        texts |= {RECORD_FILE: record.text, CONFLICTS_FILE: _conflicts_page(update)}
        if not update.is_empty:
            texts[REPORT_FILE] = report_on(self._draft).markdown
        encoded = {name: self._encoded(name, text) for name, text in texts.items()}
        return update, {**pictures, **{name: new for name, new in encoded.items() if new != self._content(name)}}

    def _content(self, name: str) -> bytes | None:
        return (self._folder / name).read_bytes() if (self._folder / name).is_file() else None

    def _encoded(self, name: str, text: str | None) -> bytes | None:
        """A file keeps its Windows line ends."""
        ending = "\r\n" if b"\r\n" in (self._content(name) or b"").replace(b"\0", b"") else "\n"
        return None if text is None else text.replace("\n", ending).encode(errors="replace")

    def _pictures(
        self, texts: dict[str, str | None], yielded: Collection[Difference]
    ) -> tuple[dict[str, Path | None], dict[str, str], list[Difference]]:
        """The files that change, the digests for the record, and the differences. Only an import's own ever go."""
        shown, shown_before = (set(_PICTURE.findall("\n".join(filter(None, t.values())))) for t in (texts, self._texts))
        files: dict[str, Path | None] = {}
        recorded, differences = dict(self._earlier.media), []
        for name in self._earlier.media | self._source.media:
            path, was, source = f"media/{name}", self._earlier.media.get(name), self._source.media.get(name)
            mine = digest(self._folder / path) if path in self.state else None
            if name not in shown:
                if mine and mine == was and name in shown_before:
                    files[path] = None
                    differences.append(Difference("remove", "picture", path))
                    del recorded[name]
                continue
            if source and mine != source and (mine is None or source != was):
                conflict = Difference("conflict", "picture", path, "yours differs from the source's")
                if mine and mine != was and conflict not in yielded:
                    differences.append(conflict)
                    continue
                files[path] = self._draft.media[name]
                differences.append(Difference("change" if mine else "add", "picture", path))
            recorded |= {name: source} if source else {}
        return files, recorded, differences

    def check(self, files: dict[str, bytes | Path | None]) -> None:
        with tempfile.TemporaryDirectory(prefix="tutorloop-update-") as scratch:
            present = {name: self._folder / name for name in self.state if is_inside(self._folder / name, self._folder)}
            for name, content in (present | files).items():
                if content is not None:
                    Path(scratch, name).parent.mkdir(parents=True, exist_ok=True)
                    # Of a picture, the check asks only that it be there.
                    kept = self._content(name) if name in self._texts else None
                    Path(scratch, name).write_bytes(content if isinstance(content, bytes) else kept or b"")
            if errors := check_course(Path(scratch)).errors:
                raise ImportRefused(f"Nothing was changed, as the course would have faults:{self._listed(errors)}")

    def _listed(self, faults: Sequence[Fault]) -> str:
        lines = [f"\n{self._folder / fault.file}:{fault.line}: {fault.message}" for fault in faults]
        return "".join(lines[:_FAULTS_LISTED]) + ("\n… and more" if lines[_FAULTS_LISTED:] else "")


def _conflicts_page(update: Update) -> str | None:
    parts = [
        "# Conflicts\n\nYour version of each was kept. Copy over what you want of the source's, or import again with "
        "`--take-source` to have all of them. The next import rewrites this page.\n"
    ]
    for each in update.having("conflict"):
        parts.append(f"## {each.kind.capitalize()} `{each.name}`\n\n{each.cause.capitalize()}.\n")
        for side, text in (("Yours", each.mine), ("The source's", each.source)):
            fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
            parts += [f"{side}:\n\n{fence}\n{text.rstrip()}\n{fence}\n"] if text else []
    return "\n".join(parts) if parts[1:] else None
