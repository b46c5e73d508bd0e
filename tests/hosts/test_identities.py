from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import timedelta
from threading import Barrier

import pytest
from sqlalchemy import func, select

from tests.console.school import School
from tests.hosts.signing import signed
from tutor_core.hosts import vouching
from tutor_core.hosts.identities import verified
from tutor_core.hosts.settings import HostSettings
from tutor_core.privacy.records import erase_student, export_student
from tutor_core.storage import tables
from tutor_core.storage.database import open_database
from tutor_core.storage.store import Store


class Site:
    def __init__(self, school, name="", course="statistics"):
        self.school, self.course, self.settings = school, course, HostSettings(school.store, course)
        self.secret = self.settings.add_secret(name, school.now)
        self.http = school.stranger()

    def sign(self, sub="user-1", **claims):
        return signed(self.secret, sub, **{"course": self.course, "now": self.school.now, **claims})

    def exchange(self, identity, course=None, **more):
        return self.http.post(
            f"/api/v1/courses/{course or self.course}/identities", json={"identity": identity, **more}
        )

    def vouch(self, sub="user-1", **claims):
        return self.exchange(self.sign(sub, **claims)).raise_for_status().json()

    def use(self, token, path="progress", method="GET"):
        return self.http.request(method, f"/api/v1/{path}", headers={"Authorization": f"Bearer {token}"})


@pytest.fixture
def school(tmp_path, statistics):
    return School(tmp_path, [statistics, replace(statistics, id="other")])


@pytest.fixture
def site(school):
    return Site(school)


def row_counts(store):
    with store.reading() as connection:
        return {
            name: connection.scalar(select(func.count()).select_from(table))
            for name, table in tables.metadata.tables.items()
        }


@pytest.mark.both_databases
def test_a_subject_is_one_student_and_signing_in_again_stores_nothing(school, site):
    first = site.vouch(17, name="Ada")
    before = row_counts(school.store)
    again = [site.vouch("17"), site.vouch("17", name=" Ada\n Lovelace ")]
    assert {each["student"] for each in again} == {first["student"]}
    assert [each["name"] for each in again] == ["Ada", "Ada Lovelace"]
    assert site.use(first["token"]).json()["name"] == "Ada Lovelace"
    assert row_counts(school.store) == before
    others = [site.vouch("18"), Site(school, "Library").vouch("17"), Site(school, course="other").vouch("17")]
    assert len({each["student"] for each in [first, *others]}) == 4


def test_servers_that_race_agree_on_the_student(database_url, school, monkeypatch):
    stores = [Store(open_database(database_url)) for _ in range(2)]
    stores[0].access_key("statistics", school.now)
    secret = HostSettings(stores[0], "statistics").add_secret("", school.now)
    identity = verified(stores[1], "statistics", signed(secret, now=school.now), school.now)
    both_have_looked, look = Barrier(2), vouching.known_student

    def look_and_wait(store, identity):
        found = look(store, identity)
        found or both_have_looked.wait(10)
        return found

    monkeypatch.setattr(vouching, "known_student", look_and_wait)
    with ThreadPoolExecutor() as pool:
        one, other = pool.map(lambda store: vouching.student_for(store, identity, school.now), stores)
    assert one == other
    assert row_counts(stores[0])["students"] == 1
    token = vouching.token_for(stores[0], identity, one, school.now)
    assert vouching.token_holder(stores[1], token, school.now) == one
    for store in stores:
        store.close()


@pytest.mark.filterwarnings("ignore:The HMAC key")
def test_a_bad_identity_is_refused_with_its_cause(school, site):
    now = school.now.timestamp()
    cases = [
        (site.sign(life=-61), "has expired"),
        (site.sign(life=3700), "lasts too long"),
        (site.sign(exp=now * 1000), "in seconds"),
        (site.sign(nbf=now + 120), "not valid yet"),
        *((site.sign(exp=exp), "“exp”") for exp in (None, "soon", float("nan"))),
        *((site.sign(sub), "“sub”") for sub in (None, "", " ", "None", "undefined", "a\0", "x" * 256, True, ["a"])),
        (site.sign(aud=None), "“aud”"),
        (site.sign(course="other"), "another course"),
        (site.sign(algorithm="HS512"), "HS256"),
        (signed(None, now=school.now, algorithm="none"), "HS256"),
        (signed("x" * 64, now=school.now), "current secret"),
        (Site(school, course="other").sign(course="statistics"), "current secret"),
        *((text, "not a JWT") for text in ("", "<!doctype html>", "é.é.é", site.vouch()["token"])),
    ]
    before = row_counts(school.store)
    for identity, cause in cases:
        refused = site.exchange(identity)
        assert (refused.status_code, cause in refused.json()["error"]) == (403, True), (cause, refused.text)
    assert row_counts(school.store) == before


def test_clocks_may_differ_by_a_minute(school, site):
    ahead = school.now.timestamp() + 50
    for claims in ({"life": -50}, {"life": 3650, "iat": ahead, "nbf": ahead}, {"aud": ["other", "statistics"]}):
        assert site.vouch(**claims)["token"]


def test_a_token_ends_by_itself_and_cannot_be_changed_or_made_lasting(school, site):
    session, pupil = site.vouch(), school.pupil()
    token = session["token"]
    secret_id, _, ends, _ = token.split(".")
    for changed in (token.replace(session["student"], pupil.id), token.replace(ends, "9999999999"), site.sign()):
        assert site.use(changed).status_code == 401
    forged = f"{secret_id}.{pupil.id}.{ends}"
    assert site.use(f"{forged}.{vouching._seal(site.secret, forged)}").status_code == 401
    assert site.use(token, "passes", "POST").status_code == 403
    school.now += timedelta(seconds=session["expires_in"] - 1)
    assert site.use(token).status_code == 200
    school.now += timedelta(seconds=1)
    assert site.use(token).status_code == 401


@pytest.mark.both_databases
def test_a_new_secret_keeps_the_students_and_revoking_signs_them_out(school, site):
    old = site.vouch()
    school.now += timedelta(seconds=1)
    renewed = Site(school, "main  SITE")
    new = renewed.vouch()
    assert (new["student"], site.use(old["token"]).status_code) == (old["student"], 200)
    (listed,) = site.settings.sites()
    site.settings.revoke(listed.secrets[0].id)
    assert [site.use(each["token"]).status_code for each in (old, new)] == [401, 200]
    assert site.exchange(site.sign()).status_code == 403
    site.settings.revoke(listed.secrets[1].id)
    assert [(each.students, each.secrets) for each in site.settings.sites()] == [(1, ())]
    assert Site(school).vouch()["student"] == old["student"]


def test_an_erased_student_is_signed_out_and_comes_back_only_as_a_new_one(school, site):
    session = site.vouch()
    student = school.store.student_by_id(session["student"])
    exported = str(export_student(school.store, student))
    assert ("user-1" in exported, site.secret in exported) == (True, False)
    erase_student(school.store, student)
    assert site.use(session["token"]).status_code == 401
    assert site.exchange(site.sign(), join=False).status_code == 410
    assert row_counts(school.store)["host_subjects"] == 0
    assert site.vouch()["student"] != student.id
