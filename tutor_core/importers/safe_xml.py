"""Reads XML within limits: no entities, no DTD and no network."""

import codecs
import html
import re
from collections.abc import Iterator
from html.entities import html5
from typing import TypeAlias
from xml.parsers import expat

from lxml import etree

from tutor_core.importers.sources import MAX_TEXT_BYTES, SourceFile, Unreadable, decoded

MAX_DEPTH = 80

Element: TypeAlias = etree._Element

_DAMAGE = "tutorloop-damage"
_PROLOG = re.compile(r"(?:[\s\ufeff]+|<\?.*?\?>|<!--.*?-->|<!DOCTYPE[^\[>]*+(?:\[.*?\]\s*)?>)*+", re.DOTALL)
_ROOT = re.compile(r"<(?:[\w.-]+:)?([\w.-]+)[^<>]*")
_DECLARED_ENCODING = re.compile(r"""\s*<\?xml[^>]{0,100}encoding\s*=\s*["']([\w-]+)""")
_CONTROL = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_SLIP = re.compile(
    r"<!\[CDATA\[.*?(?:\]\]>|\Z)|<!--.*?(?:-->|\Z)|&(?!(?:amp|lt|gt|quot);)(?:#?\w{1,32};)?|<(?=[\s\d=])", re.DOTALL
)
_UNCLOSED_CDATA = re.compile(r"<!\[CDATA\[(?:[^\]<]++|\](?!\]>)|<(?!!\[CDATA\[))*+<!\[CDATA\[")


def parse_xml(content: bytes) -> Element:
    """The root of a well-formed document. Tags lose their namespaces."""
    try:
        return _checked(etree.fromstring(content, _parser()))
    except etree.XMLSyntaxError as error:
        raise _malformed(error) from error


def root_tag(source: SourceFile) -> tuple[str, str]:
    """The root's name and its whole start tag, or nothing if the file does not start as XML does."""
    found = _ROOT.match(source.head, _prolog_end(source.head))
    return (found[1], found[0]) if found else ("", "")


def read_records(source: SourceFile, record: str, may_stay_open: str = "") -> Element:
    """The root of a file that people may have edited. Each `record` element that is broken is empty: see `damage`.

    `may_stay_open` names a part of a record that means the same if it runs on to the record's end.
    """
    text = _text(source)
    start = _prolog_end(text)
    # With the prolog goes any DTD, so that no entity exists and libxml2's limit on a text's size can be lifted.
    text = "\n" * text.count("\n", 0, start) + _SLIP.sub(_mended, _CONTROL.sub(" ", text[start:]))
    try:
        root = etree.fromstring(text.encode(), _parser(huge=True))
    except etree.XMLSyntaxError as error:
        if (salvaged := _salvaged(text, record, may_stay_open)) is None:
            raise _malformed(error) from error
        return salvaged
    # A CDATA section that is not closed swallows the next record, and may still leave the file well-formed.
    if _UNCLOSED_CDATA.search(text) and (salvaged := _salvaged(text, record, may_stay_open)) is not None:
        return salvaged
    return _checked(root)


def damage(record: Element) -> str:
    """Why a record could not be read, if it could not."""
    return record.get(_DAMAGE, "")


def name_of(element: Element) -> str:
    return str(element.tag)


def text_of(element: Element | None) -> str:
    return "" if element is None else " ".join("".join(element.itertext()).split())


def markup_of(element: Element | None) -> str:
    """What an element holds, whether its HTML is escaped, as it should be, or written as child elements."""
    if element is None:
        return ""
    if not len(element):
        return element.text or ""
    children = (etree.tostring(child, encoding="unicode", method="html") for child in element)
    return html.escape(element.text or "", quote=False) + "".join(children)


def _parser(*, huge: bool = False, recover: bool = False) -> "etree.XMLParser[Element]":
    return etree.XMLParser(
        resolve_entities=False,
        no_network=True,
        load_dtd=False,
        remove_comments=True,
        remove_pis=True,
        huge_tree=huge,
        recover=recover,
    )


