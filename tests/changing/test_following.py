"""A served course follows its folder, and outlasts a broken one."""

import shutil

import pytest

from tests.changing.conftest import edit, said
from tests.small_courses import four_choice, write_topic
from tutor_core import tutor
from tutor_core.course import CourseError, kept
from tutor_core.course.folder_state import UNFINISHED_IMPORT
from tutor_core.language.model_files import ModelUnavailable
from tutor_core.lesson.moves import Move


def add_picture(folder, content=b"first"):
    (folder / "media").mkdir(exist_ok=True)
    (folder / "media" / "a.png").write_bytes(content)
    write_topic(folder, "looking", [four_choice("seen", prompt="Which? ![A picture](../media/a.png)")])


def picture(served, **headers):
    return served.web().get(f"/media/{served.classroom.access_key}/media/a.png", headers=headers)


def test_an_edit_goes_live_once_the_folder_is_still(served, folder):
    student = served.student()
    write_topic(folder, "taking", [four_choice("fourth")])
    served.follower.step(served.tutor)
    assert "taking" not in student.topics
    assert "is live as edited, with 3 topics and 6 questions" in served.settle()
    assert "## Taking" in said(student.press(student.topics["taking"].button))
    assert served.settle() == ""


def test_files_that_are_not_taught_are_no_edit(served, folder):
    for name in ("topics/.adding.md.swp", "topics/~adding.md", "notes.md", ".git/a.png"):
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text("x")
    assert served.settle() == ""


def test_a_turn_sees_the_version_that_it_arrived_in(served, folder):
    arrival = served.student().arrive(text="hello")
    edit(folder / "course.yml", "Small course", "Renamed")
    served.settle()
    assert "Small course" in said(served.tutor.take_turn(arrival, Move(intent="greet")).record)
    assert "Renamed" in said(served.student("Other").do("greet"))


def test_new_text_is_indexed_before_it_is_served(served, folder, monkeypatch):
    write_topic(folder, "bees", body="## Hives\n\nA **drone** is a male honey bee, and it has no sting.")
    served.settle()
    monkeypatch.setattr("tutor_core.search.course_search.PassageIndex", None)
    assert "male honey bee" in said(served.student().do("ask_question", "What is a drone?"))


BREAKAGES = {
    "topics/adding.yml:2: ": lambda folder: (folder / "topics/adding.yml").write_text("- id: a\n  prompt: b: c\n"),
    "topics/adding.yml:1: the file is now empty": lambda folder: (folder / "topics/adding.yml").write_text(""),
    "topics/adding.md:1: a topic starts": lambda folder: (folder / "topics/adding.md").write_text("---\nid: add"),
    "missing picture": lambda folder: (folder / "media/a.png").unlink(),
    "folder is not there": shutil.rmtree,
    "an import stopped halfway": lambda folder: ((folder / ".import").mkdir(), (folder / UNFINISHED_IMPORT).touch()),
}


@pytest.mark.parametrize("cause", BREAKAGES)
def test_a_broken_folder_leaves_the_last_good_version_even_after_a_restart(serve, folder, tmp_path, cause):
    served = serve()
    add_picture(folder)
    served.settle()
    good, spare = served.course, shutil.copytree(folder, tmp_path / "spare")
    (folder / "media/a.png").write_bytes(b"part of the broken edit")
    BREAKAGES[cause](folder)
    assert cause in served.settle()
    assert (served.course, picture(served).content) == (good, b"first")
    assert served.settle() == ""
    served.stop()

    again = serve()
    assert "NOT LIVE" in again.output[0]
    assert cause in again.output[0]
    assert (again.course.id, again.course.topics, picture(again).content) == ("maths", good.topics, b"first")
    shutil.rmtree(folder, ignore_errors=True)
    spare.rename(folder)
    edit(folder / "course.yml", "Small course", "Mended")
    assert "is live" in again.settle()
    assert again.course.header.title == "Mended"


def test_a_broken_folder_gets_no_other_folders_good_version(served, serve, folder, tmp_path):
    namesake = shutil.copytree(folder, tmp_path / "elsewhere" / "maths")
    (namesake / "course.yml").write_text("titel: x")
    with pytest.raises(CourseError, match="titel"):
        serve(namesake, database="other.db")


def test_servers_that_share_a_home_keep_their_own_copies_and_no_others(serve, folder, tmp_path):
    add_picture(folder)
    slow, busy = serve(), serve(database="other.db")
    for number in range(5):
        (folder / "media/a.png").write_bytes(b"drawn %d" % number)
        busy.settle()
    assert (picture(slow).content, picture(busy).content) == (b"first", b"drawn 4")
    assert len(list((tmp_path / "home").rglob("a.png"))) == 3


def test_a_browser_keeps_a_picture_until_it_is_redrawn(served, folder):
    add_picture(folder)
    served.settle()
    cached = {"If-None-Match": picture(served).headers["etag"]}
    edit(folder / "course.yml", "Small", "Large")
    served.settle()
    assert picture(served, **cached).status_code == 304
    add_picture(folder, b"second")
    served.settle()
    assert picture(served, **cached).content == b"second"


def test_links_are_followed_within_the_course_only(served, folder, tmp_path):
    (tmp_path / "private.png").write_bytes(b"private")
    (folder / "art").mkdir()
    (folder / "media").symlink_to("art")
    (folder / "art/loop").symlink_to(folder)
    (folder / "art/b.png").symlink_to(tmp_path / "private.png")
    add_picture(folder)
    served.settle()
    assert picture(served).content == b"first"
    assert not list((tmp_path / "home").rglob("b.png"))


def test_a_folder_that_changes_while_it_is_read_is_read_again(served, folder, monkeypatch):
    def load_then_edit(path, load=kept.load_course):
        course = load(path)
        monkeypatch.undo()
        edit(folder / "course.yml", "Half", "Whole")
        return course

    edit(folder / "course.yml", "Small", "Half")
    monkeypatch.setattr(kept, "load_course", load_then_edit)
    assert (served.settle(), served.course.header.title) == ("", "Small course")
    served.settle()
    assert served.course.header.title == "Whole course"


def test_a_version_whose_model_is_out_of_reach_waits_for_it(served, folder, monkeypatch):
    def unavailable():
        raise ModelUnavailable("The model cannot be fetched")

    monkeypatch.setattr("bot.gateway.following._RETRY_AFTER_SECONDS", 0)
    monkeypatch.setattr(tutor, "sentence_encoder", unavailable)
    write_topic(folder, "why", [{"id": "why", "type": "explain", "prompt": "Why?", "answer": "It shares evenly."}])
    assert "cannot be fetched" in served.settle()
    assert (served.settle(), "why" in served.course.topics) == ("", False)
    monkeypatch.setattr(tutor, "sentence_encoder", lambda: None)
    served.settle()
    assert "why" in served.course.topics
