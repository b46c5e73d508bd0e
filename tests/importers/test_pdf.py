import textwrap

import pytest
from PIL import Image

from tests.importers.pdf_writer import SLIDE, Pdf, width
from tutor_core.course import load_course
from tutor_core.importers import import_course
from tutor_core.importers.notes import pdf as reader
from tutor_core.importers.notes.pdf.pages import MAX_PAGES
from tutor_core.importers.pictures import Pictures
from tutor_core.importers.sources import SourceFile, Unreadable

PROSE = "Plants make sugar from light and air, and they keep some of that sugar for the long nights of the winter."


def wrapped(text, letters=95):
    return textwrap.fill(text, letters)


@pytest.fixture
def pdf():
    return Pdf()


@pytest.fixture
def pictures(tmp_path):
    return Pictures(tmp_path / "media")


@pytest.fixture
def read(tmp_path, pictures):
    def read(file):
        path = tmp_path / "notes.pdf"
        path.write_bytes(file if isinstance(file, bytes) else file.content())
        source = SourceFile(path, tmp_path, path.name)
        assert reader.recognises(source)
        return reader.read(source, pictures)

    return read


def text(contents):
    return "\n\n".join(section.text for section in contents.sections)


def headings(contents):
    return [(section.level, section.title) for section in contents.sections]


def test_headings_come_from_size_and_weight(pdf, read):
    page = pdf.page().lines(72, 100, "Botany", 24)
    for y, title, size in ((150, "Leaves", 16), (230, "Pores", 13), (310, "At night", 10), (390, "Roots", 16)):
        page.lines(72, y, title, size, "bold").lines(72, y + 20, wrapped(PROSE))
    contents = read(pdf)
    assert contents.title == "Botany"
    assert headings(contents) == [(1, "Leaves"), (2, "Pores"), (3, "At night"), (1, "Roots")]
    assert {section.text for section in contents.sections} == {PROSE}


def test_the_outline_outranks_the_type(pdf, read):
    page = pdf.page()
    for y, title in ((150, "1 Leaves"), (230, "Pores"), (310, "2 Roots")):
        page.lines(72, y, title, 14).lines(72, y + 20, wrapped(PROSE))
    pdf.outline = [("Leaves", 1, ("Pores", 1)), ("Roots", 1)]
    assert headings(read(pdf)) == [(1, "1 Leaves"), (2, "Pores"), (1, "2 Roots")]


@pytest.mark.parametrize("font", ["plain", "code"])
def test_a_file_in_one_size_has_headings_by_their_wording(pdf, read, font):
    parts = ["Botany", "1. Leaves", PROSE, "1.1 Pores", PROSE, "Not a heading.", PROSE, "2. Roots", PROSE]
    pdf.page().lines(72, 100, "\n\n".join(wrapped(part, 70) for part in parts), font=font)
    contents = read(pdf)
    assert contents.title == "Botany"
    assert headings(contents) == [(1, "1. Leaves"), (2, "1.1 Pores"), (1, "2. Roots")]
    assert contents.sections[0].text == PROSE


def test_a_paragraph_runs_over_the_page_and_the_next_one_names_the_new_page(pdf, read):
    first, second, third = textwrap.wrap(f"{PROSE} {PROSE}", 95)
    page = pdf.page().lines(72, 100, "Botany", 24).lines(72, 640, "Leaves", 16).lines(72, 660, f"{first}\n{second}")
    page.lines(72, 700, "A footnote, in small type.", 8)
    pdf.page().lines(72, 100, f"{third}\n\nRoots drink.")
    assert [(each.title, each.place, each.text) for each in read(pdf).sections] == [
        ("Leaves", "page 1", f"{PROSE} {PROSE}\n\nA footnote, in small type."),
        ("Leaves", "page 2", "Roots drink."),
    ]


@pytest.mark.parametrize(
    ("end", "start", "whole"),
    [("photo-", "graph", "photograph"), ("well-", "known", "well-known"), ("anti-", "Darwin", "anti-Darwin")],
)
def test_only_a_hyphen_that_breaks_a_word_goes(pdf, read, end, start, whole):
    pdf.page().lines(72, 100, f"{PROSE[:83]} {end}\n{start} to end with.")
    assert text(read(pdf)) == f"{PROSE[:83]} {whole} to end with."


def test_ligatures_accents_and_office_symbols_are_mended(pdf, read):
    page = pdf.page()
    x = page.text(72, 100, "The ﬁrst caf")
    page.text(x, 99.9, "´")
    page.text(x, 100, "e opened.")
    page.lines(72, 130, "\uf0b7 Tea")
    assert text(read(pdf)) == "The first café opened.\n\n- Tea"


