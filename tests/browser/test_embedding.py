import re
from datetime import UTC, datetime

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import DESKTOP, PATIENCE_MS
from tests.browser.host_site import HostSite, Visitor
from tests.browser.student import MESSAGES, expect_loaded
from tests.browser.test_accessibility import serious_faults
from tests.hosts.signing import signed
from tutor_core.hosts.settings import HostSettings
from tutor_core.instructors import Accounts
from tutor_core.privacy.records import erase_student, students_of

# What a browser does to a frame when third-party storage is blocked.
BLOCK_FRAMES_STORAGE = """if (parent !== window) for (const name of ["localStorage", "sessionStorage"])
  Object.defineProperty(window, name, { get() { throw new DOMException("Access is denied", "SecurityError"); } })"""


@pytest.fixture
def site(server):
    with HostSite(server.url) as site:
        site.data, site.settings = {"course": "statistics"}, HostSettings(server.store, "statistics")
        site.secret = site.settings.add_secret(site.settings.allow(site.url), datetime.now(UTC))
        yield site


@pytest.fixture
def visit(browser, server, site):
    """Fails the test if a page throws, sets a cookie, or puts a secret in an address."""
    contexts, thrown, addresses = [], [], []

    def open_site(**options):
        context = browser.new_context(**{"viewport": DESKTOP, "reduced_motion": "reduce", **options})
        contexts.append(context)
        context.set_default_timeout(PATIENCE_MS)
        context.add_init_script(BLOCK_FRAMES_STORAGE)
        context.on("weberror", lambda error: thrown.append(str(error.error)))
        context.on("request", lambda sent: addresses.append(sent.url))
        visitor = Visitor(context.new_page(), server)
        visitor.errors = []
        context.on("console", lambda message: message.type == "error" and visitor.errors.append(message.text))
        visitor.tab.goto(site.url)
        return visitor

    yield open_site
    cookies = [cookie for context in contexts for cookie in context.cookies()]
    for context in contexts:
        context.close()
    assert (thrown, cookies) == ([], [])
    assert {name for url in addresses for name in re.findall(r"[?&#](\w+)=", url)} <= {"origin", "order", "after"}
    assert all(url.startswith((site.url, server.url, "data:")) for url in addresses)


def student_named(server, name):
    (found,) = (each for each in students_of(server.store, "statistics") if each["name"] == name)
    return server.store.student_by_id(found["id"])


def complaint(visitor):
    for _ in range(100):
        if found := [error for error in visitor.errors if error.startswith("Tutorloop:")]:
            return found[0]
        visitor.tab.wait_for_timeout(100)
    raise AssertionError(visitor.errors)


def test_a_visitor_joins_by_keyboard_and_the_chat_follows_them_round_the_site(server, site, visit):
    site.data["code"] = server.link("statistics").partition("code=")[2]
    visitor = visit()
    tab = visitor.tab
    expect(visitor.launcher).to_have_css("font-size", "16px")
    expect(tab.locator("h1")).to_have_css("font-family", "Georgia, serif")
    visitor.launcher.press("Enter")
    expect(visitor.page.get_by_label("Your name")).to_be_focused()
    with visitor.turn():
        tab.keyboard.type("Keyboard visitor\n")
    visitor.say("what is a z-score?")
    expect(visitor.latest.locator(".katex").first).to_be_visible()
    assert visitor.frame.evaluate("document.fonts.load('1em KaTeX_Main').then((fonts) => fonts.length)") > 0
    with tab.context.expect_page() as opened:
        visitor.latest.locator(".sources a").first.click()
    expect(opened.value.locator("section.cited")).to_be_visible()
    opened.value.close()
    assert (serious_faults(tab), serious_faults(visitor.frame)) == ([], [])

    visitor.box.fill("half a thought")
    tab.get_by_role("link", name="Next week").click()
    expect(visitor.turns).to_have_count(2)
    expect(visitor.box).to_have_value("half a thought")
    assert tab.evaluate("document.activeElement === document.body")

    visitor.page.get_by_role("button", name="Map", exact=True).click()
    tab.keyboard.press("Escape")
    expect(visitor.page.locator("dialog[open]")).to_have_count(0)
    expect(visitor.launcher).to_have_attribute("aria-expanded", "true")
    tab.keyboard.press("Escape")
    expect(visitor.launcher).to_have_attribute("aria-expanded", "false")
    expect(visitor.launcher).to_be_focused()
    tab.keyboard.press("Enter")
    expect(visitor.box).to_be_focused()
    assert visitor.errors == []


