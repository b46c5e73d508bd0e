"""Presentation MathML as LaTeX for KaTeX, and as plain text for titles."""

import re
from collections.abc import Callable, Iterator
from itertools import groupby, pairwise

from tutor_core.importers.openstax.symbols import in_maths, in_text, visible
from tutor_core.importers.safe_xml import Element, name_of, text_of

_FUNCTIONS = {"sin", "cos", "tan", "cot", "sec", "csc", "log", "ln", "exp", "lim", "min", "max"}
_OVER = {**dict.fromkeys("¯‾–—−-_", "overline"), **dict.fromkeys("^ˆ", "hat"), "~": "tilde", "→": "vec", "˙": "dot"}
_OVER |= {"⏜": "overgroup", "⏞": "overbrace", "︷": "overbrace"}
_UNDER = {**dict.fromkeys("_¯–—", "underline"), **dict.fromkeys("⎵⏟︸", "underbrace")}
_ENCLOSURES = {"updiagonalstrike": "cancel", "downdiagonalstrike": "bcancel", "top": "overline", "box": "boxed"}
_ENCLOSURES |= {"bottom": "underline", "horizontalstrike": "sout", "radical": "sqrt"}
_CONTENT_OPERATORS = {"lt": "<", "gt": ">", "eq": "=", "leq": "≤", "geq": "≥", "neq": "≠", "plus": "+", "minus": "-"}
_SUPERSCRIPTS = str.maketrans("0123456789+-−nm", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻ⁿᵐ")
_LARGE_OPERATOR = re.compile(r"\\(sum|prod|int|lim) ?")
_ONE_SYMBOL = re.compile(r"[A-Za-z)\]]|[\d.]+|\\[A-Za-z]+ ?")
_SPACE = r"\;"
_SPACING = r"(?:\s|\\[,;]|\\quad\b)"
_OUTER_SPACING = re.compile(rf"^{_SPACING}+|(?<!\\){_SPACING}{{1,40}}$")


def latex(math: Element) -> str:
    """The formula on one line, without dollar signs around it."""
    return _OUTER_SPACING.sub("", _row(math))


def words_and_formulas(row: Element) -> Iterator[tuple[str, str]]:
    """A row in order, as pairs of plain words and LaTeX, of which one is empty."""
    for is_words, group in groupby(_flattened(row), _is_words):
        if is_words:
            yield f" {' '.join(part.text or '' for part in group)} ", ""
        else:
            yield "", _OUTER_SPACING.sub("", _joined(list(map(_convert, group))))


def _flattened(row: Element) -> Iterator[Element]:
    for part in row:
        yield from _flattened(part) if part.tag == "mrow" else [part]


def _is_words(part: Element) -> bool:
    return part.tag == "mtext" and bool(re.search("[A-Za-z]{2}", part.text or ""))


def plain_text(element: Element | None) -> str:
    """Text and formulas without any markup."""
    return "" if element is None else visible(_plain(element)).strip()


def _plain(element: Element) -> str:
    parts = [_plain(child).strip() for child in element] if name_of(element) in ("mfrac", "msup") else []
    if len(parts) == 2:
        return "/".join(parts) if element.tag == "mfrac" else parts[0] + _raised(parts[1])
    text = (element.text or "") + "".join(_plain(child) + (child.tail or "") for child in element)
    if element.tag == "math":
        return re.sub(r"\s*\n\s*", "", text)
    spelled = {"sup": _raised(text), "msqrt": f"√{text}", "newline": " ", "mspace": " "}
    return spelled.get(name_of(element), text)


def _raised(text: str) -> str:
    raised = text.translate(_SUPERSCRIPTS)
    return raised if not any(letter.isascii() for letter in raised) else f"^{text}"


def _convert(element: Element) -> str:
    return _CONVERTERS.get(name_of(element), _row)(element)


def _row(element: Element) -> str:
    return _joined([in_maths(element.text or ""), *map(_convert, element)])


def _joined(parts: list[str]) -> str:
    table = next((index for index, part in enumerate(parts) if part.startswith(r"\begin{array}")), None)
    if table and parts[table - 1] in (r"\{", "(", "["):
        # A bracket grows to the height of the table that it holds.
        is_closed = parts[table + 1 : table + 2] in ([r"\}"], [")"], ["]"])
        parts[table - 1] = r"\left" + parts[table - 1]
        parts[table] += r"\right" if is_closed else r"\right."
    return "".join(_SPACE + part if _are_two_words(earlier, part) else part for earlier, part in pairwise(["", *parts]))


def _are_two_words(first: str, second: str) -> bool:
    return bool(re.fullmatch(r"\\text\{.*[a-z]{2}\}", first) and re.match(r"\\text\{[A-Za-z]{2}", second))


def _arguments(element: Element, wanted: int) -> list[str]:
    return [*(_convert(child).strip() for child in element), *[""] * wanted][:wanted]


def _token(element: Element) -> str:
    text = visible("".join(element.itertext()))
    if not text.strip():
        return _SPACE if text else ""
    is_bold = "bold" in element.get("mathvariant", "")
    if text.strip() in _FUNCTIONS and element.tag != "mtext":
        return f"\\{text.strip()} "
    is_word = re.search(r"[A-Za-z]{3}" if element.tag == "mi" else r"[A-Za-z]{2}", text)
    if is_word or (element.tag == "mtext" and not re.fullmatch(r"[-−–+=/()\d.,]+", text)):
        return in_text(text, "textbf" if is_bold else "text")
    return rf"\boldsymbol{{{in_maths(text)}}}" if is_bold else in_maths(text)


def _space(element: Element) -> str:
    width = re.fullmatch(r"(\d*\.?\d+)em", element.get("width", ""))
    # Wide gaps line a formula up with a printed page, and would only push it off a small screen.
    return r"\quad " if width and float(width[1]) >= 1 else _SPACE


def _fraction(element: Element) -> str:
    above, below = _arguments(element, 2)
    return rf"{{{above}\atop {below}}}" if element.get("linethickness") == "0" else rf"\frac{{{above}}}{{{below}}}"


def _scripts(signs: str) -> Callable[[Element], str]:
    def convert(element: Element) -> str:
        base, *scripts = _arguments(element, len(signs) + 1)
        base = base if _ONE_SYMBOL.fullmatch(base) else f"{{{base}}}"
        return base + "".join(f"{sign}{{{script}}}" for sign, script in zip(signs, scripts, strict=True))

    return convert


def _stacked(accents: dict[str, str], command: str, sign: str) -> Callable[[Element], str]:
    def convert(element: Element) -> str:
        base, mark = _arguments(element, 2)
        marks = set(text_of(element[1])) if len(element) > 1 else set()
        if len(marks) == 1 and (accent := accents.get(marks.pop())):
            return rf"\{'bar' if accent == 'overline' and len(base) == 1 else accent}{{{base}}}"
        if mark and _LARGE_OPERATOR.fullmatch(base):
            return f"{base}{sign}{{{mark}}}"
        return rf"\{command}{{{mark}}}{{{base}}}" if mark else base

    return convert


def _fenced(element: Element) -> str:
    def fence(side: str, usual: str) -> str:
        sign = element.get(side, usual).strip()
        return in_maths(sign) if sign in ("(", ")", "[", "]", "{", "}", "|") else "."

    separator = in_maths(element.get("separators", ",").strip()[:1])
    return rf"\left{fence('open', '(')}{separator.join(map(_convert, element))}\right{fence('close', ')')}"


def _enclosed(element: Element) -> str:
    notation = element.get("notation", "longdiv")
    if notation == "longdiv":
        return rf"\overline{{)\,{_row(element)}}}"
    return rf"\{_ENCLOSURES[notation]}{{{_row(element)}}}" if notation in _ENCLOSURES else _row(element)


def _table(element: Element) -> str:
    rows = [[latex(cell) for cell in row] for row in element]
    # Empty rows and columns are only there to make room.
    used = sorted({column for row in rows for column, cell in enumerate(row) if cell})
    sides = {column: cell.get("columnalign", "") for row in element for column, cell in enumerate(row) if len(cell)}
    alignment = "".join({"right": "r", "center": "c"}.get(sides.get(column, ""), "l") for column in used)
    lines = [" & ".join(row[column] for column in used if column < len(row)) for row in rows if any(row)]
    return rf"\begin{{array}}{{{alignment}}}" + r" \\ ".join(lines) + r"\end{array}" if lines else ""


def _applied(element: Element) -> str:
    operator = _CONTENT_OPERATORS.get(name_of(element[0])) if len(element) else None
    if operator is None:
        return _row(element)
    operands = [_convert(child) for child in element[1:]]
    return in_maths(operator).join(operands if len(operands) > 1 else ["", "".join(operands)])


_CONVERTERS: dict[str, Callable[[Element], str]] = {
    **dict.fromkeys(("mi", "mn", "mo", "mtext", "ms"), _token),
    **dict.fromkeys(("annotation", "annotation-xml"), lambda _: ""),
    **dict.fromkeys(("apply", "reln"), _applied),
    "mspace": _space,
    "mfrac": _fraction,
    "msqrt": lambda element: rf"\sqrt{{{_row(element)}}}",
    "mroot": lambda element: r"\sqrt[{1}]{{{0}}}".format(*_arguments(element, 2)),
    "mphantom": lambda element: rf"\phantom{{{_row(element)}}}",
    "msup": _scripts("^"),
    "msub": _scripts("_"),
    "msubsup": _scripts("_^"),
    "munderover": _scripts("_^"),
    "mover": _stacked(_OVER, "overset", "^"),
    "munder": _stacked(_UNDER, "underset", "_"),
    "mfenced": _fenced,
    "menclose": _enclosed,
    "mtable": _table,
}
