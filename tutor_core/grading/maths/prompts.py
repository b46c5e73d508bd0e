"""The maths that a prompt holds."""

import re
from functools import lru_cache

from tutor_core.grading.marker import Unreadable
from tutor_core.grading.maths.parser import Reading, parse
from tutor_core.grading.maths.shape import shape
from tutor_core.grading.maths.tree import Node, variables

_MAX_FRAGMENTS = 40
_FORMULA = re.compile(r"(?<!\\)\$+((?:\\.|[^$\\])+)\$+")
_PROSE = re.compile(r"(?<![\w\\^(*/+-])(?!sqrt|abs|frac)[A-Za-z']{2,}(?![\w^(*/+²³-])|[:?\n]|[.,](?!\d)")


@lru_cache(maxsize=256)
def prompt_shapes(prompt: str) -> frozenset[str]:
    return frozenset(map(shape, _maths_in(prompt)))


def prompt_letters(prompt: str) -> frozenset[str]:
    """Its variables, in formulas or alone. In prose, "a" and an "A" that starts a sentence are words."""
    alone = re.findall(r"(?<=\$)[a-zA-Z](?=\$)|(?<![\w'’\\.])(?:[b-zB-HJ-Z]|(?<=[a-z,] )A)(?![\w'’-])", prompt)
    return frozenset(alone).union(*map(variables, _maths_in(prompt)))


@lru_cache(maxsize=256)
def _maths_in(prompt: str) -> tuple[Node, ...]:
    """The maths in `prompt`, whether it is between dollar signs or written in plain text."""
    prose = re.sub(r"\\([*_\[\]<>|])", r"\1", _FORMULA.sub("\n", prompt))
    fragments = [text.strip(" .,=?") for text in _FORMULA.findall(prompt) + _PROSE.split(prose)]
    found = []
    for fragment in [text for text in fragments if len(text) > 1 or text.isdigit()][-_MAX_FRAGMENTS:]:
        try:
            found.append(parse(fragment, Reading()))
        except Unreadable:
            continue
    return tuple(found)
