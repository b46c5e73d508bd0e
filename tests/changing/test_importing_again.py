"""Importing into a course that is there: ids and edits are kept, and nothing is overwritten unasked."""

import shutil
from pathlib import Path
from random import Random

import pytest
from click.testing import CliRunner
from PIL import Image

from bot.cli import main
from tests.changing.conftest import edit
from tests.changing.sources import Importing, contents, take_source, write_bank
from tests.importers.book import EXPLANATION, BookWriter
from tests.importers.pool import PoolWriter, step
from tests.small_courses import four_choice, write_topic
from tutor_core.course import CourseError, load_course
from tutor_core.importers import ImportRefused, import_course
from tutor_core.importers.updating import replacing

CAPITALS = [
    ("france", "What is the capital of France?", "Paris"),
    ("peru", "Which city governs Peru?", "Lima"),
    ("", "Where does the parliament of Norway sit?", "Oslo"),
]
RIVERS = [("egypt", "Which river runs through Egypt?", "Nile"), ("", "Which river does London stand on?", "Thames")]
ALPS = [("alps", "Which range holds Mont Blanc?", "Alps")]
LESSONS = {
    "1-bees": "# Bees\n\n## Drones\n\nA drone is a male without any sting.\n\n## Queens\n\nOne lays every egg.\n",
    "2-ants": "# Ants\n\n## Trails\n\nScent trails lead workers from nest to food.\n\n![A trail](trail.png)\n",
    "3-moths": "# Moths\n\n## Silk\n\nCaterpillars spin cocoons from one long thread.\n",
}


@pytest.fixture
def bank(tmp_path):
    return write_bank(tmp_path / "files" / "quiz.gift", {"Capitals": CAPITALS, "Rivers": RIVERS})


@pytest.fixture
def quiz(bank, tmp_path):
    return Importing(tmp_path / "geography", bank)


@pytest.fixture
def notes(tmp_path):
    (tmp_path / "notes").mkdir()
    for name, text in LESSONS.items():
        (tmp_path / "notes" / f"{name}.md").write_text(text)
    Image.new("RGB", (40, 40), "red").save(tmp_path / "notes" / "trail.png")
    return tmp_path / "notes"


@pytest.fixture
def insects(notes, tmp_path):
    return Importing(tmp_path / "insects", notes)


def run(quiz, *options, typed=None):
    return CliRunner().invoke(
        main, ["course", "import", *map(str, quiz.sources), "--out", str(quiz.out), *options], typed
    )


def test_an_unchanged_import_changes_nothing_whatever_was_edited(quiz):
    edit(quiz.file("capitals.yml"), "Paris", "[Paris, Paname]  # Slang too")
    quiz.file("rivers.yml").unlink()
    (quiz.out / "import-report.md").write_text("Done: all of it")
    before = contents(quiz.out)
    result = run(quiz)
    assert (result.exit_code, contents(quiz.out)) == (0, before)
    assert "Nothing to change" in result.output


def test_ids_outlast_rewording_reordering_and_a_renamed_category_and_file(quiz, bank):
    ids = quiz.ids
    reworded = ("", "In which city does the Norwegian parliament sit?", "Oslo")
    renamed = write_bank(
        bank.with_name("v2.gift"), {"Cities": [reworded, CAPITALS[0]], "Rivers": RIVERS + CAPITALS[1:2]}
    )
    done = quiz.again(renamed)
    assert done == ["change capitals (title)", f"change {ids['Oslo']}", "move peru", "reorder capitals"]
    assert quiz.ids == ids
    assert [question.prompt for question in quiz.course.topics["capitals"].questions] == [reworded[1], CAPITALS[0][1]]
    assert quiz.course.questions["peru"].topic == "rivers"
    assert quiz.again(renamed) == []


def test_renumbering_hands_no_id_to_another_question(tmp_path):
    def numbered(*questions):
        return write_bank(tmp_path / "a.gift", {"Sums": [(f"sum-{n}", *each) for n, each in enumerate(questions, 1)]})

    sums = Importing(tmp_path / "out", numbered(("What is 2+3?", "5"), ("What is 4+4?", "8"), ("What is 1+6?", "7")))
    numbered(("What is 4+4?", "8"), ("So what is 1+6?", "7"), ("What is 9+2?", "11"), ("What is 1+4?", "5"))
    sums.again()
    assert sums.ids == {"8": "sum-2", "7": "sum-3", "11": "sum-3-2", "5": "sum-4"}


