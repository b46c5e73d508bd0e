"""HTML as a tree, within a limit of nesting."""

import re
from typing import TypeAlias

from lxml import etree

from tutor_core.importers.sources import Unreadable

MAX_DEPTH = 150
TOO_DEEP = f"it is nested deeper than the limit of {MAX_DEPTH}"

Element: TypeAlias = etree._Element

_CONTROLS = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f\ud800-\udfff\ufffe\uffff]")
# They come with output that was copied from a terminal.
_COLOUR_CODES = re.compile(r"\x1b\[[0-9;]{0,20}m")
# Browsers read on after these, and libxml2 does not.
_ENDINGS = re.compile(r"</(?:body|html)\s{0,20}>", re.IGNORECASE)


def parsed(html: str) -> Element:
    parser = etree.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    root: Element | None = etree.fromstring(_ENDINGS.sub("", printable(html)).encode() or b" ", parser)
    if root is None:
        return etree.Element("html")
    if root.xpath("boolean(" + "/*" * (MAX_DEPTH + 1) + ")"):
        raise Unreadable(TOO_DEEP)
    return root


def printable(text: str) -> str:
    return _CONTROLS.sub(" ", _COLOUR_CODES.sub("", text))


def tag_of(element: Element) -> str:
    return str(element.tag)


def classes_of(element: Element) -> list[str]:
    return element.get("class", "").lower().split()


def text_of(element: Element) -> str:
    return " ".join("".join(element.itertext()).split())


def number_in(element: Element, attribute: str, usual: int) -> int:
    found = re.match(r"\s*([0-9]{1,8})", element.get(attribute, ""))
    return int(found[1]) if found else usual
