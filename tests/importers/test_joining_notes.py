"""Notes become topics, materials and prerequisites."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.importers.files import CELLS, OSMOSIS, PLATES, imported, titles
from tests.importers.pool import PNG
from tutor_core.course.check import check_course
from tutor_core.course.topic_reader import read_sections
from tutor_core.importers.contents import Contents, Document, Section
from tutor_core.importers.joining.materials import topic_text
from tutor_core.importers.joining.outline import MAX_TOPIC_WORDS, outline, without_copies
from tutor_core.importers.joining.titles import depth_of, title_of_file, type_of
from tutor_core.importers.messages import MAX_WORDS
from tutor_core.lesson.classroom import Classroom


def units_of(*sections, title="", name="notes.pdf"):
    return outline([Document(name, Contents(title, sections=sections))], (), joins_a_course=False)


def materials_of(*sections, **details):
    return [[each.fields for each in read_sections(topic_text(unit))] for unit in units_of(*sections, **details)]


def test_several_files_are_a_topic_each_in_natural_order(tmp_path):
    _, course = imported(tmp_path, {"10.md": OSMOSIS, "2.md": PLATES, "1.md": CELLS})
    assert titles(course) == ["Cells", "Plate tectonics", "Osmosis"]
    assert [material.title for material in course.topics["cells"].materials] == ["Organelles"]


def test_one_file_is_cut_at_its_headings_but_not_at_an_exercise(tmp_path):
    text = "# Biology\n\n## Cells\n\nSmall.\n\n## Exercise 1\n\nDraw one.\n\n## Genes\n\nInherited.\n\n### DNA\n\nLong."
    _, course = imported(tmp_path, {"all.md": text})
    assert course.header.title == "Biology"
    found = {topic.title: [(m.title, m.type) for m in topic.materials] for topic in course.topics.values()}
    assert found == {"Cells": [("Cells", "theory"), ("Exercise 1", "exercise")], "Genes": [("DNA", "theory")]}


@pytest.mark.parametrize("title", ["f(x)", "no", "1.10", "Клетка", "細胞", "कोशिका", "Sets {ab=1} cost $5", "a: b #c"])
def test_any_title_stays_as_it_is(tmp_path, title):
    _, course = imported(tmp_path, {"a.md": f"# {title}\n\nFirst.\n\n# Other\n\nSecond."}, title=title)
    assert titles(course) == [title, "Other"]
    assert course.header.title == title


def test_topics_of_one_name_are_told_apart(tmp_path):
    text = "# Basics\n\nOne.\n\n# {}\n\nTwo."
    _, course = imported(tmp_path, {"cells.md": text.format("Walls"), "rocks.md": text.format("Lava")})
    assert titles(course) == ["Cells: Basics", "Walls", "Rocks: Basics", "Lava"]


def test_a_deck_is_one_topic_unless_it_has_dividers():
    slides = [Section(f"Point {n}", "Words.", 2, f"slide {n}") for n in (2, 3, 5)]
    assert [unit.title for unit in units_of(*slides, name="03_cell-walls.pptx")] == ["Cell walls"]
    one, two = Section("One", "", 1, "slide 1"), Section("Two", "", 1, "slide 4")
    assert [unit.title for unit in units_of(one, *slides[:2], two, slides[2])] == ["One", "Two"]


def test_a_heading_without_text_is_kept_and_labels_what_is_under_it():
    under = [Section("Exercises", "", 2), Section("Walls", "Draw.", 3), Section("Roots", "Dig.", 3)]
    [found] = materials_of(Section("Plants", "Green. " * 30), *under, Section("Sap rises", "", 2, "slide 9"))
    assert [(each["title"], each.get("type"), each.get("guessed")) for each in found] == [
        ("Plants", None, None),
        ("Exercises: Walls", "exercise", "type"),
        ("Roots", "exercise", "type"),
        ("Sap rises", None, None),
    ]


def test_a_material_names_its_pages():
    pages = [Section("Walls", "Thick.", 1, "page 3"), Section("Walls", "Strong.", 1, "page 4")]
    found = materials_of(*pages, Section("Lava", "Hot.", 1, "page 4"), name='week 1/a "b".pdf')
    assert [[each["source"] for each in topic] for topic in found] == [["a b .pdf, pages 3–4"], ["a b .pdf, page 4"]]


def test_a_student_is_told_the_source(tmp_path):
    _, course = imported(tmp_path, {"week1.md": OSMOSIS})
    topic = course.topics["osmosis"]
    assert Classroom(course, "key").source(topic, topic.materials[0]).title == "Osmosis (week1.md)"


def test_a_long_file_without_headings_comes_in_even_parts():
    pages = [Section("", "Word upon word. " * 100, 1, f"page {n}") for n in range(1, 45)]
    units = units_of(*pages, name="atlas.pdf")
    assert [unit.title for unit in units] == ["Atlas, part 1", "Atlas, part 2", "Atlas, part 3"]
    assert all(MAX_TOPIC_WORDS / 2 < unit.words <= MAX_TOPIC_WORDS for unit in units)


@pytest.mark.parametrize("piece", ["One more long sentence. ", "- One more item\n", "A short paragraph here.\n\n"])
def test_long_text_comes_in_messages(piece):
    [materials] = materials_of(Section("", piece * 500))
    assert max(len(each["text"].replace("- ", "").split()) for each in materials) <= 1.2 * MAX_WORDS
    assert sum(each["text"].count(piece.strip()) for each in materials) == 500


def test_code_is_never_cut_or_taken_for_a_heading():
    code = "```\n" + "## a comment\n\nx = 1\n" * 300 + "```"
    [materials] = materials_of(Section("", code))
    assert [each["text"] for each in materials] == [code]


@settings(max_examples=60)
@given(
    st.lists(
        st.tuples(
            st.sampled_from(["", "Cells", "Rocks", "Summary", "Example", "{x=1}"]),
            st.integers(1, 3),
            st.sampled_from([0, 3, 400]),
            st.sampled_from(["", "page 1", "slide 2"]),
        ),
        max_size=12,
    )
)
def test_no_word_is_lost_repeated_or_moved(shapes):
    texts = [" ".join(f"w{number}x{word}." for word in range(shape[2])) for number, shape in enumerate(shapes)]
    sections = [
        Section(title, text, level, place) for (title, level, _, place), text in zip(shapes, texts, strict=True)
    ]
    found = materials_of(*sections)
    kept = [word for topic in found for each in topic for word in each["text"].split() if word.startswith("w")]
    assert kept == " ".join(texts).split()
    assert all(len({each["id"] for each in topic}) == len(topic) for topic in found)


@pytest.mark.parametrize(
    ("heading", "kind", "depth"),
    [
        ("Example 2", "example", "basic"),
        ("3.1 Worked example: lenses", "example", "basic"),
        ("Exercises", "exercise", "basic"),
        ("Key points", "theory", "supplementary"),
        ("Background", "theory", "auxiliary"),
        ("Background radiation", "theory", "basic"),
        ("Exercise physiology", "theory", "basic"),
        ("Summary statistics", "theory", "basic"),
        ("Solutions of quadratic equations", "theory", "basic"),
    ],
)
def test_a_heading_gives_the_type_and_depth(heading, kind, depth):
    assert (type_of(heading), depth_of(heading)) == (kind, depth)


def test_a_picture_is_copied_and_sets_the_format(tmp_path):
    files = {"a.md": "# Cells\n\n![A cell](img/cell.png)", "img/cell.png": PNG, "img/spare.png": PNG + b"x"}
    report, course = imported(tmp_path, files)
    assert course.topics["cells"].materials[0].format == "picture"
    assert [file.read_bytes() for file in (course.folder / "media").iterdir()] == [PNG]
    assert [place for place, _ in report.left_out] == ["files/img/spare.png"]


@pytest.mark.parametrize(
    ("name", "title"),
    [
        ("02-cell_walls.pdf", "Cell walls"),
        ("week3/notes.md", "Week 3"),
        ("Acid-base reactions.docx", "Acid-base reactions"),
        ("quiz 4.aiken.txt", "Quiz 4"),
        ("f(x).md", "f(x)"),
        ("1.10.md", "1.10"),
        ("___.md", "___"),
    ],
)
def test_a_file_name_gives_a_title(name, title):
    assert title_of_file(name) == title


def test_a_pdf_made_from_a_word_file_is_not_taught_twice():
    pdf, word, slides = (
        Document(f"cells.{suffix}", Contents(sections=(Section("", text),)))
        for suffix, text in (("pdf", CELLS), ("docx", CELLS), ("pptx", OSMOSIS))
    )
    assert without_copies([pdf, word, slides]) == ([word, slides], [("cells.pdf", "it is a copy of cells.docx")])
    assert [len(unit.parts) for unit in outline([word, slides], (), joins_a_course=False)] == [2]


def test_prerequisites_come_from_order_and_terms_and_are_marked(tmp_path):
    glossary = "# Glossary\n\n**plate**: a piece of crust."
    report, course = imported(tmp_path, {"1.md": CELLS, "2.md": PLATES, "3.md": OSMOSIS, "4.md": glossary})
    assert [topic.suggests for topic in course.topics.values()] == [(), ("cells",), ("plate-tectonics", "cells"), ()]
    assert not any(topic.requires for topic in course.topics.values())
    page = (course.folder / "topics" / "03-osmosis.md").read_text()
    assert '# Guess: suggests cells, which introduces "membrane", "cells"' in page
    assert "2 topics" in report.guesses[0]


def test_a_stressed_word_is_no_term(tmp_path):
    files = {"1.md": "# Ants\n\nDo **not** touch.", "2.md": "# Bees\n\nBuzz.", "3.md": "# Cod\n\nNot red, not blue."}
    assert imported(tmp_path, files)[1].topics["cod"].suggests == ("bees",)


def test_what_stands_under_a_files_title_keeps_that_title(tmp_path):
    _, course = imported(tmp_path, {"a.md": "# Ice\n\nIce flows.\n\n## Moraines\n\nRidges.\n\n## Fjords\n\nValleys."})
    materials = [(each.title, each.text) for each in course.topics["moraines"].materials]
    assert materials == [("Ice", "Ice flows."), ("Moraines", "Ridges.")]


def test_a_course_of_notes_alone_is_told_once_that_it_has_no_questions(tmp_path):
    report, course = imported(tmp_path, {"a.md": "# Moraines\n\nRidges.\n\n# Fjords\n\nValleys."})
    assert len(report.lacks) == 1
    assert check_course(course.folder).warnings == []
