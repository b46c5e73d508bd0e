"""Maths as people and programs write it into text and HTML, as LaTeX that KaTeX shows."""

import copy
import re
from collections.abc import Iterator
from typing import NamedTuple
from urllib.parse import unquote

from tutor_core.importers.openstax.mathml import latex
from tutor_core.importers.rich_text.tree import Element, classes_of, parsed, tag_of

MAX_FORMULA_LENGTH = 5000

_ENVIRONMENT = r"\\begin\{((?:equation|align|alignat|gather|multline|eqnarray|[pbvBV]?matrix|cases)\*?)\}"
OPENING = re.compile(rf"\\\(|\\\[|\$\$?|{_ENVIRONMENT}")
_CLOSINGS = {r"\(": r"\)", r"\[": r"\]", "$$": "$$"}
# Pandoc's rules, as on the chat page.
_INLINE = re.compile(rf"\$(?!\s)((?:\\.|[^\\$]){{1,{MAX_FORMULA_LENGTH}}}+)(?<!\s)\$(?!\d)", re.DOTALL)
_WORD = re.compile(r"(?<![\\{A-Za-z])[A-Za-z]{4}")
_LATEX_SIGN = re.compile(r"\\[A-Za-z]|[\^=]|_[{\d]")
_FOR_KATEX = (
    (re.compile(r"(?<![\\\d])%[^\n]{0,200}\n"), " "),
    (re.compile(r"(?<!\\)([%#])"), r"\\\1"),
    (re.compile(r"(?<!\\)\$([^$]*)(?<!\\)\$"), r"\\(\1\\)"),
    (re.compile(r"(?<!\\)((?:\\\\)*)\$"), r"\1\\$"),
    (re.compile(r"\\label\{[^{}]*\}|\\(?:nonumber|notag)\b|\\(?:begin|end)\{equation\*?\}"), ""),
    (re.compile(r"\\(begin|end)\{(?:align|eqnarray|split)\*?\}"), r"\\\1{aligned}"),
    (re.compile(r"\\(begin|end)\{(?:gather|multline)\*?\}"), r"\\\1{gathered}"),
    (re.compile(r"\\mbox\b"), r"\\text"),
    # Or it would be taken for a picture, or for the start of code.
    (re.compile(r"!\["), "! ["),
    (re.compile(r"(?<!\\)`"), "‘"),
)
_RENDERED = {"katex", "katex-display", "mwe-math-element", "mathjax", "mathjax_display", "mathjax_preview"}
_RENDERED |= {"mathjax_chtml", "mathjax_svg", "mathjax_svg_display", "mjxc-display"}
_FORMULA_PICTURES = {"equation_image", "texrender", "latex", "math", "ql-img-inline-formula"}
_WIRIS_MARKUP = str.maketrans("«»¨§", '<>"&')


class Formula(NamedTuple):
    latex: str
    is_displayed: bool = False


class Delimited(NamedTuple):
    """Where a formula stands in a text, and where it does without its delimiters."""

    start: int
    end: int
    inside: slice
    opening: str


def tidied(formula: str) -> str:
    """On one line, and with nothing that would end it early."""
    for pattern, replacement in _FOR_KATEX:
        formula = pattern.sub(replacement, formula)
    return " ".join(formula.split()).rstrip("\\ ")


def delimited_at(text: str, start: int) -> Delimited | None:
    if not (opening := OPENING.match(text, start)):
        return None
    if opening[0] == "$":
        found = _INLINE.match(text, start)
        return Delimited(start, found.end(), slice(*found.span(1)), "$") if found else None
    closing = _CLOSINGS.get(opening[0]) or rf"\end{{{opening[1]}}}"
    last = text.find(closing, opening.end() + 1, opening.end() + MAX_FORMULA_LENGTH)
    end = last + len(closing)
    inside = slice(start, end) if opening[1] else slice(opening.end(), last)
    return Delimited(start, end, inside, opening[0]) if last > 0 else None


def delimited_in(text: str) -> Iterator[Delimited]:
    """In text that is not Markdown, where single dollars are more often prices or variables of a program."""
    position = 0
    while opening := OPENING.search(text, position):
        found = delimited_at(text, opening.start())
        if found and (found.opening != "$" or _is_surely_maths(text, found)):
            yield found
            position = found.end
        else:
            position = opening.end()


def looks_like_latex(text: str) -> bool:
    return bool(_LATEX_SIGN.search(text))


def _is_surely_maths(text: str, found: Delimited) -> bool:
    formula, neighbours = text[found.inside], text[found.start - 1 : found.start] + text[found.end : found.end + 1]
    if re.search(r"[A-Za-z0-9\\]", neighbours) or formula[-1] in '(,/"':
        return False
    return bool(re.search(r"\\[A-Za-z]", formula)) or not _WORD.search(formula)


def formula_of(element: Element) -> Formula | None:
    """If `element` is one. It is empty for a rendering whose source follows it."""
    tag, classes = tag_of(element).rpartition(":")[2], set(classes_of(element))
    if tag == "x-maths":
        return Formula(element.text or "", "display" in classes)
    if tag == "math":
        return _from_mathml(element)
    if tag == "script" and element.get("type", "").startswith("math/tex"):
        return Formula(element.text or "", "display" in element.get("type", ""))
    if tag == "img":
        return _from_picture(element, classes)
    if (
        "math" in classes
        and classes & {"inline", "display"}
        and not len(element)
        and looks_like_latex(text := element.text or "")
    ):
        # Pandoc leaves out the delimiters where KaTeX is to render it.
        return None if delimited_at(text.strip(), 0) else Formula(text, "display" in classes)
    if tag != "mjx-container" and classes.isdisjoint(_RENDERED):
        return None
    following = element.getnext()
    if "mathjax_preview" in classes or (following is not None and following.get("type", "").startswith("math/tex")):
        return Formula("")
    for part in element.iter():
        if part.tag == "math":
            return _from_mathml(part)
        if source := part.get("data-latex"):
            return Formula(source, element.get("display") == "true")
    return None


def _from_picture(picture: Element, classes: set[str]) -> Formula | None:
    if mathml := picture.get("data-mathml"):
        return next(map(_from_mathml, parsed(mathml.translate(_WIRIS_MARKUP)).iter("math")), None)
    # Canvas encodes the formula twice for its address.
    in_address = unquote(unquote(picture.get("src", "").partition("/equation_images/")[2].partition("?")[0]))
    described = "" if classes.isdisjoint(_FORMULA_PICTURES) else picture.get("alt", "").removeprefix("LaTeX:")
    source = picture.get("data-equation-content") or in_address or described.strip("$ ")
    return Formula(source) if source else None


def _from_mathml(math: Element) -> Formula:
    is_displayed = math.get("display") == "block"
    math = copy.deepcopy(math)
    for part in math.iter():
        part.tag = re.sub(r"\W", "", tag_of(part).rpartition(":")[2], flags=re.ASCII).lstrip("0123456789") or "mrow"
    sources = (part.text for part in math.iter("annotation") if "tex" in part.get("encoding", "").lower()[-3:])
    return Formula(next(sources, None) or latex(math), is_displayed)
