"""A recursive-descent parser, bounded in length and depth.

listing  = relation {("," | "and" | "or" | "∪") relation}
relation = sum {("=" | "<" | …) sum}
sum      = term {("+" | "-" | "±") term}
term     = signed {["*" | "/"] signed}
signed   = ("-" | "+" | "±") signed | power
power    = atom {"!" | "%"} ["^" signed]
atom     = number | symbol | function argument | \\frac{…}{…} | "|" sum "|" | bracket listing bracket
"""

import re
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from itertools import pairwise

from tutor_core.grading.marker import Unreadable
from tutor_core.grading.maths.notation import plain_maths
from tutor_core.grading.maths.tokens import Token, tokenize
from tutor_core.grading.maths.tree import Bracketed, Listing, Node, Number, Relation, Symbol, is_a, operation, walk
from tutor_core.markup import escape

MAX_LENGTH = 500
MAX_DEPTH = 25
MAX_DIGITS = 60
MAX_EXPONENT = 99

_RELATIONS = ("=", "!=", "<", "<=", ">", ">=")
_THOUSANDS = re.compile(r"(?<![\d.,])[1-9]\d{0,2}(?:(?:,\d{3})+|(?: \d{3})+|(?:'\d{3})+)(?![\d/]|,\d)")
_DOTTED_THOUSANDS = re.compile(r"(?<![\d.,])[1-9]\d{0,2}(?:(?:\.\d{3}){2,}(?![\d.])|(?:\.\d{3})+(?=,\d))")
_DECIMAL_COMMA = re.compile(r"(?<![\d.,])(\d+),(\d+)(?![\d.]|,\d)")
_TIMES_AS_X = re.compile(r"(?<=[\d)])(?<!\b0) ?[xX] ?(?=\d)")
_UNBALANCED = "The brackets don't pair up. Check them and send it again."


@dataclass(frozen=True)
class Reading:
    """Choices that the text alone cannot settle."""

    # The variables to expect, which tells a product from a word. None reads every run of letters as a product.
    letters: frozenset[str] | None = None
    # Whether "1,500" and "0,2" are single numbers, outside brackets.
    commas_in_numbers: bool = True
    # Whether a denominator, exponent or root takes in the factors after it, so that "1/2x" is 1/(2x), not x/2.
    wide_operands: bool = False


def parse(text: str, reading: Reading) -> Node:
    if len(text) > MAX_LENGTH:
        raise Unreadable("That is too long for me to mark. Send just the answer.")
    text = plain_maths(text)
    if reading.letters is not None and not {"x", "X"} & reading.letters:
        text = _TIMES_AS_X.sub("*", text)
    if reading.commas_in_numbers:
        text = _join_numbers(text)
    return _Parser(tokenize(text, reading.letters), reading).whole()


def _join_numbers(text: str) -> str:
    def outside_brackets(found: re.Match[str]) -> bool:
        before = found.string[: found.start()]
        return before.count("(") + before.count("[") <= before.count(")") + before.count("]")

    for grouped in (_DOTTED_THOUSANDS, _THOUSANDS):
        text = grouped.sub(lambda found: re.sub(r"\D", "", found[0]) if outside_brackets(found) else found[0], text)
    return _DECIMAL_COMMA.sub(lambda found: f"{found[1]}.{found[2]}" if outside_brackets(found) else found[0], text)


