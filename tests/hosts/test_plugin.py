import asyncio
import runpy
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from click.testing import CliRunner

from bot.cli import main
from bot.plugin.files.action import client, settings
from bot.plugin.messages import plain_messages
from tests.hosts.assistant import write_project
from tutor_core.lesson.replies import Button, Reply, Source


def add(folder, *options):
    return CliRunner().invoke(main, ["plugin", "add", str(folder), *options])


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_no_file_of_theirs_is_changed(tmp_path):
    write_project(tmp_path)
    before = contents(tmp_path)
    assert "Move domain.yml" in add(tmp_path, "--course", "it's \\ é", "--url", "https://tutor.example.edu/").output
    assert before.items() < contents(tmp_path).items()
    written = runpy.run_path(tmp_path / "actions/tutorloop/settings.py")
    assert [written[name] for name in ("COURSE", "URL", "TRUST_SENDER")] == [
        "it's \\ é",
        "https://tutor.example.edu",
        False,
    ]

    (tmp_path / "data/tutorloop/nlu.yml").unlink()
    before, again = contents(tmp_path), add(tmp_path)
    assert (again.exit_code, "settings.py" in again.output, contents(tmp_path)) == (1, True, before)


def test_a_project_with_one_actions_file_and_no_rule_policy_is_told_what_to_add(tmp_path):
    (tmp_path / "actions.py").touch()
    (tmp_path / "config.yml").write_text("policies: [name: TEDPolicy]")
    for _ in range(2):
        said = add(tmp_path, "--trust-sender").output
        assert "import tutorloop_actions.actions" in said
        assert "Add RulePolicy" in said
    assert not (tmp_path / "actions").exists()
    assert runpy.run_path(tmp_path / "tutorloop_actions/settings.py")["TRUST_SENDER"]


def test_sender_ids_are_not_trusted_beside_the_rest_channel(tmp_path):
    write_project(tmp_path)
    before = contents(tmp_path)
    assert "anybody can give any sender id" in add(tmp_path, "--trust-sender").output
    assert contents(tmp_path) == before


def test_a_busy_server_is_asked_again_while_there_is_time(monkeypatch):
    waits, bodies = ["0", "0", None, "60"], []

    class Busy(BaseHTTPRequestHandler):
        def do_POST(self):
            bodies.append(self.rfile.read(int(self.headers["Content-Length"])))
            wait = waits.pop(0)
            self.send_response(503 if wait else 200)
            self.send_header("Retry-After", wait or "")
            self.end_headers()
            self.wfile.write(b'{"error": "Busy."}' if wait else b'{"intent": "answer"}')

    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with HTTPServer(("127.0.0.1", 0), Busy) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        monkeypatch.setattr(settings, "URL", f"http://127.0.0.1:{server.server_port}")
        assert asyncio.run(client.take_turn("token", {"id": "1", "text": "B"})) == {"intent": "answer"}
        assert bodies == [bodies[0]] * 3
        with pytest.raises(client.Unavailable, match="503: Busy"):
            asyncio.run(client.take_turn("token", {"id": "2", "text": "B"}))
        server.shutdown()


def test_replies_become_plain_messages():
    options = tuple(Button(id=f"1.{n}", label=f"{letter}. $x^{n}$", option=letter) for n, letter in enumerate("ABCDEF"))
    lesson = "**Bold** $\\sigma^2$\n\n![A curve](/media/k/a.svg)\n\n![A film](/media/k/a.mp4)"
    replies = [
        Reply(kind="lesson", text=lesson, sources=(Source(title="Spread", url="/read/k/spread"),)),
        Reply(kind="question", text="Which?", buttons=options),
    ]
    picture, question, more = plain_messages(replies, "https://t.edu")
    assert (picture.text, picture.image) == ("Bold σ²\n\n[A curve]", "https://t.edu/stills/media/k/a.svg")
    assert "[Video: A film] (https://t.edu/media/k/a.mp4)" in question.text
    assert "Spread (https://t.edu/read/k/spread)" in question.text
    assert [len(each.buttons) for each in (question, more)] == [5, 1]
    assert more.buttons[0] == Button(id="1.5", label="F. x⁵")

    (several,) = plain_messages([Reply(kind="question", text="Which?", buttons=options, several=True)], "")
    assert ("F. x⁵" in several.text, "Type the letters" in several.text, several.buttons) == (True, True, ())


def test_the_instructors_message_comes_with_the_next_turn_alone(school, instructor):
    pupil = school.pupil()
    pupil.do("greet")
    instructor.submit(f"/console/courses/statistics/conversations/{pupil.id}/message", text="See me on Monday.")

    def relay(message_id):
        return school.stranger().post(
            "/api/v1/relay", json={"id": message_id, "button": "start"}, headers=pupil.headers
        )

    assert ["See me on Monday." in relay(each).text for each in "aab"] == [True, True, False]


@pytest.mark.parametrize("is_claimed", [True, False])
def test_the_tutor_claims_a_lessons_words_and_takes_no_turn(school, is_claimed):
    pupil, browser = school.pupil(), school.stranger()
    while not pupil.learner.question:
        pupil.do("practice")
    ours = ["B", "a hint please", "i give up", "what is a confidence interval", "regression"]
    theirs = ["opening hours", "I lost my card", "book a room for 2", "reset my password", "where can I park"]
    before = school.store.snapshot(pupil.student)
    for text in ours if is_claimed else theirs:
        answer = browser.post("/api/v1/relay/claims", json={"text": text}, headers=pupil.headers)
        assert answer.json() == {"claimed": is_claimed}, text
    assert school.store.snapshot(pupil.student) == before
