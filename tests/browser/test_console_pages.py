"""Every page of the console, empty and full: it is linked, markup stays text, it fits, and axe has no complaint."""

import re
import shutil
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from bot.launcher.home import bundled_course
from tests.browser.console import instructors_page, served
from tests.browser.test_accessibility import serious_faults
from tests.console.school import PASSWORD, School
from tests.console.test_studies import sit_test
from tutor_core.course import load_course

MARKUP = "\"'><b class=injected>x</b><img class=injected src=x> **{{7*7}}**"
COURSE = "/console/courses/statistics"
DOWNLOAD = re.compile(r"\.(csv|json|zip)$")
LOOKS = {
    "wide": {"viewport": {"width": 1280, "height": 800}, "color_scheme": "light"},
    "phone": {"viewport": {"width": 360, "height": 700}, "color_scheme": "dark"},
}


def fill(school, instructor):
    """With markup in every name and message."""
    study = instructor.submit(f"{COURSE}/studies", title=MARKUP, size=5, arms=["both", "control"]).url.path
    pupils = [school.pupil(f"{MARKUP} {number}") for number in range(5)]
    for number, pupil in enumerate(pupils):
        sit_test(pupil, number % 3)
        for step in range(12):
            pupil.step(right=(step + number) % 3 > 0)
        for intent in ("answer", "human", "report", "ask_question", "nlu_fallback"):
            pupil.do(intent, f"{MARKUP} xylophone")
    instructor.submit(f"{study}/phase", phase="post_test")
    for number, pupil in enumerate(pupils):
        sit_test(pupil, number)
    for path, fields in {
        "students/links": {"label": MARKUP},
        "students/class-list": {"names": f"name\temail\n{MARKUP[1:]}\t{MARKUP[1:]}"},
        "inbox/saved": {"wording": MARKUP, "text": MARKUP},
        f"conversations/{pupils[0].id}/message": {"text": MARKUP},
    }.items():
        instructor.submit(f"{COURSE}/{path}", **fields).raise_for_status()


def page_routes(school):
    paths = school.app.openapi()["paths"]
    return [
        path for path in paths if path.startswith("/console") and "get" in paths[path] and not DOWNLOAD.search(path)
    ]


def each_page(page, school, *searches):
    """Follows links from the front page, and yields each route once, with the page open on it."""
    routes = {route: re.compile(re.sub(r"\{\w+\}", "[^/]+", route)) for route in page_routes(school)}
    waiting, seen = ["/console"], set()
    for address in waiting:
        path = urlsplit(address).path
        route = next((route for route, pattern in routes.items() if pattern.fullmatch(path)), None)
        if route and route not in seen and not DOWNLOAD.search(path):
            seen.add(route)
            assert page.goto(address, wait_until="networkidle").ok, address
            waiting += page.eval_on_selector_all("a[href]", "links => links.map(link => link.href)")
            yield route
    for search in searches:
        assert page.goto(search, wait_until="networkidle").ok, search
        yield search


def assert_sound(page, name):
    page.evaluate("document.querySelectorAll('details').forEach(details => details.open = true)")
    assert page.locator(".injected").count() == 0, name
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), name
    assert serious_faults(page) == [], name


@pytest.fixture(scope="module")
def full(tmp_path_factory, statistics):
    school = School(tmp_path_factory.mktemp("full"), [statistics])
    instructor = school.instructor(MARKUP)
    fill(school, instructor)
    return school, instructor


@pytest.mark.parametrize("look", LOOKS)
def test_every_page_of_a_full_console(browser, full, look):
    school, instructor = full
    searches = (f"{COURSE}/conversations?search=xylophone", f"{COURSE}/data?name=injected")
    with served(school) as url, instructors_page(browser, url, instructor, **LOOKS[look]) as page:
        reached = set()
        for name in each_page(page, school, *searches):
            assert_sound(page, name)
            reached.add(name)
            if name in searches:
                expect(page.locator("main")).to_contain_text("<b class=injected>")
    assert set(page_routes(school)) - reached == {"/console/set-up", "/console/sign-in", "/console/courses"}


def test_every_page_from_the_set_up_link_on(browser, tmp_path):
    folder = shutil.copytree(bundled_course(), tmp_path / "statistics")
    (folder / "course.yml").write_text("title: <b class=injected>Title</b>")
    school = School(tmp_path, [load_course(folder)])
    with served(school) as url, browser.new_context(base_url=url) as context:
        page = context.new_page()
        for address, button in ((school.site.entrance, "Create my account"), ("/console/sign-in", "Sign in")):
            page.goto(address)
            assert_sound(page, address)
            page.get_by_label("Name").fill("Instructor")
            page.get_by_label("Password").fill(PASSWORD)
            page.get_by_role("button", name=button).click()
            expect(page.get_by_role("heading", name="Your courses")).to_be_visible()
        for name in each_page(page, school):
            assert_sound(page, name)
