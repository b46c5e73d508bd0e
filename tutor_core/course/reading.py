"""Reads as much of a course folder as it can, noting each fault and where each item stands."""

import hashlib
import unicodedata
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeVar

from natsort import natsorted
from pydantic import BaseModel, ValidationError

from tutor_core.course.faults import Fault, FileFault
from tutor_core.course.files import is_inside, read_text
from tutor_core.course.folder_state import UNFINISHED_IMPORT
from tutor_core.course.model import Course, CourseHeader, Material, Topic, TopicHeader
from tutor_core.course.topic_reader import read_topic
from tutor_core.course.yaml_reader import Document, Location, explain, read_yaml
from tutor_core.questions import Question

MAX_TOPICS = 2000
_YAML_SUFFIXES = (".yml", ".yaml")

Parsed = TypeVar("Parsed")
Model = TypeVar("Model", bound=BaseModel)


def tidied(text: str) -> str:
    """Pasted text brings no-break spaces, which neither Markdown nor YAML takes for spaces."""
    return unicodedata.normalize("NFC", text).replace("\N{NO-BREAK SPACE}", " ")


@dataclass(frozen=True)
class Place:
    """Where a topic, material or question is written."""

    file: str
    line: int
    document: Document = field(default_factory=Document)
    location: Location = ()

    def fault(self, message: str, *fields: str | int) -> Fault:
        line = self.document.line(*self.location, *fields) if fields and self.document.lines else self.line
        return Fault(self.file, line, message)


