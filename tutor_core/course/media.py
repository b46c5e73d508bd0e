"""Pictures and videos: finding them in Markdown, and in the course's folder."""

import posixpath
import re
from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from urllib.parse import quote, unquote

from tutor_core.course.files import is_inside
from tutor_core.vocabulary import Format

MEDIA_TYPES = {
    ".gif": "image/gif",
    ".jpeg": "image/jpeg",
    ".jpg": "image/jpeg",
    ".mp3": "audio/mpeg",
    ".mp4": "video/mp4",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".webm": "video/webm",
    ".webp": "image/webp",
}

# Escapes and code are matched first, so that an image written inside them is passed over.
_CODE_OR_IMAGE = re.compile(
    r"\\[\\`!]"
    # A block ends at a fence that is at least as long, or else with the text.
    r"|^[ >]{0,40}+(?:(?:[-*+]|\d{1,9}[.)]) {1,4})?(?P<fence>`{3,}+(?![^`\n]*+`)|~{3,}+)"
    r".*?(?:^[ >]{0,40}+(?P=fence)[`~]*+[ \t]*+$|\Z)"
    # A span ends at as many backticks, within its paragraph. Without them, the backticks are text.
    r"|(?P<ticks>`++)(?:(?:[^`\n]|\n(?![ \t]*+\n)|(?!(?P=ticks)(?!`))`++){1,5000}+(?P=ticks)(?!`))?"
    r"|!\[(?P<alt>(?:\\.|[^\[\]\\]|\[[^\[\]]{0,200}\]){0,2000})\]"
    r"\(<?(?P<address>(?:[^()\n]|\([^()\n]{0,100}\)){1,500}?)>?(?: +\"[^\"\n]{0,500}\")?\)",
    re.DOTALL | re.MULTILINE,
)


def _course_path(address: str) -> str:
    return posixpath.normpath(posixpath.join("topics", unquote(address.strip()).replace("\\", "/")))


def _addresses(markdown: str) -> Iterator[str]:
    return (found["address"] for found in _CODE_OR_IMAGE.finditer(markdown) if found["address"])


def format_of(markdown: str) -> Format:
    types = [MEDIA_TYPES.get(PurePosixPath(address).suffix.lower(), "") for address in _addresses(markdown)]
    if any(media_type.startswith("video") for media_type in types):
        return "video"
    return "picture" if types else "text"


def without_media(markdown: str) -> str:
    return _CODE_OR_IMAGE.sub(lambda found: "" if found["address"] else found[0], markdown)


def with_media_under(base_url: str, markdown: str) -> str:
    """Turns a course's relative picture paths into addresses that a channel can fetch."""

    def relocate(found: re.Match[str]) -> str:
        if not found["address"] or found["address"].startswith("/"):
            return found[0]
        return f"![{found['alt']}]({base_url}/{quote(_course_path(found['address']))})"

    return _CODE_OR_IMAGE.sub(relocate, markdown) if "![" in markdown else markdown


def media_file(folder: Path, course_path: str) -> Path | None:
    """The file, if it is a picture or video inside the course. Nothing else of a course is ever served."""
    file = folder / course_path
    try:
        is_media = file.resolve().suffix.lower() in MEDIA_TYPES
        return file if is_media and is_inside(file, folder) and file.is_file() else None
    except (OSError, ValueError):
        return None


def media_faults(folder: Path, markdown: str) -> Iterator[tuple[str, str]]:
    """Each address in `markdown` that would not show, with the cause."""
    for address in _addresses(markdown):
        path = _course_path(address)
        if re.match(r"[a-z]+:|/", address, re.IGNORECASE) or path.startswith("../"):
            yield address, f"'{address}' is outside the course; copy it into media/ and write ../media/<its name>"
        elif PurePosixPath(path).suffix.lower() not in MEDIA_TYPES:
            yield address, f"'{address}' is not a picture or video that browsers show ({', '.join(MEDIA_TYPES)})"
        elif media_file(folder, path) is None:
            misplaced = media_file(folder, _course_path(f"../{address}"))
            advice = f"; write ../{address}" if misplaced else ""
            yield address, f"missing picture or video: there is no file {path}{advice}"
