"""Plain maths cut into tokens."""

import re
from dataclasses import dataclass
from typing import Literal

from tutor_core.grading.marker import Unreadable
from tutor_core.grading.maths.tree import FUNCTIONS, GREEK
from tutor_core.markup import escape

MAX_TOKENS = 200

_JOINERS = {"and": "and", "or": "or", "to": ","}
_NAMES = "|".join(sorted((*FUNCTIONS, *GREEK.values(), "inf"), key=len, reverse=True))
_NAME_OR_LETTER = re.compile(rf"{_NAMES}|.", re.IGNORECASE)
_TOKEN = re.compile(
    r"""\ *(?:
        (?P<number>(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][-+]?\d+(?![\d.a-zA-Z]))?)
      | (?P<letters>[a-zA-Z]+)(?:_(?P<subscript>\d+|[a-zA-Z]|\{[a-zA-Z\d]+\}))?
      | (?P<sign>\\frac|<=|>=|!=|[-+*/^=<>()\[\]{}|,;%!±∪])
    )""",
    re.VERBOSE | re.ASCII,
)
_TWO_LETTER_WORDS = re.compile(r"is|it|of|no|ok|hi|go|so|um|uh|do|if|in|on|me|my|we|up|ty|yo|eh|oh", re.IGNORECASE)


@dataclass(frozen=True)
class Token:
    kind: Literal["number", "symbol", "function", "sign", "end"]
    text: str


def tokenize(text: str, letters: frozenset[str] | None) -> list[Token]:
    """A run of letters is a product only if it is not a word. `letters` are the expected variables; None allows all."""
    tokens: list[Token] = []
    position = 0
    while position < len(text):
        found = _TOKEN.match(text, position)
        if not found:
            stray = re.findall(r"\\[a-zA-Z]{1,20}|\S", text[position:])[0]
            raise Unreadable(f'I can\'t read "{escape(stray)}" as maths.')
        position = found.end()
        if found["number"]:
            tokens.append(Token("number", found["number"]))
        elif found["sign"]:
            tokens.append(Token("sign", found["sign"].replace(";", ",")))
        elif found["letters"].lower() in _JOINERS:
            tokens.append(Token("sign", _JOINERS[found["letters"].lower()]))
        else:
            tokens += _letter_tokens(found["letters"], letters, in_a_term=text[position : position + 1] == "^")
            if found["subscript"]:
                tokens[-1] = Token("symbol", f"{tokens[-1].text}_{found['subscript'].strip('{}')}")
        if len(tokens) > MAX_TOKENS:
            raise Unreadable("That is too long for me to mark. Send just the answer.")
    return [*tokens, Token("end", "")]


def _letter_tokens(run: str, letters: frozenset[str] | None, *, in_a_term: bool) -> list[Token]:
    pieces: list[str] = _NAME_OR_LETTER.findall(run)
    single = "".join(piece for piece in pieces if len(piece) == 1).lower()
    if letters is not None and not in_a_term and not set(single) <= {letter.lower() for letter in letters}:
        in_sequence = single in "abcd pqrs uvwxyz"
        if _TWO_LETTER_WORDS.fullmatch(run) or (len(run) > 2 and len(single) > 1 and not in_sequence):
            raise Unreadable(f'I can\'t read "{escape(run[:30])}" as maths. Send just the answer.')
    return [
        Token("function" if piece.lower() in FUNCTIONS else "symbol", piece.lower() if len(piece) > 1 else piece)
        for piece in pieces
    ]
