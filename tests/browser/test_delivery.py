"""Reloads, lost connections and refusals: every message is taken once, and nothing typed is lost."""

import pytest
from playwright.sync_api import expect

from tests.browser.student import MESSAGES, Student
from tutor_core.grading import typed_key

pytestmark = pytest.mark.usefixtures("failing_requests")


@pytest.fixture
def answer(student):
    """The right answer to a typed question that is open on the page."""
    student.join("markup").open_topic("sums")
    return typed_key(student.reach_question().key)


def test_a_reload_keeps_history_the_open_question_and_the_draft(student):
    student.join("markup").reach_question()
    student.press(student.chip("hint"))
    student.box.fill("half a thought")
    before = student.turns.all_text_contents()

    student.page.reload()

    expect(student.turns).to_have_text(before)
    expect(student.box).to_have_value("half a thought")
    student.answer_rightly()
    expect(student.latest.locator('[data-verdict="correct"]')).to_be_visible()
    assert len(student.stored_texts()) == len(before) + 1


def test_a_message_written_offline_goes_when_the_connection_returns(student, answer):
    student.page.context.set_offline(True)
    with student.turn():
        student.type(answer)
        expect(student.status).to_contain_text("will be sent again")
        student.page.context.set_offline(False)

    expect(student.latest.locator('[data-verdict="correct"]')).to_be_visible()
    expect(student.status).to_be_empty()
    assert student.stored_texts().count(answer) == 1


def lose_the_reply(route):
    route.fetch()
    route.abort()


def test_a_lost_reply_is_fetched_again_without_a_second_turn(student, answer):
    student.page.route(MESSAGES, lose_the_reply, times=1)
    student.say(answer)
    expect(student.latest.locator('[data-verdict="correct"]')).to_be_visible()
    assert student.stored_texts().count(answer) == 1


@pytest.mark.parametrize("failure", [lose_the_reply, lambda route: route.abort()], ids=["arrived", "never arrived"])
def test_a_pending_message_survives_a_reload(student, answer, failure):
    page = student.page
    before = student.turns.count()
    page.route(MESSAGES, failure)
    student.type(answer)
    expect(student.status).to_contain_text("will be sent again")
    page.goto("about:blank")
    page.unroute_all()

    page.go_back()

    expect(student.turns).to_have_count(before + 1)
    expect(student.latest.locator('[data-verdict="correct"]')).to_be_visible()
    assert student.stored_texts().count(answer) == 1


@pytest.mark.parametrize("status", [429, 503])
def test_a_busy_server_is_asked_again_when_it_says_with_the_same_id(student, answer, status):
    page = student.page
    page.clock.install(time=0)
    page.clock.pause_at(3600)
    ids = []
    page.on("request", lambda request: request.method == "POST" and ids.append(request.post_data_json["id"]))
    refusal = {"status": status, "headers": {"Retry-After": "30"}, "json": {"error": "Too busy."}}
    page.route(MESSAGES, lambda route: route.fulfill(**refusal), times=1)
    student.type(answer)
    expect(student.status).to_contain_text("Too busy.")

    page.clock.run_for(29_000)
    assert answer not in student.stored_texts()
    assert len(ids) == 1
    with student.turn():
        page.clock.run_for(2_000)

    assert ids == [ids[0], ids[0]]


def test_a_refused_message_comes_back_with_the_reason(student):
    too_long = "x" * 4001
    student.join("markup").type(too_long)
    expect(student.status).to_contain_text("characters")
    expect(student.box).to_have_value(too_long)
    expect(student.page.locator(".turn")).to_have_count(1)


def test_cancelling_a_stuck_message_gives_it_back_beside_newer_text(student):
    student.join("markup").page.route(MESSAGES, lambda route: route.abort())
    student.type("first")
    student.box.fill("second")
    student.page.get_by_role("button", name="Cancel").click()
    expect(student.box).to_have_value("first\nsecond")


def test_text_typed_during_a_turn_waits_in_the_box(student, answer):
    held = []
    student.page.route(MESSAGES, lambda route: held.append(route))
    with student.turn():
        student.type(answer)
        expect(student.page.locator(".typing")).to_be_visible()
        student.type("and another thing")
        expect(student.status).to_contain_text("One moment")
        (route,) = held
        route.continue_()

    expect(student.box).to_have_value("and another thing")
    expect(student.page.locator(".typing")).to_be_hidden()


def test_a_double_click_is_one_answer(student):
    student.join("markup").reach_question()
    before = len(student.stored_texts())
    with student.turn():
        student.live_options.first.evaluate("option => { option.click(); option.click(); }")
    assert len(student.stored_texts()) == before + 1


def test_a_second_tab_catches_up_on_focus(student, server, answer):
    other_tab = Student(student.page.context.new_page(), server)
    other_tab.page.goto(student.page.url)
    expect(other_tab.turns).to_have_count(student.turns.count())
    student.say(answer)
    other_tab.say("hello")

    other_tab.page.evaluate("dispatchEvent(new Event('focus'))")

    expect(other_tab.page.locator(".said")).to_have_text([f"You: {text}" for text in student.stored_texts()])


def test_earlier_turns_load_on_request(student):
    page = student.join("markup").page
    for number in range(104):
        student.fetch("messages", id=f"filler-{number}", text=f"hello {number}")
    page.reload()
    expect(student.turns).to_have_count(100)

    page.get_by_role("button", name="Show earlier").click()

    expect(page.locator(".typed")).to_have_text([f"hello {number}" for number in range(104)])
    expect(page.get_by_text("hello 4", exact=True)).to_be_in_viewport()
    expect(page.get_by_role("button", name="Show earlier")).to_be_hidden()
