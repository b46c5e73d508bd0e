import base64

import pytest

from tests.importers.notes_files import outline, png, read_with
from tutor_core.importers.notes import html

LESSON = "<h1>Rivers</h1><p>Water runs downhill, and takes the land with it.</p><h2>Deltas</h2><p>It slows.</p>"
FURNITURE = '<header><a href="/">Our college</a></header><nav>Home</nav><div class="cookie-banner">Accept?</div>'


@pytest.fixture
def read(tmp_path):
    return lambda content, name="page.html": read_with(html, tmp_path, name, content)


@pytest.mark.parametrize(
    "body",
    [
        LESSON,
        f"{FURNITURE}{LESSON}<footer>Legal</footer>",
        f"<p>Log in</p><main>{LESSON}<nav>Next</nav></main>",
        f'<div role="main">Mark as done<div class="show-content user_content">{LESSON}</div></div>',
        f'<table><tr><td><ul><li><a href="a.html">Home</a></ul><td>{LESSON}</table>',
    ],
)
def test_only_the_main_content_is_taken(read, body):
    contents = read(f"<!DOCTYPE html><title>Rivers | Our college</title><body>{body}", "saved.txt")

    assert contents.title == "Rivers"
    assert outline(contents) == [
        (1, "Rivers", "Water runs downhill, and takes the land with it."),
        (2, "Deltas", "It slows."),
    ]


def test_a_section_about_navigation_is_not_navigation(read):
    contents = read(f'{LESSON}<div id="navigation"><h2>Navigation</h2><p>Boats pass.</p></div>')

    assert outline(contents)[-1] == (2, "Navigation", "Boats pass.")


@pytest.mark.parametrize(
    ("declared", "actual", "text"),
    [
        ("koi8-r", "koi8-r", "Река"),
        ("iso-8859-1", "cp1252", "“é”"),
        ("windows-1252", "utf-8", "Река"),
        ("x", "utf-16", "é"),
    ],
)
def test_encodings(read, declared, actual, text):
    assert read(f'<meta charset="{declared}"><p>{text}</p>'.encode(actual)).sections[0].text == text


def test_a_word_processors_export_keeps_its_structure(read):
    contents = read(
        "<style>.c1{font-weight:700}.c2{font-family:'Courier New'}.c3{font-size:18pt}</style>"
        '<p class="title">Loops</p><p><span class="c3">Counting</span></p>'
        '<p>A <span class="c1">loop</span> repeats the lines under it.</p>'
        '<p><span class="c2">for a in b:</span></p><p><span class="c2">&nbsp; &nbsp; go()</span></p>'
        "<p class=MsoListParagraph><![if !supportLists]><span>·<span>&nbsp;&nbsp;</span></span>"
        "<![endif]>Try<o:p></o:p></p>"
    )

    assert contents.title == "Loops"
    assert outline(contents) == [
        (1, "Counting", "A **loop** repeats the lines under it.\n\n```\nfor a in b:\n    go()\n```\n\n- Try")
    ]


def test_pictures_and_drawings_are_copied(read, tmp_path):
    address = "data:image/png;base64," + base64.b64encode(png()).decode()

    contents = read(f'<img alt="Map" src="{address}"><svg viewBox="0 0 9 9"><text>A</text></svg>')

    assert contents.sections[0].text.count("](../media/") == 2
    assert 'viewBox="0 0 9 9"' in next((tmp_path / "scratch").glob("*.svg")).read_text()


def test_hidden_text_is_named(read):
    contents = read(f'{LESSON}<p style="display:none">The answer is a delta.</p>')

    assert contents.changed == (("", "hidden text is left out: “The answer is a delta.”"),)
    assert "answer" not in str(contents.sections)
