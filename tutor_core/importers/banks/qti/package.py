"""The export round a QTI file: its pictures, its banks and its second copies."""

import re
from collections.abc import Iterator
from functools import cached_property
from pathlib import PurePosixPath
from urllib.parse import quote, unquote

from tutor_core.course.files import is_inside
from tutor_core.importers.banks.wording import FILE_BASE
from tutor_core.importers.pictures import Pictures
from tutor_core.importers.safe_xml import read_records
from tutor_core.importers.sources import SourceFile, Unreadable

MANIFEST = "imsmanifest.xml"

_CANVAS_COPIES = "non_cc_assessments"
_MOST_FOLDERS = 4


class Package:
    def __init__(self, source: SourceFile, pictures: Pictures) -> None:
        self._source = source
        self._pictures = pictures
        ups = ("../" * depth for depth in range(_MOST_FOLDERS))
        # The way from the file to the top of its export.
        self._top = next((up for up in ups if source.linked(up + MANIFEST)), "")

    def relocate(self, address: str) -> str:
        if re.match(r"data:|https?:|//", address, re.IGNORECASE):
            return self._pictures.add_linked(address, self._source)
        path = re.sub(r"[?#].*", "", FILE_BASE.sub("", address, count=1))
        found = next((place for place in self._places(path) if self._source.linked(place)), path)
        return self._pictures.add_linked(found, self._source)

    def has_fuller_copy(self, quiz: str, questions: int) -> bool:
        """Beside the cartridge's copy of a quiz, which lacks most types of question, Canvas writes a whole one."""
        copy = self._source.linked(f"../{_CANVAS_COPIES}/{quote(quiz)}.xml.qti")
        if copy is None or self._source.path.parent.name == _CANVAS_COPIES:
            return False
        content = SourceFile(copy, self._source.root, copy.name).content()
        return len(re.findall(rb"<(?:item|bankentry_item|sourcebank_ref)\b", content)) >= questions

    def has_bank(self, bank: str) -> bool:
        folders = ("", f"{self._top}{_CANVAS_COPIES}/", f"{self._top}{quote(bank)}/")
        names = (f"{quote(bank)}{suffix}" for suffix in (".xml.qti", ".xml", ".dat"))
        return any(self._source.linked(folder + name) for name in names for folder in folders)

    def asked_in_quizzes(self) -> set[str]:
        """The ids of the bank questions that the export's quizzes hold copies of."""
        if self._source.path.parent.name != _CANVAS_COPIES or not self._top:
            return set()
        reference = re.compile(rb"assessment_question_identifierref</fieldlabel>\s*<fieldentry>([\w-]+)")
        files = (
            file
            for file in self._source.path.parent.glob("*.qti")
            if is_inside(file, self._source.root) and file.is_file()
        )
        contents = (SourceFile(file, self._source.root, file.name).content() for file in files)
        return {found.decode() for content in contents for found in reference.findall(content)}

    def _places(self, path: str) -> Iterator[str]:
        yield from (f"{self._top}web_resources/{path}", path, self._top + path)
        # Respondus leaves out the first folders, and Blackboard puts a question's files in a folder of the test's.
        yield f"{quote(self._source.path.stem)}/{path}"
        wanted = PurePosixPath(unquote(path).replace("\\", "/"))
        listed = [file for file in self._listed.get(wanted.name, ()) if f"/{file}".endswith(f"/{wanted}")]
        if len(listed) == 1:
            yield self._top + quote(listed[0])

    @cached_property
    def _listed(self) -> dict[str, set[str]]:
        """The manifest's files, by their names."""
        files: dict[str, set[str]] = {}
        if path := self._source.linked(self._top + MANIFEST):
            try:
                manifest = read_records(SourceFile(path, self._source.root, MANIFEST), "resource")
            except Unreadable:
                return {}
            for file in manifest.iter("file"):
                address = unquote(file.get("href", "")).replace("\\", "/")
                files.setdefault(PurePosixPath(address).name, set()).add(address)
        return files
