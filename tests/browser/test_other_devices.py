"""A student carries on elsewhere, by a code or by a personal link."""

from playwright.sync_api import expect

from tutor_core.roster.passes import renew_personal_pass


def test_a_code_carries_the_chat_to_another_device(student, phone_student, server, failing_requests):
    student.join("statistics").say("thanks, from my laptop")
    student.page.get_by_role("button", name="Other device").click()
    code, phone = student.page.locator(".device-code").inner_text(), phone_student.page
    phone.goto(f"{server.url}/chat/statistics")
    phone.get_by_role("button", name="joined before").click()
    for typed in ("wrong", code.lower()):
        phone.get_by_label("the code from your other device").fill(typed)
        phone.get_by_role("button", name="Carry on").click()
        expect(
            phone.get_by_text("wrong, used or out of date" if typed == "wrong" else "from my laptop")
        ).to_be_visible()


def test_a_personal_link_asks_before_it_takes_over_a_browser(student, server):
    owner = server.join(name="Owner of the link")
    secret = renew_personal_pass(server.store, server.store.student_with(f"token:{owner.token}"))
    page, asked = student.join("statistics").page, []
    page.on("dialog", lambda dialog: (asked.append(dialog.message), dialog.accept()))
    page.goto(f"{server.url}/chat/statistics#pass={secret}")
    expect(page.locator(".header-name")).to_have_text("Owner of the link")
    assert (len(asked), "pass=" in page.url) == (1, False)
