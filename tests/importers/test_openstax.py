"""Whole books: alone, with a pool, and damaged."""

import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner

from bot.cli.course import course as course_command
from tests.importers.book import EXPLANATION, BookWriter, example
from tests.importers.pool import PoolWriter, step
from tutor_core.course import Course
from tutor_core.course.check import check_course
from tutor_core.importers import ImportRefused, import_course

ARCHIVE = Path(__file__).parents[3] / "shared" / "data" / "openstax.tar.xz"
STORY = "A picker fills {} baskets before noon and 9 more baskets after noon. How many baskets is that in all?"


@pytest.fixture
def book(tmp_path: Path) -> BookWriter:
    writer = BookWriter(tmp_path / "books" / "orchard")
    writer.add("m0", "Introduction", kind="introduction")
    writer.add("m1", "Counting")
    return writer


def checked(out: Path) -> Course:
    report = check_course(out)
    assert report.errors == []
    return report.course


def test_numbered_sections_become_topics_in_order(book: BookWriter, out: Path) -> None:
    book.add("m2", "Picking Experiment", '<note class="statistics lab"><para>Go outside.</para></note>')
    book.add("m3", "Rows of x<sup>2</sup> Trees")

    report = import_course([book.folder], out)

    course = checked(out)
    assert [(topic.id, topic.title, topic.suggests, topic.aliases) for topic in course.topics.values()] == [
        ("m1", "Counting", (), ("Section 1.1",)),
        ("m3", "Rows of x² Trees", ("m1",), ("Section 1.3",)),
    ]
    assert [place for place, _ in report.left_out[:2]] == ["Chapter 1, Introduction", "1.2 Picking Experiment"]
    assert "[CC BY-NC-SA](http://creativecommons.org/licenses/by-nc-sa/4.0/)" in (out / "course.yml").read_text("utf-8")


def test_the_summary_of_a_book_counts_materials(book: BookWriter, out: Path) -> None:
    book.add("m2", "Sharing")

    result = CliRunner().invoke(course_command, ["import", str(book.folder), "--out", str(out)])

    assert result.output.startswith(f"Imported Orchard Sums 2e to {out}: 2 topics, 2 materials.\n")


@pytest.mark.parametrize("second_folder", ["orchard", "vineyard"])
def test_one_of_several_books_is_chosen_by_name(book: BookWriter, out: Path, second_folder: str) -> None:
    BookWriter(book.folder.parent / second_folder, "Vineyard Statistics").add("m7", "Grapes")

    with pytest.raises(ImportRefused, match=r"several books.*\n  Orchard Sums 2e\n  Vineyard Statistics"):
        import_course([book.folder.parent], out)
    import_course([book.folder.parent], out, "OpenStax: vineyard stats")

    assert list(checked(out).topics) == ["m7"]


def test_an_archive_or_a_collection_file_names_the_book(book: BookWriter, tmp_path: Path) -> None:
    archive = Path(shutil.make_archive(str(tmp_path / "download"), "zip", book.folder.parent))

    for source in (archive, book.collection):
        assert import_course([source], tmp_path / f"from-{source.name}").materials == 1


@pytest.mark.parametrize(
    ("damaged", "reason"),
    [
        ("<document><content>", "not well-formed XML"),
        ("<a>" * 100 + "</a>" * 100, "nested deeper than the limit"),
        ('<!DOCTYPE d [<!ENTITY e SYSTEM "other.txt">]><document>&e;</document>', "uses the entity &e;"),
        (" " * 20_000_001, "larger than the limit"),
    ],
    ids=["cut short", "deep", "entity", "large"],
)
def test_a_damaged_module_is_left_out(book: BookWriter, out: Path, damaged: str, reason: str) -> None:
    book.add("m2", "Sharing").write_text(damaged, encoding="utf-8")
    book.add("m3", "Selling")

    report = import_course([book.folder], out)

    assert report.left_out[0].place == "modules/m2/index.cnxml"
    assert reason in report.left_out[0].reason
    assert [topic.aliases for topic in checked(out).topics.values()] == [("Section 1.1",), ("Section 1.3",)]


def test_a_module_outside_the_book_is_not_read(book: BookWriter, out: Path) -> None:
    book.add("../../elsewhere", "Private")

    report = import_course([book.folder], out)

    assert report.left_out[0].reason == "it lies outside the book"
    assert list(checked(out).topics) == ["m1"]


