"""Finding the source, choosing the course, and what is and is not touched on disk."""

import io
import shutil
import tarfile
import zipfile
from pathlib import Path

import pytest

from tests.importers.pool import PNG, PoolWriter, step
from tutor_core.importers import ImportRefused, archives, import_course
from tutor_core.importers.draft import CourseDraft, Names, TopicDraft
from tutor_core.importers.writer import write_course


def files(folder: Path) -> dict[Path, bytes]:
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize("packing", ["folder above", "zip", "xztar", "gztar"])
def test_every_packing_gives_the_same_files(pool: PoolWriter, tmp_path: Path, packing: str) -> None:
    pool.add("pears", step("See ##figure1.gif##", "1"))
    source = pool.folder.parent
    if packing != "folder above":
        source = Path(shutil.make_archive(str(tmp_path / "packed"), packing, source))
    import_course([pool.folder], tmp_path / "first")
    import_course([source], tmp_path / "second")
    assert files(tmp_path / "first") == files(tmp_path / "second")


def test_the_questions_are_written_to_be_read(pool: PoolWriter, out: Path) -> None:
    import_course([pool.folder], out)
    written = (out / "topics" / "01-counting.yml").read_text(encoding="utf-8")
    assert written.startswith("- id: applesa\n  type: number\n  prompt: |-\n    **Apples**\n\n    How many is $2+3$?\n")


@pytest.mark.parametrize("select", ["Orchard Sums", "orchard sums", "sums", "orch sum", "orchad sums"])
def test_select_is_forgiving(pool: PoolWriter, out: Path, select: str) -> None:
    pool.plan("Orchard Statistics", "Orchard Sums")
    assert import_course([pool.folder], out, select).title == "Orchard Sums"


@pytest.mark.parametrize("select", [None, "orchard", "chemistry"])
def test_an_unclear_choice_lists_the_courses(pool: PoolWriter, out: Path, select: str | None) -> None:
    pool.plan("Orchard Statistics", "Orchard Sums")
    with pytest.raises(ImportRefused, match="--select:\n  Orchard Statistics\n  Orchard Sums"):
        import_course([pool.folder], out, select)
    assert not out.parent.exists()


def test_another_courses_problems_stay_out(pool: PoolWriter, out: Path) -> None:
    pool.plan("Orchard Statistics", "Orchard Sums")
    pool.add("pears", step("One?", "1"), courseName="Orchard Statistics")
    assert import_course([pool.folder], out, "sums").source_steps == 1


def test_an_empty_folder_is_filled_and_a_full_one_left_alone(pool: PoolWriter, out: Path) -> None:
    out.mkdir(parents=True)
    import_course([pool.folder], out)
    assert sorted(path.name for path in out.iterdir()) == [".import", "course.yml", "import-report.md", "topics"]
    (out / "course.yml").unlink()
    before = files(out)
    with pytest.raises(ImportRefused, match="not an empty folder"):
        import_course([pool.folder], out)
    assert files(out) == before


def test_a_failed_write_leaves_nothing(tmp_path: Path, out: Path) -> None:
    draft = CourseDraft("T", "", "", (TopicDraft("t", "T"),), 0, media={"a.png": tmp_path / "gone.png"})
    with pytest.raises(FileNotFoundError):
        write_course(draft, out)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("name", "cause"),
    [("absent", "no file or folder"), ("notes.xyz", "What can be"), ("cut.zip", "unpack"), ("cut.tar.xz", "unpack")],
)
def test_a_source_that_is_no_pool_is_refused(tmp_path: Path, out: Path, name: str, cause: str) -> None:
    if name != "absent":
        (tmp_path / name).write_text("words")
    with pytest.raises(ImportRefused, match=cause):
        import_course([tmp_path / name], out)


def test_a_broken_plan_names_its_file_and_line(pool: PoolWriter, out: Path) -> None:
    (pool.folder / "coursePlans.json").write_text("[\n{,")
    with pytest.raises(ImportRefused, match=r"coursePlans\.json is not valid JSON.*line 2"):
        import_course([pool.folder], out)


def test_nothing_outside_the_pool_is_read(pool: PoolWriter, tmp_path: Path, out: Path) -> None:
    private = tmp_path / "private.png"
    private.write_bytes(PNG)
    names = ("../../../../../private.png", private, "link.png")
    folder = pool.add("pears", *(step(f"See ##{name}##", "1") for name in names))
    (folder / "figures" / "link.png").symlink_to(private)
    report = import_course([pool.folder], out)
    assert [reason.endswith("lies outside the pool") for _, reason in report.left_out] == [True] * 3
    assert not (out / "media").exists()


def test_an_archive_cannot_write_outside_its_folder(tmp_path: Path) -> None:
    for name in ("../escaped", str(tmp_path / "escaped")):
        with zipfile.ZipFile(tmp_path / "pool.zip", "w") as archive:
            archive.writestr(name, "x")
        with pytest.raises(ImportRefused, match="leads outside"):
            archives.Unpacker(tmp_path).unpack(tmp_path / "pool.zip", "pool.zip")
    assert not (tmp_path / "escaped").exists()


def test_links_in_an_archive_are_not_unpacked(tmp_path: Path) -> None:
    link = tarfile.TarInfo("link")
    link.type, link.linkname = tarfile.SYMTYPE, str(tmp_path)
    with tarfile.open(tmp_path / "pool.tar", "w") as archive:
        archive.addfile(link)
        archive.addfile(tarfile.TarInfo("link/file"), io.BytesIO())
    unpacked = archives.Unpacker(tmp_path / "scratch").unpack(tmp_path / "pool.tar", "pool.tar")
    assert files(unpacked) == {Path("link/file"): b""}
    assert not (tmp_path / "file").exists()


@pytest.mark.parametrize("limit", ["MAX_ENTRIES", "MAX_UNPACKED_BYTES"])
def test_an_archive_over_a_limit_is_refused(
    pool: PoolWriter, tmp_path: Path, out: Path, monkeypatch: pytest.MonkeyPatch, limit: str
) -> None:
    monkeypatch.setattr(archives, limit, 3)
    with pytest.raises(ImportRefused, match="unpacks to more than"):
        import_course([Path(shutil.make_archive(str(tmp_path / "packed"), "zip", pool.folder))], out)


def test_names_are_valid_and_distinct_whatever_their_case() -> None:
    names = Names()
    assert [names.claim(name) for name in ("a b", "A/B", "..", "日本")] == ["a-b", "A-B-2", "item", "日本"]
