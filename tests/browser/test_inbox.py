import re

from playwright.sync_api import expect

from tutor_core.instructors import Accounts


def test_an_instructors_answer_reaches_the_student_and_then_the_next_one(new_student, server):
    first = new_student().join("statistics", "First student")
    first.say("When is the midterm exam?")
    expect(first.latest.locator('[data-kind="no_answer"]')).to_be_visible()
    options, chips = first.live_options.all_inner_texts(), first.page.locator(".chips .chip:visible").all_inner_texts()
    assert options
    assert chips

    console = new_student().page
    Accounts(server.store).add("The lecturer", "a long enough password", ["statistics"])
    console.goto(f"{server.url}/console/sign-in")
    console.get_by_role("textbox", name="Name").fill("The lecturer")
    console.get_by_label("Password").fill("a long enough password")
    console.get_by_role("button", name="Sign in").click()
    console.locator('main a[href="/console/courses/statistics"]').click()
    console.get_by_role("link", name=re.compile(r"^Inbox \d+")).click()
    console.get_by_role("link", name="Not answered").click()
    item = console.locator("article", has_text="When is the midterm exam?")
    item.locator("summary", has_text="Reply").click()
    item.get_by_label("Your reply").fill("On 3 May, at <b>ten</b>.")
    item.get_by_label("Save it").check()
    item.get_by_role("button", name="Send").click()
    expect(console.get_by_role("status")).to_contain_text("Sent to")

    message = first.page.locator("[data-author]")
    for words in ("A message from your instructor", "The lecturer", "When is the midterm exam?", "at <b>ten</b>."):
        expect(message).to_contain_text(words)
    expect(first.live_options).to_have_text(options, use_inner_text=True)
    expect(first.page.locator(".chips .chip:visible")).to_have_text([*chips, "Reply to my instructor"])
    first.press(first.page.get_by_role("button", name="Reply to my instructor"))
    first.say("skip it, I am away that day")
    console.get_by_role("link", name="All open").click()
    expect(console.locator("blockquote", has_text="skip it, I am away that day")).to_be_visible()

    second = new_student().join("statistics", "Second student")
    second.say("what day is the midterm")
    expect(second.latest.locator('[data-kind="answer"]')).to_contain_text(re.compile("The lecturer.*On 3 May", re.S))
