from pathlib import Path

import pytest
from playwright.sync_api import expect

from tutor_core.grading import typed_key

AXE = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"


def serious_faults(page):
    assert AXE.exists(), "run `npm ci` to install axe-core"
    page.evaluate(AXE.read_text(encoding="utf-8"))
    return [
        (violation["id"], node["html"], node["failureSummary"])
        for violation in page.evaluate("axe.run()")["violations"]
        for node in violation["nodes"]
        if node["impact"] in ("serious", "critical")
    ]


@pytest.mark.parametrize("width", [1280, 360])
@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_axe_finds_no_serious_fault(new_student, server, scheme, width):
    student = new_student(color_scheme=scheme, viewport={"width": width, "height": 800})
    page = student.page
    page.goto(server.link("statistics"))
    page.get_by_role("button", name="Start learning").click()
    assert serious_faults(page) == []

    student.join("statistics").answer_until_mastered("sampling")
    student.say("I need to learn regression")
    if width < 900:
        page.get_by_role("button", name="Map", exact=True).click()
    expect(student.topic("regression")).to_contain_text("Goal")
    assert serious_faults(page) == []

    page.evaluate("localStorage.clear()")
    student.join("markup").reach_question()
    student.press(student.live_options.filter(has_text="underlined"))
    student.say("hint")
    assert serious_faults(page) == []
    student.say("show me the solution")
    student.open_topic("wide")
    assert serious_faults(page) == []

    page.goto(page.locator(".sources a").last.get_attribute("href"))
    expect(page.locator("section.cited")).to_be_visible()
    assert serious_faults(page) == []


def tab_to(page, target):
    for _ in range(40):
        page.keyboard.press("Tab")
        if target.evaluate("node => node === document.activeElement"):
            expect(target).to_have_css("outline-style", "solid")
            return
    raise AssertionError(f"Tab never reaches {target}")


def test_a_lesson_by_keyboard_alone(new_student, server):
    student = new_student(viewport={"width": 700, "height": 800})
    page, keys = student.page, student.page.keyboard
    page.goto(server.link("markup"))
    expect(page.get_by_label("Your name")).to_be_focused()
    with student.turn():
        keys.type("Student\n")
    expect(student.latest.locator(".replies")).to_be_focused()

    tab_to(page, student.chip("question"))
    with student.turn():
        keys.press("Enter")
    tab_to(page, student.live_options.filter(has_text="this one"))
    with student.turn():
        keys.press("Space")
    expect(student.latest.locator('[data-verdict="correct"]')).to_be_visible()
    expect(page.locator(".conversation :focus")).to_have_count(1)

    opener = page.get_by_role("button", name="Map", exact=True)
    tab_to(page, opener)
    keys.press("Enter")
    expect(page.locator(".topic:focus")).to_be_visible()
    keys.press("Escape")
    expect(page.get_by_role("dialog")).to_be_hidden()
    expect(opener).to_be_focused()

    with student.turn():
        for key in ("Enter", "Home", "ArrowDown", "ArrowDown", "Enter"):
            keys.press(key)
    expect(student.latest.locator(".replies")).to_be_focused()
    tab_to(page, student.chip("question"))
    with student.turn():
        keys.press("Enter")
    expect(student.box).to_be_focused()
    with student.turn():
        keys.type(f"{typed_key(student.problem.key)}\n")
    expect(student.latest.locator('[data-verdict="correct"]')).to_be_visible()
    expect(student.box).to_be_focused()


def test_typing_after_a_button_press_goes_to_the_box(student):
    student.join("markup")
    expect(student.latest.locator(".replies")).to_be_focused()
    student.page.keyboard.type("why?")
    expect(student.box).to_have_value("why?")


def test_a_formula_in_an_option_is_part_of_its_name(student):
    student.join("markup").reach_question()
    expect(student.page.get_by_role("button", name="1 divided by 2")).to_be_visible()


def test_only_new_turns_are_announced(student):
    student.join("markup").page.reload()
    expect(student.turns).to_have_count(1)
    student.say("hello")
    expect(student.page.get_by_role("log").locator(".said")).to_have_text(["You: hello"])


def scrolls_sideways(page):
    return page.evaluate(
        """[document.documentElement, ...document.querySelectorAll('.join, .viewport, .header, .dock, .map-body')]
            .some(node => node.scrollWidth > node.clientWidth) || innerWidth > screen.width"""
    )


def test_wide_content_scrolls_inside_itself_on_a_phone(phone_student, server):
    student, page = phone_student, phone_student.page
    page.goto(server.link("markup"))
    expect(page.get_by_label("Your name")).to_be_visible()
    assert not scrolls_sideways(page)

    student.join("markup").say("w" * 200)
    student.open_topic("wide")
    for selector in (".formula", ".table-frame", "pre"):
        scroller = student.latest.locator(selector)
        expect(scroller).to_have_attribute("tabindex", "0")
        scroller.press("ArrowRight")
        expect(scroller).not_to_have_js_property("scrollLeft", 0)
    assert not scrolls_sideways(page)
    page.get_by_role("button", name="Map", exact=True).click()
    assert not scrolls_sideways(page)

    page.goto(page.locator(".sources a").last.get_attribute("href"))
    expect(page.locator(".formula")).to_be_visible()
    assert not scrolls_sideways(page)
