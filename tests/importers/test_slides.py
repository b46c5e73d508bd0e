import io
import zipfile

import pytest
from lxml import etree
from PIL import Image
from pptx import Presentation
from pptx.chart.data import CategoryChartData
from pptx.enum.chart import XL_CHART_TYPE
from pptx.opc.package import Part
from pptx.opc.packuri import PackURI
from pptx.oxml import parse_xml
from pptx.util import Inches, Pt

from tutor_core.importers.notes import slides as reader
from tutor_core.importers.pictures import Pictures
from tutor_core.importers.sources import SourceFile, Unreadable

TITLE, BULLETS, DIVIDER, COMPARISON, TITLE_ONLY, BLANK = 0, 1, 2, 4, 5, 6
OFFICE = "http://schemas.openxmlformats.org"
NAMESPACES = (
    f'xmlns:a="{OFFICE}/drawingml/2006/main" xmlns:p="{OFFICE}/presentationml/2006/main" '
    f'xmlns:r="{OFFICE}/officeDocument/2006/relationships" xmlns:m="{OFFICE}/officeDocument/2006/math" '
    f'xmlns:mc="{OFFICE}/markup-compatibility/2006" xmlns:d="{OFFICE}/drawingml/2006/diagram" '
    'xmlns:a14="http://schemas.microsoft.com/office/drawing/2010/main" '
    'xmlns:p14="http://schemas.microsoft.com/office/powerpoint/2010/main"'
)


@pytest.fixture
def deck():
    return Presentation()


@pytest.fixture
def pictures(tmp_path):
    return Pictures(tmp_path / "media")


@pytest.fixture
def read(tmp_path, pictures):
    def read(deck, **options):
        path = tmp_path / "talk.pptx"
        path.write_bytes(deck) if isinstance(deck, bytes) else deck.save(path)
        source = SourceFile(path, tmp_path, path.name, **options)
        assert reader.recognises(source)
        return reader.read(source, pictures)

    return read


def add(deck, layout, *texts):
    slide = deck.slides.add_slide(deck.slide_layouts[layout])
    for placeholder, text in zip(slide.placeholders, texts, strict=False):
        placeholder.text = text
    return slide


def box(shapes, left, top, text, size=18):
    shape = shapes.add_textbox(Inches(left), Inches(top), Inches(3), Inches(0.5))
    shape.text = text
    shape.text_frame.paragraphs[0].runs[0].font.size = Pt(size)
    return shape


def xml(markup):
    return parse_xml(markup.replace(">", f" {NAMESPACES}>", 1))


def with_paragraphs(deck, *paragraphs):
    body = add(deck, BULLETS, "Leaves").placeholders[1].text_frame._txBody
    body.extend(xml(f"<a:p>{each}</a:p>") for each in paragraphs)


def run(text, attributes="", inside=""):
    return f"<a:r><a:rPr {attributes}>{inside}</a:rPr><a:t>{text}</a:t></a:r>"


def png(colour="red"):
    file = io.BytesIO()
    Image.new("RGB", (40, 20), colour).save(file, "PNG")
    return file


def outline(contents):
    return [(each.level, each.title, each.place, each.text) for each in contents.sections]


def text(contents):
    return "\n\n".join(section.text for section in contents.sections)


def test_title_dividers_and_slides(deck, read):
    add(deck, TITLE, "Botany")
    add(deck, DIVIDER, "Plants")
    add(deck, BULLETS, "Leaves", "Green")
    contents = read(deck)
    assert contents.title == "Botany"
    assert outline(contents) == [(1, "Plants", "slide 2", ""), (2, "Leaves", "slide 3", "- Green")]


def test_powerpoints_own_sections(deck, read):
    ids = [add(deck, BULLETS, title, "Text").slide_id for title in ("Welcome", "Leaves", "Roots")]
    first, second, third = (f'<p14:sldId id="{each}"/>' for each in ids)
    sections = "".join(
        f'<p14:section name="{name}"><p14:sldIdLst>{slides}</p14:sldIdLst></p14:section>'
        for name, slides in (("Default Section", first), ("Plants", second + third))
    )
    deck.element.append(xml(f"<p:extLst><p:ext><p14:sectionLst>{sections}</p14:sectionLst></p:ext></p:extLst>"))
    assert [each[:2] for each in outline(read(deck))] == [(2, "Welcome"), (1, "Plants"), (2, "Leaves"), (2, "Roots")]


def test_continued_untitled_and_build_up_slides(deck, read):
    for title, body in [("Leaves", "Green"), ("Leaves", "Green\nFlat"), ("Leaves (cont'd)", "Thin"), ("", "Many")]:
        add(deck, BULLETS, title, body)
    assert [each[1:] for each in outline(read(deck))] == [
        ("Leaves", "slide 2", "- Green\n- Flat"),
        ("Leaves", "slide 3", "- Thin"),
        ("Leaves", "slide 4", "- Many"),
    ]


