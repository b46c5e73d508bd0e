from datetime import timedelta

import pytest
from click.testing import CliRunner
from sqlalchemy import select

from bot.cli import main
from tests.console.school import PASSWORD, School
from tutor_core.storage import tables


def sign_in(school, name="Instructor", password=PASSWORD, **fields):
    browser = school.stranger()
    browser.visit("/console/sign-in")
    return browser, browser.submit("/console/sign-in", name=name, password=password, **fields)


def is_signed_in(browser):
    return browser.get("/api/v1/instructor/courses").status_code == 200


def test_the_set_up_link_works_once_and_stores_no_secret(tmp_path, statistics):
    school = School(tmp_path, [statistics])
    first, second, token = school.stranger(), school.stranger(), school.site.set_up_token
    assert "set-up link" in first.visit("/console").text
    assert first.visit("/console/set-up", token="guess").status_code == 403
    first.visit(school.site.entrance)
    assert first.submit("/console/set-up", token="guess", name="One", password=PASSWORD).status_code == 403
    second.visit(school.site.entrance)
    assert "A password has from 10" in first.submit("/console/set-up", token=token, name="One", password="short").text
    first.submit("/console/set-up", token=token, name="One", password=PASSWORD)
    assert [course["id"] for course in first.data("courses")["courses"]] == ["statistics"]
    assert second.submit("/console/set-up", token=token, name="Two", password=PASSWORD).status_code == 403
    assert school.site.entrance == "/console"
    with school.store.reading() as connection:
        assert connection.scalar(select(tables.instructors.c.password_hash)).startswith("$argon2id$v=19$m=65536")
        assert first.cookies["tutorloop_session"] not in str(connection.execute(select(tables.instructor_tokens)).all())


def test_signing_in_forgives_the_case_of_a_name_but_not_of_a_password(school, instructor):
    browser, page = sign_in(school, " instructor ", then="/console/account")
    assert (is_signed_in(browser), page.url.path) == (True, "/console/account")
    cookie = page.history[0].headers["set-cookie"]
    assert "HttpOnly" in cookie
    assert "SameSite=lax" in cookie
    for name, password in (("Instructor", PASSWORD.upper()), ("Nobody", PASSWORD), ("Instructor", "")):
        browser, page = sign_in(school, name, password)
        assert (page.status_code, is_signed_in(browser)) == (401, False)


@pytest.mark.parametrize("then", ["//elsewhere.test", "http://elsewhere.test/console/", "/console.elsewhere.test"])
def test_signing_in_leads_nowhere_else(school, instructor, then):
    assert sign_in(school, then=then)[1].history[0].headers["location"] == "/console"


def test_guessing_is_throttled_even_once_it_is_right(school, instructor):
    assert [sign_in(school, password="wrong")[1].status_code for _ in range(6)] == [401] * 5 + [429]
    browser, page = sign_in(school)
    assert (page.status_code, is_signed_in(browser)) == (429, False)
    assert int(page.headers["retry-after"]) > 0
    assert is_signed_in(instructor)


def test_a_form_from_another_site_signs_nobody_in(school, instructor):
    browser = school.stranger()
    assert browser.submit("/console/sign-in", name="Instructor", password=PASSWORD).status_code == 403


def test_a_session_ends_with_sign_out_or_with_time(school, instructor):
    leaving, _ = sign_in(school)
    token = leaving.cookies["tutorloop_session"]
    leaving.visit("/console/account")
    leaving.submit("/console/sign-out")
    assert school.site.accounts.with_token(token) is None
    assert is_signed_in(instructor)
    school.now += timedelta(days=15)
    assert not is_signed_in(instructor)


def test_a_new_password_needs_the_old_one_and_ends_other_sessions(school, instructor):
    browser, _ = sign_in(school)
    browser.visit("/console/account")
    assert browser.submit("/console/account", current="wrong", password="another password").status_code == 403
    assert "is changed" in browser.submit("/console/account", current=PASSWORD, password="another password").text
    assert (is_signed_in(browser), is_signed_in(instructor)) == (True, False)
    assert is_signed_in(sign_in(school, password="another password")[0])


@pytest.mark.sqlite_only
def test_the_command_line_manages_instructors_of_a_running_server(school):
    def run(*arguments, typed=None):
        return CliRunner().invoke(main, ["instructor", *arguments, "--home", str(school.site.home.path)], typed)

    assert run("add", "Instructor", "--course", "some/statistics/", typed=f"{PASSWORD}\n").exit_code == 0
    assert "already" in run("add", "instructor", typed=f"{PASSWORD}\n").stderr
    browser, _ = sign_in(school)
    run("courses", "Instructor", "--add", "algebra", "--remove", "statistics")
    assert (run("list").stdout, browser.data("courses")["courses"]) == ("Instructor: algebra\n", [])
    headers = {"Authorization": f"Bearer {run('token', 'Instructor').stdout.strip()}"}
    assert school.stranger().get("/api/v1/instructor/courses", headers=headers).status_code == 200
    run("reset-password", "Instructor", typed="another password\r\n")
    assert not is_signed_in(browser)
    browser, _ = sign_in(school, password="another password")
    assert is_signed_in(browser)
    run("remove", "Instructor")
    assert not is_signed_in(browser)
    assert "No instructor is called" in run("token", "Instructor").stderr
