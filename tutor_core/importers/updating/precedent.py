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
    # Whether each file of notes, by its bare name, became several topics. It is cut so again, in any company.
    was_cut: Mapping[str, bool] = field(default_factory=dict)
    banks: frozenset[str] = frozenset()
    lessons: tuple[TopicDraft, ...] = ()
    has_imported_text: bool = False

    def lessons_for(self, banks: Sequence[Document]) -> tuple[TopicDraft, ...]:
        """The topics that banks imported on their own may join. Text written since must not draw questions away."""
        are_new = self.banks.isdisjoint(PurePosixPath(bank.name).name for bank in banks)
        return self.lessons if are_new or self.has_imported_text else ()


def precedent_in(folder: Path) -> Precedent:
    items = [item for item in read_record(folder).items if not item.is_retired]
    topics_of, files_of = defaultdict[str, set[str]](set), defaultdict[str, list[str]](list)
    for item in items:
        if item.kind == "material" and item.origin != BOOK and item.topic not in topics_of[item.origin]:
            topics_of[item.origin].add(item.topic)
            files_of[item.topic].append(item.origin)
    lessons = (
        TopicDraft(
            topic.id,
            topic.title,
            aliases=topic.aliases,
            text="\n\n".join(f"## {material.title}\n\n{material.text}" for material in topic.materials),
            files=tuple(files_of[topic.id]),
        )
        for topic in CourseReading(folder).course.topics.values()
        if topic.materials
    )
    return Precedent(
        {PurePosixPath(file).name: len(topics) > 1 for file, topics in topics_of.items()},
        frozenset(PurePosixPath(item.origin).name for item in items if item.kind == "question"),
        tuple(lessons),
        any(item.kind == "material" for item in items),
    )
