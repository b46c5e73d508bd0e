import pytest

from tests.importers.xml_banks import answer, only, question, quiz, read, write
from tutor_core.importers import safe_xml
from tutor_core.importers.sources import Unreadable

PROMPT = "Où se trouve le “château” de la reine, à côté de la forêt ?"
BANK = quiz(question("shortanswer", PROMPT, answer("Près du fleuve")))
FIRST, SECOND, THIRD = (question("shortanswer", f"Say {word}.", answer(word)) for word in ("one", "two", "three"))


@pytest.fixture
def bank(tmp_path):
    return lambda content: read(write(tmp_path / "bank.xml", content), tmp_path)


def accepted(contents):
    return [each.draft.task.key.accepted[0] for each in contents.questions]


@pytest.mark.parametrize(
    "saved",
    [
        BANK.encode("utf-8-sig"),
        BANK.encode("utf-16"),
        BANK.encode("cp1252"),
        BANK.replace("UTF-8", "ISO-8859-1").encode("cp1252"),
        BANK.replace("UTF-8", "ISO-8859-1").encode(),
        BANK.replace("UTF-8", "hex"),
        "\r\n \r\n" + BANK.replace("\n", "\r\n"),
        BANK.replace("<quiz>", '<!-- <html> --><!DOCTYPE quiz SYSTEM "quiz.dtd" [<!ELEMENT quiz ANY>]><quiz>'),
        BANK.replace("de la reine", "de\x0bla reine") + "\x1a",
    ],
    ids=["BOM", "UTF-16", "1252", "declared", "resaved", "no encoding", "blank lines", "DTD", "control"],
)
def test_a_file_as_people_save_it_reads_as_the_clean_one(bank, saved):
    task = only(bank(saved)).task

    assert (task.prompt, task.key.accepted) == (PROMPT, ("Près du fleuve",))


def test_a_declared_encoding_is_not_second_guessed(bank):
    saved = quiz(question("shortanswer", "Kaj?", answer("šč"))).replace("UTF-8", "ISO-8859-2").encode("iso8859-2")

    assert accepted(bank(saved)) == ["šč"]


def test_a_file_too_large_for_guessing_is_read_as_it_declares(bank, monkeypatch):
    monkeypatch.setattr(safe_xml, "MAX_TEXT_BYTES", 10)

    assert only(bank(BANK)).task.prompt == PROMPT


def test_html_entities_and_lone_signs_are_text(bank):
    typed = SECOND.replace("<![CDATA[two]]>", "R&D&nbsp;caf&eacute;&#11;< 3 &amp; &#x41;")

    assert accepted(bank(quiz(typed))) == ["R&D café < 3 & A"]


def test_html_that_is_not_escaped_keeps_its_markup(bank):
    typed = SECOND.replace("<![CDATA[Say two.]]>", "Say <b>two</b> now.")

    assert only(bank(quiz(typed))).task.prompt == "Say **two** now."


@pytest.mark.parametrize(
    "broken",
    [
        SECOND.replace("</answer>", ""),
        SECOND.replace("</question>", ""),
        SECOND.replace('fraction="100"', "fraction=100"),
        SECOND.replace("<![CDATA[two]]>", "&unknown;"),
        SECOND.replace("<![CDATA[]]>", "<![CDATA["),
    ],
    ids=["end tag", "own end tag", "quotes", "entity", "CDATA"],
)
def test_a_broken_question_costs_only_itself(bank, broken):
    contents = bank(quiz(FIRST, broken, THIRD))

    assert accepted(contents) == ["one", "three"]
    assert [each.place for each in contents.left_out] == ["line 4"]
    assert "its XML is broken at line" in contents.left_out[0].reason
    assert contents.questions[1].place.startswith("line 5")


def test_a_file_that_is_cut_short_keeps_its_whole_questions(bank):
    within, between = (bank(quiz(FIRST, SECOND)[:-cut]) for cut in (40, len("</quiz>")))

    assert (accepted(within), len(within.left_out)) == (["one"], 1)
    assert accepted(between) == ["one", "two"]
    assert "cut short" in between.left_out[0].reason


def test_a_fault_that_would_lose_questions_names_its_line(bank):
    with pytest.raises(Unreadable, match=r"not well-formed.*line 5"):
        bank(quiz(FIRST) + f"\n<quiz>{SECOND}</quiz>")


@pytest.mark.parametrize("definition", ['SYSTEM "private.txt"', '"private"'])
def test_entities_are_off(bank, tmp_path, definition):
    write(tmp_path / "private.txt", "private")
    using = quiz(FIRST, SECOND.replace("<![CDATA[two]]>", "&e;"))

    contents = bank(using.replace("<quiz>", f"<!DOCTYPE quiz [<!ENTITY e {definition}>]><quiz>"))

    assert accepted(contents) == ["one"]
    assert "undefined entity" in contents.left_out[0].reason


@pytest.mark.parametrize("depth", [100, 5000])
def test_deep_nesting_is_refused(bank, depth):
    with pytest.raises(Unreadable, match="nested deeper than the limit of 80"):
        bank(quiz(FIRST, SECOND.replace("<![CDATA[two]]>", "<b>" * depth + "</b>" * depth)))


def test_an_embedded_file_may_be_over_ten_megabytes(bank):
    file = f'<file name="large.png" encoding="base64">{"A" * 10_500_000}</file>'

    assert accepted(bank(quiz(question("shortanswer", "Say one.", answer("one"), files=file)))) == ["one"]
