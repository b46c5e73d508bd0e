"""Hands each file to the reader of its format, and accounts for every file that gives nothing."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePosixPath

import filetype

from tutor_core.course.media import MEDIA_TYPES
from tutor_core.importers.contents import NO_CHOICE_QUESTION, ONLY_A_HEADING, Contents, Document
from tutor_core.importers.draft import LeftOut
from tutor_core.importers.formats import FORMATS, advice_on
from tutor_core.importers.notes.quizzes import with_quizzes_asked
from tutor_core.importers.pictures import Pictures
from tutor_core.importers.progress import Track
from tutor_core.importers.sources import SourceFile, Unreadable
from tutor_core.importers.staff_only import is_for_staff

_HOUSEKEEPING = re.compile(r"(LICEN[CS]E|COPYING|CONTRIBUTING|CODE_OF_CONDUCT|CHANGELOG|CITATION|AUTHORS)(\.md|\.txt)?")
_NOT_ASCII = re.compile(r"[^\x00-\x7f]")
_SAMPLE_CHARACTERS = 15
_LISTED_TOGETHER_FROM = 4


@dataclass
class Reading:
    documents: list[Document] = field(default_factory=list)
    left_out: list[LeftOut] = field(default_factory=list)
    changed: list[LeftOut] = field(default_factory=list)
    # How many questions the banks hold that their readers could not take.
    refused_questions: int = 0


def read_files(
    files: Sequence[SourceFile], named: Collection[Path], pictures: Pictures, track: Track, speaker_notes: bool = False
) -> Reading:
    """`named` holds the sources that the user named, resolved."""
    reading = Reading()
    unread: list[tuple[SourceFile, str]] = []
    for file in track(files, "Reading files"):
        try:
            contents = _contents_of(replace(file, track=track, with_speaker_notes=speaker_notes), pictures)
            if contents.sections and is_for_staff(file, named):
                raise Unreadable(
                    "it seems to be for staff only, by its name; name it as a source to show it to students"
                )
        except Unreadable as fault:
            unread.append((file, str(fault)))
            continue
        reading.left_out += _placed(file, contents.left_out)
        reading.changed += _placed(file, contents.changed)
        if not contents.sections:
            reading.refused_questions += sum(
                reason not in (ONLY_A_HEADING, NO_CHOICE_QUESTION) for _, reason in contents.left_out
            )
        if contents.questions or contents.sections:
            reading.documents.append(Document(file.name, contents))
        elif not contents.left_out and file.path.resolve() in named:
            unread.append((file, "it holds no questions or notes; if it is part of an export, import the whole export"))
    readmes = [document for document in reading.documents if "/readme." in document.name.lower()]
    # Where each lesson has a folder, its README is the lesson. A lone one only describes the folder.
    if len(readmes) == 1 and any(each.contents.sections for each in reading.documents if each is not readmes[0]):
        reading.documents.remove(readmes[0])
        reading.left_out.append(LeftOut(readmes[0].name, "it describes the folder; name it as a source to import it"))
    reading.left_out += _grouped([each for each in unread if each[0].path.resolve() not in pictures.copied])
    return reading


def _contents_of(file: SourceFile, pictures: Pictures) -> Contents:
    if file.suffix in MEDIA_TYPES:
        raise Unreadable("no note or question shows this picture or video")
    if _HOUSEKEEPING.fullmatch(file.path.name):
        raise Unreadable("it is about the repository, not the subject")
    try:
        if file.path.stat().st_size == 0:
            raise Unreadable("it is empty")
        reader = next((each for each in FORMATS if each.recognises(file)), None)
        if reader is None:
            raise Unreadable(advice_on(file))
        contents = reader.read(file, pictures)
        contents = with_quizzes_asked(contents, file.name) if not contents.questions else contents
        return replace(contents, changed=(*_encoding_remarks(file), *contents.changed))
    except Unreadable:
        raise
    except OSError as error:
        raise Unreadable(f"it cannot be read: {error.strerror or error}") from error
    except Exception as error:  # Parsers raise whatever they meet in a damaged file, which must not sink the rest.
        raise Unreadable(f"it seems to be damaged ({type(error).__name__}: {str(error)[:200]})") from error


def _encoding_remarks(file: SourceFile) -> Iterator[LeftOut]:
    """A code page cannot be told for certain from a few accented letters, so the instructor is shown some."""
    if filetype.guess(file.path) or (file.encoding or "utf").lower().startswith("utf"):
        return
    if found := _NOT_ASCII.search(text := file.text()):
        sample = " ".join(text[max(found.start() - _SAMPLE_CHARACTERS, 0) : found.end() + _SAMPLE_CHARACTERS].split())
        yield LeftOut("", f'it was read as {file.encoding}; if "{sample}" looks wrong, save it as UTF-8')


def _placed(file: SourceFile, remarks: Sequence[LeftOut]) -> list[LeftOut]:
    return [LeftOut(f"{file.name}, {place}" if place else file.name, reason) for place, reason in remarks]


def _grouped(unread: Sequence[tuple[SourceFile, str]]) -> Iterator[LeftOut]:
    """A folder of data files or pictures takes one line, which still names each."""
    groups: dict[tuple[PurePosixPath, str], list[PurePosixPath]] = defaultdict(list)
    for file, reason in unread:
        groups[PurePosixPath(file.name).parent, reason].append(PurePosixPath(file.name))
    for (folder, reason), names in groups.items():
        if len(names) < _LISTED_TOGETHER_FROM:
            yield from (LeftOut(str(name), reason) for name in names)
        else:
            yield LeftOut(f"{len(names)} files in {folder}: {', '.join(name.name for name in names)}", reason)