class _Parser:
    def __init__(self, tokens: list[Token], reading: Reading) -> None:
        self._tokens = tokens
        self._reading = reading
        self._position = 0
        self._depth = 0
        self._inside_bars = False

    def whole(self) -> Node:
        node = self._listing()
        if self._peek().kind != "end":
            raise self._unexpected()
        for part in walk(node):
            if not isinstance(part, Listing) and any(isinstance(inner, Listing | Relation) for inner in part.parts):
                raise Unreadable("I can't read a list or an equation inside other maths. Check the brackets.")
            if not isinstance(part, Listing | Relation) and any(isinstance(inner, Bracketed) for inner in part.parts):
                raise Unreadable("I can't read a comma inside those brackets. Write decimals with a point.")
        return node

    def _peek(self, ahead: int = 0) -> Token:
        return self._tokens[min(self._position + ahead, len(self._tokens) - 1)]

    def _take(self, *signs: str) -> str:
        token = self._peek()
        if token.kind != "sign" or token.text not in signs:
            return ""
        self._position += 1
        return token.text

    def _unexpected(self) -> Unreadable:
        token = self._peek()
        if token.kind == "end":
            return Unreadable("That seems to stop in the middle. Send the whole answer.")
        if token.text in ")]}":
            return Unreadable(_UNBALANCED)
        return Unreadable(f'I didn\'t expect "{escape(token.text)}" there. Check it and send it again.')

    def _listing(self) -> Node:
        items, joiners = [self._relation()], []
        while joiner := self._take(",", "and", "or", "∪"):
            joiners.append(self._take("and", "or") or joiner)
            items.append(self._relation())
        return _listed(items, joiners)

    def _relation(self) -> Node:
        sides, signs = [self._sum()], []
        while sign := self._take(*_RELATIONS):
            signs.append(sign)
            sides.append(self._sum())
        return Relation(tuple(signs), tuple(sides)) if signs else sides[0]

    def _sum(self) -> Node:
        terms = [self._term()]
        while sign := self._take("+", "-", "±"):
            terms.append(_with_sign(sign, self._term()))
        return operation("sum", *terms) if len(terms) > 1 else terms[0]

    def _term(self) -> Node:
        factors = [self._signed()]
        while True:
            if self._take("*"):
                factors.append(self._signed())
            elif self._take("/"):
                factors = [operation("quotient", _product(factors), self._widened(self._signed()))]
            elif self._factor_follows():
                factors.append(self._power())
            else:
                return _product(factors)

    def _widened(self, operand: Node) -> Node:
        factors = [operand]
        while self._reading.wide_operands and self._factor_follows():
            factors.append(self._power())
        return _product(factors)

    def _factor_follows(self) -> bool:
        token, previous = self._peek(), self._peek(-1)
        if token.kind == "number" and previous.kind == "number":
            raise Unreadable("I see two numbers with nothing between them. Check it and send it again.")
        if token.kind == "number" and previous.kind == "symbol":
            raise Unreadable("Write a power with ^, as in `x^2`, and a multiple with the number first, as in `2x`.")
        if token.kind == "sign":
            return token.text in ("(", "[", "{", r"\frac") or (token.text == "|" and not self._inside_bars)
        return token.kind != "end"

    def _signed(self) -> Node:
        self._descend()
        sign = self._take("-", "+", "±")
        node = _with_sign(sign, self._signed()) if sign else self._mixed_number() or self._power()
        self._depth -= 1
        return node

    def _descend(self) -> None:
        self._depth += 1
        if self._depth > MAX_DEPTH:
            raise Unreadable("That is nested too deeply for me to mark. Send it in a simpler form.")

    def _mixed_number(self) -> Node | None:
        if self._position and self._peek(-1).text in ("^", "/"):
            return None
        ahead = " ".join(self._peek(step).text for step in range(9))
        found = re.match(r"(\d+) (?:(\d+) / (\d+)|\\frac \{ (\d+) \} \{ (\d+) \}) (?!\^)", ahead)
        if not found:
            return None
        whole, above, below = (_number(digits) for digits in found.groups() if digits)
        if above.value >= below.value:
            return None
        self._position += len(found[0].split())
        mixed = operation("mixed", whole, operation("quotient", above, below))
        return operation("percent", mixed) if self._take("%") else mixed

    def _power(self) -> Node:
        node = self._atom()
        if self._take("!"):
            node = operation("factorial", node)
        if self._take("%"):
            node = operation("percent", node)
        return operation("power", node, self._widened(self._signed())) if self._take("^") else node

    def _atom(self) -> Node:
        token = self._peek()
        if token.kind in ("number", "symbol"):
            self._position += 1
            return _number(token.text) if token.kind == "number" else Symbol(token.text)
        self._descend()
        node = self._compound()
        self._depth -= 1
        return node

    def _compound(self) -> Node:
        token = self._peek()
        if token.kind == "function":
            self._position += 1
            return self._call(token.text)
        if self._take(r"\frac"):
            return operation("quotient", self._atom(), self._atom())
        if self._take("|"):
            return operation("abs", self._between_bars())
        if opening := self._take("(", "[", "{"):
            return self._bracketed(opening)
        raise self._unexpected()

    def _call(self, name: str) -> Node:
        index: Node = Number(Fraction(3 if name == "cbrt" else 2))
        if name == "sqrt" and self._take("["):
            index = self._bracketed("[")
        base = self._bracketed("[") if name == "log" and self._take("[") else None
        exponent = self._atom() if self._take("^") else None
        is_root = name in ("sqrt", "cbrt")
        argument = self._atom() if self._peek().kind == "sign" else self._bare_argument(is_root)
        call = operation("root", argument, index) if is_root else operation(name, argument)
        if base:
            call = operation("quotient", call, operation("log", base))
        return operation("power", call, exponent) if exponent else call

    def _bare_argument(self, is_root: bool) -> Node:
        """The 2x of "sin 2x", but only the 2 of "√2x"."""
        factors = [self._power()]
        while not is_root and self._peek().kind == "symbol":
            factors.append(self._power())
        return self._widened(_product(factors))

    def _between_bars(self) -> Node:
        outer, self._inside_bars = self._inside_bars, True
        inside = self._sum()
        self._inside_bars = outer
        if not self._take("|"):
            raise Unreadable(_UNBALANCED)
        return inside

    def _bracketed(self, opening: str) -> Node:
        outer, self._inside_bars = self._inside_bars, False
        inside = self._listing()
        self._inside_bars = outer
        ends = opening + self._take(")", "]", "}")
        is_tuple = isinstance(inside, Listing) and not any(isinstance(item, Relation) for item in inside.parts)
        if is_tuple and ends in ("()", "[]", "(]", "[)"):
            return Bracketed(ends, inside.parts)
        if ends not in ("()", "[]", "{}"):
            raise Unreadable(_UNBALANCED)
        return inside


