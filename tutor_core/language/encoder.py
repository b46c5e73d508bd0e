"""Sentence embeddings: MiniLM, in 8 bits, on onnxruntime."""

import os
from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from tutor_core.language.model_files import ModelUnavailable, model_file

MODEL = "Xenova/all-MiniLM-L6-v2"
DIMENSIONS = 384
_MOST_TOKENS = 256
_BATCH = 16


class SentenceEncoder:
    def __init__(self) -> None:
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"
        import onnxruntime
        from tokenizers import Tokenizer

        weights, vocabulary = model_file(MODEL, "onnx/model_quantized.onnx"), model_file(MODEL, "tokenizer.json")
        options = onnxruntime.SessionOptions()
        # Students are served side by side, so threads within one sentence would only fight over the cores.
        options.intra_op_num_threads = 1
        options.enable_cpu_mem_arena = False
        try:
            self._session = onnxruntime.InferenceSession(str(weights), options, providers=["CPUExecutionProvider"])
            self._tokenizer = Tokenizer.from_file(str(vocabulary))
        except Exception as error:  # Both libraries raise plain exceptions from native code.
            raise ModelUnavailable(f"The files of {MODEL} in {vocabulary.parent} are damaged; delete them.") from error
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(_MOST_TOKENS)

    def encode(self, texts: Sequence[str]) -> NDArray[np.float32]:
        """One unit vector a row. Texts go one at a time: in a batch, 8-bit scaling lets each one sway the others."""
        vectors = np.empty((len(texts), DIMENSIONS), np.float32)
        for row, text in enumerate(texts):
            vectors[row] = self._embed([self._tokenizer.encode(text).ids])[0]
        return vectors

    def encode_roughly(self, texts: Sequence[str]) -> NDArray[np.float32]:
        """Twice as fast on many short texts, by batching those of one length. Cosines to `encode` are about 0.98."""
        ids = [self._tokenizer.encode(text).ids for text in texts]
        vectors = np.empty((len(texts), DIMENSIONS), np.float32)
        for length in set(map(len, ids)):
            rows = [row for row, tokens in enumerate(ids) if len(tokens) == length]
            for start in range(0, len(rows), _BATCH):
                batch = rows[start : start + _BATCH]
                vectors[batch] = self._embed([ids[row] for row in batch])
        return vectors

    def knows_word(self, word: str) -> bool:
        """Whether a lower-case word is among the model's 20,000 or so whole words."""
        return self._tokenizer.token_to_id(word) is not None

    def _embed(self, token_ids: list[list[int]]) -> NDArray[np.float32]:
        ids = np.array(token_ids, np.int64)
        inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        means = self._session.run(None, inputs)[0].mean(axis=1)
        return np.asarray(means / np.linalg.norm(means, axis=1, keepdims=True), np.float32)


@cache
def sentence_encoder() -> SentenceEncoder:
    """The process's one encoder. Raises ModelUnavailable."""
    return SentenceEncoder()
