from dataclasses import replace
from datetime import timedelta

import pytest
from fastapi.testclient import TestClient

from bot.web.app import web_app
from tests.console.school import PipelineWithoutRasa, School
from tests.hosts.test_identities import Site as HostSite
from tutor_core.roster import passes
from tutor_core.roster.links import add_link
from tutor_core.roster.sign_ups import SignUps, TooManySignUps
from tutor_core.setbacks import TooFast


def join(school, address="192.0.2.1", code=None):
    body = {"name": "Student", "code": code or school.tutor.join_code("statistics")}
    return TestClient(school.app, client=(address, 1)).post("/api/v1/courses/statistics/students", json=body)


def test_a_lecture_hall_is_within_the_default_limits(school):
    with school.store.transaction() as connection:
        for _ in range(1000):
            school.tutor.sign_ups.by_link(connection, "statistics", "code", "192.0.2.1", school.now)


@pytest.mark.both_databases
def test_a_script_is_stopped_on_every_server_and_locks_nobody_else_out(school, tmp_path, statistics):
    other = School(tmp_path, [statistics])
    school.tutor.sign_ups = other.tutor.sign_ups = SignUps(3)
    assert [join(school, "2001:db8::1", "wrong").status_code for _ in range(4)] == [403] * 4
    joins = [join(each, f"2001:db8::{n}") for n, each in enumerate([school, other] * 2, 1)]
    assert [each.status_code for each in joins] == [200, 200, 200, 429]
    assert (joins[-1].headers["retry-after"], "20 minutes" in joins[-1].text) == ("1200", True)
    assert join(school, "192.0.2.2").status_code == 200
    with school.store.transaction() as connection:
        new_link = add_link(connection, "statistics", "New", school.now + timedelta(seconds=1))
    assert join(school, "2001:db8::1", new_link.code).status_code == 200
    school.now += timedelta(minutes=20)
    assert [join(school, "2001:db8::1").status_code for _ in range(2)] == [200, 429]


def test_made_up_codes_bring_no_new_allowance_in_an_open_course(school):
    school.site.is_open, school.tutor.sign_ups = True, SignUps(1)
    assert [join(school, code=code).status_code for code in "ab"] == [200, 429]


@pytest.mark.parametrize(("addresses", "most"), [(1, 12), (50, 40)])
def test_a_whole_day_of_trying_is_bounded(school, addresses, most):
    joined = 0
    with school.store.transaction() as connection:
        for step in range(289):
            try:
                now = school.now + step * timedelta(minutes=5)
                SignUps(2).by_link(connection, "statistics", "", f"192.0.2.{step % addresses}", now)
                joined += 1
            except TooManySignUps:
                pass
    assert most - 1 <= joined <= most


def test_a_site_is_limited_in_new_students_alone(school):
    school.tutor.sign_ups, site = SignUps(1), HostSite(school)
    students = [site.vouch(str(number))["student"] for number in range(10)]
    refusal = school.stranger().post("/api/v1/courses/statistics/identities", json={"identity": site.sign(sub="10")})
    assert refusal.status_code == 429
    assert site.vouch("0")["student"] == students[0]


def test_an_account_in_a_chat_app_cannot_join_for_ever(school):
    with school.store.transaction() as connection:
        for account in ["1"] * 10 + ["2"]:
            SignUps().by_app(connection, "statistics", "slack", account, school.now)
        with pytest.raises(TooManySignUps):
            SignUps().by_app(connection, "statistics", "slack", "1", school.now)
        SignUps(0).by_app(connection, "statistics", "slack", "1", school.now)


def test_a_personal_link_cannot_fill_the_database_with_tokens(school, monkeypatch):
    monkeypatch.setattr(passes, "_TOKENS_A_DAY", 1)
    secret = passes.renew_personal_pass(school.store, school.pupil().student)
    assert passes.redeem(school.store, "statistics", secret, school.now)
    with pytest.raises(TooFast):
        passes.redeem(school.store, "statistics", secret, school.now)


def test_reading_and_repeating_count_as_requests(school, monkeypatch):
    monkeypatch.setattr("bot.web.callers._FEWEST_REQUESTS", 1)
    app = web_app(PipelineWithoutRasa(school.tutor), replace(school.site, rate_limit=1))
    greedy = TestClient(app, headers=school.pupil().headers)
    for _ in range(10):
        assert greedy.post("/api/v1/messages", json={"id": "1", "button": "start"}).status_code == 200
    assert {greedy.get(f"/api/v1/{path}").status_code for path in ("progress", "messages", "news")} == {429}
    assert TestClient(app, headers=school.pupil().headers).get("/api/v1/progress").status_code == 200
