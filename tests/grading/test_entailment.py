"""The entailment model's own graph and tokenizer, against the libraries that they stand in for."""

import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
from tokenizers import Tokenizer

from tutor_core.grading.explanations.comparison import Comparison
from tutor_core.grading.explanations.sentences import read_sentence
from tutor_core.language.entailment import MODEL, EntailmentModel, Vocabulary, entailment_model
from tutor_core.language.model_files import FOLDER_SETTING, ModelUnavailable, model_file


def test_it_gives_the_chances_that_torch_does() -> None:
    inference = entailment_model().infer("Ice is less dense than water.", "Water is denser than ice.")
    assert np.exp(inference) == pytest.approx([0.003, 0.985, 0.012], abs=0.02)


def test_word_order_matters() -> None:
    inference = entailment_model().infer("Ice is less dense than water.", "Ice is denser than water.")
    assert inference.contradiction == max(inference)


def test_a_long_premise_leaves_room_for_the_hypothesis() -> None:
    premise = "The lamp is off. " + "We looked at the wires for a while. " * 30
    on, off = (entailment_model().infer(premise, f"The lamp is {state}.") for state in ("on", "off"))
    assert off.entailment > on.entailment + 1


def test_it_splits_text_as_the_whole_tokenizer_does() -> None:
    file = model_file(MODEL, "tokenizer.json")
    vocabulary, whole = Vocabulary(file), Tokenizer.from_file(str(file))
    for text in ("Teh meen isn't 3,500.25", " a\n b ", "x² ٣ ½ 中文 🙂 𐐷𐐷a", r"$\frac{1}{2}$", "9" * 300, ""):
        assert vocabulary.tokens(text) == whole.encode(text, add_special_tokens=False).ids


def test_damaged_files_get_a_clear_message(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    (tmp_path / MODEL).mkdir(parents=True)
    for name in ("model.safetensors", "tokenizer.json"):
        (tmp_path / MODEL / name).write_text("<html>")
    monkeypatch.setenv(FOLDER_SETTING, str(tmp_path))
    with pytest.raises(ModelUnavailable, match="damaged"):
        EntailmentModel()


def test_two_students_explanations_are_read_at_the_same_time(monkeypatch):
    both_reading = threading.Barrier(2, timeout=30)
    monkeypatch.setattr(EntailmentModel, "infer", lambda *_: both_reading.wait())
    comparisons = [Comparison(*[read_sentence(text)] * 3) for text in ("Ice floats.", "Iron sinks.")]
    with ThreadPoolExecutor(2) as pool:
        assert set(pool.map(lambda comparison: comparison.inference, comparisons)) == {0, 1}
