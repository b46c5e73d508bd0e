"""What QTI shows, as HTML."""

import html
import re
from collections.abc import Iterator

from tutor_core.importers.banks.wording import plain_as_html
from tutor_core.importers.safe_xml import Element, markup_of, name_of

_TEXTS = ("mattext", "matemtext", "mat_formattedtext")
_FILES = ("matimage", "mataudio", "matvideo", "matapplication")
_BLOCKS = ("flow", "flow_mat")
_HTML_BLOCK = re.compile(r"\s*<(p|div)[\s>].*</(p|div)>\s*", re.DOTALL)


def html_of(element: Element | None) -> str:
    return "" if element is None else "".join(_pieces(element)).strip()


def plain_of(element: Element) -> str:
    """The text of an answer that is typed."""
    return " ".join(html.unescape(re.sub(r"<[^<>]*>", "", html_of(element).replace("<br>", " "))).split())


def _pieces(element: Element) -> Iterator[str]:
    tag = name_of(element)
    if tag in _TEXTS:
        yield f"<em>{_text(element)}</em>" if tag == "matemtext" else _text(element)
    elif tag in _FILES:
        yield _file(element)
    elif tag == "matbreak":
        yield "<br>"
    elif tag != "altmaterial":
        for position, child in enumerate(element):
            yield "<p></p>" if position and name_of(child) in _BLOCKS else ""
            yield from _pieces(child)


def _text(element: Element) -> str:
    text, kind = markup_of(element), (element.get("texttype") or element.get("type") or "").lower()
    is_html = "html" in kind or kind == "smart_text" or len(element) or (not kind and _HTML_BLOCK.fullmatch(text))
    # Line breaks at its ends are the file's layout.
    return text if is_html else plain_as_html(re.sub(r"\s+", lambda space: _spacing(space, text), text))


def _spacing(space: re.Match[str], text: str) -> str:
    return "\n" if "\n" in space[0] and space.start() > 0 and space.end() < len(text) else " "


def _file(element: Element) -> str:
    content = "".join((element.text or "").split())
    address = element.get("uri") or (f"data:;base64,{content}" if content else "")
    return f'<img src="{html.escape(address)}">' if address else ""
