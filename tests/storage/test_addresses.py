"""PostgreSQL URLs as hosts hand them out."""

import subprocess
import traceback
from urllib.parse import quote

import pytest
from click.testing import CliRunner
from sqlalchemy import text

from benchmarks.cluster import free_port
from bot.cli import main
from bot.launcher.install import RasaInstall
from tutor_core.storage.address import address_of
from tutor_core.storage.database import DatabaseUnusable, engine_for, open_database


def asked(url, query):
    engine = open_database(url)
    with engine.connect() as connection:
        answer = connection.scalar(text(query))
    engine.dispose()
    return answer


@pytest.mark.parametrize(
    ("url", "expected"),
    [
        ("postgres://u:p@db.example:6543/d", ("db.example:6543", "u", "p", "d")),
        ("POSTGRESQL://u%40tenant:a%2Fb+c@db.example/my%20db", ("db.example:5432", "u@tenant", "a/b+c", "my db")),
        ("postgresql://u:p@ss:word@[::1]/d", ("::1:5432", "u", "p@ss:word", "d")),
        ("postgresql://u@%2Frun%2FPG:5433/d", ("/run/PG/.s.PGSQL.5433", "u", "", "d")),
        ("postgresql://u:p@/d?host=/cloudsql/a:b:c", ("/cloudsql/a:b:c/.s.PGSQL.5432", "u", "p", "d")),
        ("postgresql://db.example?user=u@tenant&password=a+b&port=1", ("db.example:1", "u@tenant", "a+b", "u@tenant")),
    ],
)
def test_a_url_is_read_as_libpq_reads_it(url, expected, monkeypatch):
    monkeypatch.delenv("PGPASSWORD", raising=False)
    address = address_of(url)
    assert (address.place, address.user, address.password, address.database) == expected


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("postgresql://u:hunter/hunter@127.0.0.1:{port}/d", "%2F"),
        ("postgresql://u:{port}/hunter@127.0.0.1/d", "%2F"),
        ("postgresql://u:{port}?hunter@127.0.0.1/d", "%3F"),
        ("postgresql://u:hunter#hunter@127.0.0.1:{port}/d", "%23"),
        ("postgresql://u:[hunter]@127.0.0.1:{port}/d", "%5B"),
        ("postgresql://127.0.0.1:{port}/d?password=a&hunter", "cannot be read"),
        ("postgresql://u:hunter@127.0.0.1:{port},127.0.0.1:{port}/d", "one host"),
        ("postgresql://u:hunter@127.0.0.1:{port}/d?pgbouncer=true", "Remove 'pgbouncer'"),
        ("postgresql://u:hunter@127.0.0.1:{port}/d?sslmode=on", "verify-full"),
        ("postgresql://u:hunter@127.0.0.1:{port}/d?connect_timeout=soon", "whole number"),
        ("postgresql://u:hunter@127.0.0.1:{port}/d?sslrootcert=missing.pem", "missing.pem.*No such file"),
        ("postgresql://u:hunter@127.0.0.1:{port}/d", "127.0.0.1:.*refused"),
        ("postgresql+pg8000://u:hunter@127.0.0.1:{port}/d?sslmode=require", "sslmode"),
        ("postgresql+pg8000://u:a@hunter@127.0.0.1:{port}/d", "%40"),
        ("postgresql+nodriver://u:hunter@127.0.0.1:{port}/d", "nodriver"),
        ("jdbc:postgresql://127.0.0.1:{port}/d?password=hunter", "cannot be read"),
        ("host=127.0.0.1 password=hunter", "cannot be read"),
        ("mysql://u:hunter@127.0.0.1:{port}/d", "cannot use a 'mysql'"),
    ],
)
def test_a_url_that_cannot_work_says_why_without_its_password(url, cause):
    with pytest.raises(DatabaseUnusable, match=cause) as refusal:
        open_database(url.format(port=free_port()))
    assert "hunter" not in "".join(traceback.format_exception(refusal.value, limit=0))


