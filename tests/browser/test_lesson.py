import re

from playwright.sync_api import expect

from tests.browser.student import expect_loaded


def test_options_stay_in_history_and_chips_do_not(student):
    student.join("markup").reach_question()
    asked = student.turns.nth(student.turns.count() - 1)
    expect(asked.locator(".chip").first).to_be_visible()

    student.answer_rightly()

    expect(student.latest.locator('[data-verdict="correct"]')).to_contain_text("Correct")
    expect(asked.locator(".option:disabled")).to_have_count(3)
    expect(asked.locator(".option", has_text="Your answer")).to_contain_text("this one")
    expect(asked.locator(".chip:visible")).to_have_count(0)
    expect(student.latest.locator(".said .katex")).to_be_visible()


def test_the_question_can_be_answered_by_button_after_a_hint_and_a_wrong_try(student):
    student.join("markup").reach_question()
    student.press(student.chip("hint"))
    expect(student.live_options).to_have_count(3)
    student.press(student.live_options.filter(has_text="underlined"))
    expect(student.latest.locator('[data-verdict="incorrect"]')).to_contain_text("Incorrect")

    student.press(student.live_options.filter(has_text="this one"))

    expect(student.latest.locator('[data-verdict="correct"]')).to_be_visible()


def test_several_options_toggle_and_go_as_letters(student):
    student.join("markup").open_topic("wide")
    student.reach_question()
    submit = student.page.get_by_role("button", name="Submit")
    expect(submit).to_be_disabled()
    for index in (2, 1, 0, 1):
        student.live_options.nth(index).click()
    expect(student.page.get_by_role("button", pressed=True)).to_have_count(2)

    student.press(submit)

    assert student.stored_texts()[-1] == "A, C"
    expect(student.latest.locator('[data-verdict="correct"]')).to_be_visible()


def test_a_long_turn_is_read_from_its_top_also_after_its_picture_loads(phone_student):
    student, page = phone_student, phone_student.page
    page.route("**/square.svg", lambda route: None)
    student.join("markup")
    student.open_topic("wide")
    picture = student.latest.get_by_role("img", name="A square")
    expect(picture).to_have_js_property("complete", False)
    page.unroute_all()
    expect(picture).not_to_have_js_property("naturalWidth", 0)

    expect(student.latest.locator(".said")).to_be_in_viewport(ratio=1)
    expect(student.turns.first).not_to_be_in_viewport(ratio=0.01)
    expect(student.latest.locator(".chips").last).not_to_be_in_viewport()
    page.get_by_role("button", name="More below").click()
    expect(student.latest.locator(".said")).not_to_be_in_viewport()


def test_maths_pictures_and_video_of_the_bundled_course(student):
    page = student.join("statistics").page
    student.open_topic("probability")
    student.answer_rightly()
    student.say("show me a picture")
    expect_loaded(page.locator(".reply img").last)
    student.say("show me a video")

    video = page.locator(".reply video").last
    expect(video).to_have_attribute("aria-label", re.compile(r"\w+ \w+"))
    assert video.evaluate("video => [video.controls, video.muted, video.playsInline]") == [True, True, True]
    video.evaluate("video => video.play()")
    expect(video).not_to_have_js_property("currentTime", 0)
    assert video.evaluate("video => video.videoWidth") > 0
    expect(page.locator(".reply .katex").first).to_be_visible()
    expect(page.locator(".bad-formula")).to_have_count(0)
    assert page.evaluate("[...document.fonts].some(font => font.family.includes('KaTeX') && font.status == 'loaded')")


def test_a_source_opens_the_reading_page_at_its_section(student):
    student.join("statistics").answer_rightly()
    source = student.page.locator(".sources a").last
    source_title = source.inner_text()
    with student.page.context.expect_page() as opened:
        source.click()

    heading = opened.value.locator("section.cited > h2")
    expect(heading).to_be_in_viewport()
    assert heading.inner_text() in source_title