def test_a_removed_questions_id_waits_for_it(quiz, bank):
    write_bank(bank, {"Capitals": CAPITALS[1:], "Rivers": RIVERS})
    assert quiz.again() == ["remove france"]
    other = ("france", "Which sea lies south of Marseille?", "Mediterranean")
    write_bank(bank, {"Capitals": [other, *CAPITALS[1:]], "Rivers": RIVERS})
    assert quiz.again() == ["add france-2"]
    write_bank(bank, {"Capitals": [other, ("", *CAPITALS[0][1:]), *CAPITALS[1:]], "Rivers": RIVERS})
    assert quiz.again() == ["add france"]


def test_the_instructors_layout_and_comments_stay(quiz, bank):
    written = (
        "# My own order\n\n"
        "  # Easy\n  -   id: lima   # renamed\n      type: text\n      # Check this\n"
        "      prompt: 'Which city governs Peru?'  # and this\n      answer:   Lima\n"
        "  - {id: own, type: text, prompt: 'Mine?', answer: 'yes'}\n"
        "  - {id: france, type: text, prompt: 'What is the capital of France?', answer: Paris}\n# The end\n"
    )
    quiz.file("capitals.yml").unlink()
    quiz.file("capitals.md").rename(quiz.out / "topics/towns.md")
    (quiz.out / "topics/towns.yml").write_bytes(written.replace("\n", "\r\n").encode())
    peru, chile = ("peru", "Which city governs Peru today?", "Lima"), ("chile", "And Chile?", "Santiago")
    write_bank(bank, {"Capitals": [CAPITALS[0], peru, chile, CAPITALS[2]], "Rivers": RIVERS})
    assert quiz.again() == ["add chile", "change lima"]
    assert (quiz.out / "topics/towns.yml").read_bytes().decode().replace("\r\n", "|") == written.replace(
        "      prompt: 'Which city governs Peru?'  # and this\n      answer:   Lima\n",
        "      # and this\n      prompt: Which city governs Peru today?\n      answer:   Lima\n\n"
        "  - id: chile\n    type: text\n    prompt: And Chile?\n    answer: Santiago\n\n",
    ).replace("\n", "|")


def test_a_question_that_the_instructor_moved_is_updated_where_it_is(quiz, bank):
    first, rest = quiz.file("capitals.yml").read_text().split("\n\n", 1)
    quiz.file("capitals.yml").write_text(rest)
    write_topic(quiz.out, "own")
    (quiz.out / "topics/own.yml").write_text(first)
    edit(bank, "capital of France", "capital city of France")
    assert quiz.again() == ["change france"]
    assert [each.prompt for each in quiz.course.topics["own"].questions] == ["What is the capital city of France?"]


def test_in_a_conflict_the_instructors_version_stays_until_they_choose(quiz, bank):
    edit(quiz.file("capitals.yml"), "of France", "of la France")
    edit(bank, "capital of France", "capital city of France")
    result = run(quiz, "--yes")
    assert "yours  | prompt: What is the capital of la France?" in result.output
    page = (quiz.out / "import-conflicts.md").read_text()
    assert all(version in page for version in ("of la France", "city of France"))
    before = contents(quiz.out)
    assert "Your version stays in 1 conflict" in run(quiz).output
    assert "--yes" in run(quiz, "--take-source").output
    assert contents(quiz.out) == before
    run(quiz, "--take-source", "--yes")
    assert quiz.course.questions["france"].prompt == "What is the capital city of France?"
    assert not (quiz.out / "import-conflicts.md").exists()
    assert any(b"la France" in text for name, text in contents(quiz.out / ".import/replaced").items() if ".yml" in name)


