"""From the user's files to a course in memory."""

import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from tutor_core.course.reading import MAX_TOPICS
from tutor_core.importers.contents import Document
from tutor_core.importers.draft import CourseDraft, ImportRefused, LeftOut
from tutor_core.importers.formats import FORMATS
from tutor_core.importers.gathering import Gathering
from tutor_core.importers.joining.course import joined_course
from tutor_core.importers.joining.outline import own_title
from tutor_core.importers.joining.titles import title_of_file
from tutor_core.importers.packages import read_packages
from tutor_core.importers.pictures import Pictures
from tutor_core.importers.progress import Track
from tutor_core.importers.reading import read_files
from tutor_core.importers.updating.precedent import precedent_in
from tutor_core.language.model_files import ModelUnavailable

_CAUSES_LISTED = 20
_PICTURE = re.compile(r"\.\./media/([\w.-]+)")


def draft_course(
    sources: Sequence[Path],
    scratch: Path,
    out: Path,
    *,
    select: str | None,
    title: str | None,
    track: Track,
    speaker_notes: bool = False,
) -> CourseDraft:
    """Its media may lie in `scratch`. Raises `ImportRefused`."""
    found = Gathering(scratch / "archives", passed_over=out)
    for source in track(sources, "Finding files"):
        found.add(source)
    if select and not (found.pools or found.books):
        raise ImportRefused("--select chooses a course of an OATutor pool or an OpenStax book, and there is none here.")
    package = read_packages(found.pools, found.books, select)
    pictures = Pictures(scratch / "media")
    reading = read_files(found.files, {source.resolve() for source in sources}, pictures, track, speaker_notes)
    draft = package or CourseDraft(_title_of(reading.documents, out), "", "", (), 0)
    draft = replace(
        draft,
        title=title or draft.title,
        is_title_chosen=bool(title),
        source_steps=draft.source_steps + reading.refused_questions,
        left_out=(*draft.left_out, *reading.left_out, *found.left_out),
        changed=tuple(reading.changed),
    )
    try:
        draft = joined_course(draft, reading.documents, track, precedent_in(out)) if reading.documents else draft
    except ModelUnavailable as error:
        raise ImportRefused(f"Sorting questions into the notes' topics needs a model. {error}") from error
    if not draft.topics:
        raise ImportRefused(_nothing_to_teach(draft.left_out))
    if len(draft.topics) > MAX_TOPICS:
        raise ImportRefused(f"These files make {len(draft.topics):,} topics, and the limit is {MAX_TOPICS:,}.")
    shown = set(_PICTURE.findall(repr(draft.topics))) if pictures.files else set()
    return replace(draft, media=draft.media | {name: file for name, file in pictures.files.items() if name in shown})


def _title_of(documents: Sequence[Document], out: Path) -> str:
    notes = [document for document in documents if document.contents.sections]
    return (own_title(notes[0]) if len(notes) == 1 else "") or title_of_file(out.resolve().name or "Course")


def _nothing_to_teach(left_out: Sequence[LeftOut]) -> str:
    causes = [f"\n- {place}: {reason}" for place, reason in left_out[:_CAUSES_LISTED]]
    more = f"\n- … and {len(left_out) - _CAUSES_LISTED:,} more" if left_out[_CAUSES_LISTED:] else ""
    formats = ", ".join(each.name for each in FORMATS)
    return (
        f"There is nothing here to teach from, so no course was written.{''.join(causes)}{more}\n"
        f"What can be imported: {formats}, OATutor pools and OpenStax books; also in folders and archives."
    )
