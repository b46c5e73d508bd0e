"""Embeddings of a course's passages, kept on disk under a hash of each passage's text."""

import hashlib
import logging
import os
import tempfile
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from threading import Event

import numpy as np
from numpy.typing import NDArray

from tutor_core.language.encoder import DIMENSIONS, MODEL, sentence_encoder

_DIGEST_BYTES = 16
# The file is a checksum, then these rows.
_ROW = np.dtype([("key", f"V{_DIGEST_BYTES}"), ("vector", "<f2", DIMENSIONS)])
_BATCH = 200
_MOST_THREADS = 4
_log = logging.getLogger(__name__)

_Rows = dict[bytes, NDArray[np.float16]]


def embedded(texts: Sequence[str], cache: Path | None, stop: Event | None = None) -> NDArray[np.float32]:
    """One vector a text. Only those that `cache` lacks are worked out. Setting `stop` raises InterruptedError."""
    keys = [_digest(f"{MODEL}\n{text}".encode()) for text in texts]
    wanted = dict(zip(keys, texts, strict=True))
    rows = {key: vector for key, vector in _read(cache).items() if key in wanted} if cache else {}
    missing = [key for key in wanted if key not in rows]
    encoder = sentence_encoder()
    with ThreadPoolExecutor(min(os.cpu_count() or 1, _MOST_THREADS)) as pool:
        # Saved batch by batch, so that an interrupted first start is not lost.
        for start in range(0, len(missing), _BATCH):
            if stop and stop.is_set():
                raise InterruptedError
            batch = missing[start : start + _BATCH]
            vectors = pool.map(lambda key: encoder.encode([wanted[key]])[0].astype(np.float16), batch)
            rows.update(zip(batch, vectors, strict=True))
            if cache:
                _write(cache, rows)
    return np.array([rows[key] for key in keys], np.float32).reshape(len(keys), DIMENSIONS)


def _digest(content: bytes) -> bytes:
    return hashlib.blake2b(content, digest_size=_DIGEST_BYTES).digest()


def _read(cache: Path) -> _Rows:
    try:
        content = cache.read_bytes()
    except OSError:
        return {}
    checksum, body = content[:_DIGEST_BYTES], content[_DIGEST_BYTES:]
    if checksum != _digest(body) or len(body) % _ROW.itemsize:
        return {}
    return {row["key"].tobytes(): row["vector"] for row in np.frombuffer(body, _ROW)}


def _write(cache: Path, rows: _Rows) -> None:
    body = np.array(list(rows.items()), _ROW).tobytes()
    try:
        cache.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=cache.parent) as folder:
            draft = Path(folder, cache.name)
            draft.write_bytes(_digest(body) + body)
            draft.replace(cache)
    except OSError as error:
        _log.warning("The search index could not be saved, so the next start will build it again: %s", error)