def test_deleting_on_one_side_and_editing_on_the_other_is_a_conflict(quiz, bank):
    edit(quiz.file("capitals.yml"), "Lima", "Ciudad de Lima")
    for file in (quiz.file("rivers.md"), quiz.file("rivers.yml")):
        file.unlink()
    write_bank(bank, {"Capitals": CAPITALS[::2], "Rivers": [("egypt", "Which long river runs through Egypt?", "Nile")]})
    assert quiz.again() == ["conflict egypt", "conflict peru"]
    assert (list(quiz.course.topics), "peru" in quiz.course.questions) == (["capitals"], True)
    assert quiz.again(consent=take_source) == ["add egypt", "add rivers", "remove peru"]


def test_nothing_is_changed_or_removed_unasked(quiz, bank, monkeypatch):
    edit(quiz.file("capitals.yml"), "governs Peru", "rules Peru")
    write_bank(bank, {"Capitals": [*CAPITALS[::2], ("peru", "Which city now governs Peru?", "Lima")], "Peaks": ALPS})
    before, refused = contents(quiz.out), run(quiz)
    assert refused.exit_code == 1
    assert all(part in refused.output for part in ("add 1 question: alps", "remove 1 topic: rivers", "with --yes"))
    monkeypatch.setattr("bot.cli.updating._has_terminal", lambda: True)
    assert run(quiz, typed="source\n\n").exit_code == 1
    assert contents(quiz.out) == before
    assert run(quiz, typed="source\ny\n").exit_code == 0
    assert (list(quiz.course.topics), quiz.ids["Lima"]) == (["capitals", "peaks"], "peru")
    assert "now governs" in quiz.course.questions["peru"].prompt


@pytest.mark.parametrize("name", ["more.gift", "week2/quiz.gift"])
def test_a_new_file_adds_to_the_course_without_a_question_asked(quiz, bank, name):
    spain = ("france", "What is the capital of Spain?", "Madrid")
    more = write_bank(bank.parent / name, {"Capitals": [spain, CAPITALS[1]], "Peaks": ALPS})
    header, ids = (quiz.out / "course.yml").read_text(), quiz.ids
    import_course([more], quiz.out)
    assert quiz.ids == ids | {"Madrid": "france-2", "Alps": "alps"}
    assert (list(quiz.course.topics), (quiz.out / "course.yml").read_text()) == (
        ["capitals", "rivers", "peaks"],
        header,
    )
    assert quiz.again(bank) == quiz.again(more) == []


@pytest.mark.parametrize("record", [None, "{", '{"items": [{"kind": "topic", "id": "", "topic": "", "text": ""}]}'])
def test_without_a_record_every_difference_is_a_conflict(quiz, bank, record):
    shutil.rmtree(quiz.out / ".import") if record is None else (quiz.out / ".import/record.json").write_text(record)
    ids = quiz.ids
    reworded = ("", "Where does the parliament of Norway sit now?", "Oslo")
    write_bank(bank, {"Capitals": [CAPITALS[0], reworded], "Rivers": RIVERS + ALPS})
    assert quiz.again() == ["add alps", f"conflict {ids['Oslo']}"]
    assert quiz.ids == ids | {"Alps": "alps"}
    edit(bank, "capital of France", "capital city of France")
    assert "change france" in quiz.again()


def test_a_file_joins_a_course_written_by_hand(bank, tmp_path):
    write_topic(tmp_path / "own", "rivers", [four_choice("egypt")])
    import_course([bank], tmp_path / "own")
    course = load_course(tmp_path / "own")
    assert (course.header.title, len(course.questions)) == ("Small course", 6)
    assert course.topics["rivers"].questions[1].id == "egypt-2"
    assert import_course([bank], tmp_path / "own").update.differences == []


def test_a_bank_that_comes_later_joins_the_topics_that_it_is_about(insects, notes):
    edit(insects.file("moths.md"), "id: moths\ntitle: Moths", "id: silk\ntitle: Silkworms")
    questions = [("thread", "What do caterpillars spin from one long thread?", "cocoons")]
    bank = write_bank(notes.with_name("late.gift"), {"Test": questions, "Bees": [("male", "A male bee?", "drone")]})
    assert insects.again(bank) == ["add male", "add thread"]
    assert {name: each.topic for name, each in insects.course.questions.items()} == {"male": "bees", "thread": "silk"}
    assert insects.again(bank) == insects.again(notes) == insects.again(notes, bank) == []


