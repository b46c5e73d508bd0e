"""A tree as LaTeX to show, or as plain text to type. Both read back as the same maths."""

from tutor_core.grading.maths.precision import decimal_text, shortened
from tutor_core.grading.maths.tree import (
    GREEK,
    Bracketed,
    Listing,
    Node,
    Number,
    Operation,
    Relation,
    Symbol,
    is_a,
    rewrite,
    unsigned,
)

_SIGNS = ("negative", "plus_minus")
_LATEX_RELATIONS = {"<=": r"\le", ">=": r"\ge", "!=": r"\ne"}
_LATEX_JOINERS = {",": r",\ ", "and": r" \text{ and } ", "or": r" \text{ or } ", "union": r" \cup "}
_PLAIN_JOINERS = {",": ", ", "and": " and ", "or": " or ", "union": " U "}


def with_short_decimals(node: Node) -> Node:
    return rewrite(node, lambda part: shortened(part) if isinstance(part, Number) else part)


def latex(node: Node) -> str:
    return _Latex().write(node)


def plain(node: Node) -> str:
    return _Plain().write(node)


class _Plain:
    """Decides where brackets go; `_Latex` changes only the spelling."""

    plus_minus, percent, times = "±", "%", "*"
    joiners = _PLAIN_JOINERS
    needs_brackets_as_factor: tuple[str, ...] = ("sum", "quotient", "mixed", *_SIGNS)

    def write(self, node: Node) -> str:
        match node:
            case Number(value, places):
                return decimal_text(value, places)
            case Symbol(name):
                return self.symbol(name)
            case Relation(signs, (first, *rest)):
                pairs = zip(signs, rest, strict=True)
                return self.write(first) + "".join(f" {self.relation(sign)} {self.write(side)}" for sign, side in pairs)
            case Bracketed(ends, parts):
                return self.bracket(", ".join(map(self.write, parts)), ends)
            case Listing(joiner, parts):
                return self.joiners[joiner].join(map(self.write, parts))
            case Operation(operator, parts):
                return self._operation(operator, parts)
        raise ValueError(f"cannot write {node}")

    def _operation(self, operator: str, parts: tuple[Node, ...]) -> str:
        first, last = parts[0], parts[-1]
        match operator:
            case "sum":
                return self.write(first) + "".join(map(self._later_term, parts[1:]))
            case "negative" | "plus_minus":
                return ("-" if operator == "negative" else self.plus_minus) + self.guarded(first, "sum", *_SIGNS)
            case "product":
                return self._product(parts)
            case "quotient":
                return self.quotient(first, last)
            case "mixed":
                return f"{self.write(first)} {self.write(last)}"
            case "power":
                return f"{self.as_atom(first)}^{self.exponent(last)}"
            case "root":
                return self.root(self.write(first), self.write(last))
            case "percent" | "factorial":
                return self.as_atom(first) + (self.percent if operator == "percent" else "!")
            case "abs":
                return self.absolute(self.write(first))
        return self.symbol(operator) + self.bracket(self.write(first))

    def _later_term(self, term: Node) -> str:
        if is_a(term, *_SIGNS):
            sign = "-" if is_a(term, "negative") else self.plus_minus.strip()
            return f" {sign} {self.guarded(next(iter(term.parts)), 'sum', *_SIGNS)}"
        written = self.write(term)
        return f" + {self.bracket(written) if is_a(term, 'sum') or written.startswith('-') else written}"

    def _product(self, factors: tuple[Node, ...]) -> str:
        text = ""
        for factor in factors:
            written = self.guarded(factor, *self.needs_brackets_as_factor)
            if text and (written[0].isdigit() or written.startswith((r"\frac", "e"))):
                text += self.times
            elif text[-1:].isalpha() and written[0].isalpha():
                text += " "
            text += written
        return text

    def guarded(self, node: Node, *operators: str) -> str:
        return self.bracket(self.write(node)) if is_a(node, *operators) else self.write(node)

    def as_atom(self, node: Node) -> str:
        return self.write(node) if isinstance(node, Number | Symbol) else self.bracket(self.write(node))

    def bracket(self, text: str, ends: str = "()") -> str:
        return ends[0] + text + ends[1]

    def symbol(self, name: str) -> str:
        letter, _, subscript = name.partition("_")
        return f"{letter}_{{{subscript}}}" if len(subscript) > 1 else name

    def relation(self, sign: str) -> str:
        return sign

    def quotient(self, above: Node, below: Node) -> str:
        loose = ("sum", "product", "quotient", "mixed", *_SIGNS)
        return f"{self.guarded(above, 'sum', 'quotient', 'mixed')}/{self.guarded(below, *loose)}"

    def exponent(self, node: Node) -> str:
        return self.write(node) if isinstance(unsigned(node), Number) else self.as_atom(node)

    def root(self, radicand: str, index: str) -> str:
        return {"2": "sqrt", "3": "cbrt"}.get(index, f"sqrt[{index}]") + f"({radicand})"

    def absolute(self, text: str) -> str:
        return f"abs({text})"


class _Latex(_Plain):
    plus_minus, percent, times = r"\pm ", r"\%", r" \times "
    joiners = _LATEX_JOINERS
    needs_brackets_as_factor = ("sum", "mixed", *_SIGNS)

    def bracket(self, text: str, ends: str = "()") -> str:
        return rf"\left{ends[0]}{text}\right{ends[1]}" if r"\frac" in text else super().bracket(text, ends)

    def symbol(self, name: str) -> str:
        letter, _, subscript = name.partition("_")
        if letter == "inf":
            letter = "infty"
        if len(letter) > 1:
            letter = f"\\{letter}" if letter in GREEK.values() or not subscript else rf"\mathrm{{{letter}}}"
        return f"{letter}_{{{subscript}}}" if subscript else letter

    def relation(self, sign: str) -> str:
        return _LATEX_RELATIONS.get(sign, sign)

    def quotient(self, above: Node, below: Node) -> str:
        return rf"\frac{{{self.write(above)}}}{{{self.write(below)}}}"

    def exponent(self, node: Node) -> str:
        return f"{{{self.write(node)}}}"

    def root(self, radicand: str, index: str) -> str:
        return rf"\sqrt{{{radicand}}}" if index == "2" else rf"\sqrt[{{{index}}}]{{{radicand}}}"

    def absolute(self, text: str) -> str:
        return rf"\left|{text}\right|"
