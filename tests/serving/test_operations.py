"""The metrics and the logs of a real server, and the guard on what is replaced in Rasa."""

import asyncio
import json
import re
import secrets
import socket
import subprocess
from pathlib import Path

import httpx
import psutil
import yaml
from prometheus_client.parser import text_string_to_metric_families

from bot.launcher.home import Home, default_home, project_folder
from bot.launcher.install import MODEL_FILE, prepare_rasa

HOME = default_home()


def scraped(server):
    url = re.search(r"http://127.0.0.1:\d+/metrics", (server.folder / "serve.log").read_text())[0]
    return httpx.get(url, trust_env=False).raise_for_status().text


def figures(server):
    samples = [each for family in text_string_to_metric_families(scraped(server)) for each in family.samples]
    return {(each.name.removeprefix("tutorloop_"), *sorted(each.labels.values())): each.value for each in samples}


def test_metrics_count_what_happens_and_are_not_public(server):
    student, before = server.join(), figures(server)
    for body in ({"id": "1", "button": "start"}, {"id": "1", "button": "start"}, {"text": "what is a median?"}):
        student.send(**body)
    assert [student.post(button="9.9").status_code, student.post(text="a" * 70_000).status_code] == [422, 413]
    after = figures(server)
    expected = {
        ("turns_total", "answered", "web"): 2,
        ("turns_total", "repeated", "web"): 1,
        ("turns_total", "unknown_button", "web"): 1,
        ("refusals_total", "too_large"): 1,
        ("turn_seconds_count", "question"): 1,
        ("stage_seconds_count", "rasa"): 2,
        ("stage_seconds_count", "core"): 1,
    }
    assert {name: after[name] - before.get(name, 0) for name in expected} == expected
    states = [("rasa_up",), ("database_up",), ("waiting", "turns"), ("chat_backlog", "out", "slack")]
    assert [after[name] for name in states] == [1, 1, 0, 0]
    assert server.http.get("/metrics").status_code == 404


def test_no_log_or_metric_has_a_students_words_or_a_secret(server):
    canary = "canary" + secrets.token_hex(4)
    student = server.join(name=canary)
    for text in (canary, f"/{canary}{{", f"what is a {canary}?", canary * 400):
        student.post(id=text[:100], text=text)
    student.post(button=canary)
    server.http.post("/console/sign-in", data={"name": canary, "password": canary})
    server.http.get(f"/chat/{canary}?code={canary}", headers={"Authorization": f"Bearer {canary}"})
    with socket.create_connection(("127.0.0.1", server.http.base_url.port)) as connection:
        connection.sendall(f"{canary} / HTTP/9\r\n\r\n".encode())
        connection.recv(100)

    # No message of a student's should make Rasa fail, so it is given faulty ones directly.
    (rasa,) = (each for each in server.descendants() if "bot.rasa_side" in each.cmdline())
    (port,) = (each.laddr.port for each in rasa.net_connections() if each.status == psutil.CONN_LISTEN)
    rasa_log = Home(HOME).logs / "rasa.log"
    logged_before = rasa_log.stat().st_size
    for text, metadata in ((f"/{canary}{{", {}), (canary, {"cues": canary})):
        body = {"sender": canary, "text": text, "slots": {canary: canary}, "metadata": metadata}
        httpx.post(f"http://127.0.0.1:{port}/webhooks/gateway/turn", json=body, trust_env=False, timeout=60)

    from_rasa = rasa_log.read_bytes()[logged_before:].decode()
    assert "Traceback" in from_rasa
    everything = from_rasa + (server.folder / "serve.log").read_text() + scraped(server)
    assert [each for each in (canary, student.token) if each in everything] == []


def test_predictions_depend_only_on_what_the_speedups_remember_them_by():
    """A policy that reads text, or a rule that names an entity, would be given another message's prediction."""
    project = project_folder()
    config, rules = (yaml.safe_load((project / name).read_text()) for name in ("config.yml", "data/rules.yml"))
    assert [policy["name"] for policy in config["policies"]] == ["RulePolicy"]
    assert {key for rule in rules["rules"] for step in rule["steps"] for key in step} == {"intent", "action"}


def test_rasa_decides_the_same_with_its_speedups_as_without():
    install = asyncio.run(prepare_rasa(Home(HOME)))
    command = [install.python, Path(__file__).with_name("both_ways.py"), MODEL_FILE]
    run = subprocess.run(command, cwd=install.project, env=install.environment(), capture_output=True, text=True)
    assert run.returncode == 0, run.stderr
    stock, quick = json.loads(run.stdout.splitlines()[-1])
    assert quick == stock
    assert len({call["action"] for call, *_ in stock}) > 25
