"""Characters as KaTeX wants them, in a formula and in a formula's text."""

import re
import unicodedata

_GREEK = "αβγδεζηθικλμνξπρστυφχψωΓΔΘΛΞΠΣΦΨΩ"
_COMMANDS = {
    **dict.fromkeys("·⋅∙•", "cdot"),
    **{"≤": "le", "≥": "ge", "≠": "ne", "≈": "approx", "∼": "sim", "∝": "propto", "×": "times", "÷": "div", "±": "pm"},
    **{"∞": "infty", "∈": "in", "∩": "cap", "∪": "cup", "∑": "sum", "∏": "prod", "∫": "int", "…": "ldots"},
    **{"✓": "checkmark", "∘": "circ", "∥": "parallel", "⊥": "perp"},
    **{"△": "triangle", "∠": "angle", "↙": "swarrow", "↘": "searrow", "→": "to", "µ": "mu"},
    # A bar would end the cell of a Markdown table.
    **{"|": "vert", "│": "vert", "\\": "backslash", "~": "sim", "<": "lt", ">": "gt"},
}
_MATHS = {
    **{letter: f"\\{name} " for letter, name in _COMMANDS.items()},
    **{
        letter: "\\" + (str.lower if letter.islower() else str.title)(name.replace("LAMDA", "LAMBDA")) + " "
        for letter in _GREEK
        for name in unicodedata.name(letter).split()[-1:]
    },
    **{sign: f"\\{sign}" for sign in "{}$%&#_"},
    **dict.fromkeys("−–—", "-"),
    **dict.fromkeys("′’‘", "'"),
    **{"″": "''", "∶": ":", "Ρ": "P", "Χ": "X", "°": r"{}^{\circ}", "^": r"\hat{}", "≟": r"\overset{?}{=}"},
    **{"“": r"\text{“}", "”": r"\text{”}", "¯": r"\bar{}", "½": r"\frac12", "¼": r"\frac14", "¾": r"\frac34"},
}
_TEXT = {**{sign: f"\\{sign}" for sign in "{}$%&#_"}, "^": r"\textasciicircum{}"}
_INVISIBLE = re.compile("[\u200b\u2061-\u2064\ufeff\u00ad]")
_NOT_FOR_TEXT = re.compile("([" + re.escape("".join(set(_MATHS) - set(_TEXT) - set("–—’‘“”°…"))) + "]+)")


def visible(text: str) -> str:
    """With each stretch of white space as one space, and nothing that has no width."""
    return re.sub(r"\s+", " ", _INVISIBLE.sub("", text))


def in_maths(text: str) -> str:
    # A comma between digits is not punctuation, so it gets no space after it.
    return re.sub(r"(?<=\d),(?=\d{3})", "{,}", "".join(_MATHS.get(letter, letter) for letter in visible(text).strip()))


def in_text(text: str, command: str = "text") -> str:
    pieces = _NOT_FOR_TEXT.split(visible(text))
    return "".join(
        in_maths(piece) if index % 2 else f"\\{command}{{{''.join(_TEXT.get(letter, letter) for letter in piece)}}}"
        for index, piece in enumerate(pieces)
        if piece
    )
