import pytest
from playwright.sync_api import expect

from tests.browser.student import Student


def test_joining_starts_a_lesson_and_hides_the_code(student, server):
    page = student.page
    page.goto(server.link("statistics"))
    expect(page.get_by_text("Your instructor can read this chat")).to_be_visible()
    page.get_by_role("button", name="Start learning").click()
    expect(page.get_by_role("alert")).to_contain_text("Enter your name")

    student.join("statistics")

    expect(page.get_by_role("log").locator('[data-kind="lesson"], [data-kind="question"]').first).to_be_visible()
    expect(page).to_have_url(f"{server.url}/chat/statistics")
    expect(page.locator(".credit")).not_to_be_empty()


@pytest.mark.usefixtures("failing_requests")
def test_a_wrong_code_can_be_replaced_by_the_link(student, server):
    page = student.page
    page.goto(f"{server.url}/chat/statistics?code=wrong")
    page.get_by_label("Your name").fill("Student")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).not_to_be_empty()
    expect(page.get_by_label("Course link or code")).to_be_focused()

    page.get_by_label("Course link or code").fill(server.link("statistics"))
    page.keyboard.press("Enter")

    expect(student.turns).to_have_count(1)


def test_each_course_has_its_own_student(student, server):
    student.join("statistics")
    student.page.goto(server.link("markup"))
    expect(student.page.get_by_label("Your name")).to_be_visible()


def test_leaving_warns_then_forgets_the_student_in_every_tab(student, server):
    page = student.join("markup").page
    other_tab = Student(page.context.new_page(), server)
    other_tab.page.goto(page.url)
    expect(other_tab.turns).to_have_count(1)
    student.box.fill("private draft")

    page.get_by_role("button", name="Leave").click()
    expect(page.get_by_role("dialog")).to_contain_text("you will need a personal link")
    page.get_by_role("button", name="Stay").click()
    expect(student.box).to_have_value("private draft")
    page.get_by_role("button", name="Leave").click()
    page.get_by_role("button", name="Leave this browser").click()

    expect(page.get_by_label("Your name")).to_be_visible()
    expect(other_tab.page.get_by_label("Your name")).to_be_visible()
    assert page.evaluate("localStorage.length") == 0


@pytest.mark.usefixtures("failing_requests")
def test_an_unknown_token_returns_to_the_form_and_keeps_the_text(student):
    page = student.join("markup").page
    page.route("**/api/v1/messages", lambda route: route.continue_(headers={"Content-Type": "application/json"}))
    student.type("my long answer")
    expect(page.get_by_role("alert")).to_contain_text("join again")
    page.unroute_all()

    page.get_by_label("Your name").fill("Student")
    page.keyboard.press("Enter")

    expect(student.turns).to_have_count(1)
    expect(student.box).to_have_value("my long answer")


def test_the_chat_works_where_storage_is_blocked(student):
    student.page.add_init_script("Object.defineProperty(window, 'localStorage', { get() { throw new Error(); } })")
    student.join("markup").say("hello")
    expect(student.latest.locator(".reply").first).to_be_visible()
