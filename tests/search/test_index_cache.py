from types import SimpleNamespace

import numpy as np
import pytest

from tutor_core.language.encoder import SentenceEncoder
from tutor_core.language.model_files import FOLDER_SETTING, ModelUnavailable
from tutor_core.lesson.classroom import Classroom
from tutor_core.search.reranker import Reranker, reranker
from tutor_core.search.vectors import embedded
from tutor_core.storage.database import open_database
from tutor_core.storage.store import Store
from tutor_core.tutor import Tutor

TEXTS = ["The mean shares the total out.", "The median is the middle value."]


@pytest.fixture
def encoded(monkeypatch):
    """The texts that reach the model."""
    seen, encode = [], SentenceEncoder.encode
    monkeypatch.setattr(SentenceEncoder, "encode", lambda self, texts: seen.extend(texts) or encode(self, texts))
    return seen


def test_only_changed_passages_are_embedded_again(tmp_path, encoded):
    first = embedded(TEXTS, tmp_path / "cache")
    encoded.clear()
    second = embedded(["The mode is the commonest value.", TEXTS[0]], tmp_path / "cache")
    assert encoded == ["The mode is the commonest value."]
    assert np.array_equal(first[0], second[1])
    assert [file.name for file in tmp_path.iterdir()] == ["cache"]


@pytest.mark.parametrize("damage", [lambda _: b"", lambda data: data[:-7], lambda data: data[:-4] + b"\xff" * 4])
def test_a_damaged_cache_is_rebuilt(tmp_path, encoded, damage):
    cache = tmp_path / "cache"
    vectors, intact = embedded(TEXTS, cache), cache.read_bytes()
    cache.write_bytes(damage(intact))
    assert np.array_equal(embedded(TEXTS, cache), vectors)
    assert cache.read_bytes() == intact


def test_an_interrupted_start_keeps_what_it_had_done(tmp_path, encoded, monkeypatch):
    monkeypatch.setattr("tutor_core.search.vectors._BATCH", 1)
    with pytest.raises(InterruptedError):
        embedded(TEXTS, tmp_path / "cache", stop=SimpleNamespace(is_set=lambda: bool(encoded)))
    embedded(TEXTS, tmp_path / "cache")
    assert encoded == TEXTS


def test_a_cache_that_cannot_be_written_only_warns(tmp_path, caplog):
    (tmp_path / "file").touch()
    assert len(embedded(TEXTS, tmp_path / "file" / "cache")) == 2
    assert "could not be saved" in caplog.text


def test_a_classroom_embeds_nothing_until_it_is_asked(statistics, encoded):
    Classroom(statistics, "key")
    assert encoded == []


def test_a_tutor_can_build_its_indexes_ahead(course_of, tmp_path):
    store = Store(open_database(f"sqlite:///{tmp_path / 'tutor.db'}"))
    Tutor(store, [course_of("Averages", f"## Two\n\n{TEXTS[0]}")], index_folder=tmp_path / "search").prepare_search()
    store.close()
    assert (tmp_path / "search" / "course.vectors").is_file()


def test_missing_model_files_are_named(tmp_path, monkeypatch):
    monkeypatch.setenv(FOLDER_SETTING, str(tmp_path))
    with pytest.raises(ModelUnavailable, match=r"model\.safetensors is missing"):
        Reranker()


def test_the_reranker_s_graph_tells_an_answer_from_a_mention():
    passages = [
        "Berlin had a population of 3,520,031 registered inhabitants in an area of 891.82 square kilometers.",
        "Berlin is well known for its museums.",
    ]
    assert reranker().scores("How many people live in Berlin?", passages, 500) == pytest.approx([8.6, -4.3], abs=0.5)
