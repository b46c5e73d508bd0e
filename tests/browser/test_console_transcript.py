from playwright.sync_api import expect

from tests.browser.console import instructors_page, served
from tests.console.school import School, take_turn
from tutor_core.conversations.transcript import TURNS_A_PAGE
from tutor_core.tutor import Message

PAGE = "/console/courses/statistics/conversations"


def press(pupil, turn, is_option):
    button = [each for reply in turn.replies for each in reply.buttons if bool(each.option) == is_option][-1]
    take_turn(pupil.tutor, pupil.student, Message(id=button.id, button=button.id), "")
    return button


def test_a_search_opens_the_transcript_at_its_turn_with_what_was_pressed(browser, tmp_path, statistics):
    school = School(tmp_path, [statistics])
    pupil = school.pupil("Reader")
    asked = pupil.do("greet")
    while not any(button.option for reply in asked.replies for button in reply.buttons):
        asked = pupil.step()
    option = press(pupil, asked, is_option=True)
    offer = pupil.do("recommend", "a **needle** <b>please</b>")
    chip = press(pupil, offer, is_option=False)
    for _ in range(TURNS_A_PAGE):
        pupil.do("thanks")
    # The turns are at 09:00 on 1 September in UTC, which is still August in Honolulu.
    with (
        served(school) as url,
        instructors_page(browser, url, school.instructor(), timezone_id="Pacific/Honolulu") as page,
    ):
        page.goto(PAGE)
        page.get_by_label("Search what students typed").fill("needle")
        page.locator("[name=until]").fill("2026-08-31")
        page.get_by_role("button", name="Search").click()
        expect(page.locator("mark")).to_have_text("needle")
        page.get_by_role("link", name="Reader").click()
        opened = page.locator(f"#turn-{offer.number}")
        expect(opened.locator(".chip.chosen")).to_have_text(f"{chip.label} (pressed)")
        expect(opened.locator(".said .typed")).to_have_text("a **needle** <b>please</b>")
        expect(opened.locator(".said")).to_be_in_viewport()
        expect(opened.get_by_text("A request for something to read or watch · recommend")).to_be_visible()
        expect(page.locator(f"#turn-{asked.number} .option.chosen .option-letter")).to_have_text(option.option)
        expect(page.locator(".replies button:enabled")).to_have_count(0)
