"""Joins a formula's symbols into a line, with the spaces and brackets that keep its meaning."""

import re
import unicodedata
from collections.abc import Sequence
from typing import Literal, NamedTuple

Role = Literal[
    "atom", "number", "word", "function", "operator", "open", "close", "comma", "space", "gap", "fraction", "root"
]

GAP = "\u2003"
_BINDS_TIGHTLY = set("×·⋅÷/∗*∘")
_SIGNS = set("+−±∓")
_VULGAR = {
    unicodedata.normalize("NFKC", sign).replace("⁄", "/"): sign for sign in "½⅓⅔¼¾⅕⅖⅗⅘⅙⅚⅛⅜⅝⅞"
}  # fmt: skip


class Symbol(NamedTuple):
    text: str
    role: Role = "atom"
    ends_open: bool = False
    """A letter or digit straight after it would read as part of its script."""
    has_power: bool = False


def joined(symbols: Sequence[Symbol]) -> str:
    symbols = _bracketed_where_needed(_with_bars_paired(symbols))
    line = ""
    for index, symbol in enumerate(symbols):
        line += " " * (index > 0 and _needs_space(symbols, index)) + symbol.text
    return re.sub(f" *([\n{GAP}]) *", r"\1", re.sub(" +", " ", line)).strip(" ")


def as_one(symbols: Sequence[Symbol]) -> str:
    """In brackets, unless it is one symbol or has its own."""
    solid = [symbol for symbol in symbols if symbol.role != "space"]
    is_alone = len(solid) == 1 and solid[0].role != "fraction" and " " not in solid[0].text.strip()
    return joined(solid) if is_alone or _is_in_brackets(solid) else f"({joined(symbols)})"


def as_numerator(symbols: Sequence[Symbol]) -> str:
    """A plain product needs no brackets above the line."""
    outside = _outside_brackets(symbols)
    is_product = all(symbol.role in ("atom", "number") and not symbol.ends_open for symbol in outside)
    if symbols and symbols[-1].role == "root":
        return f"({joined(symbols)})"
    return joined(symbols) if is_product else as_one(symbols)


def _outside_brackets(symbols: Sequence[Symbol]) -> list[Symbol]:
    depth, outside = 0, []
    for symbol in symbols:
        depth += {"open": 1, "close": -1}.get(symbol.role, 0)
        if depth <= 0 and symbol.role != "close":
            outside.append(symbol)
    return outside


def _is_in_brackets(symbols: Sequence[Symbol]) -> bool:
    depth = 0
    for index, symbol in enumerate(symbols):
        depth += {"open": 1, "close": -1}.get(symbol.role, 0)
        if depth <= 0:
            return 0 < index == len(symbols) - 1 and len(symbol.text) == 1
    return False


def _with_bars_paired(symbols: Sequence[Symbol]) -> list[Symbol]:
    """A bar that has no partner means "given" or "such that"."""
    paired, opened = list(symbols), None
    for index, symbol in enumerate(symbols):
        if symbol.text[:1] == "|" and symbol.role == "atom":
            if opened is None or _is_loose(_neighbour(symbols, index, -1), "open"):
                opened = index
            else:
                paired[opened], paired[index] = paired[opened]._replace(role="open"), symbol._replace(role="close")
                opened = None
    return paired


def _neighbour(symbols: Sequence[Symbol], index: int, step: int) -> Symbol | None:
    index += step
    while 0 <= index < len(symbols) and symbols[index].role == "space":
        index += step
    return symbols[index] if 0 <= index < len(symbols) else None


def _is_loose(neighbour: Symbol | None, bracket: Role) -> bool:
    """Whether it leaves alone what stands beside it."""
    if neighbour is None or neighbour.text == ".":
        return True
    if neighbour.role == "operator":
        return neighbour.text not in _BINDS_TIGHTLY
    return neighbour.role in (bracket, "comma", "gap", "word")


def _bracketed_where_needed(symbols: Sequence[Symbol]) -> list[Symbol]:
    written: list[Symbol] = []
    for index, symbol in enumerate(symbols):
        before, after = _neighbour(symbols, index, -1), _neighbour(symbols, index, 1)
        if symbol.role == "fraction" and before and before.text.isdecimal() and re.fullmatch(r"\d+/\d+", symbol.text):
            while written.pop().role == "space":
                pass
            mixed = before.text + _VULGAR.get(symbol.text, f"\u00a0{symbol.text}")
            is_bare = symbol.text in _VULGAR or (
                _is_loose(_neighbour(written, len(written), -1), "open") and _is_loose(after, "close")
            )
            written.append(Symbol(mixed if is_bare else f"({mixed})"))
        elif _is_exposed(symbol, before, after):
            written.append(Symbol(f"({symbol.text})"))
        else:
            written.append(symbol)
    return written


def _is_exposed(symbol: Symbol, before: Symbol | None, after: Symbol | None) -> bool:
    if symbol.role == "fraction":
        return not (_is_loose(before, "open") and _is_loose(after, "close"))
    if symbol.role == "root":
        # Its degree would read as a power of what comes before.
        has_degree = symbol.text[0] not in "√∛∜" and not _is_loose(before, "open")
        runs_on = after is not None and (after.role in ("atom", "number", "open") or after.text == "/")
        return has_degree or (runs_on and not _is_loose(after, "close"))
    return False


def _is_sign(symbols: Sequence[Symbol], index: int) -> bool:
    before = _neighbour(symbols, index, -1)
    return symbols[index].text in _SIGNS and (before is None or before.role in ("operator", "open", "comma", "gap"))


def _needs_space(symbols: Sequence[Symbol], index: int) -> bool:
    """Between the symbol at `index` and the one before it."""
    left, right = symbols[index - 1], symbols[index]
    if left.role == "open" or right.role in ("close", "comma") or "/" in (left.text, right.text):
        return False
    if left.role == "operator":
        return not _is_sign(symbols, index - 1)
    if left.role == "comma":
        follows_digits = index > 1 and symbols[index - 2].role == "number"
        return not (left.text == "," and follows_digits and re.match(r"[0-9]{3}(?![0-9])", right.text))
    if left.role == "function":
        return right.role != "open" or left.ends_open
    if {left.role, right.role} & {"fraction"} and {left.role, right.role} & {"word"}:
        return True
    return right.role in ("operator", "function") or (left.ends_open and right.text != ".")
