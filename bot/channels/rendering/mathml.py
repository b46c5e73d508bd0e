"""LaTeX as a MathML tree, from which both the text and the picture of a formula are made."""

import html
import re
from xml.etree.ElementTree import Element

from latex2mathml.converter import convert_to_element

_LONGEST = 5000
_DEEPEST = 60
# A few lines of macros can expand to gigabytes.
_DEFINES_MACROS = re.compile(r"\\(?:[gex]?def|let|(?:re)?new(?:command|environment)|DeclareMathOperator)\b")
_REWRITES = (
    (re.compile(r"\\(begin|end)\{(?:aligned|split|align)\}"), r"\\\1{align*}"),
    (re.compile(r"\\begin\{gathered\}"), r"\\begin{array}{c}"),
    (re.compile(r"\\end\{gathered\}"), r"\\end{array}"),
    (re.compile(r"\\not *="), r"\\neq "),
    # The space is all that tells "10, 200" from "10,200", and the parser drops it.
    (re.compile(r"(?<=[0-9]), +(?=[0-9])"), r",\\ "),
)
_ESCAPED_IN_TEXT = re.compile(r"\\([%$&#_{}\s])")
_TEXT_SIGNS = {"textbackslash": "⧵", "textasciitilde": "~", "textasciicircum": "^", "ldots": "…", "dots": "…"}
_TEXT_SIGN = re.compile(rf"\\({'|'.join(_TEXT_SIGNS)})(?:\{{\}})?")


def as_mathml(latex: str) -> Element | None:
    """None if any of it is not understood, as a formula with a part missing would mislead."""
    if len(latex) > _LONGEST or _DEFINES_MACROS.search(latex):
        return None
    for pattern, replacement in _REWRITES:
        latex = pattern.sub(replacement, latex)
    try:
        tree = convert_to_element(latex, display="block")
    except Exception:  # Its errors have no common base.
        return None
    del tree.attrib["xmlns"]
    return tree if _tidy(tree, 0) else None


def _tidy(element: Element, depth: int) -> bool:
    text = _TEXT_SIGN.sub(lambda sign: _TEXT_SIGNS[sign[1]], html.unescape(element.text or ""))
    element.text = _ESCAPED_IN_TEXT.sub(r"\1", text)
    # The parser leaves a command that it does not know as it was written.
    if re.search(r"\\[A-Za-z]", element.text) or depth > _DEEPEST:
        return False
    return all(_tidy(child, depth + 1) for child in element)