def _listed(items: list[Node], joiners: list[str]) -> Node:
    """Between relations, "and" binds tighter than the other joiners. In "2, 3 and 5" it is only another comma."""
    if len(items) == 1:
        return items[0]
    if "and" in joiners and len(set(joiners)) > 1 and all(isinstance(item, Relation) for item in items):
        only_equations = all(isinstance(item, Relation) and item.signs == ("=",) for item in items)
        if "or" in joiners or not only_equations:
            starts = [0, *(index + 1 for index, joiner in enumerate(joiners) if joiner != "and"), len(items)]
            groups = [_listed(items[start:end], ["and"]) for start, end in pairwise(starts)]
            return _listed(groups, [joiner for joiner in joiners if joiner != "and"])
    if "∪" in joiners:
        return Listing("union", tuple(items))
    return Listing("or" if "or" in joiners else "and" if "and" in joiners else ",", tuple(items))


def _number(text: str) -> Number:
    digits, _, exponent = text.lower().partition("e")
    if len(digits) > MAX_DIGITS or abs(int(exponent or 0)) > MAX_EXPONENT:
        raise Unreadable("That number is too long for me to mark.")
    return Number(Fraction(Decimal(text)), len(digits.partition(".")[2]) - int(exponent or 0), bool(exponent))


def _with_sign(sign: str, node: Node) -> Node:
    return node if sign == "+" else operation("negative" if sign == "-" else "plus_minus", node)


def _product(factors: list[Node]) -> Node:
    if len(factors) == 1:
        return factors[0]
    # The sign of "-2x" belongs to the whole term, as it does in "y - 2x".
    if is_a(factors[0], "negative"):
        return operation("negative", operation("product", *factors[0].parts, *factors[1:]))
    return operation("product", *factors)