def test_emphasis_code_and_scripts(pdf, read):
    page, x = pdf.page(), 72
    for piece, rise, size, font in [
        *(("The ", 0, 10, "plain"), ("area", 0, 10, "bold"), (" is x", 0, 10, "plain"), ("2", 4, 7, "plain")),
        *((" of H", 0, 10, "plain"), ("2", -2, 7, "plain"), ("O, or ", 0, 10, "plain"), ("a_b * 2", 0, 10, "code")),
        *((" in ", 0, 10, "plain"), ("short", 0, 10, "italic"), (".", 0, 10, "plain")),
    ]:
        x = page.text(x, 100 - rise, piece, size, font)
    assert text(read(pdf)) == "The **area** is x² of H₂O, or `a_b * 2` in *short*."


def test_text_stays_text(pdf, read):
    pdf.page().lines(72, 100, r"# Pay $x^2$ for <b>[a](b)</b> *now* \(y\).")
    assert text(read(pdf)) == r"\# Pay \$x^2\$ for \<b>\[a\](b)\</b> \*now\* \\(y\\)."


def test_lists_nest_and_keep_their_numbers(pdf, read):
    page = pdf.page().lines(72, 100, f"• {PROSE[:92]}").lines(81, 112, "the winter.").lines(96, 124, "– Beets")
    page.curve(72, 131, 4, 4)
    page.lines(81, 136, "Drawn bullet").lines(72, 160, "3. Dig\n4. Sow")
    assert text(read(pdf)) == f"- {PROSE[:92].strip()} the winter.\n  - Beets\n- Drawn bullet\n\n3. Dig\n4. Sow"


def test_code_keeps_its_layout_and_is_apart_from_its_output(pdf, read):
    code = "def f(xs):\n    total = 0   # start\n\n    for x in xs:\n        total += x"
    pdf.page().lines(72, 100, wrapped(PROSE)).lines(90, 140, code, font="code").lines(90, 208, "6", font="code")
    assert text(read(pdf)) == f"{PROSE}\n\n```\n{code}\n```\n\n```\n6\n```"


def test_code_in_the_font_of_the_prose(pdf, read):
    code = "odds = range(3)\nprint(odds[0])"
    pdf.page().lines(72, 100, f"{wrapped(PROSE)}\n\n{code}")
    assert text(read(pdf)) == f"{PROSE}\n\n```\n{code}\n```"


def test_spread_out_letters_are_one_word(pdf, read):
    page = pdf.page().lines(72, 130, wrapped(PROSE))
    x = 72
    for letter in "GREEN LEAVES":
        x = page.text(x, 100, letter, 16) + 3.4
    assert read(pdf).title == "GREEN LEAVES"


@pytest.mark.parametrize("is_ruled", [True, False])
def test_tables(pdf, read, is_ruled):
    page = pdf.page()
    for y, cells in (
        (112, ("Part", "Job")),
        (132, ("Leaf", "Makes sugar\nfrom light")),
        (164, ("Root", "Drinks | holds")),
    ):
        page.lines(76, y, cells[0]).lines(176, y, cells[1])
    for y in (100, 120, 152, 172) if is_ruled else ():
        page.rule(72, y, 272, y)
    for x in (72, 172, 272) if is_ruled else ():
        page.rule(x, 100, x, 172)
    table = "| Part | Job |\n|---|---|\n| Leaf | Makes sugar from light |\n| Root | Drinks \\| holds |"
    assert text(read(pdf)) == table


