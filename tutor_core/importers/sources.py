"""One of the user's files, read within limits. Nothing outside the folder that they named is opened."""

import unicodedata
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from urllib.parse import unquote

import chardet

from tutor_core.course.files import is_inside
from tutor_core.importers.progress import Track, untracked

MAX_FILE_BYTES = 200_000_000
MAX_TEXT_BYTES = 50_000_000

_HEAD_BYTES = 64_000
_ENCODINGS = (
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"),
    *("cp1250", "cp1251", "cp1252", "cp1253", "cp1254", "cp1255", "cp1256", "cp1257", "cp874"),
    *("cp932", "cp949", "gb18030", "big5hkscs"),
)


class Unreadable(Exception):
    """A file, or a part of one, cannot be used. The message is the reason, such as "it has no right answer"."""


@dataclass(frozen=True)
class SourceFile:
    path: Path
    # The folder that its pictures may come from.
    root: Path
    # As the user knows it: "week1.zip/notes.docx".
    name: str
    # For looping over the pages of a long file.
    track: Track = field(default=untracked, compare=False)
    # Whether the user has said that a presentation's notes are for students.
    with_speaker_notes: bool = False

    @property
    def suffix(self) -> str:
        return self.path.suffix.lower()

    @cached_property
    def head(self) -> str:
        """How it starts, as text: enough to tell its format."""
        with self.path.open("rb") as file:
            start = file.read(_HEAD_BYTES)
        return decoded(start, _encoding_of(start) or "latin-1")

    @cached_property
    def encoding(self) -> str | None:
        return _encoding_of(self.content(MAX_TEXT_BYTES))

    def text(self) -> str:
        if self.encoding is None:
            raise Unreadable("it is not text in a known encoding; save it as UTF-8")
        return decoded(self.content(MAX_TEXT_BYTES), self.encoding)

    def content(self, limit: int = MAX_FILE_BYTES) -> bytes:
        if self.path.stat().st_size > limit:
            raise Unreadable(f"it is larger than the limit of {limit // 1_000_000} MB")
        return self.path.read_bytes()

    def linked(self, address: str) -> Path | None:
        """The file that a relative link leads to, if it lies inside the source."""
        try:
            file = self.path.parent / unquote(address).replace("\\", "/")
            return file if is_inside(file, self.root) and file.is_file() else None
        except (OSError, RuntimeError, ValueError):
            return None


def _encoding_of(content: bytes) -> str | None:
    return chardet.detect(content, max_bytes=MAX_TEXT_BYTES, include_encodings=_ENCODINGS)["encoding"]


def decoded(content: bytes, encoding: str) -> str:
    """With LF line ends, accents joined to their letters, and no byte-order mark."""
    text = content.decode(encoding, "replace").removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    return unicodedata.normalize("NFC", text)
