"""MiniLM vectors of sentences and single words, remembered because references and words recur."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from tutor_core.language.encoder import sentence_encoder

Vector = NDArray[np.float32]


@lru_cache(maxsize=10_000)
def vector_of(text: str) -> Vector:
    vector: Vector = sentence_encoder().encode([text])[0]
    return vector
