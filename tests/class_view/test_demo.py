import re

from sqlalchemy import func, select

from tests.console.school import School
from tutor_core.class_view.questions import question_figures
from tutor_core.demo.course import MISKEYED
from tutor_core.inbox.kinds import KINDS
from tutor_core.learner.replay import replay
from tutor_core.storage import tables


def rows_by_table(school):
    with school.store.reading() as connection:
        counted = (table for table in tables.metadata.sorted_tables if table is not tables.plots)
        return {table.name: connection.scalar(select(func.count()).select_from(table)) for table in counted}


def test_the_demo_fills_the_console_beside_a_real_class_and_goes_without_a_trace(tmp_path, statistics, quick_hashes):
    school = School(tmp_path, [statistics])
    browser, other = school.instructor(), school.instructor("Other")
    school.pupil("Real").step()
    before = rows_by_table(school)
    assert "Make a demo class" in browser.visit("/console").text
    overview = browser.submit("/console/demo")
    course = overview.url.path.rsplit("/", 1)[1]
    assert browser.submit("/api/v1/instructor/demo").json()["course"] == course

    sections = set(re.findall(rf'<a href="(/console/courses/{course}(?:/\w+)?)"', overview.text))
    for page in map(browser.get, sections):
        assert page.status_code == 404 or "Its students are simulated" in page.text, page.url
    everyone = browser.data(f"courses/{course}/class")["students"]
    assert [each["name"] for each in everyone] == [f"Simulated student {number}" for number in range(1, 25)]
    assert len({each["mastered"] for each in everyone}) > 3
    assert MISKEYED in [
        each.id for each in question_figures(school.store, school.tutor.classrooms[course]) if each.doubt
    ]
    with school.store.reading() as connection:
        assert set(connection.scalars(select(tables.inbox_items.c.kind))) == set(KINDS)
        assert connection.scalar(select(func.max(tables.turns.c.at))).replace(tzinfo=None) <= school.now.replace(
            tzinfo=None
        )
    first = school.store.student_by_id(everyone[0]["id"])
    assert school.store.snapshot(first)[1] == replay(school.store.event_log(first))

    assert [each["name"] for each in browser.data("courses/statistics/class")["students"]] == ["Real"]
    assert "simulated" not in browser.get("/console/courses/statistics/class").text.lower()
    assert school.stranger().get("/", follow_redirects=False).headers["location"] == "/chat/statistics"
    assert other.get(f"/console/courses/{course}").status_code == 404

    browser.submit(f"/console/courses/{course}/settings/delete")
    assert rows_by_table(school) == before
    assert list(school.site.home.uploads.iterdir()) == []
