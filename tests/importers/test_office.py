import zipfile

import pytest

from tutor_core.importers import office
from tutor_core.importers.office import EXCEL, POWERPOINT, WORD
from tutor_core.importers.sources import SourceFile, Unreadable

COMPOUND_FILE = bytes.fromhex("d0cf11e0a1b11ae1") + bytes(504)


def package(folder, name="notes.docx", part="word/document.xml", content=b"<document>some words</document>"):
    with zipfile.ZipFile(folder / name, "w") as archive:
        archive.writestr("[Content_Types].xml", "<Types/>")
        archive.writestr(part, content)
    return SourceFile(folder / name, folder, name)


def saved(folder, name, content):
    (folder / name).write_bytes(content)
    return SourceFile(folder / name, folder, name)


def test_a_file_is_known_by_its_parts_whatever_its_name(tmp_path):
    source = package(tmp_path, "slides.docx", "ppt/presentation.xml")

    assert [kind.recognises(source) for kind in (WORD, POWERPOINT, EXCEL)] == [False, True, False]
    assert POWERPOINT.checked(source).read() == source.content()


def test_text_under_an_office_name_is_left_to_other_readers(tmp_path):
    assert not EXCEL.recognises(saved(tmp_path, "export.xls", b"question,answer\n"))


@pytest.mark.parametrize(
    ("kind", "name", "content", "reason"),
    [
        (WORD, "a.doc", COMPOUND_FILE, "Word 97-2003; save it as .docx"),
        (POWERPOINT, "a.PPT", COMPOUND_FILE, "save it as .pptx"),
        (EXCEL, "a.xlsx", COMPOUND_FILE + "EncryptedPackage".encode("utf-16-le"), "protected by a password"),
        (WORD, "a.docx", b"PK\x03\x04 and then the download stopped", "damaged"),
    ],
)
def test_a_file_that_cannot_be_opened_gets_its_reason(tmp_path, kind, name, content, reason):
    source = saved(tmp_path, name, content)

    assert kind.recognises(source)
    with pytest.raises(Unreadable, match=reason):
        kind.checked(source)


def test_a_changed_byte_is_noticed(tmp_path):
    content = package(tmp_path).content().replace(b"some words", b"some wOrds")

    with pytest.raises(Unreadable, match="damaged"):
        WORD.checked(saved(tmp_path, "notes.docx", content))


@pytest.mark.parametrize("limit", ["MAX_PARTS", "MAX_UNPACKED_BYTES", "MAX_XML_BYTES"])
def test_a_file_past_a_limit_is_refused(tmp_path, monkeypatch, limit):
    monkeypatch.setattr(office, limit, 1)

    with pytest.raises(Unreadable, match="more than the limit"):
        WORD.checked(package(tmp_path))
