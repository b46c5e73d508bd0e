import re
from dataclasses import replace

import pytest
from click.testing import CliRunner

from bot.cli import main
from tests.console.school import School
from tests.hosts.signing import signed
from tutor_core.hosts.settings import HostSettings, SettingRefused

PAGE = "/console/courses/statistics/settings/embedding"


@pytest.fixture
def school(tmp_path, statistics, quick_hashes):
    return School(tmp_path, [statistics, replace(statistics, id="other")])


def exchange(school, secret):
    body = {"identity": signed(secret, now=school.now)}
    return school.stranger().post("/api/v1/courses/statistics/identities", json=body).status_code


def test_an_address_as_people_paste_it_gives_its_origin_or_a_refusal(school):
    settings = HostSettings(school.store, "statistics")
    for typed in (" HTTPS://Example.edu:443/a/b?c=*#d\n", "example.edu", "example.edu/stats"):
        assert settings.allow(typed) == "https://example.edu"
    assert settings.allow("http://localhost:3000/") == "http://localhost:3000"
    assert settings.allow("https://bücher.example") == "https://xn--bcher-kva.example"
    bad = ("", "*", "https://*.edu", "file:///a", "a.edu; script-src x", "a b", "https://a@b.edu", "a.edu:x", "[::1]")
    for typed in bad:
        with pytest.raises(SettingRefused):
            settings.allow(typed)
    assert len(settings.origins()) == 3


@pytest.mark.both_databases
def test_the_console_allows_a_site_for_one_course(school, instructor):
    def frame(course, origin="https://example.edu"):
        return school.stranger().get(f"/embed/{course}", params={"origin": origin})

    assert "https://example.edu is not allowed" in frame("statistics").text
    for _ in range(2):
        page = instructor.submit(f"{PAGE}/origins", origin="https://example.edu/stats")
    assert f"data-code=&#34;{school.tutor.join_code('statistics')}&#34;" in page.text
    for shown in (frame("statistics"), school.stranger().get("/chat/statistics")):
        assert shown.headers["content-security-policy"].endswith("frame-ancestors 'self' https://example.edu")
    assert [frame(course).status_code for course in ("statistics", "other", "none")] == [200, 403, 404]
    assert "<b>" not in frame("statistics", "<b>").text
    instructor.submit(f"{PAGE}/origins/remove", origin="https://example.edu")
    assert frame("statistics").status_code == 403


def test_a_secret_is_shown_once_and_only_its_own_instructor_can_revoke_it(school, instructor):
    (secret,) = re.findall(r'readonly value="(\w{64})"', instructor.submit(f"{PAGE}/secrets", site="Moodle").text)
    listed = instructor.data("courses/statistics/settings/embedding")
    assert secret not in f"{listed}{instructor.get(PAGE).text}"
    revoke = f"{PAGE}/secrets/{listed['sites'][0]['secrets'][0]['id']}/revoke"
    assert school.instructor("Another", ["other"]).submit(revoke.replace("statistics", "other")).status_code == 422
    assert exchange(school, secret) == 200
    instructor.submit(revoke)
    assert exchange(school, secret) == 403


@pytest.mark.both_databases
def test_deleting_a_course_deletes_its_sites(school):
    settings = HostSettings(school.store, "statistics")
    settings.allow("example.edu")
    assert exchange(school, settings.add_secret("", school.now)) == 200
    school.site.uploads.remove("statistics")
    assert (settings.origins(), settings.sites()) == ([], [])


def test_an_operator_needs_no_browser(school):
    def run(*arguments, given=None):
        where = ["--database", school.store._engine.url.render_as_string(hide_password=False)]
        return CliRunner().invoke(main, ["embed", *arguments, *where], given).output.strip()

    assert run("allow", "statistics", "a.edu", "b.edu") == "Allowed https://a.edu\nAllowed https://b.edu"
    run("disallow", "statistics", "https://b.edu/")
    made, own = run("secret", "statistics"), "s" * 32
    assert "32 to 200" in run("secret", "statistics", "--stdin", given="short\n")
    assert "needs its own" in run("secret", "statistics", "--site", "Bot", "--stdin", given=made)
    for _ in range(2):
        run("secret", "statistics", "--site", "Bot", "--stdin", given=f"{own}\r\n")
    assert (exchange(school, made), exchange(school, own)) == (200, 200)
    shown = run("show", "statistics")
    assert shown.startswith("Allowed origins: https://a.edu\nBot: students 1")
    run("revoke", "statistics", re.search(r"secrets (\w+)", shown)[1])
    assert (exchange(school, made), exchange(school, own)) == (200, 403)
    assert "It has: other, statistics." in run("show", "statistic")
