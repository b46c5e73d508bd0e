"""Each style in a student's words: as the tutor says it, and as they do."""

import re
from difflib import get_close_matches

from tutor_core.style.dimensions import PAIRS, Style

LABELS: dict[Style, str] = {
    "verbal": "Text first",
    "visual": "Pictures first",
    "activist": "Puzzles first",
    "reflector": "Examples first",
    "theorist": "Theory first",
    "pragmatist": "Exercises first",
    "sequential": "One thread at a time",
    "global": "Big picture first",
}
RESET_LABEL = "Go by my choices"
LIKES: dict[Style, str] = {
    "verbal": "written explanations before pictures and videos",
    "visual": "pictures and videos before text",
    "activist": "puzzles before worked examples",
    "reflector": "worked examples before puzzles",
    "theorist": "theory before exercises",
    "pragmatist": "exercises before theory",
    "sequential": "finishing one thread of topics before starting another",
    "global": "seeing the big picture before going deep",
}

# "Big picture" is no picture, so the routes are tried first.
_CUES: dict[Style, str] = {
    "global": r"(?:big\w*|whole|overall|full) pic|global|overview|breadth|broad|holistic|(?:jump|hop|skip)\w* a[rb]"
    r"|bit of everything",
    "sequential": r"sequen|linear|in order|step.by.step|depth|deep|one (?:\w+ )?at a time|one by one|one thread",
    "visual": r"visual|pic(?:s\b|\b|t)|vid|diagram|image|watch",
    "verbal": r"verbal|text|read|writ|words",
    "activist": r"activ|puzzl|challeng|div\w+ (?:\w+ )?in\b",
    "reflector": r"reflect|example",
    "theorist": r"theor|concept",
    "pragmatist": r"pragmat|exercis|practi|hands.on|by doing",
}
_CUE = re.compile("|".join(rf"\b(?P<{style}>{cue})" for style, cue in _CUES.items()))
_CLAUSE_END = re.compile(r"[,.;:!?]|\b(?:but|actually|because|so)\b|(?=\b(?:i|i'?m|give|more)\b)")
# What is only compared with, as the theory in "examples before theory", is neither asked for nor turned down.
_COMPARES = re.compile(r"than|instead of|over|before|then|(?<=[sygt] )(?<!want )(?<!best )to")
_TURNED_DOWN = re.compile(
    rf"\b(?:{_COMPARES.pattern}|not|no|never|don'?t|isn'?t|can'?t|hate|dislike|stop|quit|less|fewer"
    r"|forget|ignore|remove|without|enough|too (?:many|much)|(?:sick|tired) of)\b"
)
# "You think I'm visual" reports the tutor's view in order to dispute it.
_REPORTED = re.compile(r"\b(you|u|it) (?:think|say|said|keep saying|assume)s? (?:that )?i(?:'?m| am)?\b")
_OFTEN_MISTYPED = (
    *(style for pair in PAIRS for style in pair),
    *("picture", "videos", "diagrams", "reading", "puzzles", "examples", "theory", "exercises", "overview"),
)


def opposite(style: Style) -> Style:
    return next(other for pair in PAIRS if style in pair for other in pair if other != style)


def styles_named_in(text: str) -> list[Style]:
    """At most one of each pair. Turning a style down asks for its opposite."""
    text = re.sub(r"[a-z]{5,20}", _mended, text.casefold().replace("’", "'").replace("no more", "no"))
    wanted: list[Style] = []
    refused: list[Style] = []
    for clause in _CLAUSE_END.split(_REPORTED.sub("not", text)):
        refusal = _TURNED_DOWN.search(clause)
        for found in _CUE.finditer(clause):
            style = next(style for style in _CUES if found[style])
            if refusal is None or refusal.start() > found.start():
                wanted.append(style)
            elif not (wanted and _COMPARES.fullmatch(refusal[0])):
                refused.append(style)
    meant = wanted + [opposite(style) for style in refused if style not in wanted]
    return [style for style in dict.fromkeys(meant) if opposite(style) not in meant]


def _mended(word: re.Match[str]) -> str:
    return next(iter(get_close_matches(word[0], _OFTEN_MISTYPED, 1, cutoff=0.8)), word[0])
