"""Whether one sentence follows from another, contradicts it, or neither: DeBERTa, in 8 bits, on onnxruntime."""

import json
from collections.abc import Iterator
from functools import cache, lru_cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import numpy as np

from tutor_core.language.model_files import ModelUnavailable, model_file

MODEL = "cross-encoder/nli-deberta-v3-xsmall"
_START, _SEPARATOR, _UNKNOWN = 1, 2, 3


class Inference(NamedTuple):
    """Log-probabilities, in the order of the model's labels."""

    contradiction: float
    entailment: float
    neutral: float


class Vocabulary:
    """The model's tokenizer. Given all 128,000 pieces the library takes 107 MB, so it gets only those in the text."""

    def __init__(self, file: Path) -> None:
        from tokenizers import Tokenizer

        settings = json.loads(file.read_bytes())
        pieces = settings["model"]["vocab"]
        spellings = np.array([piece.encode() for piece, _ in pieces])
        self._ids = np.argsort(spellings[_UNKNOWN + 1 :]) + _UNKNOWN + 1
        self._spellings, self._scores = spellings[self._ids], np.array([score for _, score in pieces])
        settings["model"]["vocab"] = pieces[: _UNKNOWN + 1]
        empty = Tokenizer.from_str(json.dumps(settings))
        self._normaliser, self._splitter = empty.normalizer, empty.pre_tokenizer
        self._tokens_of = lru_cache(maxsize=10_000)(self._split)

    def tokens(self, text: str) -> list[int]:
        words = self._splitter.pre_tokenize_str(self._normaliser.normalize_str(text))
        return [token for word, _ in words for token in self._tokens_of(word)]

    def _split(self, word: str) -> list[int]:
        from tokenizers.models import Unigram

        ids = dict(piece for start in range(len(word)) for piece in self._pieces_starting(word[start:]))
        model = Unigram([("", 0.0), *((piece, float(self._scores[token])) for piece, token in ids.items())], 0)
        return [ids.get(piece.value, _UNKNOWN) for piece in model.tokenize(word)]

    def _pieces_starting(self, text: str) -> Iterator[tuple[str, int]]:
        for end in range(1, len(text) + 1):
            wanted = text[:end].encode()
            row = self._spellings.searchsorted(wanted)
            if row == len(self._ids) or not self._spellings[row].startswith(wanted):
                return
            if self._spellings[row] == wanted:
                yield text[:end], int(self._ids[row])


class EntailmentModel:
    def __init__(self) -> None:
        from tutor_core.language.entailment_graph import build_graph
        from tutor_core.language.graph_builder import session_for

        self._weights, vocabulary = model_file(MODEL, "model.safetensors"), model_file(MODEL, "tokenizer.json")
        try:
            self._vocabulary = Vocabulary(vocabulary)
            graph = build_graph(self._weights)
        except Exception as error:  # The libraries raise plain exceptions from native code.
            raise ModelUnavailable(f"The files of {MODEL} in {vocabulary.parent} are damaged; delete them.") from error
        # Given bytes rather than a file, a session keeps them for good.
        with TemporaryDirectory() as folder:
            file = Path(folder, "entailment.onnx")
            file.write_bytes(graph)
            del graph
            self._session = session_for(file)

    def infer(self, premise: str, hypothesis: str) -> Inference:
        """Of a pair that is too long, each text keeps its start, and at least half of the room if it needs that."""
        from tutor_core.language.entailment_graph import MOST_TOKENS, graph_inputs

        first, second = self._vocabulary.tokens(premise), self._vocabulary.tokens(hypothesis)
        room = MOST_TOKENS - 3
        second = second[: max(room // 2, room - len(first))]
        tokens = [_START, *first[: room - len(second)], _SEPARATOR, *second, _SEPARATOR]
        logits = self._session.run(None, graph_inputs(self._weights, tokens))[0].ravel()
        return Inference(*(logits - np.logaddexp.reduce(logits)).tolist())


@cache
def entailment_model() -> EntailmentModel:
    """The process's one model. Raises ModelUnavailable."""
    return EntailmentModel()
