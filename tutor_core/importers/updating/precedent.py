"""What a course that is there already says about how to cut up and place the files that join it."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

from tutor_core.course.reading import CourseReading
from tutor_core.importers.contents import Document
from tutor_core.importers.draft import TopicDraft
from tutor_core.importers.updating.record import BOOK, read_record


@dataclass(frozen=True)
class Precedent:
    # As in the record: a file is cut into topics as it was before, whichever files come with it.
    was_cut: Mapping[str, bool] = field(default_factory=dict)
    banks: frozenset[str] = frozenset()
    lessons: tuple[TopicDraft, ...] = ()
    has_imported_text: bool = False

    def lessons_for(self, banks: Sequence[Document]) -> tuple[TopicDraft, ...]:
        """The topics that banks imported on their own may join. Text written since must not draw questions away."""
        are_new = self.banks.isdisjoint(PurePosixPath(bank.name).name for bank in banks)
        return self.lessons if are_new or self.has_imported_text else ()


def precedent_in(folder: Path) -> Precedent:
    record = read_record(folder)
    items = [item for item in record.items if not item.is_retired]
    files_of = defaultdict[str, set[str]](set)
    for item in items:
        if item.kind == "material" and item.origin != BOOK:
            files_of[item.topic].add(item.origin)
    lessons = (
        TopicDraft(
            topic.id,
            topic.title,
            aliases=topic.aliases,
            text="\n\n".join(f"## {material.title}\n\n{material.text}" for material in topic.materials),
            files=tuple(sorted(files_of[topic.id])),
        )
        for topic in CourseReading(folder).course.topics.values()
        if topic.materials
    )
    return Precedent(
        record.was_cut,
        frozenset(PurePosixPath(item.origin).name for item in items if item.kind == "question"),
        tuple(lessons),
        any(item.kind == "material" for item in items),
    )