def _checked(root: Element) -> Element:
    for entity in root.iter(etree.Entity):
        raise Unreadable(f"it uses the entity {entity.text}; write the text itself")
    if root.xpath("boolean(" + "/*" * (MAX_DEPTH + 1) + ")"):
        raise Unreadable(f"it is nested deeper than the limit of {MAX_DEPTH}")
    for element in root.iter():
        element.tag = name_of(element).rpartition("}")[2].rpartition(":")[2]
    return root


def _malformed(error: etree.XMLSyntaxError) -> Unreadable:
    if "Excessive depth" in error.msg:
        return Unreadable(f"it is nested deeper than the limit of {MAX_DEPTH}")
    return Unreadable(f"it is not well-formed XML: {error.msg}")


def _prolog_end(text: str) -> int:
    found = _PROLOG.match(text)
    return found.end() if found else 0


def _text(source: SourceFile) -> str:
    """An editor changes the bytes and leaves the declaration, so that only chooses among the older encodings."""
    found = _DECLARED_ENCODING.match(source.head)
    try:
        declared = codecs.lookup(found[1] if found else "utf-8").name
        b"<".decode(declared, "replace")
    except (LookupError, UnicodeError):
        declared = "utf-8"
    is_an_export = source.path.stat().st_size > MAX_TEXT_BYTES
    if is_an_export or not any(name.startswith(("utf", "ascii")) for name in (declared, source.encoding or "")):
        return decoded(source.content(), "cp1252" if declared == "iso8859-1" else declared)
    return source.text()


def _mended(found: re.Match[str]) -> str:
    """HTML's entities and a lone & or < are read as a browser reads them."""
    written = found[0]
    if written in ("&", "<"):
        return html.escape(written)
    if written.startswith("&#") or (written[0] == "&" and written[1:] in html5):
        return "".join(f"&#{ord(character)};" for character in _CONTROL.sub(" ", html.unescape(written) or " "))
    return written


def _salvaged(text: str, record: str, may_stay_open: str) -> Element | None:
    """The document without its broken records, unless a record would be lost unnoticed."""
    pieces, position, line, count = [], 0, 1, 0
    for start, end in _spans(text, record):
        line += text.count("\n", position, start)
        written = text[start:end]
        lines = written.count("\n")
        fault = _fault(written, line)
        closed = written.replace(f"</{record}>", f"</{may_stay_open}></{record}>")
        if fault and may_stay_open and not _fault(closed, line):
            written = closed
        elif fault:
            kind = re.match(r'[^<>]{0,200}?( type="\w+")', written[1:])
            written = f'<{record}{kind[1] if kind else ""} {_DAMAGE}="{html.escape(fault)}"/>' + "\n" * lines
        pieces += [text[position:start], written]
        position, line, count = end, line + lines, count + 1
    rest = text[position:]
    try:
        root = etree.fromstring("".join([*pieces, rest]).encode(), _parser(huge=True, recover=True))
    except etree.XMLSyntaxError:
        return None
    if root is None or not count:
        return None
    records = list(_checked(root).iter(record))
    if len(records) != count:
        return None
    if not re.search(rf"</(?:[\w.-]+:)?{re.escape(name_of(root))}\s*>", rest) and not damage(records[-1]):
        missing = etree.SubElement(root, record, {_DAMAGE: "the file is cut short here, so questions may be missing"})
        missing.sourceline = min(line, 65535)  # type: ignore[misc]
    return root


def _spans(text: str, record: str) -> Iterator[tuple[int, int]]:
    """Each record runs to its end tag or, lacking one, to the next record."""
    start = None
    for found in re.finditer(rf"<!--.*?(?:-->|\Z)|(<{record})(?=[\s>])|(</{record}\s*>)", text, re.DOTALL):
        if start is not None and (found[1] or found[2]):
            yield start, found.end() if found[2] else found.start()
            start = None
        if found[1]:
            start = found.start()
    if start is not None:
        yield start, len(text)


def _fault(written: str, line: int) -> str:
    # Expat, as it takes a prefix without its declaration, which is outside the record.
    try:
        expat.ParserCreate().Parse(written, True)
    except expat.ExpatError as error:
        cause = expat.ErrorString(error.code).replace("no element found", "it has no end tag")
        return f"its XML is broken at line {line + error.lineno - 1}: {cause}"
    return ""
