"""Gathers the pictures and videos of the user's files for the course's media folder."""

import base64
import binascii
import hashlib
import io
import re
from pathlib import Path, PurePosixPath
from urllib.parse import unquote_to_bytes

import filetype
from PIL import Image

from tutor_core.course.media import MEDIA_TYPES
from tutor_core.importers.draft import safe_name
from tutor_core.importers.sources import MAX_FILE_BYTES, SourceFile, Unreadable

_SUFFIXES = {media_type: suffix for suffix, media_type in MEDIA_TYPES.items()}
_SVG = re.compile(rb"<svg[\s>]")
_CONVERTED = ("BMP", "TIFF", "JPEG2000")


class Pictures:
    """Each method gives the address to write in Markdown, or raises `Unreadable`."""

    def __init__(self, scratch: Path) -> None:
        self._scratch = scratch
        self._names: dict[str, str] = {}
        self.files: dict[str, Path] = {}
        self.copied: set[Path] = set()

    def add(self, content: bytes, name: str = "picture") -> str:
        """Named after its content, so that it is stored once and keeps its name from import to import."""
        digest = hashlib.blake2b(content, digest_size=5).hexdigest()
        if digest not in self._names:
            shown, suffix = _for_browsers(content)
            stored = f"{safe_name(PurePosixPath(name).stem).lower()}-{digest}{suffix}"
            self._scratch.mkdir(parents=True, exist_ok=True)
            self.files[stored] = self._scratch / stored
            self.files[stored].write_bytes(shown)
            self._names[digest] = stored
        return f"../media/{self._names[digest]}"

    def add_linked(self, address: str, source: SourceFile) -> str:
        """A picture that `source` names by a relative path or holds as a data: address. Nothing is fetched."""
        if address.startswith("data:"):
            return self.add(_inline_content(address))
        if re.match(r"https?:|//", address, re.IGNORECASE):
            raise Unreadable("it is on the web, and nothing is fetched")
        file = source.linked(address) or source.linked(re.sub(r"[?#].*", "", address))
        if file is None:
            raise Unreadable("it is not among the files")
        if file.stat().st_size > MAX_FILE_BYTES:
            raise Unreadable(f"it is larger than the limit of {MAX_FILE_BYTES // 1_000_000} MB")
        self.copied.add(file.resolve())
        return self.add(file.read_bytes(), file.name)


def _inline_content(address: str) -> bytes:
    kind, _, data = address.partition(",")
    try:
        return base64.b64decode(data) if kind.endswith("base64") else unquote_to_bytes(data)
    except (binascii.Error, ValueError) as error:
        raise Unreadable("it is damaged") from error


def _for_browsers(content: bytes) -> tuple[bytes, str]:
    if suffix := _SUFFIXES.get(filetype.guess_mime(content or b" ")):
        return content, suffix
    if _SVG.search(content[:2000]):
        return content, ".svg"
    try:
        converted = io.BytesIO()
        Image.open(io.BytesIO(content), formats=_CONVERTED).convert("RGBA").save(converted, "PNG")
    except (OSError, ValueError, Image.DecompressionBombError) as error:
        raise Unreadable("browsers cannot show its format") from error
    return converted.getvalue(), ".png"
