"""Notes in HTML: saved pages, pages of a learning platform, and exports from Word or Google Docs."""

import re
from dataclasses import replace
from itertools import islice

from bs4.dammit import EncodingDetector

from tutor_core.importers.contents import Contents
from tutor_core.importers.notes.sections import contents_of
from tutor_core.importers.pictures import Pictures
from tutor_core.importers.rich_text.tree import Element, classes_of, parsed, text_of
from tutor_core.importers.sources import MAX_TEXT_BYTES, SourceFile

_SUFFIXES = (".html", ".htm", ".xhtml")
# Word saves a web page under .doc too, and platforms export theirs so.
_SUFFIXES_OF_ANY_TEXT = ("", ".txt", ".doc", ".php", ".asp", ".aspx")
_START = re.compile(r"\s*+(?:<\?xml[^>]*>\s*+|<!--[^>]*>\s*+)*<(?:!doctype html|html)\b", re.IGNORECASE)
# The narrowest first. They are those of Canvas, MediaWiki and Moodle, and then the usual ones.
_MAIN_CONTENT = (
    "//*[contains(concat(' ', @class, ' '), ' user_content ')]",
    "//*[@id='mw-content-text']",
    "//*[@role='main']",
    "//main",
    "//article[not(ancestor::article)]",
    "//*[@id='region-main' or @id='main-content' or @id='content' or @id='main']",
)
_FURNITURE_ROLES = {"navigation", "banner", "contentinfo", "search", "dialog", "menu", "menubar", "toolbar", "doc-toc"}
_FURNITURE_NAME = re.compile(
    r"(?:(?:site|page|main|top|global)[-_]?)?(?:nav|navbar|navigation|menu|footer|masthead|breadcrumbs?|pagination)"
    r"|(?:site|global)[-_]header|toc|table-of-contents|msotoc\d|cookie[\w-]*|skip-?(?:link|to)[\w-]*|noprint"
    r"|headerlink|anchorjs-link|mw-editsection|navbox|modified|lastmodified|msocomtxt|msocommenttext|msocomanchor"
)
_MAYBE_FURNITURE_NAMES = {"header", "sidebar", "banner", "aside"}
_NO_TITLES = ("untitled", "untitled document", "document", "index", "page")


def recognises(source: SourceFile) -> bool:
    return source.suffix in _SUFFIXES or (source.suffix in _SUFFIXES_OF_ANY_TEXT and bool(_START.match(source.head)))


def read(source: SourceFile, pictures: Pictures) -> Contents:
    root = parsed(_text_of(source))
    content = _main_content(root)
    _clear_furniture(content)
    for paragraph in islice((each for each in content.iter("p", "h1", "h2") if text_of(each)), 1):
        if paragraph.tag == "p" and {"msotitle", "title"}.intersection(classes_of(paragraph)):
            paragraph.tag = "x-title"
    contents = contents_of(content, lambda address: pictures.add_linked(address, source), source.track)
    return replace(contents, title=contents.title or _title(root, contents))


def _text_of(source: SourceFile) -> str:
    """A page's own word on its encoding counts unless the page is Unicode: editors leave that word as it was."""
    content = source.content(MAX_TEXT_BYTES)
    declared = EncodingDetector.find_declared_encoding(content, is_html=True) or "utf"
    if declared.startswith("utf") or (source.encoding or "").lower().startswith("utf"):
        return source.text()
    try:
        # As browsers do.
        return content.decode("cp1252" if declared in ("iso-8859-1", "latin1", "us-ascii") else declared)
    except (LookupError, ValueError):
        return source.text()


def _main_content(root: Element) -> Element:
    for path in _MAIN_CONTENT:
        found: list[Element] = root.xpath(path)
        if len(found) == 1 and len(text_of(found[0])) > len(_running_text(root)) / 3:
            return found[0]
    return root


def _running_text(root: Element) -> str:
    return "".join(text_of(paragraph) for paragraph in root.iter("p"))


def _clear_furniture(content: Element) -> None:
    whole = len(text_of(content))
    for element in [each for each in content.iterdescendants() if _is_furniture(each, content)]:
        # A wrapper round the whole page may have any name.
        if element.tag == "nav" or len(text_of(element)) < whole * 0.6:
            # Not removed, which would take the text that follows it too.
            element.tag = "template"


def _is_furniture(element: Element, content: Element) -> bool:
    if element.tag in ("nav", "dialog") or element.get("role") in _FURNITURE_ROLES:
        return True
    # A heading's id is made from its words, and a lesson may be about navigation or cookies.
    first = element[0].tag if len(element) else ""
    is_named_by_heading = element.tag == "section" or any(
        re.fullmatch(r"h\d", str(tag)) for tag in (element.tag, first)
    )
    identifier = element.get("id", "").lower()
    names = [*classes_of(element), *([identifier] if identifier == "toc" or not is_named_by_heading else [])]
    if any(_FURNITURE_NAME.fullmatch(name) for name in names):
        return True
    if element.tag in ("header", "footer"):
        is_in_text = content.tag != "html" or any(
            True for _ in element.iterancestors("article", "section", "blockquote")
        )
        if element.tag == "footer":
            return not any(True for _ in element.iterancestors("section", "blockquote", "figure"))
        return not is_in_text and not _holds_the_only_title(element, content)
    if element.tag in ("aside", "ul") or not _MAYBE_FURNITURE_NAMES.isdisjoint(names):
        return _is_mostly_links_within_the_site(element) and (element.tag != "ul" or content.tag == "html")
    return False


def _holds_the_only_title(header: Element, content: Element) -> bool:
    title = header.find(".//h1")
    return title is not None and title.find("a") is None and len(list(islice(content.iter("h1"), 2))) == 1


def _is_mostly_links_within_the_site(element: Element) -> bool:
    links = [
        link for link in element.iter("a") if element.tag != "ul" or not link.get("href", "http").startswith("http")
    ]
    return sum(len(text_of(link)) for link in links) > 0.7 * len(text_of(element))


def _title(root: Element, contents: Contents) -> str:
    """A browser's title often adds the site's name, so a first heading that it repeats is the better title."""
    element = root.find("head/title")
    title = "" if element is None else text_of(element)
    headed = [section for section in contents.sections if section.title]
    if headed and all(other.level > 1 or other.title == headed[0].title for other in headed):
        return headed[0].title if headed[0].level == 1 and (len(headed) > 1 or headed[0].title in title) else title
    return "" if title.lower() in _NO_TITLES else title.partition(" | ")[0]
