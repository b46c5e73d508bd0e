import pytest

from tutor_core.course.files import read_text
from tutor_core.importers.sources import SourceFile


def readings(tmp_path, content):
    (tmp_path / "a.md").write_bytes(content)
    return SourceFile(tmp_path / "a.md", tmp_path, "a.md").text(), read_text(tmp_path / "a.md")


@pytest.mark.parametrize("text", ["Où", "A naïve guess", "à la carte", "2 × 3 ÷ 4", "5 µm", "½ cup", "tête-à-tête"])
def test_a_few_accents_are_western_european(tmp_path, text):
    assert readings(tmp_path, text.encode("cp1252")) == (text, text)


@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        ("cp1251", "Какая река течёт через Москву?"),
        ("cp1253", "Ποια είναι η πρωτεύουσα της Ελλάδας;"),
        ("cp932", "日本の首都はどこですか"),
        ("cp1250", "Příliš žluťoučký kůň"),
    ],
)
def test_a_course_and_an_import_agree_on_other_code_pages(tmp_path, encoding, text):
    assert readings(tmp_path, text.encode(encoding)) == (text, text)


@pytest.mark.parametrize(
    ("encoding", "text"), [("cp1250", "Co je buňka?"), ("cp1257", "Kuri upė ilgiausia?"), ("cp1251", "Что это?")]
)
def test_one_short_sentence_is_enough_for_an_import(tmp_path, encoding, text):
    assert readings(tmp_path, text.encode(encoding))[0] == text


def test_accents_are_joined_to_their_letters(tmp_path):
    assert readings(tmp_path, "cafe\u0301".encode()) == ("caf\u00e9", "caf\u00e9")
