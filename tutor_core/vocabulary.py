"""The closed sets of words that courses, models and replies share."""

from typing import Annotated, Literal, get_args

from pydantic import AfterValidator

Depth = Literal["basic", "sub", "auxiliary", "supplementary"]
Format = Literal["text", "picture", "video"]
MaterialType = Literal["theory", "example", "exercise", "puzzle"]
Interactivity = Literal["low", "medium", "high"]
Status = Literal["locked", "ready", "learning", "mastered", "review"]
Mode = Literal["teach", "practise", "review"]

MODES: tuple[Mode, ...] = get_args(Mode)
DEPTHS: tuple[Depth, ...] = get_args(Depth)


def _checked_id(text: str) -> str:
    if not text or len(text) > 200 or text[0] == "." or not all(c.isalnum() or c in "-_." for c in text):
        raise ValueError(f"'{text}' is not an id: use letters, digits, '-', '_' and '.'")
    return text


Id = Annotated[str, AfterValidator(_checked_id)]
