"""Every route of the console, present and future, is closed to all but its course's instructor."""

import re
from dataclasses import replace

import pytest
from sqlalchemy import select

from tests.console.school import School
from tutor_core.storage import tables

SIGNING_IN = ("/console/sign-in", "/console/set-up")


@pytest.fixture
def school(tmp_path, statistics, quick_hashes):
    return School(tmp_path, [statistics, replace(statistics, id="other")])


@pytest.fixture
def pupil(school):
    pupil = school.pupil("Private name", "statistics")
    for intent in ("greet", "human", "report"):
        pupil.do(intent, "private words")
    pupil.step(right=False)
    return pupil


def routes(school, pupil, course="statistics", about=""):
    """Each method and address, filled in so that it names something real wherever it can."""
    real = {"course": course, "student": pupil.id, "question": next(iter(pupil.learner.questions))}
    found = [
        (method.upper(), re.sub(r"\{(\w+)\}", lambda name: real.get(name[1], "1"), path))
        for path, methods in school.app.openapi()["paths"].items()
        if path.startswith(("/console", "/api/v1/instructor")) and path not in SIGNING_IN and about in path
        for method in methods
    ]
    assert found
    return found


def everything_stored(school):
    with school.store.reading() as connection:
        return {table.name: connection.execute(select(table)).all() for table in tables.metadata.sorted_tables}


@pytest.mark.parametrize("who", ["stranger", "student's header", "student's cookie"])
def test_no_route_opens_without_an_instructor(school, instructor, pupil, who):
    browser, before = school.stranger(), everything_stored(school)
    browser.visit("/console/sign-in")
    if who == "student's cookie":
        browser.cookies["tutorloop_session"] = pupil.token
    headers = {"X-CSRF-Token": browser.csrf} | (pupil.headers if who == "student's header" else {})
    for method, path in routes(school, pupil):
        answer = browser.request(method, path, headers=headers, follow_redirects=False)
        is_sent_to_sign_in = answer.headers.get("location", "").startswith("/console/sign-in?")
        assert answer.status_code == 401 if path.startswith("/api") else is_sent_to_sign_in, (method, path)
    assert everything_stored(school) == before


def test_no_route_opens_anothers_course(school, pupil):
    browser, before = school.instructor(courses=["other"]), everything_stored(school)
    for method, path in routes(school, pupil, about="{course}"):
        assert browser.request(method, path, headers={"X-CSRF-Token": browser.csrf}).status_code == 404, (method, path)
    assert everything_stored(school) == before


def test_nothing_of_anothers_students_shows_through_ones_own_course(school, pupil):
    browser = school.instructor(courses=["other"])
    for method, path in routes(school, pupil, course="other"):
        if method == "GET" or pupil.id in path:
            answer = browser.request(method, path, headers={"X-CSRF-Token": browser.csrf})
            assert "private name" not in answer.text.lower(), (method, path)
            assert "private words" not in answer.text, (method, path)
            assert answer.status_code in ((404,) if pupil.id in path else (200, 404, 422)), (method, path)


def test_no_change_is_made_without_the_csrf_token(school, instructor, pupil):
    before = everything_stored(school)
    for method, path in routes(school, pupil):
        if method != "GET":
            assert instructor.request(method, path, data={"csrf": "forged"}).status_code == 403, (method, path)
    assert everything_stored(school) == before


def test_looking_changes_nothing_and_is_not_cached_or_framed(school, instructor, pupil):
    before = everything_stored(school)
    for method, path in routes(school, pupil):
        if method == "GET":
            answer = instructor.get(path)
            assert answer.status_code in (200, 404, 422), path
            assert (answer.headers["cache-control"], answer.headers["x-frame-options"]) == ("no-store", "DENY"), path
    assert everything_stored(school) == before


def test_an_instructors_token_is_no_students(school, instructor):
    headers = {"Authorization": f"Bearer {instructor.cookies['tutorloop_session']}"}
    assert instructor.get("/api/v1/messages", headers=headers).status_code == 401