def test_a_file_is_cut_into_the_same_topics_when_others_join_it(notes, tmp_path):
    bees = Importing(tmp_path / "out", notes / "1-bees.md")
    bees.again(notes)
    assert list(bees.course.topics) == ["drones", "queens", "ants", "moths"]


def test_a_question_that_two_files_have_is_matched_to_its_own_file(tmp_path):
    for name, feedback in (("a", "Yes"), ("b", "Well done")):
        write_bank(tmp_path / "all" / f"{name}.gift", {name: [("", "Which is longest?", f"Nile#{feedback}")]})
    assert Importing(tmp_path / "out", tmp_path / "all").again(tmp_path / "all/b.gift") == []


def test_a_chosen_title_stays(quiz):
    assert quiz.again(title="World") == ["change title"]
    assert (quiz.again(), quiz.course.header.title) == ([], "World")


def test_notes_keep_their_ids_and_the_instructors_sections(insects, notes):
    edit(insects.file("bees.md"), "title: Bees", "title: Bees  # Week 1\nrequires: [moths]")
    edit(insects.file("bees.md"), "every egg.", "every egg.\n\n## Mine\n\nMy own words.")
    edit(notes / "1-bees.md", "# Bees\n\n## Drones", "# Honey bees\n\n## Males")
    (notes / "1-bees.md").rename(notes / "1-honey.md")
    (notes / "1b-wasps.md").write_text("# Wasps\n\n## Paper\n\nChewed wood becomes their nests.\n")
    insects.again()
    topics = insects.course.topics
    assert list(topics) == ["bees", "wasps", "ants", "moths"]
    assert (topics["bees"].title, topics["bees"].requires) == ("Honey bees", ("moths",))
    assert [(m.id, m.title) for m in topics["bees"].materials] == [
        ("drones", "Males"),
        ("queens", "Queens"),
        ("mine", "Mine"),
    ]
    assert "# Week 1" in insects.file("bees.md").read_text()
    assert insects.again() == []


def test_one_file_of_a_folder_can_be_imported_alone(insects, notes):
    edit(notes / "1-bees.md", "any sting.", "any sting.\n\n## Workers\n\nThey gather nectar all summer.")
    assert insects.again(notes / "1-bees.md") == ["add bees#workers"]
    assert [material.id for material in insects.course.topics["bees"].materials] == ["drones", "workers", "queens"]
    assert insects.again() == []


def test_a_file_deleted_from_its_folder_goes_with_its_pictures_but_an_unreadable_one_stays(insects, notes):
    (insects.out / "media/own.png").write_bytes(b"mine")
    (notes / "2-ants.md").unlink()
    (notes / "3-moths.md").write_bytes(b"\0\1\2\xff" * 99)
    insects.again()
    assert (list(insects.course.topics), list(contents(insects.out / "media"))) == (["bees", "moths"], ["own.png"])


def test_a_pool_and_a_book_are_imported_again(tmp_path):
    pool, book = PoolWriter(tmp_path / "pool"), BookWriter(tmp_path / "book")
    problem = pool.add("pears", step("How many in ##figure1.gif##?", "1"), step("And two more?", "3"))
    module = book.add("m1", "Counting")
    orchard = Importing(tmp_path / "out", pool.folder, book.folder)
    assert orchard.again() == []
    edit(problem / "steps/pearsb/pearsb.json", '"3"', '"4"')
    edit(module, EXPLANATION, EXPLANATION.replace("basket", "crate"))
    (problem / "figures/figure1.gif").write_bytes(b"\x89PNG\r\n\x1a\n" + bytes(40))
    assert [each.split()[0] for each in orchard.again()] == ["change"] * 3
    assert orchard.ids == {"1": "pearsa", "4": "pearsb"}
    assert orchard.again(pool.folder) == []


def test_a_merge_that_would_not_pass_the_check_replaces_nothing(quiz, bank):
    edit(quiz.file("rivers.yml"), "through Egypt?", "through Egypt? ![A map](../media/map.png)")
    edit(bank, "capital of France", "capital city of France")
    before = contents(quiz.out)
    with pytest.raises(ImportRefused, match=r"would have faults:\n.*rivers\.yml:3: missing picture"):
        quiz.again()
    assert contents(quiz.out) == before


