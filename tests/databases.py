"""Runs tests on SQLite and on PostgreSQL.

A test runs on both if it takes `database_url`, or is marked `both_databases`. `pytest --postgres` puts every `School`
on PostgreSQL, but for the tests that are marked `sqlite_only`.
"""

import os

import pytest

from benchmarks.cluster import Cluster, postgres_programs
from tutor_core.storage.database import open_database

# Defaults that differ from the ones that Tutorloop needs, as a host's may.
_SETTINGS = {"fsync": "off", "timezone": "Pacific/Kiritimati", "DateStyle": "SQL, DMY", "extra_float_digits": "0"}
_AS_A_DICTIONARY_SORTS = "TEMPLATE template0 LOCALE_PROVIDER icu ICU_LOCALE 'en-US'"

_new_postgres_database = None
_by_home = {}


def database_for(home):
    """Of the kind that the running test is on. The same home gets the same database again."""
    if _new_postgres_database is None:
        return home.default_database()
    if home.path not in _by_home:
        _by_home[home.path] = _new_postgres_database()
    return _by_home[home.path]


def new_cluster(**settings):
    if postgres_programs() is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("PostgreSQL is not installed")
    return Cluster(**_SETTINGS | settings)


def pytest_addoption(parser):
    parser.addoption("--postgres", action="store_true", help="put every School on PostgreSQL")


def pytest_configure(config):
    # The tests, and the commands that they run, must never reach a developer's own database.
    os.environ.pop("TUTORLOOP_DATABASE", None)
    config.addinivalue_line("markers", "both_databases: runs on SQLite and on PostgreSQL")
    config.addinivalue_line("markers", "sqlite_only: stays on SQLite under --postgres")


def pytest_generate_tests(metafunc):
    if "database_url" in metafunc.fixturenames or metafunc.definition.get_closest_marker("both_databases"):
        metafunc.parametrize("database_kind", ["sqlite", "postgresql"], indirect=True)


@pytest.fixture(scope="session")
def postgres():
    """The cluster that the tests share. One that stops or reconfigures it takes a `new_cluster` instead."""
    with new_cluster() as cluster:
        is_recent = int(cluster.run("SHOW server_version_num")[0][0]) >= 150000
        url = cluster.new_database(_AS_A_DICTIONARY_SORTS if is_recent else "")
        open_database(url).dispose()
        cluster.migrated = url.rpartition("/")[2]
        yield cluster


@pytest.fixture
def new_postgres_database(request):
    """Makes a database, with the schema unless `empty`, and returns its URL."""
    made = []

    def make(empty=False):
        cluster = request.getfixturevalue("postgres")
        made.append((cluster, cluster.new_database("" if empty else f"TEMPLATE {cluster.migrated}")))
        return made[-1][1]

    yield make
    for cluster, url in made:
        cluster.run(f"DROP DATABASE {url.rpartition('/')[2]} WITH (FORCE)")


@pytest.fixture
def postgres_url(new_postgres_database):
    return new_postgres_database()


@pytest.fixture(autouse=True)
def database_kind(request, new_postgres_database):
    global _new_postgres_database
    is_switched = request.config.getoption("postgres") and not request.node.get_closest_marker("sqlite_only")
    kind = getattr(request, "param", "postgresql" if is_switched else "sqlite")
    _new_postgres_database = new_postgres_database if kind == "postgresql" else None
    yield kind
    _new_postgres_database = None
    _by_home.clear()


@pytest.fixture
def database_url(database_kind, tmp_path, new_postgres_database):
    return new_postgres_database() if database_kind == "postgresql" else f"sqlite:///{tmp_path / 'tutor.db'}"
