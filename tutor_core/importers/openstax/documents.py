"""The XML files of a book, read within limits. Nothing outside the book's folder is opened."""

from pathlib import Path

from tutor_core.course.files import is_inside
from tutor_core.importers.safe_xml import Element, parse_xml
from tutor_core.importers.sources import Unreadable

MAX_FILE_BYTES = 20_000_000


def check_file(path: Path, book: Path) -> None:
    try:
        if not is_inside(path, book):
            raise Unreadable("it lies outside the book")
        if not path.is_file():
            raise Unreadable("the file is missing")
        if path.stat().st_size > MAX_FILE_BYTES:
            raise Unreadable(f"it is larger than the limit of {MAX_FILE_BYTES // 1_000_000} MB")
    except (OSError, RuntimeError, ValueError) as error:
        raise Unreadable("it cannot be read") from error


def read_xml(path: Path, book: Path) -> Element:
    """The root element. Tags lose their namespaces, as CNXML and MathML share no names."""
    check_file(path, book)
    try:
        return parse_xml(path.read_bytes())
    except OSError as error:
        raise Unreadable(f"it cannot be read: {error.strerror}") from error


def classes_of(element: Element) -> set[str]:
    return set(element.get("class", "").split())
