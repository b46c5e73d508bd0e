"""Unicode, LaTeX and spoken maths, brought to one plain spelling."""

import re
import unicodedata
from fractions import Fraction
from functools import lru_cache

from tutor_core.grading.maths.number_words import digits_for_words
from tutor_core.grading.maths.tree import FUNCTIONS, GREEK

_SUPERSCRIPTS = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ⁿ", "0123456789+-n")
_CHARACTERS = str.maketrans(
    dict.fromkeys("−–—‐‑‒", "-")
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
    "quad": " ", "qquad": " ", "boxed": "", "big": "", "Big": "", "leqslant": "<=", "geqslant": ">=", "vert": "|",
    "mid": "|", "in": "∈", "emptyset": "∅", "varnothing": "∅", "lbrace": "{", "rbrace": "}", "degree": "°",
    "lor": " or ", "land": " and ", "ldots": "...", "dots": "...",
} | {name: f" {name} " for name in (*FUNCTIONS, *GREEK.values(), *map(str.capitalize, GREEK.values()))}  # fmt: skip
_RECURRING = re.compile(
    r"(?<![\d.])(\d{0,9})\.(\d{0,9}?)(?:\\(?:overline|bar|dot)\{(\d{1,9})\}|(\d)\4* (?:repeating|recurring))"
)
_SPELLINGS = [
    (re.compile(pattern, re.IGNORECASE), replacement)
    for pattern, replacement in [
        (r"\*\*", "^"),
        (r"=<|< =", "<="),
        (r"=>|> =", ">="),
        (r"(?<=\))\.(?=\()", "*"),
        (r"^(\d+) ?& ?(\d+/\d+)$", r"\1 \2"),
        (r"^([\d.]+)( ?°[cf]?| degrees)? below 0$", r"-\1\2"),
        (r"==", "="),
        (r"<>|=/=", "!="),
        (r"\+/-|(?:^|(?<==)|(?<== ))\+-|\bplus or minus\b", "±"),
        (r"\b(?:is )?less than or equal to\b|\b(?:is )?at most\b", "<="),
        (r"\b(?:is )?(?:greater|more) than or equal to\b|\b(?:is )?at least\b", ">="),
        (r"\b(?:is )?(?:less|smaller) than\b", "<"),
        (r"\b(?:is )?(?:greater|more|bigger|larger) than\b", ">"),
        (r"\b(?:is equal to|equals)\b", "="),
        (r"\bplus\b", "+"),
        (r"\b(?:minus|negative|neg)\b ?", "-"),
        (r"\b(?:times|multiplied by)\b(?= ?[\w(-])", "*"),
        (r"\b(?:divided by|over)\b|(?<=\d) (?:out of|in)(?= \d)", "/"),
        (r" ?\bto the power(?: of)?\b", "^"),
        (r" to the (\d+)(?:st|nd|rd|th)(?: power)?\b", r"^\1"),
        (r"(?<=\d)(/\d+)(?:rd|th)s?$", r"\1"),
        (r"^(\d+) (dollars?|euros?)(?: and)? (\d\d)(?: cents)?$", r"\1.\3 \2"),
        (r"(?<![a-z])rt(?= ?[\d(])", "sqrt"),
        (r" squared\b", "^2"),
        (r" cubed\b", "^3"),
        (r"\b(?:the )?(?:square )?root(?: of)?\b", "sqrt"),
        (r" ?(?<![a-z])(?:per ?cent|pct)\b", "%"),
        (r"\b(?:a|arc ?)(sin|cos|tan)(?= ?\()|\b(sin|cos|tan) ?\^ ?(?:-1|\(-1\)|\{-1\})", r"arc\1\2"),
        (r"\bcosec", "csc"),
        (r"\blog(2|10)(?=\()", r"log_\1"),
        (r"\blog ?_ ?(?:\{(\w+)\}|(\d+|[a-z]))", r"log[\1\2]"),
        (r"\binfinity\b|\boo\b", "inf"),
        (r"\b([a-z])[- ]?hat\b(?= ?=)", r"\1"),
        (r"(?<=\d) ?x ?(?=10 ?\^)", "*"),
        (r"(?<=[)\]]) ?u ?(?=[(\[][^()\[\]]*,)", "∪"),
    ]
]


def plain_characters(text: str) -> str:
    """`text` with Unicode maths and LaTeX commands in their keyboard spelling. `\\frac` and braces stay."""
    text = re.sub(r"[⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ⁿ]+", lambda run: f"^({run[0].translate(_SUPERSCRIPTS)})", text)
    text = re.sub(r"(?<![\w.])0·(?=\d)", "0.", _RECURRING.sub(_as_fraction, text))
    text = re.sub(r"[₀-₉]+", r"_\g<0>", text)
    text = re.sub(r"(?<=\d)(?=[¼-¾⅐-⅞])", " ", text)
    text = re.sub(r"(?<!\d )[¼-¾⅐-⅞](?=\S)", r"(\g<0>)", text)
    text = unicodedata.normalize("NFKC", text).translate(_CHARACTERS)
    return " ".join(_without_latex(text).split())


def _as_fraction(found: re.Match[str]) -> str:
    fixed, cycle = found[1] + found[2], found[3] or found[4]
    value = Fraction(int(fixed + cycle) - int(fixed or 0), 10 ** len(found[2]) * (10 ** len(cycle) - 1))
    return f"({value})"


def _without_latex(text: str) -> str:
    """A command that is not known keeps its backslash, so that it is never read as a product of letters."""
    text = re.sub(r"\\binom ?\{([^{}]+)\}\{([^{}]+)\}", r"((\1)!/((\2)!((\1)-(\2))!))", text)
    # Braces do not show on the page, where {cd}^2 is cd².
    text = re.sub(
        r"(\\[a-zA-Z]+ ?|[}\]^_])?\{([a-zA-Z]+)\}(?=\^)", lambda found: found[0] if found[1] else found[2], text
    )
    text = re.sub(r"\\?\$|\\[()\[\]]|`", "", text)
    text = re.sub(r"(?<=\d)(?:\{,\}|\\,)(?=\d{3})", "", text).replace("{,}", ",")
    text = re.sub(r"\\[,;:! ]", " ", text)
    text = re.sub(r"\\([%{}])", r"\1", text)
    text = re.sub(r"\^\{?\\circ\}?", "°", text)
    text = re.sub(
        r"\\(?:text|textbf|textrm|textit|mbox|mathit|mathrm|mathbf|operatorname|hat|bar|overline) ?\{([^{}\d]*)\}",
        r" \1 ",
        text,
    )
    text = re.sub(r"\\([a-zA-Z]+)", lambda command: _COMMANDS.get(command[1], f"{command[0]} "), text)
    return re.sub(r"\\frac ?(\d) ?(\d)", r"\\frac{\1}{\2}", text)


@lru_cache(maxsize=1024)
def plain_maths(text: str) -> str:
    """`text` as the tokenizer expects it, with numbers and operators that were spelt out turned into symbols."""
    text = digits_for_words(plain_characters(text))
    for pattern, replacement in _SPELLINGS:
        text = pattern.sub(replacement, text)
    return text.strip()
