"""A formula as one line of Unicode, and whether that line is clear enough to do without a picture."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple
from xml.etree.ElementTree import Element

from bot.channels.rendering.formula_lines import GAP, Role, Symbol, as_numerator, as_one, joined
from bot.channels.rendering.mathml import as_mathml

_RAISED = dict(
    zip("0123456789+−=()abcdefghijklmnoprstuvwxyzT", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻᵀ", strict=True)
)
_LOWERED = dict(zip("0123456789+−=()aeijkmnoprtux", "₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎ₐₑᵢⱼₖₘₙₒₚᵣₜᵤₓ", strict=True))
_ALREADY_RAISED = {"∘": "°", "°": "°", "′": "′", "″": "″", "‴": "‴", "*": "*", "∗": "*", "†": "†"}
_ACCENTS = {"¯": "\u0304", "―": "\u0305", "^": "\u0302", "~": "\u0303", "˙": "\u0307", "¨": "\u0308", "→": "\u20d7"}
_ROOTS = {"2": "√", "3": "∛", "4": "∜"}
_LARGE_OPERATORS = set("∑∏∫∬∮⋃⋂")
_NO_OPERATORS = set("∞∂∇∅∠△□√′″‴|¬∀∃%!.…⋯")
_PARTS = {"mfrac": 2, "mroot": 2, "msup": 2, "msub": 2, "mover": 2, "munder": 2, "msubsup": 3, "munderover": 3}


class FormulaText(NamedTuple):
    text: str
    is_enough: bool
    """Else the text still means the same, but it takes a picture to read it with ease."""
    is_understood: bool = True
    """Else the text is the LaTeX itself."""


@lru_cache(maxsize=4096)
def formula_text(latex: str) -> FormulaText:
    tree = as_mathml(latex)
    if tree is None or any(len(each) != _PARTS.get(each.tag, len(each)) for each in tree.iter()):
        return FormulaText(" ".join(latex.split()), is_enough=False, is_understood=False)
    writer = _Writer()
    return FormulaText(joined(writer.symbols(tree)).strip(), writer.is_enough)


def _role(text: str) -> Role:
    if text in (",", ";"):
        return "comma"
    if text in _LARGE_OPERATORS or (len(text) > 1 and text.isalpha()):
        return "function"
    category = unicodedata.category(text[0])
    if category in ("Ps", "Pe"):
        return "open" if category == "Ps" else "close"
    return "operator" if (category == "Sm" or text in "·:/*") and text not in _NO_OPERATORS else "atom"


class _Writer:
    def __init__(self) -> None:
        self.is_enough = True
        # How many fractions, roots and written-out scripts enclose what is being written.
        self._depth = 0

    def symbols(self, element: Element) -> list[Symbol]:
        text = element.text or ""
        match element.tag:
            case "mn":
                return [Symbol(text, "number")]
            case "mi" | "mo" if text.strip():
                return [Symbol(text, _role(text))]
            case "mtext":
                text = text.replace("\u00a0", " ")
                return [Symbol(text, "word" if text.strip() else "space")]
            case "mspace":
                return self._space(element)
            case "mphantom":
                return []
            case "mfrac":
                return self._fraction(element)
            case "msqrt" | "mroot":
                return self._root(element)
            case "msub" | "msup" | "msubsup" | "munder" | "mover" | "munderover":
                return self._accented(element) or self._scripted(element)
            case "mtable":
                return self._table(element)
            case "menclose":
                return self._enclosed(element)
            case "mpadded":
                self.is_enough = False
        return self._row(element)

    def _row(self, element: Element) -> list[Symbol]:
        row = [symbol for child in element for symbol in self.symbols(child)]
        is_fenced = any(symbol.role in ("open", "close") or symbol.text == "|" for symbol in row[:1] + row[-1:])
        if is_fenced and any("\n" in symbol.text for symbol in row):
            self.is_enough = False
            return [symbol._replace(text=symbol.text.replace("\n", "; ")) for symbol in row]
        return row

    def _inside(self, element: Element) -> list[Symbol]:
        self._depth += 1
        symbols = self.symbols(element)
        self._depth -= 1
        return symbols

    def _nest(self) -> None:
        """Brackets keep one level readable, but not one within another."""
        self.is_enough = self.is_enough and not self._depth

    def _space(self, element: Element) -> list[Symbol]:
        if element.get("linebreak"):
            return [Symbol("\n", "gap")]
        width = element.get("width", "")
        if width.startswith(("-", "negative")):
            return []
        return [Symbol(GAP, "gap") if re.match(r"[1-9][0-9.]*em", width) else Symbol(" ", "space")]

    def _fraction(self, element: Element) -> list[Symbol]:
        self._nest()
        above, below = map(self._inside, element)
        if element.get("linethickness") == "0":
            self.is_enough = False
            return [Symbol(f"{as_one(above)} choose {as_one(below)}")]
        return [Symbol(f"{as_numerator(above)}/{as_one(below)}", "fraction")]

    def _root(self, element: Element) -> list[Symbol]:
        degree = self.symbols(element[1]) if element.tag == "mroot" else [Symbol("2")]
        under = [
            symbol for child in (element[:1] if element.tag == "mroot" else element) for symbol in self._inside(child)
        ]
        if len(under) > 1:
            self._nest()
        is_powered = len(under) == 1 and (under[0].has_power or under[0].ends_open)
        radicand = f"({joined(under)})" if is_powered else as_one(under)
        if sign := _ROOTS.get(joined(degree)):
            return [Symbol(sign + radicand, "root")]
        if raised := _small(degree, _RAISED):
            return [Symbol(f"{raised}√{radicand}", "root")]
        self.is_enough = False
        return [Symbol(f"{radicand}^(1/{as_one(degree)})", ends_open=True, has_power=True)]

    def _accented(self, element: Element) -> list[Symbol]:
        mark = "".join(element[1].itertext())
        if element.tag == "mover" and mark == "?" and "".join(element[0].itertext()) == "=":
            return [Symbol("≟", "operator")]
        if element.tag == "munder" and mark == "―":
            under = self.symbols(element[0])
            self.is_enough = self.is_enough and not any("\n" in symbol.text for symbol in under)
            return under if joined(under).strip() else [Symbol("____")]
        if element.tag == "mover" and mark in _ACCENTS:
            base = joined(self.symbols(element[0]))
            if len(base) == 1 or (mark == "―" and base.isalnum()):
                return [Symbol("".join(letter + _ACCENTS[mark] for letter in base))]
            self.is_enough = False
            return [Symbol(f"({base}){_ACCENTS[mark]}")]
        return []

    def _scripted(self, element: Element) -> list[Symbol]:
        *before, base = self.symbols(element[0]) or [Symbol("")]
        is_raised = element.tag in ("msup", "mover")
        if element.tag.startswith(("munder", "mover")) or base.text in _LARGE_OPERATORS:
            self.is_enough = False
        if base.role in ("fraction", "root") or base.has_power or (base.ends_open and not is_raised):
            base = Symbol(f"({base.text})")
        for script, is_power in zip(element[1:], [is_raised, True], strict=False):
            base = self._with_script(base, script, is_power)
        return [*before, base]

    def _with_script(self, base: Symbol, script: Element, is_power: bool) -> Symbol:
        was_enough, symbols = self.is_enough, self._inside(script)
        if re.fullmatch(r"−?[0-9a-zα-ω]+/[0-9a-z]+", joined(symbols)):
            self.is_enough = was_enough
        role: Role = "atom" if base.role == "number" else base.role
        if is_power and (mark := _ALREADY_RAISED.get(joined(symbols))):
            return base._replace(text=base.text + mark, role=role)
        if small := _small(symbols, _RAISED if is_power else _LOWERED):
            return Symbol(base.text + small, role, base.ends_open, is_power)
        written = joined(symbols)
        is_label = not is_power and all(symbol.role in ("atom", "number", "word") for symbol in symbols)
        if not is_label:
            self._nest()
        if is_power and any(symbol.has_power for symbol in symbols):
            self.is_enough = False
            return Symbol(f"{base.text}^({written})", role, has_power=True)
        is_bare = " " not in written and (is_label or (len(symbols) == 1 and symbols[0].role != "fraction"))
        written = written if is_bare else as_one(symbols)
        return Symbol(f"{base.text}{'^' if is_power else '_'}{written}", role, is_bare, is_power)

    def _table(self, element: Element) -> list[Symbol]:
        self._nest()
        rows = [[cell for cell in (joined(self._row(each)) for each in row) if cell] for row in element]
        if len(rows) > 1 and any(len(row) > 1 for row in element):
            self.is_enough = False
        lines = (re.sub(f"{GAP}?([=≈≤≥<>≠≟]){GAP}?", r" \1 ", GAP.join(row)) for row in rows if row)
        return [Symbol(re.sub(" +", " ", "\n".join(line.strip() for line in lines)), "word")]

    def _enclosed(self, element: Element) -> list[Symbol]:
        inside = joined(self._row(element))
        if element.get("notation") == "box":
            return [Symbol(f"[{inside or '  '}]")]
        self.is_enough = False
        return [Symbol("".join(f"{letter}\u0336" for letter in inside))]


def _small(symbols: list[Symbol], letters: dict[str, str]) -> str:
    """Empty unless Unicode has them all. A word in small letters is hard to read."""
    text = "".join(symbol.text for symbol in symbols if symbol.role != "space")
    is_possible = all(letter in letters for letter in text) and not re.search("[a-z]{3}", text)
    return "".join(letters[letter] for letter in text) if is_possible else ""