def test_an_edit_made_while_the_question_waits_is_not_lost(quiz, bank):
    edit(bank, "capital of France", "capital city of France")
    with pytest.raises(ImportRefused, match="edited during the import"):
        quiz.again(consent=lambda _: edit(quiz.file("capitals.yml"), "Lima", "Cuzco") or ())
    assert "Cuzco" in quiz.ids


@pytest.mark.parametrize("is_killed", [False, True])
@pytest.mark.parametrize("moves", [1, 4])
def test_an_interrupted_update_loses_nothing_and_is_never_served(quiz, bank, serve, monkeypatch, moves, is_killed):
    def interrupted(path, target, move=Path.replace, done=[]):  # noqa: B006
        done.append(path)
        if len(done) == moves + 1:
            raise KeyboardInterrupt
        return move(path, target)

    served, before = serve(quiz.out), contents(quiz.out, hidden=False)
    version = served.course.version
    write_bank(bank, {"Capitals": CAPITALS[:2], "Rivers": RIVERS[:1], "Peaks": ALPS})
    with monkeypatch.context() as patched:
        patched.setattr(Path, "replace", interrupted)
        if is_killed:
            patched.setattr(replacing, "_undo", lambda folder: None)
        with pytest.raises(KeyboardInterrupt):
            quiz.again()
    served.settle()
    assert served.course.version == version
    if is_killed:
        with pytest.raises(CourseError, match="stopped halfway"):
            load_course(quiz.out)
        replacing.undo_unfinished(quiz.out)
    assert contents(quiz.out, hidden=False) == before
    quiz.again()
    served.settle()
    assert len(served.course.questions) == 4


def test_the_record_names_no_path_of_this_machine(insects, tmp_path):
    assert tmp_path.name not in (insects.out / ".import/record.json").read_text()


@pytest.mark.parametrize("seed", range(1))
def test_random_changes_to_the_source_keep_ids_and_edits(tmp_path, seed):
    def word():
        return "".join(rng.choices("bcdfgklmnprtvz", k=7))

    def write():
        groups = {name: [] for name in categories}
        for number, (answer, (category, words)) in enumerate(questions.items()):
            groups[categories[category]].append((f"item-{number}", " ".join(words) + "?", answer))
        return write_bank(tmp_path / "bank.gift", groups)

    rng = Random(seed)
    categories = [word() for _ in range(3)]
    questions = {word(): (number % 3, [word() for _ in range(6)]) for number in range(12)}
    course = Importing(tmp_path / "out", write())
    known, hinted = course.ids, set()
    for _ in range(8):
        answer = rng.choice(list(course.ids))
        if answer not in hinted:
            file = next(path for path in course.out.glob("topics/*.yml") if answer in path.read_text())
            edit(file, f"answer: {answer}", f"answer: {answer}\n  hints: Mine")
            hinted.add(answer)
        reworded, moved, dropped = rng.sample(list(questions), 3)
        questions[reworded][1][rng.randrange(6)] = word()
        questions[moved] = (rng.randrange(3), questions[moved][1])
        del questions[dropped]
        questions[word()] = (rng.randrange(3), [word() for _ in range(6)])
        questions = dict(rng.sample(list(questions.items()), len(questions)))
        categories[rng.randrange(3)] = word()
        write()
        course.again()
        now = {question.answer[0]: question for question in course.course.questions.values()}
        assert set(now) == set(questions) | hinted
        assert all(known.setdefault(answer, question.id) == question.id for answer, question in now.items())
        assert len(set(known.values())) == len(known)
        assert {answer for answer, question in now.items() if question.hints} == hinted
        titles = {topic.id: topic.title for topic in course.course.topics.values()}
        for answer in set(questions) - hinted:
            category, words = questions[answer]
            assert (titles[now[answer].topic], now[answer].prompt) == (categories[category], " ".join(words) + "?")
        before = contents(course.out)
        course.again()
        assert contents(course.out) == before
