from playwright.sync_api import expect

from tests.browser.conftest import DESKTOP
from tests.browser.student import Student
from tests.changing.conftest import edit
from tests.live_server import LiveServer, wait_until
from tests.small_courses import doubling, four_choice, write_topic


def test_the_page_follows_an_edit_and_outlasts_a_broken_one(browser, tmp_path):
    def told(words):
        wait_until(lambda: words in (tmp_path / "serve.log").read_text(), 60, words)

    folder = tmp_path / "maths"
    write_topic(folder, "adding", [doubling("twice"), four_choice("first")])
    with LiveServer(tmp_path, "--course", folder) as server, browser.new_context(viewport=DESKTOP) as profile:
        student = Student(profile.new_page(), server).join("maths")
        edit(folder / "topics/adding.md", "id: adding", "id: sums")
        write_topic(folder, "taking", [four_choice("second")])
        told("is live as edited, with 2 topics")
        (folder / "topics/taking.yml").write_text("- id: [")
        told("taking.yml:2: ")

        student.press(student.chip("Skip"))

        expect(student.topic("sums")).to_have_attribute("aria-current", "step")
        student.open_topic("taking")
        expect(student.latest).to_contain_text("Which is it in second?")
