"""OATutor's text as Markdown. There `$$…$$` is inline maths, `\\n` a line break and `##name##` a figure."""

import re
from collections.abc import Callable, Mapping, Sequence

from tutor_core.importers.oatutor.formulas import repaired
from tutor_core.markup import escape

FIGURE = re.compile(r"##([^#\s][^#\n]{0,200}?\.\w{3,4})(?:##|(?!\S))")

_LINE_BREAK = re.compile(r"\\n(?!eq?\b|eq\d|u\b|ot\b|otin\b|abla\b|eg\b)|\r\n?|\n")
_HARD_WRAP = re.compile(r"(?<=[a-z,]) ?\n ?(?=[a-z]{2,} [a-z])")
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u200b\ufeff\ud800-\udfff\ufffe\uffff]")
# An author's own $…$ formula, often with generated $$…$$ spliced into it.
_SINGLE_DOLLARS = re.compile(r"(?<![\\$])\$(?![$ ]|[\d,.]+[ ,.)])((?:[^$]|\$\$){1,2000}?)(?<![\\$])\$(?![$\d])")
# LaTeX left in the prose, such as \alpha or H_{0}.
_LOOSE_LATEX = re.compile(
    r"(?:\\(?:bar|hat|overline)\{\w\}|\\(?:alpha|beta|mu|sigma|rho|chi|neq|leq|geq|sum)(?![a-zA-Z])|\b[A-Za-z](?=_[\w{]))"
    r"(?:(?:_|\^)(?:\{(?:[^{}]|\{[^{}]*\})*\}|[A-Za-z\d]\b)){0,2}"
)
_BLOCK_START = re.compile(r"^(\d{1,9}(?=[.)](?: |$))|(?=[-+](?: |$)|[-=]+$))")


def with_values(text: str, values: Mapping[str, Sequence[str]]) -> str:
    """`text` with each `@{name}` at its first value. OATutor draws all of a problem's variables at one index."""
    return re.sub(r"@\{(\w+)\}", lambda found: next(iter(values.get(found[1], ())), found[0]), text)


def markdown(text: str, picture: Callable[[str], str]) -> str:
    """`picture` gives the Markdown for a figure's name."""
    paragraphs = []
    for line in _HARD_WRAP.sub(" ", _with_real_breaks(text)).split("\n"):
        for index, part in enumerate(FIGURE.split(line)):
            paragraphs.append(picture(part) if index % 2 else _BLOCK_START.sub(r"\1\\", inline(part)))
    return "\n\n".join(filter(None, paragraphs))


def inline(text: str) -> str:
    """One line of Markdown."""
    text = _SINGLE_DOLLARS.sub(_as_one_formula, _with_real_breaks(text))
    parts = text.split("$$")
    pieces: list[tuple[bool, str]] = []
    for index, part in enumerate(parts):
        is_formula = index % 2 == 1 and index < len(parts) - 1
        formula = repaired(part) if is_formula else None
        pieces += [(True, formula)] if formula else _prose_pieces(part)
    return _joined(pieces)


def _with_real_breaks(text: str) -> str:
    # A backspace before "ar{" is a \bar that passed through a string literal.
    return _CONTROL.sub("", _LINE_BREAK.sub("\n", text.replace("\x08ar{", r"\bar{")))


def _as_one_formula(found: re.Match[str]) -> str:
    formula = found[1].replace("$$", "")
    outside_maths = found.string.count("$$", 0, found.start()) % 2 == 0 and found[1].count("$$") % 2 == 0
    is_latex = re.search(r"\\[a-zA-Z]{2}|_[\w{]", formula) and repaired(formula)
    return f"$${formula}$$" if outside_maths and is_latex else found[0]


def _prose_pieces(text: str) -> list[tuple[bool, str]]:
    text = re.sub(r"(?<=[\w)}]) ?\*\* ?(?=[\w({-])", "^", text)
    text = re.sub(r'\\(?=[$%="])', "", text)
    pieces, position = [], 0
    for found in _LOOSE_LATEX.finditer(text):
        if len(found[0]) > 1 and (formula := repaired(found[0])):
            pieces += [(False, text[position : found.start()]), (True, formula)]
            position = found.end()
    return [*pieces, (False, text[position:])]


def _joined(pieces: list[tuple[bool, str]]) -> str:
    written, after_formula = "", False
    for is_formula, text in pieces:
        if not text:
            continue
        piece = f"${text}$" if is_formula else " " * text[0].isspace() + escape(text) + " " * text[-1].isspace()
        # A closing dollar sign does not count when a digit or another dollar sign follows it.
        if after_formula and (is_formula or piece[0].isdigit()):
            written += " "
        written, after_formula = written + piece, is_formula
    return " ".join(written.split())


def credit(text: str) -> str:
    """A link from OATutor's `address <name>`."""
    found = re.fullmatch(r"\s*(https?://[^\s<>]+)\s*(?:<(.*)>)?\s*", text, re.DOTALL)
    if not found:
        return escape(text.strip(" <>"))
    name = found[2] or found[1].split("/")[2]
    return f"[{escape(name)}]({found[1].replace('(', '%28').replace(')', '%29')})"
