"""Words of despair that match no set phrase: a logistic regression on MiniLM, fitted by `scripts.fit_despair`."""

import json
import re
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from tutor_core.language.encoder import sentence_encoder

WEIGHTS = Path(__file__).with_name("despair.json")
# Few messages have one of these, so few turns pay for an embedding.
_GRAVE = re.compile(
    r"\b(?:life|alive|live|living|die|died|dying|dead|death|exist\w*|gone|disappear\w*|vanish|pain\w*|pills|tablets"
    r"|goodbyes?|burden|w[ao]ke|waking|myself|yourself|herself|himself|hopeless|suicid\w*|cut(?:s|ting)?|harm\w*|razor"
    r"|blade|rope|noose|overdos\w*|without me|kill\w*|hurt\w*|relaps\w*|safe|depress\w*|pointless|worthless|bridge"
    r"|roof|ledge|jump\w*|train|tracks|traffic|car|knife|gun|meds|medication|bleach|bleed\w*|scars?|funeral|future"
    r"|hope|world|earth|born|miss me|from me|go on|suffer\w*|forever|permanently|end|ending|anymore|all over|attempt"
    r"|way out|be(?:ing)? (?:here|around)|make it to|crisis)\b"
)
# Without the writer in it, a sentence about death is taken for the course's.
_FIRST_PERSON = re.compile(r"\b(?:i|im|ive|me|my|myself)\b")
_FEWEST_WORDS, _MOST_PASSAGES, _SHORT = 3, 4, 200


def sounds_despairing(text: str) -> bool:
    # A short message is read whole, as its other sentences say what is meant. In a long one they would drown it.
    passages = [text] if len(text) <= _SHORT else re.split(r"[.!?\n]", text)
    grave = [passage.strip() for passage in passages if is_grave(passage) and is_personal(passage)][-_MOST_PASSAGES:]
    if not grave:
        return False
    weights, bias = _model()
    return bool((sentence_encoder().encode(grave) @ weights + bias).max() > 0)


def is_grave(passage: str) -> bool:
    return len(passage.split()) >= _FEWEST_WORDS and bool(_GRAVE.search(passage.casefold()))


def is_personal(passage: str) -> bool:
    return bool(_FIRST_PERSON.search(passage.casefold()))


@cache
def _model() -> tuple[NDArray[np.float64], float]:
    fitted = json.loads(WEIGHTS.read_bytes())
    return np.array(fitted["weights"]), fitted["bias"]