@pytest.mark.parametrize("is_drawn_across", [False, True])
def test_two_columns_are_read_one_after_the_other(pdf, read, is_drawn_across):
    whole = " ".join(PROSE.replace("Plants", name) for name in ("Oaks", "Elms", "Figs", "Yews", "Firs"))
    lines = textwrap.wrap(whole, 44)
    half = (len(lines) + 1) // 2
    places = [(72 + 245 * (index // half), 140 + 12 * (index % half), line) for index, line in enumerate(lines)]
    page = pdf.page().lines(220, 100, "All about the trees", 20)
    for place in sorted(places, key=lambda place: place[1]) if is_drawn_across else places:
        page.text(*place)
    contents = read(pdf)
    assert (contents.title, text(contents)) == ("All about the trees", whole)


def test_the_slides_of_a_handout_are_read_one_by_one(pdf, read):
    page, names = pdf.page(), ("Oak", "Elm", "Fig", "Yew")
    for index, name in enumerate(names):
        x, y = 72 + 250 * (index % 2), 150 + 200 * (index // 2)
        page.lines(x, y, name, 16).lines(x, y + 25, f"• {name} wood\n• {name} leaves")
    expected = [(name, f"- {name} wood\n- {name} leaves") for name in names]
    assert [(each.title, each.text) for each in read(pdf).sections] == expected


def test_running_heads_page_numbers_logos_and_contents_go(pdf, read, pictures):
    names = ("Leaves", "Roots", "Seeds")
    contents = "\n".join(f"{name} {'. ' * 40}{number}" for number, name in enumerate(names, start=2))
    pdf.page().lines(72, 100, "Contents", 16).lines(72, 130, contents)
    for name in names:
        pdf.page().lines(72, 100, name, 16).lines(72, 130, wrapped(PROSE))
    for number, page in enumerate(pdf.pages, start=1):
        page.lines(72, 50, "Botany 101, spring").lines(290, 750, f"Page {number} of 4").picture(500, 20, 60, 40)
    assert [(each.title, each.text) for each in read(pdf).sections] == [(name, PROSE) for name in names]
    assert not pictures.files


def test_text_past_the_foot_of_the_page_is_reported(pdf, read):
    pdf.page().lines(72, 100, wrapped(PROSE)).lines(72, 820, "Out of sight")
    contents = read(pdf)
    assert text(contents) == PROSE
    assert contents.changed == (("page 1", "text that runs off the foot of the page is left out"),)


def test_watermarks_and_text_that_cannot_be_seen_go(pdf, read):
    page = pdf.page().lines(72, 100, wrapped(PROSE)).lines(900, 100, "Beside the page")
    page.text(72, 200, "The answer is B.", setting="3 Tr")
    page.text(0, 792, "DRAFT", 60, setting="0.7 0.7 -0.7 0.7 200 300 Tm")
    assert text(read(pdf)) == PROSE


@pytest.mark.parametrize("rotation", [0, 90])
def test_a_picture_stands_where_it_was_with_its_caption(pdf, read, pictures, rotation):
    page = pdf.page(rotation=rotation).lines(72, 100, wrapped(PROSE)).lines(72, 260, "Figure 1: A red leaf.")
    page.picture(72, 140, 200, 100)
    result = text(read(pdf))
    ((name, file),) = pictures.files.items()
    assert result == f"{PROSE}\n\n![Figure 1: A red leaf.](../media/{name})\n\nFigure 1: A red leaf."
    with Image.open(file) as image:
        assert image.getcolors() == [(500 * 250, (255, 0, 0))]


def test_a_drawing_is_rendered_with_its_labels(pdf, read, pictures):
    page = pdf.page().lines(72, 100, wrapped(PROSE)).lines(180, 262, "Hours", 8)
    page.rule(100, 150, 100, 250)
    page.rule(100, 250, 300, 250)
    page.curve(110, 160, 180, 90)
    page.text(0, 792, "Height", setting="0 1 -1 0 90 570 Tm")
    result = text(read(pdf))
    (name,) = pictures.files
    assert result == f"{PROSE}\n\n![Hours](../media/{name})"
    with Image.open(pictures.files[name]) as image:
        assert image.width > 2.5 * (300 - 85), "the name of the upright axis is in the picture"


def test_a_picture_on_a_huge_page_is_drawn_small(pdf, read, pictures):
    pdf.page((100_000, 140_000)).lines(900, 9_000, wrapped(PROSE), 1_000).picture(900, 20_000, 80_000, 40_000)
    read(pdf)
    (file,) = pictures.files.values()
    with Image.open(file) as image:
        assert image.size == (1_400, 700)


def test_a_fraction_becomes_maths(pdf, read):
    page = pdf.page()
    x = page.text(72, 100, "Half of the sugar is ")
    page.text(x, 95, "s", 7, "maths")
    page.rule(x, 97.5, x + width("s", 7), 97.5)
    page.text(x, 104, "2", 7)
    page.text(x + 8, 100, "grams.")
    assert text(read(pdf)) == r"Half of the sugar is $\frac{s}{2}$ grams."


def test_a_sum_with_limits_becomes_a_picture(pdf, read, pictures):
    page = pdf.page().lines(72, 100, wrapped(PROSE))
    page.lines(290, 138, "n", 7, "maths").lines(287, 152, "∑", 16, "maths").lines(302, 150, "x", 10, "maths")
    page.lines(286, 162, "k=1", 7, "maths")
    assert text(read(pdf)) == f"{PROSE}\n\n![A formula](../media/{next(iter(pictures.files))})"


def test_text_that_reads_leftwards(pdf, read):
    pdf.page().lines(300, 100, f".{'בתא'[::-1]} DNA 25 {'שלום עולם יש'[::-1]}")
    assert text(read(pdf)) == "שלום עולם יש DNA 25 בתא."


def test_chinese_lines_join_without_a_space(pdf, read):
    sentences = "细胞是生命的基本单位，所有的生物都由细胞组成。" * 8
    pdf.page().lines(72, 100, "\n".join(sentences[start : start + 78] for start in range(0, len(sentences), 78)))
    assert text(read(pdf)) == sentences


def test_wide_pages_in_large_type_are_slides(pdf, read):
    pdf.page(SLIDE).lines(280, 190, "Botany", 40)
    pdf.page(SLIDE).lines(280, 200, "Plants", 32)
    for title, body in (("Leaves", "• Green"), ("Leaves", "• Green\n• Flat"), ("Leaves (cont.)", "• Many and thin")):
        pdf.page(SLIDE).lines(40, 60, title, 28).lines(40, 130, body, 18)
    for number, page in enumerate(pdf.pages, start=1):
        page.lines(40, 390, "Botany 101", 9).lines(680, 390, str(number), 9)
    contents = read(pdf)
    assert contents.title == "Botany"
    assert [(each.level, each.title, each.place, each.text) for each in contents.sections] == [
        (1, "Plants", "slide 2", ""),
        (2, "Leaves", "slide 4", "- Green\n- Flat"),
        (2, "Leaves", "slide 5", "- Many and thin"),
    ]


def test_titles_are_found_on_slides_that_have_little_else(pdf, read):
    for title in ("Why leaves are green", "Why roots grow down"):
        pdf.page(SLIDE).lines(40, 60, title, 28).lines(40, 130, "• Guess", 18)
    assert headings(read(pdf)) == [(2, "Why leaves are green"), (2, "Why roots grow down")]


def test_a_scan_is_refused_with_advice(pdf, read):
    for colour in ("eeeeee", "dddddd"):
        pdf.page().lines(400, 780, "Scanned with a phone").picture(0, 0, 612, 792, colour)
    with pytest.raises(Unreadable, match=r"scanned, and has no text.*OCR"):
        read(pdf)


def test_scanned_pages_are_named_and_recognised_ones_are_read(pdf, read, pictures):
    for colour in ("eeeeee", "dddddd", "cccccc"):
        pdf.page().picture(0, 0, 612, 792, colour)
    pdf.pages[0].text(40, 100, PROSE[:85], font="code", setting="3 Tr")
    contents = read(pdf)
    assert text(contents) == PROSE[:85].strip()
    assert [(place, reason[:13]) for place, reason in contents.left_out] == [("pages 2–3", "it is scanned")]
    assert not pictures.files


def test_each_fault_has_its_own_reason(pdf, read):
    pdf.page().lines(72, 100, "".join(chr(0xE000 + ord(letter)) for letter in PROSE[:60]))
    for content, reason in (
        (pdf.content(), "fonts do not say which letters"),
        (pdf.content(is_locked=True), "password"),
        (pdf.content()[:200], "damaged"),
    ):
        with pytest.raises(Unreadable, match=reason):
            read(content)


def test_too_many_pages(pdf, read):
    for _ in range(MAX_PAGES + 1):
        pdf.page()
    with pytest.raises(Unreadable, match="3,001 pages, more than the limit of 3,000"):
        read(pdf)


def test_a_pdf_becomes_a_course_whose_sources_name_the_page(pdf, tmp_path):
    pdf.page().lines(72, 100, "Botany", 24).lines(72, 150, "Leaves", 16).lines(72, 170, wrapped(PROSE))
    pdf.page().lines(72, 100, "Roots", 16).lines(72, 120, wrapped(PROSE)).picture(72, 160, 200, 100)
    (tmp_path / "botany.pdf").write_bytes(pdf.content())
    import_course([tmp_path / "botany.pdf"], tmp_path / "course")
    materials = [material for topic in load_course(tmp_path / "course").topics.values() for material in topic.materials]
    assert [(each.title, each.source, each.format) for each in materials] == [
        ("Leaves", "botany.pdf, page 1", "text"),
        ("Roots", "botany.pdf, page 2", "picture"),
    ]
