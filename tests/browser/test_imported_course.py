import pytest
from playwright.sync_api import expect

from tests.browser.student import expect_loaded

TOPICS_WITH_FIGURES = ["Stem-and-Leaf Graphs", "with Known Standard Deviations", "The Regression Equation"]


@pytest.mark.usefixtures("oatutor_course")
def test_a_student_masters_three_imported_topics_with_figures_and_maths(student):
    topics = student.join("oatutor-stats").fetch("progress")["topics"]
    student.page.get_by_label("Find a topic").fill("no such topic")
    expect(student.page.get_by_text("No topic has that name")).to_be_visible()

    for title in TOPICS_WITH_FIGURES:
        (topic_id,) = (topic["id"] for topic in topics if title in topic["title"])
        student.page.get_by_label("Find a topic").fill(title)
        expect(student.topic(topics[0]["id"])).to_be_hidden()
        first_turn = student.turns.count()
        student.open_topic(topic_id)
        student.answer_until_mastered(topic_id)

        expect(student.topic(topic_id)).to_contain_text("Mastered")
        turns = student.turns.all()[first_turn:]
        figures = [figure for turn in turns for figure in turn.locator("img").all()]
        assert figures
        for figure in figures:
            expect_loaded(figure)
        assert any(turn.locator(".katex").first.is_visible() for turn in turns)

    expect(student.page.locator(".bad-formula")).to_have_count(0)
    expect(student.page.locator(".credit")).to_contain_text("OATutor")
