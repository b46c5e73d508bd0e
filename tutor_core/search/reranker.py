"""Scores how well a passage answers a question, by reading the two together: a MiniLM cross-encoder."""

import math
from collections.abc import Iterable
from functools import cache

import numpy as np

from tutor_core.language.model_files import ModelUnavailable, model_file

MODEL = "cross-encoder/ms-marco-MiniLM-L6-v2"
MOST_RELEVANT = 12.0
_MOST_TOKENS = 128
# Its vocabulary lists words from here on, commonest first.
_FIRST_WORD, _EVERYDAY_WORDS = 1996, 500


class Reranker:
    def __init__(self) -> None:
        from tokenizers import Tokenizer

        from tutor_core.language.graph_builder import session_for
        from tutor_core.search.reranker_graph import build_graph

        weights, vocabulary = model_file(MODEL, "model.safetensors"), model_file(MODEL, "tokenizer.json")
        try:
            self._session = session_for(build_graph(weights))
            self._tokenizer = Tokenizer.from_file(str(vocabulary))
        except Exception as error:  # All three libraries raise plain exceptions from native code.
            raise ModelUnavailable(f"The files of {MODEL} in {vocabulary.parent} are damaged; delete them.") from error
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(_MOST_TOKENS)

    def scores(self, question: str, passages: Iterable[str], budget: int) -> list[float]:
        """Log-odds from about -11 (unrelated) to 11, for the first passages, until `budget` tokens are read."""
        scores = []
        for passage in passages:
            score, tokens = self.score(question, passage)
            scores.append(score)
            if (budget := budget - tokens) <= 0:
                break
        return scores

    def score(self, question: str, passage: str) -> tuple[float, int]:
        """With the number of tokens that were read."""
        pair = self._tokenizer.encode(question, passage)
        return self._score(pair.ids, pair.type_ids), len(pair)

    def _score(self, tokens: list[int], segments: list[int]) -> float:
        inputs = {"tokens": tokens, "segments": segments, "positions": range(len(tokens))}
        [score] = self._session.run(None, {name: np.array([ids], np.int64) for name, ids in inputs.items()})
        return min(float(score.item()), MOST_RELEVANT)

    def knows(self, word: str) -> bool:
        """Whether this is one of the 20,000 or so commonest English words."""
        return self._tokenizer.token_to_id(word) is not None

    def words(self) -> list[str]:
        """Those that it knows, commonest first."""
        ranks = self._tokenizer.get_vocab()
        return sorted((word for word in ranks if word.isascii() and word.isalpha()), key=ranks.__getitem__)

    def rarity(self, word: str) -> float:
        """In ordinary English: from 0 for an everyday word to 1 for one that it does not know."""
        size = self._tokenizer.get_vocab_size(with_added_tokens=False)
        rank = (self._tokenizer.token_to_id(word) or size) - _FIRST_WORD
        return math.log(max(rank / _EVERYDAY_WORDS, 1), size / _EVERYDAY_WORDS)


@cache
def reranker() -> Reranker:
    """The process's one reranker. Raises ModelUnavailable."""
    return Reranker()