def test_each_way_of_writing_it_reaches_the_database(postgres, postgres_url, monkeypatch):
    name, secret = postgres_url.rpartition("/")[2], quote(postgres.password, safe="")
    for url in (
        postgres_url.replace("postgresql:", "postgres:") + "?sslmode=disable\n",
        postgres_url.replace("postgresql:", "postgresql+pg8000:"),
        f"postgresql://tutorloop:{secret}@/{name}?host={postgres.folder}&port={postgres.port}&sslmode=require",
    ):
        assert asked(url, "SELECT current_database()") == name
    assert asked(f"{postgres_url}?options=-c%20work_mem%3D7MB", "SHOW work_mem") == "7MB"
    monkeypatch.delenv("PGPASSWORD", raising=False)
    for url, cause in (
        (postgres_url.replace(secret, "wrong"), "password authentication failed"),
        (postgres_url.replace(f":{secret}", ""), "password"),
        (f"{postgres_url}x", "does not exist"),
        (f"{postgres_url}?sslmode=require", "refuses SSL"),
        (f"{postgres_url}?channel_binding=require", "needs TLS"),
        (postgres.new_database("TEMPLATE template0 ENCODING 'LATIN1'"), "ENCODING 'UTF8'"),
    ):
        with pytest.raises(DatabaseUnusable, match=cause):
            open_database(url)
    monkeypatch.setenv("PGPASSWORD", postgres.password)
    assert asked(postgres_url.replace(f":{secret}", ""), "SELECT 1") == 1


def certificate(folder, name):
    key, issued = folder / f"{name}.key", folder / f"{name}.pem"
    command = ["openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:prime256v1", "-nodes"]
    names = ["-subj", f"/CN={name}", "-addext", "subjectAltName=DNS:localhost"]
    subprocess.run([*command, *names, "-keyout", key, "-out", issued], check=True, capture_output=True)
    return key, issued


def test_sslmode_checks_as_much_as_it_says(own_cluster, tmp_path):
    (key, ours), (_, another) = certificate(tmp_path, "ours"), certificate(tmp_path, "another")
    own_cluster.add_file("data/server.key", key.read_bytes())
    own_cluster.add_file("data/server.crt", ours.read_bytes())
    own_cluster.settings["ssl"] = "on"
    url = own_cluster.new_database()
    own_cluster.kill()
    own_cluster.start()
    by_name, is_encrypted = (
        url.replace("127.0.0.1", "localhost"),
        "SELECT ssl FROM pg_stat_ssl WHERE pid = pg_backend_pid()",
    )
    assert not asked(f"{url}?sslmode=disable", is_encrypted)
    for accepted in (
        url,
        f"{url}?sslmode=require&channel_binding=require",
        f"{url}?sslmode=verify-ca&sslrootcert={ours}",
        f"{by_name}?sslmode=verify-full&sslrootcert={ours}",
    ):
        assert asked(accepted, is_encrypted)
    for refused in (
        f"{url}?sslmode=verify-full&sslrootcert={ours}",
        f"{by_name}?sslmode=require&sslrootcert={another}",
        f"{by_name}?sslmode=verify-full",
        f"{by_name}?sslrootcert=system",
    ):
        with pytest.raises(DatabaseUnusable, match="certificate verify failed"):
            open_database(refused)


def test_the_url_may_come_from_the_environment_and_goes_no_further(postgres_url, tmp_path, monkeypatch):
    monkeypatch.setenv("TUTORLOOP_DATABASE", postgres_url)
    home = ["--home", str(tmp_path)]
    assert CliRunner().invoke(main, ["instructor", "add", "Teacher", *home], "a long password\n").exit_code == 0
    assert asked(postgres_url, "SELECT name FROM instructors") == "Teacher"
    assert "pg_dump" in CliRunner().invoke(main, ["backup", str(tmp_path / "out.zip"), *home]).stderr
    assert postgres_url not in RasaInstall(tmp_path, tmp_path).environment().values()
    assert postgres_url not in CliRunner().invoke(main, ["serve", "--help"]).output
    assert engine_for(postgres_url).url.password is None
