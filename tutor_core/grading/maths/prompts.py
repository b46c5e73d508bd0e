"""The maths that a prompt holds."""

import re
from functools import lru_cache

from tutor_core.grading.marker import Unreadable
from tutor_core.grading.maths.parser import Reading, parse
from tutor_core.grading.maths.shape import shape

_MAX_FRAGMENTS = 40
_FORMULA = re.compile(r"(?<!\\)\$+((?:\\.|[^$\\])+)\$+")
_PROSE = re.compile(r"(?<![\w\\^(*/+-])(?!sqrt|abs|frac)[A-Za-z']{2,}(?![\w^(*/+²³-])|[:?\n]|[.,](?!\d)")


@lru_cache(maxsize=256)
def prompt_shapes(prompt: str) -> frozenset[str]:
    """The shapes of the maths in `prompt`, whether it is between dollar signs or written in plain text."""
    prose = re.sub(r"\\([*_\[\]<>|])", r"\1", _FORMULA.sub("\n", prompt))
    fragments = [text.strip(" .,=?") for text in _FORMULA.findall(prompt) + _PROSE.split(prose)]
    shapes = set()
    for fragment in [text for text in fragments if len(text) > 1 or text.isdigit()][-_MAX_FRAGMENTS:]:
        try:
            shapes.add(shape(parse(fragment, Reading())))
        except Unreadable:
            continue
    return frozenset(shapes)
