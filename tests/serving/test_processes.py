"""Starting, stopping and crashing."""

import signal
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import httpx
import psutil
import pytest

from tests.live_server import LiveServer, wait_until
from tutor_core.grading import typed_key


def are_gone(processes):
    def is_gone(process):
        try:
            return process.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    return all(map(is_gone, processes))


def test_acknowledged_turns_and_the_open_question_survive_kill_9(tmp_path):
    with LiveServer(tmp_path, "--rate-limit", 0) as server:
        students, acknowledged = [server.join() for _ in range(4)], {}

        def talk_until_cut_off(student):
            with pytest.raises(httpx.TransportError):  # noqa: PT012
                for number in range(10_000):
                    words = ("continue", "I give up", "an example please")[number % 3]
                    acknowledged[student.token, str(number)] = student.send(id=str(number), text=words)["replies"]

        thinking = server.join()
        thinking.send(button="start")
        problem, link, children = thinking.problem, server.link("statistics"), server.descendants()
        with ThreadPoolExecutor() as pool:
            talking = [pool.submit(talk_until_cut_off, student) for student in students]
            try:
                wait_until(lambda: len(acknowledged) > 60, 120, "some turns")
            finally:
                server.process.kill()
        for future in talking:
            future.result()
        wait_until(lambda: are_gone(children), 30, "Rasa to follow its parent")

        server.start()
        assert server.link("statistics").partition("?")[2] == link.partition("?")[2]
        stored = {(s.token, m["id"]): m["replies"] for s in students for m in s.get("messages")["messages"]}
        assert {key: stored.get(key) for key in acknowledged} == acknowledged
        assert thinking.say(typed_key(problem.key))["replies"][0]["verdict"] == "correct"

        children = server.descendants()
        server.process.terminate()
        assert server.process.wait(30) == 0
        assert children
        assert are_gone(children)


def test_a_dead_rasa_is_restarted_and_ctrl_c_leaves_nothing(tmp_path):
    with LiveServer(tmp_path, "--open", "--rate-limit", 20) as server:
        assert "code" not in server.link("statistics")
        student = server.join()
        student.send(button="start")
        problem = student.problem
        (rasa,) = server.descendants()
        rasa.kill()
        wait_until(lambda: server.http.get("/healthz").status_code == 503, 30, "the death to be noticed")
        wait_until(lambda: server.http.get("/healthz").status_code == 200, 300, "the restart")
        assert student.say(typed_key(problem.key))["replies"][0]["verdict"] == "correct"

        responses = [student.post(id=str(number), button="start") for number in range(25)]
        assert [response.status_code for response in responses] == [200] * 18 + [429] * 7
        assert int(responses[-1].headers["Retry-After"]) > 0
        assert student.post(id="0", button="start").status_code == 200

        children = server.descendants()
        server.interrupt_group(signal.SIGINT)
        assert server.process.wait(30) == 0
        assert are_gone(children)
        assert "Traceback" not in (tmp_path / "serve.log").read_text()


def tutorloop(*arguments, typed=""):
    command = [sys.executable, "-m", "bot", *map(str, arguments)]
    return subprocess.run(command, input=typed, capture_output=True, text=True, timeout=1200)


def test_the_terminal_chat_teaches_a_new_course(tmp_path):
    tutorloop("course", "new", tmp_path / "mine")
    options = ("--course", tmp_path / "mine", "--database", f"sqlite:///{tmp_path / 'chat.db'}")
    chat = tutorloop("chat", *options, typed="18 out of 20\n#1\nhint please\nhow am I doing?\n")
    assert chat.returncode == 0, chat.stderr
    said = " ".join(chat.stdout.split())
    for expected in ("Which went better?", "25% means 25/100", "Find 10% first", "mastered 0 of 2 topics"):
        assert expected in said


def test_a_port_in_use_is_reported_before_anything_slow(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = tutorloop("serve", "--home", tmp_path / "home", "--port", taken.getsockname()[1])
    assert (result.returncode, "Try another --port" in result.stderr) == (1, True)
    assert not (tmp_path / "home").exists()