def test_a_book_without_its_modules_is_refused(book: BookWriter, out: Path) -> None:
    shutil.rmtree(book.folder / "modules")

    with pytest.raises(ImportRefused, match=r"no section with text.*the file is missing"):
        import_course([book.folder], out)
    assert not out.exists()


@pytest.mark.parametrize("book_first", [True, False])
def test_lessons_gain_their_sections(book: BookWriter, pool: PoolWriter, out: Path, book_first: bool) -> None:
    pool.add("pears", step("Share $$6$$ among $$2$$.", "$$3$$"), skills=("share",))
    pool.add("plums", step("Take $$1$$ from $$6$$.", "$$5$$"), skills=("spare",))
    book.add("m2", "Weighing")
    book.add("m3", "Sharing")

    report = import_course([book.folder, pool.folder][:: 1 if book_first else -1], out, "orchard")

    course = checked(out)
    assert [(t.id, t.title, len(t.materials), len(t.questions), t.suggests) for t in course.topics.values()] == [
        ("lesson-1.1", "Counting", 1, 1, ()),
        ("m2", "Weighing", 1, 0, ("lesson-1.1",)),
        ("lesson-1.2", "Sharing", 1, 1, ("m2",)),
        ("lesson-1.3", "Spare", 0, 1, ("lesson-1.2",)),
    ]
    assert "Lessons with questions only, as no section matches: Spare." in report.notes
    assert all(
        credit in (out / "course.yml").read_text("utf-8")
        for credit in ("OATutor", "CC BY 4.0", "OpenStax", "CC BY-NC-SA")
    )


@pytest.mark.parametrize(("title", "materials"), [("Sharing Fruit Out Fairly", 1), ("Weighing", 0)])
def test_a_number_matches_only_with_a_shared_word(
    book: BookWriter, pool: PoolWriter, out: Path, title: str, materials: int
) -> None:
    pool.add("pears", step("Share $$6$$ among $$2$$.", "$$3$$"), skills=("share",))
    book.add("m2", title)

    import_course([book.folder, pool.folder], out)

    assert len(checked(out).topics["lesson-1.2"].materials) == materials


def test_the_wrong_book_is_refused(pool: PoolWriter, tmp_path: Path, out: Path) -> None:
    BookWriter(tmp_path / "vineyard", "Vineyard").add("m7", "Grapes")

    with pytest.raises(ImportRefused, match="Is it the same book"):
        import_course([tmp_path / "vineyard", pool.folder], out)


def test_an_example_that_answers_a_question_is_left_out(book: BookWriter, pool: PoolWriter, out: Path) -> None:
    pool.add("formula", step(r"Work out $$\frac{18}{6}+4$$", "$$7$$"), skills=("share",))
    pool.add("story", step(STORY.format("$$12$$"), "$$21$$"), skills=("share",))
    division = "<m:math><m:mn>18</m:mn><m:mo>÷</m:mo><m:mn>6</m:mn><m:mo>{}</m:mo><m:mn>4</m:mn></m:math>"
    examples = [
        example(f"Simplify: {division.format('+')}.", "7", "same-formula"),
        example(f"Simplify: {division.format('−')}.", 'Unlike <link target-id="same-formula"/>, −1.', "other-sign"),
        example(STORY.format(12), "21", "same-story"),
        example(STORY.format(15), "24", "other-numbers"),
    ]
    book.add("m2", "Sharing", EXPLANATION + "".join(examples))

    report = import_course([book.folder, pool.folder], out)

    topic = checked(out).topics["lesson-1.2"]
    assert [material.id for material in topic.materials if material.type == "example"] == [
        "other-sign",
        "other-numbers",
    ]
    assert "Unlike one of the practice problems, −1." in topic.materials[1].text
    assert len(topic.questions) == 2
    assert report.left_out[0].place == "worked examples (2)"


@pytest.mark.skipif(not ARCHIVE.exists(), reason="needs the OpenStax archive in ../shared/data")
def test_the_statistics_book(out: Path) -> None:
    import_course([ARCHIVE], out, "Introductory Stats")

    topics = checked(out).topics
    assert len(topics) == 58
    assert all(topic.materials[0].type == "theory" for topic in topics.values())
    centre = topics["m46928"]
    assert centre.title == "Measures of the Center of the Data"
    assert "**median**" in centre.materials[0].text
    assert any(r"\frac{n+1}{2}" in material.text for material in centre.materials)
    assert centre.materials[-1].title == "Key terms"
