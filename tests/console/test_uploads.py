"""Adding, updating and deleting a course in the console."""

import io
import zipfile

import pytest

from tests.console.school import School
from tests.importers.files import OSMOSIS, zipped

BANK = "$CATEGORY: Osmosis\n\n::Brine::A cell in brine shrinks. {T}\n"
TOPIC = "---\nid: ants\ntitle: Ants\n---\n\n## Legs\n\nSix.\n"


def upload(instructor, files, path="upload", **fields):
    sent = [("files", each) for each in files.items()]
    return instructor.post(f"/api/v1/instructor/{path}", data={"csrf": instructor.csrf, **fields}, files=sent)


def as_zip(files):
    return {"course.zip": zipped(files)}


def test_files_become_a_course_that_lasts_and_changes_only_with_leave(school, instructor, tmp_path, statistics):
    added = upload(instructor, {"../../osmosis.md": OSMOSIS, "--yes.gift": BANK}, title="-Biology").json()
    course = added["course"]
    assert added["report"].startswith("Imported -Biology: 1 topic, 1 material, 1 of 1 question.")
    assert school.pupil(course=course).do("greet").replies
    changed = {"--yes.gift": BANK.replace("shrinks", "soon shrinks")}
    refused = upload(instructor, changed, f"courses/{course}/settings/upload")
    assert (refused.status_code, "box ticked" in refused.json()["error"]) == (422, True)
    upload(instructor, changed, f"courses/{course}/settings/upload", overwrite="yes").raise_for_status()
    restarted = School(tmp_path, [statistics])
    restarted.site.uploads.serve_all()
    for each in (school, restarted):
        assert each.tutor.classrooms[course].course.questions["brine"].prompt == "A cell in brine soon shrinks."


@pytest.mark.both_databases
def test_a_course_can_be_downloaded_edited_put_back_and_deleted(school, instructor):
    course = upload(instructor, as_zip({"mine/course.yml": "title: Mine", "mine/topics/a.md": TOPIC})).json()["course"]
    pupil, settings = school.pupil(course=course), f"courses/{course}/settings"
    pupil.do("greet")
    archive = zipfile.ZipFile(io.BytesIO(instructor.get(f"/console/{settings}/course.zip").content))
    files = {name: archive.read(name) for name in archive.namelist()}
    broken = upload(instructor, as_zip(files | {"topics/a.md": "no header"}), f"{settings}/upload", overwrite="yes")
    assert "topics/a.md:1" in broken.json()["error"]
    edited = as_zip(files | {"course.yml": "title: Edited"})
    assert upload(instructor, edited, f"{settings}/upload").status_code == 422
    assert school.tutor.classrooms[course].course.header.title == "Mine"
    upload(instructor, edited, f"{settings}/upload", overwrite="yes").raise_for_status()
    assert school.tutor.classrooms[course].course.header.title == "Edited"
    assert school.instructor("Other", ["statistics"]).get(f"/console/{settings}").status_code == 404
    instructor.submit(f"/console/{settings}/delete").raise_for_status()
    assert (list(school.tutor.classrooms), school.tutor.student_with(pupil.token)) == (["statistics"], None)
    assert not any(school.site.home.uploads.iterdir())


def test_a_refused_upload_leaves_nothing(school, instructor):
    for files in (as_zip({"../outside.md": OSMOSIS}), as_zip({"course.yml": "title: T", "topics/a.md": "broken"}), {}):
        assert upload(instructor, files).status_code == 422
    assert (school.site.uploads.ids(), list(school.site.home.uploads.glob("*"))) == ([], [])


def test_a_folder_on_the_server_is_not_changed_from_the_console(instructor):
    assert upload(instructor, {"a.md": OSMOSIS}, "courses/statistics/settings/upload").status_code == 422
    assert instructor.submit("/console/courses/statistics/settings/delete").status_code == 422


def test_only_an_upload_may_be_large(instructor):
    assert upload(instructor, as_zip({"../a": "x" * 100_000})).status_code == 422
    assert instructor.submit("/console/courses/statistics/students/links", label="x" * 100_000).status_code == 413
