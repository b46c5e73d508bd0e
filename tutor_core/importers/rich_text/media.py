"""A page's pictures, videos and links."""

import re
from collections.abc import Callable
from dataclasses import replace
from urllib.parse import quote

from lxml import etree

from tutor_core.importers.rich_text.inline import escaped
from tutor_core.importers.rich_text.looks import Look
from tutor_core.importers.rich_text.runs import Run
from tutor_core.importers.rich_text.tree import Element, classes_of, number_in, tag_of, text_of
from tutor_core.importers.sources import Unreadable

# Gives the address in the course of a picture's address in the file. Raises `Unreadable`.
Relocate = Callable[[str], str]
# Is told, in a phrase, of each thing that is lost on the way.
Remark = Callable[[str], None]

NAMES = {"img": "picture", "svg": "picture", "video": "video", "audio": "recording"}
NAMES |= dict.fromkeys(("iframe", "embed", "object"), "embedded item")

_MAX_DESCRIPTION = 900
_SHAPES_IN_AN_ICON = 4
# An HTML parser writes these small, and an SVG file needs their capitals.
_SVG_NAMES = "viewBox preserveAspectRatio linearGradient radialGradient gradientUnits clipPath foreignObject textPath"
_SVG_NAMES += " markerWidth markerHeight markerUnits refX refY"
_SVG_SPELLINGS = {name.lower(): name for name in _SVG_NAMES.split()}


def web_address(address: str) -> str:
    """Empty unless it is http(s)."""
    address = re.sub(r"^//", "https://", address.strip())
    return address if re.match(r"https?://[^\s/?#]", address, re.IGNORECASE) else ""


def media_run(element: Element, look: Look, relocate: Relocate, remark: Remark) -> Run | None:
    """The picture itself, or else a link to it, or else its description."""
    tag, look = tag_of(element), Look(link=look.link, points=look.points)
    described = element.get("alt") or element.get("title") or element.get("aria-label") or ""
    name, description = NAMES[tag], " ".join(described.split())[:_MAX_DESCRIPTION]
    if not {"emoji", "emoticon"}.isdisjoint(classes_of(element)):
        return Run(description, look)
    if _is_decoration(element):
        return None
    address = _svg_address(element) if tag == "svg" else _address_of(element)
    try:
        if name not in ("picture", "video", "recording"):
            raise Unreadable("the chat cannot play it")
        return Run(f"![{escaped(description)}]({relocate(address)})", replace(look, link=""), "markdown")
    except Unreadable as error:
        if link := web_address(address):
            remark(f"the {name} {link[:100]} is on the web, so it became a link")
            return Run(description or name.capitalize(), replace(look, link=link), "literal")
        shown = "" if address.startswith("data:") or not address else f" {address[:100]}"
        remark(f"the {name}{shown} is missing: {error}")
        return Run(f" ({name.capitalize()}: {description}) " if description else f" ({name} missing) ", look, "literal")


def _is_decoration(element: Element) -> bool:
    if element.tag == "svg":
        is_icon = sum(1 for _ in element.iter()) <= _SHAPES_IN_AN_ICON and number_in(element, "width", 0) < 50
        return element.get("aria-hidden") == "true" or (is_icon and not text_of(element))
    return any(element.get(side) in ("0", "1") for side in ("width", "height")) or "icon" in classes_of(element)


def _address_of(element: Element) -> str:
    # Pages that load their pictures late keep a stand-in in `src`.
    sources = (part.get(name) for part in element.iter() for name in ("data-src", "src", "data"))
    return next(filter(None, sources), "").strip()


def _svg_address(drawing: Element) -> str:
    text = re.sub(r' xmlns(?::xlink)?="[^"]*"', "", etree.tostring(drawing, encoding="unicode", with_tail=False))
    text = text.replace("<svg", '<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"', 1)
    return "data:image/svg+xml," + quote(re.sub(r"[a-z]+", lambda name: _SVG_SPELLINGS.get(name[0], name[0]), text))
