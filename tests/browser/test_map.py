import re

from playwright.sync_api import expect


def test_the_map_draws_the_graph_and_follows_progress(student):
    page = student.join("statistics").page
    progress = student.fetch("progress")
    first = progress["current"]
    expect(page.locator(".topic")).to_have_count(15)
    expect(page.locator(".line")).to_have_count(sum(len({*t["requires"], *t["suggests"]}) for t in progress["topics"]))
    expect(student.topic(first)).to_have_attribute("aria-current", "step")
    expect(student.topic("histograms")).to_contain_text("Locked")

    student.answer_until_mastered(first)

    expect(student.topic(first)).to_contain_text(re.compile(r"Mastered.*\d\d%"))
    expect(student.topic("histograms")).not_to_contain_text("Locked")
    expect(page.locator(".map-summary")).to_have_text("1 of 15 mastered")
    colours = page.locator(".legend .stop").evaluate_all("all => all.map(stop => getComputedStyle(stop).borderColor)")
    assert len(set(colours)) == 5


def test_a_topic_opens_from_the_map_and_a_goal_is_marked(student):
    student.join("statistics").open_topic("probability")
    expect(student.topic("probability")).to_have_attribute("aria-current", "step")
    student.say("I need to learn regression")
    expect(student.topic("regression")).to_contain_text("Goal")


def test_on_a_phone_the_map_is_a_drawer(phone_student):
    student = phone_student.join("statistics")
    expect(student.topic("probability")).to_be_hidden()
    student.open_topic("probability")
    expect(student.page.get_by_role("dialog")).to_be_hidden()
    expect(student.page.locator(".header-topic")).to_contain_text("Probability")


def test_no_line_runs_through_another_topic_in_a_large_graph(student):
    student.join("markup")
    topics = [
        {"id": str(n), "requires": [str(n * 7 // 9)] if n else [], "suggests": [str(n - 3)] if n > 20 else []}
        for n in reversed(range(200))
    ]
    layout = student.page.evaluate("async t => (await import('/static/js/map-layout.js')).layOut(t)", topics)

    lanes = [stop["lane"] for stop in layout["stops"]]
    assert len(lanes) == 200
    assert len(layout["edges"]) == sum(len({*topic["requires"], *topic["suggests"]}) for topic in topics)
    for edge in layout["edges"]:
        assert edge["from"] < edge["to"]
        assert lanes[edge["from"]] not in lanes[edge["from"] + 1 : edge["to"]]


def test_placement_and_style_show_on_the_map(student):
    page = student.join("statistics").page
    student.press(student.chip("Test what I already know"))
    while problem := student.problem:
        student.answer_rightly() if problem.topics[0] in ("sampling", "histograms") else student.say("idk")
    expect(student.topic("histograms")).to_contain_text(re.compile("Skipped.*check in 4 days"))
    expect(page.locator(".map-summary")).to_have_text("0 of 15 mastered, 2 skipped")

    page.get_by_text("How you like to learn").click()
    choice = page.locator(".style").get_by_role("button", name="Big picture first")
    student.press(choice)
    expect(choice).to_have_attribute("aria-pressed", "true")
    student.say("undo that")
    expect(choice).to_have_attribute("aria-pressed", "false")
