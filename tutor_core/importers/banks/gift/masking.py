"""Tells GIFT's control characters from the same characters in escapes, formulas and HTML."""

import re
from dataclasses import dataclass

_HIDDEN = "\0"
_ESCAPE = re.compile(r"\\([\\:#={}~n])")
_IN_FORMULA = r"(?:(?!\n[ \t]*\n|\\[(\[]).){1,2000}?"
# Moodle doubles the backslashes when it exports.
_FORMULA = re.compile(
    rf"\\{{1,2}}\({_IN_FORMULA}\\\)|\\{{1,2}}\[{_IN_FORMULA}\\\]|\$\${_IN_FORMULA}\$\$"
    r"|(?<![\w$\\])\$(?=[^\s$])(?:(?!\s[=#]\S)[^$~\n]){1,300}(?<![\s=~#])\$(?![\w$])",
    re.DOTALL,
)
_TAG_OR_ENTITY = re.compile(
    r"""<[a-zA-Z]+(?:\s+[\w-]+(?:=(?:"[^"<>]*"|'[^'<>]*'))?){1,30}\s*/?>|&#x?[\da-fA-F]{1,7};"""
)
_HOLDS_ANSWERS = re.compile(r"\{\s*[=~#]|\{\d*:[A-Z]|\n\s*[=~]")
# Commands that start as the escape for a new line does.
_N_COMMAND = r"n(?:abla|eq?|eg|u|i|ot|otin|[lg]eq?|mid|ewline|exists|parallel|subseteq|cong|sim|olimits)(?![a-zA-Z])"
_ESCAPE_IN_FORMULA = re.compile(rf"\\(?!{_N_COMMAND})([\\:#={{}}~n])")


@dataclass(frozen=True)
class Masked:
    """GIFT text, beside a copy in which only control characters still look like control characters."""

    raw: str
    mask: str

    def __getitem__(self, part: slice) -> "Masked":
        return Masked(self.raw[part], self.mask[part])

    def __bool__(self) -> bool:
        return bool(self.raw.strip())

    def strip(self) -> "Masked":
        return self[len(self.raw) - len(self.raw.lstrip()) : len(self.raw.rstrip())]

    def partition(self, mark: str) -> "tuple[Masked, Masked]":
        at = self.mask.find(mark)
        return (self, self[:0]) if at < 0 else (self[:at], self[at + len(mark) :])


def masked(text: str) -> Masked:
    mask = _FORMULA.sub(lambda found: _hidden(found) if _is_formula(found[0]) else found[0], text)
    return Masked(text, _TAG_OR_ENTITY.sub(_hidden, _ESCAPE.sub(_hidden, mask)))


def unescaped(text: str) -> str:
    pieces, position = [], 0
    for found in _FORMULA.finditer(text):
        pieces += [_ESCAPE.sub(_character, text[position : found.start()]), _unescaped_formula(found[0])]
        position = found.end()
    return "".join([*pieces, _ESCAPE.sub(_character, text[position:])])


def _hidden(found: re.Match[str]) -> str:
    return _HIDDEN * len(found[0])


def _character(found: re.Match[str]) -> str:
    return "\n" if found[1] == "n" else found[1]


def _is_formula(text: str) -> bool:
    """Otherwise its dollars are prices, or it holds a gap."""
    bare = _ESCAPE.sub("", text)
    is_balanced = bare.count("{") == bare.count("}") and bare.find("{") <= bare.find("}")
    return is_balanced and not _HOLDS_ANSWERS.search(bare) and not re.search(r"[=~]\$\$?$", bare)


def _unescaped_formula(formula: str) -> str:
    r"""An author who leaves the braces of \frac{1}{2} bare means \{ and \\ as LaTeX does."""
    first_brace = re.search(r"(\\left|[^\w^}\]\\])?\\\{", formula)
    has_set_braces = first_brace is not None and first_brace[1] is not None and not re.search(r"\\\\[a-zA-Z]", formula)
    if not formula.startswith("\\\\") and ("{" in _ESCAPE.sub("", formula) or has_set_braces):
        return re.sub(r"(?<!\\)\\([=~])", r"\1", formula)
    return _ESCAPE_IN_FORMULA.sub(_character, formula)
