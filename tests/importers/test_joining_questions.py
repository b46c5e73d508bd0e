"""Questions go to their topics, and the report says what is missing."""

import pytest

from tests.importers.files import CELLS, OSMOSIS, PLATES, imported, prompts, titles, write
from tutor_core.course import load_course
from tutor_core.importers import ImportRefused, import_course
from tutor_core.importers.joining import likeness, placing
from tutor_core.language.model_files import ModelUnavailable

NOTES = {"1.md": CELLS, "2.md": PLATES, "3.md": OSMOSIS}
NUCLEUS, QUAKES = "Which organelle holds the chromosomes?", "Where do most earthquakes happen?"
SONNET = "How many lines has a sonnet?"
MIXED = f"{NUCLEUS} {{=The nucleus ~The mantle}}\n\n{QUAKES} {{=Where plates meet ~In a cell}}\n"


@pytest.fixture
def no_model(monkeypatch):
    def unavailable():
        raise ModelUnavailable("It could not be downloaded.")

    monkeypatch.setattr(likeness, "sentence_encoder", unavailable)


def test_categories_become_topics_without_a_model(tmp_path, no_model):
    names = ("f(x)", "no", "1.10", "A/Basics", "B/Basics")
    bank = "".join(f"$CATEGORY: $course$/top/{name}\n\nIs {n} small? {{T}}\n\n" for n, name in enumerate(names))
    report, course = imported(tmp_path, {"bank.gift": bank})
    assert titles(course) == ["f(x)", "no", "1.10", "A: Basics", "B: Basics"]
    assert [lack.split()[0] for lack in report.lacks] == ["5", "Notes.", "A"]


def test_only_numbered_categories_are_put_in_order(tmp_path):
    names = ("Week 10", "Week 2", "Ants", "Bees")
    bank = "".join(f"$CATEGORY: {name}\n\nIs {n} small? {{T}}\n\n" for n, name in enumerate(names))
    _, course = imported(tmp_path, {"bank.gift": bank})
    assert {topic.id: topic.suggests for topic in course.topics.values() if topic.suggests} == {"week-10": ("week-2",)}


@pytest.mark.parametrize(
    ("file", "category"),
    [("bank.gift", "plate Tectonics"), ("bank.gift", "Unit 9: Plate tectonics/Hard"), ("2.gift", "")],
)
def test_a_name_places_a_question_without_a_guess(tmp_path, no_model, file, category):
    bank = f"$CATEGORY: {category}\n\n" * bool(category) + f"{SONNET} {{#14}}"
    _, course = imported(tmp_path, NOTES | {file: bank})
    assert prompts(course) == {"Cells": [], "Plate tectonics": [SONNET], "Osmosis": []}


def test_a_mixed_quiz_is_shared_out_by_its_wording(tmp_path):
    report, course = imported(tmp_path, NOTES | {"exam.gift": MIXED, "poetry.gift": f"{SONNET} {{#14}}"})
    assert prompts(course) == {"Cells": [NUCLEUS], "Plate tectonics": [QUAKES], "Osmosis": [], "Poetry": [SONNET]}
    assert (course.folder / "topics" / "01-cells.yml").read_text().startswith("# Guess: placed here by its wording")
    assert report.lacks[:3] == [
        "1 topic with no questions, to be read but not mastered: Osmosis.",
        "3 topics with under 3 questions, too few to confirm mastery: Cells; Plate tectonics; Poetry.",
        "1 topic with no notes to explain or answer from: Poetry.",
    ]


def test_another_language_is_placed_by_its_words(tmp_path):
    files = {
        "1.md": "# Клетка\n\nЯдро хранит хромосомы. Мембрана защищает клетку.\n\n# Земля\n\nВулкан извергает лаву.",
        "тест.gift": "Что извергает вулкан? {=лаву ~воду}\n\nЧто хранит хромосомы? {=ядро ~стенка}",
        "стихи.gift": "Сколько строк содержит сонет? {#14}",
    }
    assert prompts(imported(tmp_path, files)[1]) == {
        "Клетка": ["Что хранит хромосомы?"],
        "Земля": ["Что извергает вулкан?"],
        "Стихи": ["Сколько строк содержит сонет?"],
    }


def test_a_missing_model_is_named_and_nothing_is_written(tmp_path, no_model):
    with pytest.raises(ImportRefused, match=r"needs a model\. It could not be downloaded"):
        imported(tmp_path, NOTES | {"exam.gift": MIXED})
    assert not (tmp_path / "course").exists()


def test_a_repeated_question_is_asked_once_and_named(tmp_path):
    report, course = imported(tmp_path, {"a.gift": MIXED, "b.gift": f"\n{MIXED}"})
    assert len(course.questions) == 2
    assert report.left_out[0] == ("files/b.gift, line 2", "it repeats files/a.gift, line 1")
    assert report.summary == "1 topic, 2 of 4 questions"


def test_a_question_that_the_course_would_refuse_does_not_sink_its_file(tmp_path):
    options = " ".join(f"~wrong{number}" for number in range(30))
    report, course = imported(tmp_path, {"a.gift": f"Pick one {{=right {options}}}\n\n{SONNET} {{#14}}"})
    assert prompts(course) == {"A": [SONNET]}
    assert [place for place, _ in report.left_out] == ["files/a.gift, line 1"]


def test_ids_follow_questions_when_they_are_reordered(tmp_path):
    questions = [f"::Q{{n}}::{NUCLEUS} {{{{T}}}}", f"::Q{{n}}::{QUAKES} {{{{T}}}}", f"::Sonnet::{SONNET} {{{{#14}}}}"]

    def ids(folder, order):
        bank = "\n\n".join(question.format(n=n) for n, question in enumerate(order))
        return {question.prompt: question.id for question in imported(folder, {"a.gift": bank})[1].questions.values()}

    first = ids(tmp_path / "first", questions)
    assert first == ids(tmp_path / "second", questions[::-1])
    assert first[SONNET] == "sonnet"


def test_a_huge_category_comes_in_parts(tmp_path, monkeypatch):
    monkeypatch.setattr(placing, "MAX_TOPIC_QUESTIONS", 2)
    _, course = imported(tmp_path, {"sums.gift": "\n\n".join(f"{n}+1? {{#{n + 1}}}" for n in range(3))})
    assert {title: len(each) for title, each in prompts(course).items()} == {"Sums, part 1": 2, "Sums, part 2": 1}


def test_files_join_a_pool(pool, tmp_path, out, no_model):
    files = write(tmp_path / "mine", {"more.gift": "$CATEGORY: Counting\n\n4+4? {#8}", "osmosis.md": OSMOSIS})
    import_course([pool.folder, files], out)
    assert {title: len(each) for title, each in prompts(load_course(out)).items()} == {"Counting": 2, "Osmosis": 0}
