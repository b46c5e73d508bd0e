"""Repairs to the LaTeX in a pool, much of which was generated from spreadsheet text."""

import re
import unicodedata

_REPAIRS = [
    (re.compile(pattern), replacement)
    for pattern, replacement in [
        (r"_{2,}", r"\\underline{\\qquad}"),
        (r"\*\* ?(\d+(?:\.\d+)?)", r"^{\1}"),
        (r"\*\*", "^"),
        (r"(?<!\\)([%#$])", r"\\\1"),
        (r"(?<!\\)~", r"\\sim "),
        (r"(\w)\u0304", r"\\bar{\1}"),
        (r"\u0304", ""),
        (r"\\SS(?![a-zA-Z])", "SS"),
        (r"√", r"\\surd "),
        (r"<=", r"\\leq "),
        (r">=", r"\\geq "),
    ]
]
_DANGLING = re.compile(r"[_^] *(?:$|[_^}])|(?<!\\)\\$|\\(?:frac|sqrt|bar|hat|text) *$")
_DOUBLE_SCRIPT = re.compile(r"([_^])(?:\{[^{}]*\}|\w) *\1")


def repaired(formula: str) -> str | None:
    """`formula` as KaTeX can show it, or None if it is beyond repair."""
    formula = re.sub(r"[\U0001d400-\U0001d7ff]", lambda letter: unicodedata.normalize("NFKC", letter[0]), formula)
    for pattern, replacement in _REPAIRS:
        formula = pattern.sub(replacement, formula)
    if r"\begin" not in formula:
        formula = re.sub(r"(?<!\\)&", r"\\&", formula)
    if len(re.findall(r"\\left\b", formula)) != len(re.findall(r"\\right\b", formula)):
        formula = re.sub(r"\\(?:left|right)\b\.?", "", formula)
    formula = " ".join(formula.split())
    sound = _braces_pair_up(formula) and not _DANGLING.search(formula) and not _DOUBLE_SCRIPT.search(formula)
    return formula if sound else None


def _braces_pair_up(formula: str) -> bool:
    depth = 0
    for token in re.findall(r"\\.|[{}]", formula):
        depth += {"{": 1, "}": -1}.get(token, 0)
        if depth < 0:
            return False
    return depth == 0