class CourseReading:
    def __init__(self, folder: Path) -> None:
        self.folder = folder.resolve()
        self.errors: list[Fault] = []
        self.topic_places: dict[str, Place] = {}
        self.material_places: dict[tuple[str, str], Place] = {}
        self.question_places: dict[str, Place] = {}
        # Ids of items that were there but faulty: naming one is no second fault.
        self.faulty_ids: set[str] = set()
        self._texts: dict[str, str] = {}
        if (self.folder / UNFINISHED_IMPORT).exists():
            self.errors.append(Fault(UNFINISHED_IMPORT, 1, "an import stopped halfway; run it again"))
        header = self._read_header()
        topics = self._read_topics() if header or self.folder.joinpath("topics").is_dir() else {}
        version = hashlib.blake2b(repr(self._texts).encode(), digest_size=6).hexdigest()
        self.course = Course(self.folder.name, self.folder, version, header or CourseHeader(title=""), topics)
        self._claim_former_ids(self.topic_places, topics)
        self._claim_former_ids(self.question_places, self.course.questions)

    @property
    def files(self) -> list[str]:
        """Those that were read, by their path in the course."""
        return list(self._texts)

    def fault_at(self, place: Place, snippet: str, message: str) -> Fault:
        """A fault on the first line from `place` on that holds `snippet`, or else at `place` itself."""
        lines = self._texts[place.file].split("\n")
        holding = (number for number in range(place.line, len(lines) + 1) if snippet in lines[number - 1])
        return Fault(place.file, next(holding, place.line), message)

    def _name(self, path: Path) -> str:
        return path.relative_to(self.folder).as_posix()

    def _parse(self, path: Path, parser: Callable[[str], Parsed]) -> Parsed | None:
        try:
            if not is_inside(path, self.folder):
                raise FileFault(1, "this is a link to a file outside the course; copy the file in")
            self._texts[self._name(path)] = text = tidied(read_text(path))
            return parser(text)
        except FileFault as fault:
            self.errors.append(Fault(self._name(path), fault.line, str(fault)))
        except OSError as error:
            self.errors.append(Fault(self._name(path), 1, f"cannot be read: {error.strerror}"))
        return None

    def _validate(self, model: type[Model], data: object, place: Place) -> Model | None:
        try:
            return model.model_validate({} if data is None else data)
        except ValidationError as error:
            self.errors += [place.fault(message, *where) for where, message in explain(error, model)]
            if isinstance(data, dict):
                self.faulty_ids.add(str(data.get("id")))
            return None

    def _note_cut_text(self, path: Path, document: Document) -> None:
        message = "YAML drops what follows ' #': put quotes round the text, or a space after a comment's '#'"
        self.errors += [Fault(self._name(path), line, message) for line in document.cut_lines]

    def _read_header(self) -> CourseHeader | None:
        path = next((p for suffix in _YAML_SUFFIXES if (p := self.folder / f"course{suffix}").is_file()), None)
        if path is None:
            self.errors.append(Fault("course.yml", 1, "not found; 'tutorloop course new DIR' makes a course to edit"))
            return None
        document = self._parse(path, read_yaml)
        if document is None:
            return None
        self._note_cut_text(path, document)
        return self._validate(CourseHeader, document.data, Place(path.name, 1, document))

    def _read_topics(self) -> dict[str, Topic]:
        found = self.folder.joinpath("topics").rglob("*")
        files = natsorted(path for path in found if path.is_file() and not path.name.startswith((".", "~")))
        pages = [path for path in files if path.suffix.lower() == ".md" and path.parent == self.folder / "topics"]
        if not 0 < len(pages) <= MAX_TOPICS:
            self.errors.append(Fault("topics", 1, f"a course has from 1 to {MAX_TOPICS} topics, each a .md file here"))
            return {}
        banks: dict[Path, list[Path]] = {page.with_suffix(""): [] for page in pages}
        for path in files:
            suffix = path.suffix.lower()
            if suffix in _YAML_SUFFIXES and path.with_suffix("") in banks:
                banks[path.with_suffix("")].append(path)
            elif suffix in (*_YAML_SUFFIXES, ".md") and path.parent != self.folder / "topics":
                self.errors.append(Fault(self._name(path), 1, "move this file up into topics/ itself"))
            elif suffix in _YAML_SUFFIXES:
                self.errors.append(Fault(self._name(path), 1, f"these questions have no topic file {path.stem}.md"))
        topics = (self._read_topic(page, banks[page.with_suffix("")]) for page in pages)
        return {topic.id: topic for topic in topics if topic}

    def _claim(self, places: dict[Parsed, Place], key: Parsed, item_id: str, place: Place) -> bool:
        first = places.setdefault(key, place)
        if first is not place:
            self.errors.append(place.fault(f"the id '{item_id}' is already used at {first.file}:{first.line}", "id"))
        return first is place

    def _claim_former_ids(self, places: dict[str, Place], items: Mapping[str, Topic | Question]) -> None:
        """History can follow an id to one place only."""
        claimed = dict(places)
        for item in items.values():
            for old in item.formerly:
                if (first := claimed.setdefault(old, places[item.id])) is not places[item.id]:
                    message = f"'formerly' names '{old}', which is also used at {first.file}:{first.line}"
                    self.errors.append(places[item.id].fault(message, "formerly"))

    def _read_topic(self, page: Path, banks: list[Path]) -> Topic | None:
        parsed = self._parse(page, read_topic)
        if parsed is None:
            return None
        document, sections = parsed
        self._note_cut_text(page, document)
        place = Place(self._name(page), document.line(), document)
        header = self._validate(TopicHeader, document.data, place)
        if header is None or not self._claim(self.topic_places, header.id, header.id, place):
            return None
        materials = []
        for section in sections:
            at = Place(place.file, section.line)
            material = self._validate(Material, section.fields, at)
            if material and self._claim(self.material_places, (header.id, material.id), material.id, at):
                materials.append(material)
        questions = [question for bank in banks for question in self._read_questions(bank, header.id)]
        return Topic(**dict(header), materials=tuple(materials), questions=tuple(questions))

    def _read_questions(self, bank: Path, topic: str) -> list[Question]:
        document = self._parse(bank, read_yaml)
        if document is None or document.data is None:
            return []
        if not isinstance(document.data, list):
            self.errors.append(Fault(self._name(bank), document.line(), "start each question with '- id:'"))
            return []
        self._note_cut_text(bank, document)
        questions = []
        for index, written in enumerate(document.data):
            place = Place(self._name(bank), document.line(index), document, (index,))
            question = self._validate(
                Question, written | {"topic": topic} if isinstance(written, dict) else written, place
            )
            if question and self._claim(self.question_places, question.id, question.id, place):
                questions.append(question)
        return questions
