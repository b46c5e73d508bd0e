import pytest

from bot.rasa_side.intent_model import IntentModel
from bot.rasa_side.respelling import Respeller, tidy

EXAMPLES = {
    "hint": ["hint please", "give me a clue", "i'm stuck", "a small nudge", "any tips", "another hint"],
    "goodbye": ["bye", "see you tomorrow", "i have to go", "good night", "goodbye for now"],
    "off_topic": ["order a pizza", "will it rain", "book a flight", "play some music"],
}


@pytest.fixture(scope="module")
def model():
    pairs = [(text, intent) for intent, texts in EXAMPLES.items() for text in texts]
    return IntentModel.fit(*zip(*pairs, strict=True))


@pytest.mark.parametrize(
    ("text", "intent"),
    [("HITN!!", "hint"), ("farewell, see you later", "goodbye"), ("quarterly tax returns", "off_topic")],
)
def test_typos_paraphrases_and_the_unfamiliar(model, text, intent):
    chances = model.chances(text)
    assert max(chances, key=chances.get) == intent


@pytest.mark.parametrize("text", ["", "...", "😀", "你好", "a" * 4000, "9 " * 2000])
def test_any_text_gets_probabilities(model, text):
    assert sum(model.chances(text).values()) == pytest.approx(1, abs=1e-5)


def test_a_saved_model_gives_the_same_chances(model, tmp_path):
    model.save(tmp_path / "model.npz")
    assert IntentModel.load(tmp_path / "model.npz").chances("a clue?") == model.chances("a clue?")


@pytest.mark.parametrize(
    ("typed", "read"),
    [("Exmaple PLS!", "example please"), ("idk", "i don't know"), ("hunt", "hunt"), ("mitosis", "mitosis")],
)
def test_only_slips_and_shorthand_are_respelt(typed, read):
    respeller = Respeller(["an example", "a hint"], {"an", "a", "example", "hint", "hunt"}.__contains__)
    assert respeller.respell(tidy(typed)) == read
