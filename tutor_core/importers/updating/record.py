"""What the last import wrote, kept in the course so that the next can tell the instructor's edits from the source's."""

import hashlib
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePosixPath

from pydantic import TypeAdapter

from tutor_core.course.faults import FileFault
from tutor_core.course.folder_state import IMPORT_FOLDER
from tutor_core.importers.draft import CourseDraft
from tutor_core.importers.updating.items import Item, cut_up, items_of

RECORD_FILE = f"{IMPORT_FOLDER}/record.json"
# As the source id of the course's header: the title was chosen with --title.
CHOSEN_TITLE = "chosen"
# The origins of what comes from no single file.
POOL, BOOK = "(pool)", "(book)"


@dataclass(frozen=True)
class Record:
    items: list[Item] = field(default_factory=list)
    # The digest of each file in media/.
    media: dict[str, str] = field(default_factory=dict)
    # Whether each file of notes, by its bare name, became several topics.
    was_cut: dict[str, bool] = field(default_factory=dict)

    @property
    def text(self) -> str:
        bare = replace(self, items=[replace(item, before="", after="") for item in self.items])
        return _RECORD.dump_json(bare, indent=1, exclude_defaults=True).decode() + "\n"


_RECORD = TypeAdapter(Record)


def digest(file: Path) -> str:
    with file.open("rb") as content:
        return hashlib.file_digest(content, "sha256").hexdigest()[:32]


def read_record(folder: Path) -> Record:
    """Empty if it is missing or damaged: then nothing counts as the source's, and so nothing is overwritten."""
    try:
        record = _RECORD.validate_json((folder / RECORD_FILE).read_bytes())
        return record if all(item.written for item in record.items) else Record()
    except (OSError, ValueError, TypeError, LookupError, FileFault):
        return Record()


def record_of(draft: CourseDraft, texts: Mapping[str, str]) -> Record:
    """`texts` are the draft's files."""
    items = list(_with_origins(items_of(cut_up(texts)), draft))
    spread = Counter(_storable(file) for topic in draft.topics for file in topic.files)
    was_cut = {PurePosixPath(file).name: topics > 1 for file, topics in spread.items()}
    return Record(items, {name: digest(file) for name, file in draft.media.items()}, was_cut)


def _storable(name: str) -> str:
    """A file's name need not be valid Unicode."""
    return name.encode(errors="replace").decode()


def _with_origins(items: list[Item], draft: CourseDraft) -> Iterator[Item]:
    banks = {question.id: question.file for topic in draft.topics for question in topic.questions}
    notes = {topic.id: topic.files for topic in draft.topics}
    for item in items:
        origin, source_id = "", item.id
        if item.kind == "course":
            source_id = CHOSEN_TITLE if draft.is_title_chosen else ""
        elif item.kind == "question":
            origin = banks[item.id] or POOL
        elif item.kind == "material":
            files = notes[item.topic] or (BOOK,)
            cited = item.fields.get("source", "") if files[1:] else ""
            origin = next((file for file in files if cited.startswith(PurePosixPath(file).name)), files[0])
        yield replace(item, origin=_storable(origin), source_id=source_id)
