"""Notes, banks, and perhaps a pool or a book, as one draft."""

from collections.abc import Sequence
from dataclasses import replace

from tutor_core.importers.contents import Document
from tutor_core.importers.draft import CourseDraft, Names, TopicDraft
from tutor_core.importers.joining.materials import topic_text
from tutor_core.importers.joining.outline import outline, without_copies
from tutor_core.importers.joining.placing import placed
from tutor_core.importers.joining.prerequisites import with_prerequisites
from tutor_core.importers.joining.titles import name_keys
from tutor_core.importers.joining.vetting import vetted
from tutor_core.importers.progress import Track
from tutor_core.importers.updating.precedent import Precedent


def joined_course(base: CourseDraft, documents: Sequence[Document], track: Track, precedent: Precedent) -> CourseDraft:
    """`base` with the documents added. Raises ModelUnavailable if questions have to be placed by their wording."""
    notes, copies = without_copies([each for each in documents if each.contents.sections])
    taken = [question.id for topic in base.topics for question in topic.questions]
    entries, faulty = vetted(documents, taken, track)
    categories = {key for entry in entries for name in entry.category for key in name_keys(name)}
    ids = Names(topic.id for topic in base.topics)
    lessons = [
        TopicDraft(
            ids.claim(unit.title.lower()),
            unit.title,
            text=topic_text(unit),
            files=tuple(dict.fromkeys(part.file for part in unit.parts)),
        )
        for unit in track(outline(notes, categories, bool(base.topics), precedent.was_cut), "Cutting up the notes")
    ]
    if there := () if base.topics or notes else precedent.lessons_for(documents):
        topics = [replace(each, text="", files=()) for each in placed(entries, there, track) if each.questions]
    else:
        topics = placed(entries, [*base.topics, *lessons], track)
    return replace(
        base,
        topics=tuple(with_prerequisites(topics)),
        source_steps=base.source_steps + len(entries) + len(faulty),
        left_out=(*base.left_out, *copies, *faulty),
    )
