"""The XML files of a book, read within limits. Nothing outside the book's folder is opened."""

from pathlib import Path
from typing import TypeAlias

from lxml import etree

from tutor_core.course.files import is_inside
from tutor_core.importers.sources import Unreadable

MAX_FILE_BYTES = 20_000_000
MAX_DEPTH = 80

Element: TypeAlias = etree._Element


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
    parser = etree.XMLParser(
        resolve_entities=False, no_network=True, load_dtd=False, remove_comments=True, remove_pis=True
    )
    try:
        root = etree.fromstring(path.read_bytes(), parser)
    except etree.XMLSyntaxError as error:
        raise Unreadable(f"it is not well-formed XML: {error.msg}") from error
    except OSError as error:
        raise Unreadable(f"it cannot be read: {error.strerror}") from error
    for entity in root.iter(etree.Entity):
        raise Unreadable(f"it uses the entity {entity.text}; write the text itself")
    if root.xpath("boolean(" + "/*" * (MAX_DEPTH + 1) + ")"):
        raise Unreadable(f"it is nested deeper than the limit of {MAX_DEPTH}")
    for element in root.iter():
        element.tag = name_of(element).rpartition("}")[2]
    return root


def name_of(element: Element) -> str:
    return str(element.tag)


def classes_of(element: Element) -> set[str]:
    return set(element.get("class", "").split())


def text_of(element: Element | None) -> str:
    return "" if element is None else " ".join("".join(element.itertext()).split())
