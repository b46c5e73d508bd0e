"""How a piece of text looks, from its tags and from the simple rules of a page's style sheets."""

import re
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

from tutor_core.importers.rich_text.tree import Element, classes_of, tag_of

USUAL_POINTS = 12.0

_MONOSPACE = re.compile(r"mono(?!type)|courier|consol|menlo|monaco|cascadia|\bcode\b|typewriter", re.IGNORECASE)
_SIZE = re.compile(r"(\d{1,4}(?:\.\d{1,20})?)(pt|px|rem|em|%)")
_SIMPLE_SELECTOR = re.compile(r"[a-z0-9]*\.[\w-]+")
_UNSEEN_CLASSES = {"accesshide", "hidden-readable", "screenreader-only", "sr-only", "visually-hidden"}
_TAG_STYLES = {
    **dict.fromkeys(("b", "strong", "dfn", "dt", "mark", "summary", "caption"), "font-weight: bold"),
    **dict.fromkeys(("i", "em", "cite", "var"), "font-style: italic"),
    **dict.fromkeys(("s", "strike", "del"), "text-decoration: line-through"),
    "u": "text-decoration: underline",
    "sub": "vertical-align: sub",
    "sup": "vertical-align: super",
    "big": "font-size: 120%",
}
_FONT_TAG_SIZES = {"4": "14pt", "+1": "14pt", "5": "18pt", "+2": "18pt", "6": "24pt", "+3": "24pt", "7": "36pt"}


@dataclass(frozen=True)
class Look:
    bold: bool = False
    italic: bool = False
    struck: bool = False
    underlined: bool = False
    code: bool = False
    # "^" or "_" for each level that it is raised or lowered by.
    script: str = ""
    link: str = ""
    points: float = USUAL_POINTS
    keeps_spaces: bool = False


def is_monospace(font: str) -> bool:
    return bool(_MONOSPACE.search(font.partition(",")[0]))


class StyleSheet:
    """Word processors export bold and italics as classes, so rules for one class are read. No other rule is."""

    def __init__(self, root: Element) -> None:
        self._rules: dict[str, dict[str, str]] = {}
        for sheet in root.iter("style"):
            if "print" not in sheet.get("media", ""):
                self._add(sheet.text or "")

    def style_of(self, element: Element) -> dict[str, str]:
        tag = tag_of(element)
        style = dict(_declarations(_TAG_STYLES.get(tag, "")))
        if tag == "font":
            style |= {"font-size": _FONT_TAG_SIZES.get(element.get("size", ""), "")}
            style |= {"font-family": element.get("face", "")}
        for name in classes_of(element):
            style |= self._rules.get(f".{name}", {}) | self._rules.get(f"{tag}.{name}", {})
        return style | _declarations(element.get("style", ""))

    def _add(self, css: str) -> None:
        first, *commented = css.lower().replace("<!--", "").split("/*")
        depth = 0
        for rule in "".join([first, *(piece.partition("*/")[2] for piece in commented)]).split("}"):
            selectors, *bodies = rule.split("{")
            if depth == 0 and len(bodies) == 1:
                for selector in map(str.strip, selectors.rpartition(";")[2].split(",")):
                    if _SIMPLE_SELECTOR.fullmatch(selector):
                        self._rules.setdefault(selector, {}).update(_declarations(bodies[0]))
            depth = max(depth + len(bodies) - 1, 0)


def is_hidden(element: Element, style: dict[str, str]) -> bool:
    return (
        style.get("display") == "none"
        or style.get("visibility") == "hidden"
        or element.get("hidden") not in (None, "until-found")
    )


def is_for_screen_readers(element: Element) -> bool:
    return not _UNSEEN_CLASSES.isdisjoint(classes_of(element))


def look_of(element: Element, style: dict[str, str], outer: Look) -> Look:
    changes: dict[str, Any] = {}
    if weight := style.get("font-weight"):
        changes["bold"] = weight in ("bold", "bolder", "600", "700", "800", "900")
    if slant := style.get("font-style"):
        changes["italic"] = slant in ("italic", "oblique")
    if lines := style.get("text-decoration") or style.get("text-decoration-line"):
        changes["struck"] = outer.struck or "line-through" in lines
        changes["underlined"] = outer.underlined or "underline" in lines
    if sign := {"super": "^", "sub": "_"}.get(style.get("vertical-align", "")):
        changes["script"] = outer.script + sign
    if size := _SIZE.match(style.get("font-size", "")):
        unit = {"pt": 1, "px": 0.75, "rem": USUAL_POINTS, "em": outer.points, "%": outer.points / 100}[size[2]]
        changes["points"] = float(size[1]) * unit
    if style.get("white-space", "").startswith("pre"):
        changes["keeps_spaces"] = True
    is_in_code_font = is_monospace(style.get("font-family", "")) and element.tag not in ("html", "body")
    if is_in_code_font or element.tag in ("code", "kbd", "samp", "tt"):
        changes["code"] = True
    return replace(outer, **changes) if changes else outer


@lru_cache(maxsize=1024)
def _declarations(style: str) -> dict[str, str]:
    pairs = (declaration.partition(":") for declaration in style.lower().replace("!important", "").split(";"))
    return {name.strip(): value.strip() for name, _, value in pairs if value}