def test_inside_an_element_with_an_identity_in_the_tag(site, visit):
    site.data |= {"into": "#tutor", "identity": signed(site.secret, name="Inline visitor")}
    visitor = visit()
    expect(visitor.name).to_have_text("Inline visitor")
    expect(visitor.launcher).to_have_count(0)
    expect(visitor.page.get_by_role("button", name=re.compile("Leave|Other device"))).to_have_count(0)
    expect(visitor.latest).to_be_visible()
    assert visitor.tab.evaluate("document.activeElement === document.body")
    visitor.open_topic("sampling")
    visitor.say("show me a picture")
    expect_loaded(visitor.page.locator(".prose img").last)

    visitor.tab.evaluate("tutor.replaceWith(Object.assign(document.createElement('div'), { id: 'tutor' }))")
    expect(visitor.turns).to_have_count(3)
    assert visitor.tab.evaluate("Object.keys({ ...localStorage, ...sessionStorage }).join()").count("token") == 0
    visitor.tab.evaluate("document.scripts[0].remove(), tutor.replaceChildren()")
    expect(visitor.tab.locator("iframe")).to_have_count(0)
    assert visitor.errors == []


def test_on_a_phone_it_takes_the_screen_and_tells_of_an_instructors_reply(server, site, visit):
    site.data["identity_url"], site.user = "/identity", "phone visitor"
    visitor = visit(viewport={"width": 340, "height": 640}, is_mobile=True, has_touch=True)
    visitor.open()
    assert visitor.tab.locator("dialog").bounding_box() == {"x": 0, "y": 0, "width": 340, "height": 640}
    assert serious_faults(visitor.tab) == []
    visitor.tab.get_by_role("button", name="Close").tap()

    accounts, student = Accounts(server.store), student_named(server, "phone visitor")
    token = accounts.new_token(accounts.add("Host's instructor", "a long enough password", ["statistics"]))
    server.http.post(
        f"/api/v1/instructor/courses/statistics/conversations/{student.id}/message",
        data={"text": "See me on Monday."},
        headers={"Authorization": f"Bearer {token}"},
    ).raise_for_status()
    expect(visitor.launcher).to_contain_text("New message", use_inner_text=True)
    visitor.open()
    expect(visitor.latest).to_contain_text("See me on Monday.")


def test_a_shared_computer_a_new_secret_and_an_erased_student(server, site, visit):
    site.data["identity_url"], site.user = "/identity", "first user"
    visitor = visit()
    visitor.open()

    (old,) = next(each.secrets for each in site.settings.sites() if each.name == site.url)
    site.secret = site.settings.add_secret(site.url, datetime.now(UTC))
    site.settings.revoke(old.id)
    visitor.say("thanks")

    # The first user's token runs out under a message, and by then the second has signed in.
    site.user = "second user"
    visitor.tab.route(MESSAGES, lambda route: route.fulfill(status=401), times=1)
    visitor.type("private words")
    expect(visitor.name).to_have_text("second user")
    expect(visitor.turns).to_have_count(1)
    expect(visitor.box).to_have_value("")
    second = student_named(server, "second user")
    assert [turn.text for turn in server.store.history(second, None, False, 10)] == ["Start"]

    erase_student(server.store, second)
    visitor.come_back()
    expect(visitor.page.get_by_role("button", name="Start a new chat")).to_be_visible()
    assert "second user" not in str(students_of(server.store, "statistics"))

    site.user = None
    visitor.come_back()
    expect(visitor.page.locator("h1")).to_have_text("Sign in to this site to use the tutor.")
    visitor.tab.evaluate("identity => Tutorloop.statistics.identify(identity)", signed(site.secret, "first user"))
    expect(visitor.turns).to_have_count(2)

    visitor.tab.evaluate("identity => Tutorloop.statistics.identify(identity)", signed(site.secret, life=-100))
    expect(visitor.page.locator("h1")).to_contain_text("Reload this page")
    assert complaint(visitor) == "Tutorloop: The identity has expired."


def test_an_origin_that_is_not_allowed_is_told_why_and_cannot_pass_for_another(site, visit):
    site.settings.disallow(site.url)
    site.data["into"] = "#tutor"
    visitor = visit()
    expect(visitor.page.locator("main")).to_contain_text(f"{site.url} is not allowed")
    assert "Put it on your site" in complaint(visitor)

    site.settings.allow("https://example.edu")
    visitor.errors.clear()
    visitor.tab.add_init_script("window.origin = 'https://example.edu'")
    visitor.tab.reload()
    assert "the chat did not load" in complaint(visitor)
    assert any("frame-ancestors" in error for error in visitor.errors)
    expect(visitor.tab.get_by_text("The tutor can’t be shown just now.")).to_be_visible()
