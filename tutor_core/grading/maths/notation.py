"""Unicode, LaTeX and spoken maths, brought to one plain spelling."""

import re
import unicodedata

from tutor_core.grading.maths.number_words import digits_for_words
from tutor_core.grading.maths.tree import GREEK

_SUPERSCRIPTS = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ⁿ", "0123456789+-n")
_CHARACTERS = str.maketrans(
    dict.fromkeys("−–—‐‑", "-")
    | dict.fromkeys("×·⋅∙∗✕", "*")
    | dict.fromkeys("÷⁄∕", "/")
    | dict.fromkeys("\u200b\u200c\u200d\u2060\ufeff\u0302\u0304", "")
    | {"≤": "<=", "≥": ">=", "⩽": "<=", "⩾": ">=", "≠": "!=", "≈": "=", "√": " sqrt ", "∛": " cbrt ", "∞": " inf "}
    | {"∜": " sqrt[4]", "ŷ": "y", "ȳ": "y"}
    | {letter: f" {name} " for letter, name in GREEK.items()}
)
_COMMANDS = {
    "times": "*", "cdot": "*", "div": "/", "pm": "±", "le": "<=", "leq": "<=", "ge": ">=", "geq": ">=", "lt": "<",
    "gt": ">", "ne": "!=", "neq": "!=", "approx": "=", "infty": " inf ", "cup": "∪", "lvert": "|", "rvert": "|",
    "dfrac": r"\frac", "tfrac": r"\frac", "frac": r"\frac", "left": "", "right": "", "displaystyle": "",
    "quad": " ", "qquad": " ",
}  # fmt: skip
_SPELLINGS = [
    (re.compile(pattern, re.IGNORECASE), replacement)
    for pattern, replacement in [
        (r"\*\*", "^"),
        (r"=<", "<="),
        (r"=>", ">="),
        (r"==", "="),
        (r"<>|=/=", "!="),
        (r"\+/-|\bplus or minus\b", "±"),
        (r"\b(?:is )?less than or equal to\b|\b(?:is )?at most\b", "<="),
        (r"\b(?:is )?(?:greater|more) than or equal to\b|\b(?:is )?at least\b", ">="),
        (r"\b(?:is )?less than\b", "<"),
        (r"\b(?:is )?(?:greater|more) than\b", ">"),
        (r"\b(?:is equal to|equals)\b", "="),
        (r"\bplus\b", "+"),
        (r"\b(?:minus|negative)\b ?", "-"),
        (r"\b(?:times|multiplied by)\b(?= ?[\w(-])", "*"),
        (r"\b(?:divided by|over)\b|(?<=\d) (?:out of|in)(?= \d)", "/"),
        (r" ?\bto the power(?: of)?\b", "^"),
        (r" squared\b", "^2"),
        (r" cubed\b", "^3"),
        (r"\b(?:the )?(?:square )?root(?: of)?\b", "sqrt"),
        (r" ?(?<![a-z])per ?cent\b", "%"),
        (r"\binfinity\b|\boo\b", "inf"),
        (r"\b([a-z])[- ]?hat\b(?= ?=)", r"\1"),
        (r"(?<=\d) ?x ?(?=10 ?\^)", "*"),
        (r"(?<=[)\]]) ?u ?(?=[(\[][^()\[\]]*,)", "∪"),
    ]
]


def plain_characters(text: str) -> str:
    """`text` with Unicode maths and LaTeX commands in their keyboard spelling. `\\frac` and braces stay."""
    text = re.sub(r"[⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ⁿ]+", lambda run: f"^({run[0].translate(_SUPERSCRIPTS)})", text)
    text = re.sub(r"[₀-₉]+", r"_\g<0>", text)
    text = re.sub(r"(?<=\d)(?=[¼-¾⅐-⅞])", " ", text)
    text = re.sub(r"(?<!\d )[¼-¾⅐-⅞](?=\S)", r"(\g<0>)", text)
    text = unicodedata.normalize("NFKC", text).translate(_CHARACTERS)
    return " ".join(_without_latex(text).split())


def _without_latex(text: str) -> str:
    text = re.sub(r"\\?\$|\\[()\[\]]|`", "", text)
    text = re.sub(r"(?<=\d)(?:\{,\}|\\,)(?=\d{3})", "", text).replace("{,}", ",")
    text = re.sub(r"\\[,;:! ]", " ", text)
    text = re.sub(r"\\([%{}])", r"\1", text)
    text = re.sub(r"\^\{?\\circ\}?", "°", text)
    text = re.sub(r"\\(?:text|textbf|mathrm|mathbf|operatorname|hat|bar|overline) ?\{([^{}\d]*)\}", r" \1 ", text)
    text = re.sub(r"\\([a-zA-Z]+)", lambda command: _COMMANDS.get(command[1], f" {command[1]} "), text)
    return re.sub(r"\\frac ?(\d) ?(\d)", r"\\frac{\1}{\2}", text)


def plain_maths(text: str) -> str:
    """`text` as the tokenizer expects it, with numbers and operators that were spelt out turned into symbols."""
    text = digits_for_words(plain_characters(text))
    for pattern, replacement in _SPELLINGS:
        text = pattern.sub(replacement, text)
    return text.strip()
