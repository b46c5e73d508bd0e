"""The explain type, on model-written questions from several subjects."""

import pytest

from tutor_core.grading import Key, Mistake, answer_fit, guess_chance, key_faults, key_text, mark, typed_key
from tutor_core.grading.explanations import comparison, vectors

PROMPT = "Why is the median better than the mean for incomes?"
REFERENCE = "The mean is pulled up by a few very large incomes."
MODE = Mistake(answer="The median is the most common value.", feedback="That is the mode.")
ALONE = Key(type="explain", accepted=(REFERENCE,))
WITH_MISTAKE = ALONE.but(mistakes=(MODE,))
either_key = pytest.mark.parametrize("key", [ALONE, WITH_MISTAKE], ids=["alone", "with a mistake"])


@either_key
@pytest.mark.parametrize(
    "answer",
    [
        REFERENCE,
        "the mean is pulled up by a few very large incomes",
        "because the mean gets pulled up by a few really large incomes",
        "the mean is puled up by a few very large incoms",
        "A few very large incomes pull the mean up",
    ],
)
def test_the_reference_and_close_rewordings_are_correct(key: Key, answer: str) -> None:
    assert mark(key, answer, PROMPT).verdict == "correct"


@either_key
@pytest.mark.parametrize(
    "answer",
    [
        "The mean is NOT pulled up by a few very large incomes.",
        "the mean isnt pulled up by a few very large incomes",
        "The mean is never pulled up by a few very large incomes.",
        "It is false that the mean is pulled up by a few very large incomes.",
        "The mean is pulled down by a few very large incomes.",
        "The mean is pulled up by a few very small incomes.",
        "The mean is pulled up or down by a few very large incomes.",
        "The median is pulled up by a few very large incomes.",
        "mean pulled up few large incomes",
        "mean, pulled up, a few, very large, the incomes",
        "incomes large pulled mean up few outliers skew",
        "large by the up incomes a mean few is very pulled",
        "the median is better than the mean",
        PROMPT,
    ],
)
def test_borrowing_the_words_is_not_enough(key: Key, answer: str) -> None:
    assert mark(key, answer, PROMPT).verdict != "correct"


@pytest.mark.parametrize(
    ("prompt", "reference", "altered"),
    [
        ("Why does ice float?", "Ice is less dense than liquid water.", "Liquid water is less dense than ice."),
        ("Why does ice float?", "Ice is less dense than liquid water.", "Ice is more dense than liquid water."),
        ("Why is the lamp off?", "The circuit is not complete.", "The circuit is complete."),
        ("Why can we multiply?", "The two events are independent.", "The two events are dependent."),
        ("Why is it a square?", "It has 4 equal sides and right angles.", "It has 5 equal sides and right angles."),
        ("Why reject it?", "The test gave us p < 0.05 here.", "The test gave us p > 0.05 here."),
        ("Why did prices rise?", "Demand rose while supply fell.", "Demand fell while supply rose."),
        ("Why sample more?", "A larger sample has a smaller error.", "A smaller sample has a smaller error."),
        ("Why is it warm?", "The reaction is exothermic.", "The reaction is endothermic."),
        ("Why is it hot?", "Heat flows from the tea to the spoon.", "Heat flows from the spoon to the tea."),
        ("Why has it phases?", "The moon orbits the earth.", "The earth orbits the moon."),
        ("Why use a tuple?", "A tuple cannot be changed later.", "A tuple can be changed later."),
    ],
)
def test_one_change_of_meaning_is_noticed_in_any_subject(prompt: str, reference: str, altered: str) -> None:
    key = Key(type="explain", accepted=(reference,))
    assert mark(key, f"I think it is because {reference}", prompt).verdict == "correct"
    assert mark(key, altered, prompt).verdict != "correct"


@either_key
def test_an_unrelated_sentence_is_incorrect_and_gets_no_misconceptions_feedback(key: Key) -> None:
    marking = mark(key, "Zebras have stripes.", PROMPT)
    assert (marking.verdict, marking.feedback) == ("incorrect", "")


@pytest.mark.parametrize("answer", [MODE.answer, "its the value that is most common"])
def test_a_misconception_brings_its_feedback(answer: str) -> None:
    marking = mark(WITH_MISTAKE, answer, PROMPT)
    assert (marking.verdict, marking.feedback) == ("incorrect", MODE.feedback)


def test_a_distant_rewording_is_left_unsure() -> None:
    assert mark(WITH_MISTAKE, "billionaires inflate the average", PROMPT).verdict == "unsure"


@either_key
@pytest.mark.parametrize("answer", ["???", "the", "not", "9" * 900, "x² ٣ ½ 中文", "a b " * 240, "$\\frac{"])
def test_odd_input_is_never_correct(key: Key, answer: str) -> None:
    assert mark(key, answer, PROMPT).verdict != "correct"


@pytest.mark.parametrize(
    ("text", "fit"),
    [
        ("the mean gets dragged up by a handful of large salaries", "certain"),
        ("rich people skew it", "possible"),
        ("why is the mean pulled up by a few large incomes", "possible"),
        ("i dont get how the mean is pulled up by large incomes", "possible"),
        ("show me an example where the mean is pulled up by incomes", "possible"),
        ("my cat has been sitting on the keyboard all afternoon today", "possible"),
        ("hint", "none"),
    ],
)
def test_fit(text: str, fit: str) -> None:
    assert answer_fit(WITH_MISTAKE, text) == fit


def test_only_marking_needs_the_model(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setattr(vectors, "sentence_encoder", lambda: pytest.fail("the model was loaded"))
    monkeypatch.setattr(comparison, "entailment_model", lambda: pytest.fail("the model was loaded"))
    vectors.vector_of.cache_clear()
    assert key_faults(WITH_MISTAKE, PROMPT) == []
    assert answer_fit(WITH_MISTAKE, "something about rich people") == "possible"
    assert key_text(ALONE) == typed_key(ALONE) == REFERENCE
    assert guess_chance(ALONE) == 0.3


@pytest.mark.parametrize(
    ("key", "fault"),
    [
        (ALONE.but(accepted=()), "no answer"),
        (ALONE.but(accepted=("outliers",)), "not a sentence"),
        (ALONE.but(accepted=(PROMPT,)), "repeats the question"),
        (ALONE.but(mistakes=(MODE.but(answer=REFERENCE.lower()),)), "marked right"),
    ],
)
def test_key_faults(key: Key, fault: str) -> None:
    (found,) = key_faults(key, PROMPT)
    assert fault in found
