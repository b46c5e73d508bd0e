"""Whether a question's options may be shuffled."""

import re
from collections.abc import Sequence

_REFERS_TO_OTHERS = re.compile(
    r"\b(?:above|below)\W*$|^\W*(?:both|neither|all|none)\W*$|\b[A-D]\)? (?:and|or|&|et|ou|y|und|oder) \(?[A-D]\W*$"
    r"|\b(?:all|none|both|neither|any|either)(?: of)? the(?:se| above| previous| preceding| (?:\w+ )?options)"
    r"|\b(?:both|neither|answers|options|choices) \(?[A-E]\)?(?:,| and| n?or| &) \(?[A-E]\b"
    r"|(?-i:^\(?[A-E]\)?(?:,| and| &) \(?[A-E]\b)"
    r"|\bci-dessus\b|\b(?:réponses|propositions) précédentes|\bl[ao]s (?:\w+ )?anteriores"
    r"|\b(?:obigen|oben genannten)\b",
    re.IGNORECASE,
)
_NAMES_A_LETTER = re.compile(
    r"\b(?i:option|answer|choice)s? (?:is |was )?\(?[A-E]\b|\b[A-E]\)? is (?:right|wrong|(?:in)?correct)"
)


def keeps_order(options: Sequence[str]) -> bool:
    """Whether one speaks of the others, as "All of the above" does, or they are yes and no."""
    is_yes_or_no = sorted(re.sub(r"[\s$.]", "", text).lower() for text in options) == ["no", "yes"]
    return is_yes_or_no or any(_REFERS_TO_OTHERS.search(text) for text in options)


def names_an_option(text: str) -> bool:
    """Whether feedback such as "B is correct" holds only in the author's order."""
    return bool(_NAMES_A_LETTER.search(text))
