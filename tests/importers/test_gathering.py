"""Folders as people keep them: nothing is dropped in silence, and nothing outside is read."""

import os

import pytest
from click.testing import CliRunner

from bot.cli import main
from tests.importers.files import CELLS, OSMOSIS, imported, titles, write, zipped
from tests.importers.pool import PNG
from tutor_core.importers import ImportRefused, gathering, import_course, reading
from tutor_core.importers.formats import Format
from tutor_core.importers.sources import SourceFile


def test_every_file_is_used_or_named_but_for_clutter(tmp_path):
    clutter = dict.fromkeys(
        [".DS_Store", "~$notes.docx", "__MACOSX/._a.md", ".git/notes.md", "Thumbs.db"], "# No\n\nNo."
    )
    others = {
        "old.odt": zipped({"a": "b"}),
        "empty.md": "",
        "cut.zip": "PK",
        "README.md": "Ours.",
        "LICENSE": ".",
    }
    report, course = imported(tmp_path, {"osmosis.md": OSMOSIS} | clutter | others)
    assert titles(course) == ["Osmosis"]
    reasons = {place.removeprefix("files/"): reason for place, reason in report.left_out}
    assert reasons.keys() == others.keys()
    assert "save it as .docx" in reasons["old.odt"]


def test_a_readme_in_each_folder_is_a_lesson(tmp_path):
    _, course = imported(tmp_path, {"1-ants/README.md": "Six legs.", "2-bees/README.md": "Wings too."})
    assert titles(course) == ["Ants", "Bees"]


def test_many_files_of_one_kind_take_one_line(tmp_path):
    report, _ = imported(tmp_path, {"a.md": OSMOSIS} | {f"img/{n}.png": PNG for n in range(4)})
    assert [place for place, _ in report.left_out] == ["4 files in files/img: 0.png, 1.png, 2.png, 3.png"]


def test_archives_within_archives_are_read_to_a_limit(tmp_path):
    packed = zipped({"a.zip": zipped({"b.zip": zipped({"osmosis.md": OSMOSIS})})})
    assert titles(imported(tmp_path, {"all.zip": packed})[1]) == ["Osmosis"]
    with pytest.raises(ImportRefused, match="limit of 3 archives"):
        imported(tmp_path / "deeper", {"all.zip": zipped({"c.zip": packed})})


@pytest.mark.parametrize("is_packed", [False, True])
def test_deep_folders_are_refused(tmp_path, is_packed):
    files = {"d/" * 32 + "a.md": OSMOSIS}
    with pytest.raises(ImportRefused, match="limit of 30 folders"):
        imported(tmp_path, {"a.zip": zipped(files)} if is_packed else files)


def test_too_many_files_are_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(gathering, "MAX_FILES", 2)
    with pytest.raises(ImportRefused, match="limit of 2 files"):
        imported(tmp_path, dict.fromkeys(["a.md", "b.md", "c.md"], OSMOSIS))


def test_a_huge_file_is_refused_unread(tmp_path):
    folder = write(tmp_path / "files", {"huge.md": "# Big\n\nWords.\n" * 10_000})
    os.truncate(folder / "huge.md", 60_000_000)
    report, _ = imported(tmp_path, {"a.md": OSMOSIS})
    assert report.left_out == [("files/huge.md", "it is larger than the limit of 50 MB")]


def test_nothing_outside_the_folder_is_read(tmp_path):
    private = write(tmp_path / "private", {"marks.md": CELLS, "face.png": PNG})
    links = f"![a](../private/face.png) ![b]({private}/face.png) ![c](face.png)"
    folder = write(tmp_path / "files", {"a.md": f"{OSMOSIS}\n{links}"})
    for name, target in {"marks.md": private / "marks.md", "face.png": private / "face.png", "up": private}.items():
        (folder / name).symlink_to(target)
    (folder / "loop").symlink_to(folder)
    os.mkfifo(folder / "pipe.md")
    report, course = imported(tmp_path, {})
    assert titles(course) == ["Osmosis"]
    assert not (course.folder / "media").exists()
    assert [place for place, _ in report.left_out] == ["files/face.png", "files/marks.md", "files/pipe.md", "files/up"]