def test_what_may_be_private_stays_out(deck, read):
    slide = add(deck, BULLETS, "Leaves", "Green")
    slide.notes_slide.notes_text_frame.text = "Secret"
    box(slide.shapes, 11, 2, "Secret")
    box(slide.shapes, 1, 5, "Secret").element.nvSpPr.cNvPr.set("hidden", "1")
    add(deck, BULLETS, "Exam", "Secret").element.set("show", "0")
    contents = read(deck)
    assert text(contents) == "- Green"
    assert contents.left_out == (("slide 2", "it is hidden"),)
    assert contents.changed == (
        ("", "the speaker's notes on 1 slide are left out, as they may be private; --speaker-notes takes them in"),
    )


def test_the_speakers_notes_are_taken_when_asked_for_even_from_a_build_up(deck, read):
    for points, notes in (("Moon", "It pulls."), ("Moon\nSun", "It pulls *less*.")):
        add(deck, 1, "Causes", points).notes_slide.notes_text_frame.text = notes

    contents = read(deck, with_speaker_notes=True)

    assert text(contents) == "- Moon\n- Sun\n\nIt pulls.\n\nIt pulls \\*less\\*."
    assert not contents.changed


def test_bullets_numbers_and_letters(deck, read):
    numbered = '<a:pPr lvl="1"><a:buAutoNum type="arabicPeriod" startAt="3"/></a:pPr>'
    lettered = '<a:pPr><a:buAutoNum type="alphaUcPeriod"/></a:pPr>'
    plain = "<a:pPr><a:buNone/></a:pPr>"
    steps = (run("Plant"), numbered + run("Dig"), numbered + run("Sow"))
    with_paragraphs(deck, *steps, plain + run("Which?"), lettered + run("Oak"), lettered + run("Elm"))
    assert text(read(deck)) == "- Plant\n\n  3. Dig\n  4. Sow\n\nWhich?\n\n- (A) Oak\n- (B) Elm"


def test_emphasis_scripts_symbols_and_plain_text(deck, read):
    scripts = run("x") + run("2", 'baseline="30000"') + run(" of H") + run("2", 'baseline="-25000"') + run("O ")
    symbol = run("\uf061", inside='<a:sym typeface="Symbol"/>')
    with_paragraphs(deck, run("Area ", 'b="1"') + scripts + symbol + run(" costs $x$ *a* &lt;b&gt;"))
    assert text(read(deck)) == r"- **Area** x² of H₂O α costs \$x\$ \*a\* \<b>"


def test_code(deck, read):
    face = '<a:latin typeface="Consolas"/>'
    lines = ["<a:pPr><a:buNone/></a:pPr>" + run(line, inside=face) for line in ("if x:", "", "\ty()")]
    with_paragraphs(deck, run("Call ") + run("y()", inside=face), *lines)
    assert text(read(deck)) == "- Call `y()`\n\n```\nif x:\n\n    y()\n```"


def test_an_equation_is_read_and_not_its_picture(deck, read):
    shape = box(add(deck, TITLE_ONLY, "Halves").shapes, 1, 3, "Half is ").element
    half = "<m:f><m:num><m:r><m:t>1</m:t></m:r></m:num><m:den><m:r><m:t>2</m:t></m:r></m:den></m:f>"
    choice = xml('<mc:AlternateContent><mc:Choice Requires="a14"/><mc:Fallback/></mc:AlternateContent>')
    choice[1].append(parse_xml(etree.tostring(shape)))
    shape.txBody[-1].append(xml(f"<a14:m><m:oMath>{half}</m:oMath></a14:m>"))
    shape.addnext(choice)
    choice[0].append(shape)
    assert text(read(deck)) == r"Half is $\frac{1}{2}$"


def test_columns_are_read_under_their_headings(deck, read):
    add(deck, COMPARISON, "Trees", "Oak", "Slow", "Elm", "Fast")
    assert text(read(deck)) == "Oak\n\n- Slow\n\nElm\n\n- Fast"


def test_loose_boxes_are_read_by_place_and_the_top_one_is_the_title(deck, read):
    shapes = add(deck, BLANK).shapes
    group = shapes.add_group_shape()
    box(group.shapes, 5, 1, "Fourth")
    box(group.shapes, 1, 1, "Third")
    group.top = Inches(5)
    box(shapes, 5, 3, "Second")
    box(shapes, 1, 3.05, "First")
    box(shapes, 1, 0.5, "Leaves", 32)
    assert outline(read(deck)) == [(2, "Leaves", "slide 1", "First\n\nSecond\n\nThird\n\nFourth")]


