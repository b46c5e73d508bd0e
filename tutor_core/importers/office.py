"""Word, PowerPoint and Excel files: telling them apart, and refusing those that are damaged, locked or too large."""

import io
import lzma
import zipfile
import zlib
from dataclasses import dataclass

from tutor_core.importers.sources import SourceFile, Unreadable

MAX_UNPACKED_BYTES = 1_000_000_000
# XML is held in memory as a tree, at about ten times its size.
MAX_XML_BYTES = 100_000_000
MAX_PARTS = 50_000

# The container of the formats from before 2007, and of today's once they have a password.
_COMPOUND_FILE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"
_ENCRYPTED = "EncryptedPackage".encode("utf-16-le")
_DAMAGE = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, OSError, RuntimeError, ValueError)


@dataclass(frozen=True)
class OfficeKind:
    program: str
    # The folder of its parts in the zip.
    folder: str
    # Today's usual one first.
    suffixes: tuple[str, ...]

    def recognises(self, source: SourceFile) -> bool:
        """Also a locked, old or damaged file, so that `checked` can say what is wrong with it."""
        try:
            with zipfile.ZipFile(source.path) as package:
                return self._holds(package)
        except _DAMAGE:
            with source.path.open("rb") as file:
                return source.suffix in self.suffixes and file.read(8).startswith((_COMPOUND_FILE, b"PK\x03\x04"))

    def checked(self, source: SourceFile) -> io.BytesIO:
        """The file's content, which is safe to unpack. Raises `Unreadable`."""
        content = source.content()
        if content.startswith(_COMPOUND_FILE):
            if _ENCRYPTED in content:
                raise Unreadable(f"it is protected by a password; save a copy without one in {self.program}")
            raise Unreadable(f"it is in the format of {self.program} 97-2003; save it as {self.suffixes[0]}")
        damaged = Unreadable(f"it is damaged; open it in {self.program} and save it again")
        try:
            with zipfile.ZipFile(io.BytesIO(content)) as package:
                _check_size(package.infolist())
                if not self._holds(package) or package.testzip():
                    raise damaged
        except _DAMAGE as error:
            raise damaged from error
        return io.BytesIO(content)

    def _holds(self, package: zipfile.ZipFile) -> bool:
        names = package.namelist()
        return "[Content_Types].xml" in names and any(name.startswith(self.folder) for name in names)


WORD = OfficeKind("Word", "word/", (".docx", ".docm", ".dotx", ".doc", ".dot"))
POWERPOINT = OfficeKind("PowerPoint", "ppt/", (".pptx", ".pptm", ".ppsx", ".potx", ".ppt", ".pps"))
EXCEL = OfficeKind("Excel", "xl/", (".xlsx", ".xlsm", ".xltx", ".xls"))


def _check_size(parts: list[zipfile.ZipInfo]) -> None:
    # zipfile reads no more than a part's stated size, so the limits hold for a file that lies.
    if len(parts) > MAX_PARTS:
        raise Unreadable(f"it has more than the limit of {MAX_PARTS:,} parts")
    if sum(part.file_size for part in parts) > MAX_UNPACKED_BYTES:
        raise Unreadable(f"it unpacks to more than the limit of {MAX_UNPACKED_BYTES // 1_000_000:,} MB")
    if sum(part.file_size for part in parts if part.filename.lower().endswith((".xml", ".rels"))) > MAX_XML_BYTES:
        raise Unreadable(f"its text unpacks to more than the limit of {MAX_XML_BYTES // 1_000_000} MB; split it")