def test_a_course_within_the_source_is_not_imported_into_another(tmp_path):
    folder = write(tmp_path, {"a.md": OSMOSIS})
    import_course([folder], folder / "first")
    report = import_course([folder, folder / "a.md"], folder / "second")
    assert (report.topics, report.materials) == (1, 1)
    assert [reason for _, reason in report.left_out] == ["it is a Tutorloop course already"]


def test_a_reader_that_crashes_sinks_only_its_file(tmp_path, monkeypatch):
    broken = Format("broken", lambda file: file.suffix == ".bad", lambda *_: 1 / 0)
    monkeypatch.setattr(reading, "FORMATS", (broken, *reading.FORMATS))
    report, _ = imported(tmp_path, {"a.bad": "x", "b.md": OSMOSIS})
    assert report.left_out == [("files/a.bad", "it seems to be damaged (ZeroDivisionError: division by zero)")]


@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        ("cp1252", "What’s 2×3? It costs £5 – naïve café prices."),
        ("cp1252", "Die Größe von Äpfeln ändert sich."),
        ("cp1250", "Která řeka teče přes Prahu? Čtverec má čtyři strany."),
        ("cp1251", "Какая река течёт через Москву?"),
        ("cp1253", "Ποια είναι η πρωτεύουσα της Ελλάδας;"),
        ("cp932", "日本の首都はどこですか"),
        ("utf-16", "Größe 細胞"),
        ("utf-8-sig", "Größe 細胞"),
    ],
)
def test_text_is_read_as_windows_saves_it(tmp_path, encoding, text):
    write(tmp_path, {"a.txt": f"{text}\r\n".encode(encoding)})
    assert SourceFile(tmp_path / "a.txt", tmp_path, "a.txt").text() == f"{text}\n"


def test_a_named_file_that_gives_nothing_gets_a_reason(tmp_path):
    manifest = write(tmp_path, {"imsmanifest.xml": "<manifest></manifest>"}) / "imsmanifest.xml"
    with pytest.raises(ImportRefused, match="import the whole export"):
        import_course([manifest], tmp_path / "course")


def test_a_banks_title_is_not_counted_as_a_lost_question(tmp_path):
    report, _ = imported(tmp_path, {"a.txt": "Quiz\n\nWhich floats?\nA. iron\nB. cork\nANSWER: B"})
    assert report.summary == "1 topic, 1 of 1 question"


def test_accents_are_joined_to_their_letters(tmp_path):
    write(tmp_path, {"a.txt": "cafe\u0301"})
    assert SourceFile(tmp_path / "a.txt", tmp_path, "a.txt").text() == "caf\u00e9"


def test_a_guessed_code_page_is_named(tmp_path):
    report, _ = imported(tmp_path, {"a.md": "Die Größe von Äpfeln".encode("cp1252"), "b.md": "Größe", "c.md": "Size"})
    assert [(place, reason[:42]) for place, reason in report.changed] == [
        ("files/a.md", 'it was read as Windows-1252; if "Die Größe')
    ]


def test_the_command_shows_progress_and_ends_with_the_report(tmp_path):
    folder = write(tmp_path / "files", {"a.md": OSMOSIS, "b\x1b[2J.xyz": b"\0\1"})
    arguments = ["course", "import", str(folder), "--out", str(tmp_path / "course")]
    result = CliRunner().invoke(main, arguments, env={"FORCE_COLOR": "1", "TERM": "xterm"})
    assert "Reading files" in result.stderr
    assert ": 1 topic, 1 material.\n" in result.stdout
    assert "The course still lacks:\n- Questions." in result.stdout
    assert "- files/b[2J.xyz: it is neither" in result.stdout