def test_footers_and_logos_go(deck, read, pictures):
    for number, title in enumerate(("Leaves", "Roots", "Seeds")):
        slide = add(deck, BULLETS, title, "Text")
        slide.shapes.add_picture(png(), Inches(9), 0, Inches(1))
        box(slide.shapes, 1, 7, f"Botany 101, slide {number}")
        footer = box(slide.shapes, 5, 6, f"{title} footer").element
        footer.nvSpPr[-1].append(xml('<p:ph type="ftr" idx="11"></p:ph>'))
    assert text(read(deck)) == "- Text\n\n- Text\n\n- Text"
    assert not pictures.files


def test_a_picture_is_cropped_and_described(deck, read, pictures):
    picture = add(deck, TITLE_ONLY, "Leaves").shapes.add_picture(png(), Inches(1), Inches(2))
    picture.crop_right = 0.5
    picture.element.nvPicPr.cNvPr.set("descr", "A red leaf\n\nDescription automatically generated")
    result = text(read(deck))
    ((name, file),) = pictures.files.items()
    assert result == f"![A red leaf](../media/{name})"
    with Image.open(file) as image:
        assert image.size == (20, 20)


def test_a_video_is_kept_if_browsers_play_it(deck, read, pictures):
    for content in (b"\0\0\0\x18ftypmp42\0\0\0\0mp42isom", b"not a video"):
        shapes = add(deck, BULLETS, f"Growth {len(content)}", "Watch").shapes
        shapes.add_movie(io.BytesIO(content), 0, Inches(7), Inches(2), Inches(1), mime_type="video/mp4")
    contents = read(deck)
    (name,) = pictures.files
    assert name.endswith(".mp4")
    assert contents.sections[0].text == f"- Watch\n\n![Video](../media/{name})"
    assert contents.changed == (("slide 2", "a video is left out: browsers cannot show its format"),)


def test_tables_and_charts(deck, read):
    shapes = add(deck, TITLE_ONLY, "Trees").shapes
    table = shapes.add_table(3, 2, 0, Inches(2), Inches(6), Inches(1)).table
    for cell, words in zip(table.iter_cells(), ("Kind", "Name", "Broad", "Oak", "", "Elm"), strict=True):
        cell.text = words
    table.cell(1, 0).merge(table.cell(2, 0))
    data = CategoryChartData(number_format="0%")
    data.categories = ["Oak", "Elm"]
    data.add_series("Share", [0.07, 0.93])
    shapes.add_chart(XL_CHART_TYPE.PIE, 0, Inches(4), Inches(6), Inches(3), data)
    assert text(read(deck)).split("\n\n") == [
        "| Kind | Name |\n|---|---|\n| Broad | Oak |\n| Broad | Elm |",
        "|  | Share |\n|---|---|\n| Oak | 7% |\n| Elm | 93% |",
    ]


def test_smart_art_is_a_list(deck, read):
    slide = add(deck, TITLE_ONLY, "Life")
    points = "".join(
        f'<d:pt modelId="{each}"><d:t><a:p>{run(each)}</a:p></d:t></d:pt>' for each in ("Tree", "Seed", "Wet")
    )
    links = "".join(
        f'<d:cxn srcId="{parent}" destId="{child}" srcOrd="{order}"/>'
        for parent, child, order in (("0", "Tree", 1), ("0", "Seed", 0), ("Seed", "Wet", 0), ("Wet", "Seed", 0))
    )
    points = f'<d:ptLst><d:pt modelId="0" type="doc"/>{points}</d:ptLst>'
    model = f"<d:dataModel>{points}<d:cxnLst>{links}</d:cxnLst></d:dataModel>"
    part = Part(PackURI("/ppt/diagrams/data1.xml"), "application/xml", slide.part.package, etree.tostring(xml(model)))
    data = f'<a:graphicData><d:relIds r:dm="{slide.part.relate_to(part, "diagramData")}"/></a:graphicData>'
    slide.shapes._spTree.append(xml(f"<p:graphicFrame><a:graphic>{data}</a:graphic></p:graphicFrame>"))
    assert text(read(deck)) == "- Seed\n  - Wet\n- Tree"


def test_a_show_is_read_like_a_presentation(deck, read):
    add(deck, BULLETS, "Leaves", "Green")
    deck.save(saved := io.BytesIO())
    with zipfile.ZipFile(saved) as source, zipfile.ZipFile(show := io.BytesIO(), "w") as target:
        for name in source.namelist():
            target.writestr(name, source.read(name).replace(b"ml.presentation.main", b"ml.slideshow.main"))
    assert text(read(show.getvalue())) == "- Green"


def test_nothing_to_read_and_too_much(deck, read, monkeypatch):
    add(deck, BLANK)
    add(deck, BLANK)
    with pytest.raises(Unreadable, match="no text"):
        read(deck)
    monkeypatch.setattr(reader, "MAX_SLIDES", 1)
    with pytest.raises(Unreadable, match="limit of 1 slides"):
        read(deck)
