"""Kernel ridge regression over a sentence's embedding and its n-grams. It has one exact solution, and no Rasa."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import linalg, optimize, sparse, special

from bot.rasa_side.ngrams import GramTable, grams_of
from bot.rasa_side.respelling import Respeller, tidy
from tutor_core.language.encoder import sentence_encoder

Matrix = NDArray[np.float32]

_NEARNESS = 2.0
_GRAM_WEIGHT = 0.25
_RIDGE = 0.3
# An instructor's label stands alone against many examples, so it is fitted more closely.
_TAUGHT_RIDGE = 0.03
# What a message is taken for when it is like no example at all.
_UNFAMILIAR = "off_topic"
_MOST_CHARACTERS = 240


class IntentModel:
    def __init__(self, arrays: dict[str, NDArray[Any]]) -> None:
        self._arrays = arrays
        self._encoder = sentence_encoder()
        self._intents: list[str] = arrays["intents"].tolist()
        self._respeller = Respeller(_unpacked(arrays["texts"]), self._encoder.knows_word)
        self._grams = GramTable(_unpacked(arrays["grams"]), arrays["rarity"])
        self._taught = dict(zip(_unpacked(arrays["taught"]), arrays["taught_intents"].tolist(), strict=False))

    @classmethod
    def load(cls, file: Path) -> "IntentModel":
        with np.load(file, allow_pickle=False) as stored:
            return cls(dict(stored))

    def save(self, file: Path) -> None:
        np.savez(file, **self._arrays)  # type: ignore[arg-type]

    @classmethod
    def fit(cls, texts: Sequence[str], labels: Sequence[str], taught: Sequence[Sequence[str]] = ()) -> "IntentModel":
        """Each of `taught` is a message and its intent. It displaces any earlier example in the same words."""
        encoder, tidied = sentence_encoder(), [tidy(text) for text in texts]
        respeller = Respeller(tidied, encoder.knows_word)
        latest = {
            _wording(respeller, text): (respeller.respell(_shortened(tidy(text))), intent) for text, intent in taught
        }
        examples = [(respeller.respell(text), label) for text, label in zip(tidied, labels, strict=True)]
        examples = [example for example in examples if _bare(example[0]) not in latest]
        ridges = np.repeat([_RIDGE, _TAUGHT_RIDGE], [len(examples), len(latest)]).astype(np.float32)
        respelt, labels = map(list, zip(*examples, *latest.values(), strict=True))
        embeddings = encoder.encode_roughly(respelt)
        table, grams = _gram_matrix(respelt)
        intents, truth = np.unique(labels, return_inverse=True)
        baseline = (intents == _UNFAMILIAR).astype(np.float32)
        targets = np.eye(len(intents), dtype=np.float32)[truth]
        kernel = _closeness(embeddings @ embeddings.T) + _GRAM_WEIGHT * (grams @ grams.T).toarray()
        weights, left_out_errors = _solve(kernel, targets - baseline, ridges)
        return cls(
            {
                "intents": intents,
                "texts": _packed(tidied),
                "taught": _packed(list(latest)),
                "taught_intents": np.array([intent for _, intent in latest.values()], str),
                "grams": _packed(table.grams),
                "rarity": table.rarity,
                "embeddings": embeddings,
                "example_weights": weights,
                "gram_weights": _GRAM_WEIGHT * (grams.T @ weights),
                "baseline": baseline,
                "sharpness": np.array(_calibrated_sharpness(targets - left_out_errors, truth)),
            }
        )

    def taught_intent(self, text: str) -> str | None:
        """What an instructor has said that these very words mean."""
        return self._taught.get(_wording(self._respeller, text)) if self._taught else None

    def chances(self, text: str) -> dict[str, float]:
        """The probability of each intent, from the words alone."""
        arrays, text = self._arrays, self._respeller.respell(_shortened(tidy(text)))
        columns, values = self._grams.row(grams_of(text))
        closeness = _closeness(arrays["embeddings"] @ self._encoder.encode([text])[0])
        scores = closeness @ arrays["example_weights"] + values @ arrays["gram_weights"][columns] + arrays["baseline"]
        return dict(zip(self._intents, special.softmax(arrays["sharpness"] * scores).tolist(), strict=True))


def _wording(respeller: Respeller, text: str) -> str:
    return _bare(respeller.respell(_shortened(tidy(text))))


def _bare(text: str) -> str:
    return text.strip("/?!., ") or "?"


def _shortened(text: str) -> str:
    """Bounds the encoder's time. A long message makes its point at the start or at the end."""
    half = _MOST_CHARACTERS // 2
    return text if len(text) <= _MOST_CHARACTERS else f"{text[:half]} {text[-half:]}"


def _closeness(cosines: Matrix) -> Matrix:
    return np.asarray(np.exp(_NEARNESS * (cosines - 1)), np.float32)


def _gram_matrix(texts: Sequence[str]) -> tuple[GramTable, Any]:
    examples = [grams_of(text) for text in texts]
    table = GramTable.of(examples)
    columns, values = zip(*map(table.row, examples), strict=True)
    starts = np.cumsum([0, *map(len, columns)])
    return table, sparse.csr_matrix((np.concatenate(values), np.concatenate(columns).astype(int), starts))


def _solve(kernel: Matrix, targets: Matrix, ridges: Matrix) -> tuple[Matrix, Matrix]:
    """Each example's weights, and the error that a fit without that example would make on it."""
    kernel[np.diag_indices_from(kernel)] += ridges
    root, _ = linalg.lapack.strtri(linalg.cholesky(kernel, lower=True, overwrite_a=True), lower=True)
    weights = root.T @ (root @ targets)
    return weights, weights / np.einsum("ij,ij->j", root, root)[:, None]


def _calibrated_sharpness(left_out_scores: Matrix, truth: NDArray[np.intp]) -> float:
    """The factor under which a softmax of the scores is as sure as it is right."""

    def surprise(sharpness: float) -> float:
        return -float(special.log_softmax(sharpness * left_out_scores, axis=1)[np.arange(len(truth)), truth].mean())

    return float(optimize.minimize_scalar(surprise, bounds=(1, 30), method="bounded").x)


def _packed(lines: Sequence[str]) -> NDArray[np.uint8]:
    """An array of strings would pad each to the longest, at four bytes a letter."""
    return np.frombuffer("\n".join(lines).encode(), np.uint8)


def _unpacked(packed: NDArray[np.uint8]) -> list[str]:
    return packed.tobytes().decode().split("\n")
