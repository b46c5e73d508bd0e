import re

from playwright.sync_api import expect

from tests.browser.test_accessibility import serious_faults


def test_matching_is_tapped_through_on_a_phone(phone_student):
    student = phone_student.join("parts")
    student.press(student.live_options.filter(has_text="Toronto"))
    student.press(student.chip("Change 1"))
    for capital in ("Ottawa", "Rome", "Wellington"):
        expect(student.live_options).to_have_count(4)
        student.press(student.live_options.filter(has_text=capital))
    expect(student.latest).to_contain_text("New Zealand → Wellington")
    assert serious_faults(student.page) == []
    student.press(student.chip("Check my answer"))
    expect(student.latest.locator("[data-verdict=correct]")).to_be_visible()


def test_gaps_are_typed_and_mended(phone_student):
    student = phone_student.join("parts")
    student.open_topic("water")
    student.say("boils, 90, steam")
    expect(student.latest.locator("[data-verdict=partial]")).to_contain_text("90 ✗")
    student.say("100")
    expect(student.latest.locator("[data-verdict=correct]")).to_be_visible()


def test_an_option_that_is_code_keeps_its_lines(phone_student):
    student = phone_student.join("parts")
    student.open_topic("loops")
    student.press(student.live_options.filter(has=student.page.locator("pre", has_text=re.compile(r"\n {4}print"))))
    expect(student.latest.locator("[data-verdict=correct]")).to_be_visible()


def test_notes_show_reading_and_no_mastery(student):
    student.join("notes")
    expect(student.topic("bread")).to_contain_text("1 of 3")
    student.press(student.chip("Continue"))
    student.say("next")
    expect(student.page.locator(".map-summary")).to_have_text("1 of 1 read")
    assert "master" not in student.page.locator("body").aria_snapshot().lower()
