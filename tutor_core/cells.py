"""An id or a figure in a CSV file, without what saving and typing add to it."""

import re
import unicodedata
from functools import lru_cache

_WHOLE_AS_DECIMAL = re.compile(r"(\d+)[.,]0")


@lru_cache(maxsize=2**16)
def tidied(cell: str) -> str:
    text = " ".join(unicodedata.normalize("NFKC", cell).split()).removeprefix("'")
    # A column of whole numbers with a gap in it comes out of pandas as 12.0.
    return whole[1] if (whole := _WHOLE_AS_DECIMAL.fullmatch(text)) else text
