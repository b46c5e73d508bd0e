"""The public API, with the real Rasa behind it."""

import re
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

from tests.scripted import wrong_answer
from tutor_core.grading import typed_key


@pytest.fixture
def student(server):
    joined = server.join()
    joined.send(button="start")
    return joined


def kinds(answer):
    return [reply["kind"] for reply in answer["replies"]]


def statuses(student):
    return {topic["id"]: topic["status"] for topic in student.get("progress")["topics"]}


def test_a_student_who_types_every_key_finishes_the_course(student):
    for _ in range(200):
        problem = student.problem
        answer = student.say(typed_key(problem.key) if problem else "continue")
        assert (answer["intent"], answer["replies"][0].get("verdict")) in [("answer", "correct"), ("next", None)]
        if "finished the course" in answer["replies"][-1]["text"]:
            break
    assert set(statuses(student).values()) == {"mastered"}


def test_a_struggling_student_is_taken_down(student):
    for _ in range(12):
        question = student.server.learner(student.token).question
        student.say(wrong_answer(question.step_key or question.problem.key) if question else "go on")
    assert student.server.learner(student.token).record("sampling").explained[:3] == ("basic", "sub", "auxiliary")


@pytest.mark.parametrize(
    ("words", "intent", "kind"),
    [
        ("could I have a little hint", "hint", "hint"),
        ("show me an example of this", "example", "lesson"),
        ("please explain it differently", "explain_again", "lesson"),
        ("I'd prefer a video", "prefer_format", "lesson"),
        ("just show me the solution", "give_up", "solution"),
        ("skip this one", "skip", "notice"),
        ("can we do probability instead", "choose_topic", "lesson"),
        ("how am I getting on?", "progress", "progress"),
        ("I need regression", "set_goal", "notice"),
        ("what is a stratified sample?", "ask_question", "answer"),
    ],
)
def test_requests_in_a_students_own_words(student, words, intent, kind):
    answer = student.say(words)
    assert (answer["intent"], kinds(answer)[0]) == (intent, kind)


@pytest.mark.parametrize("words", ["yes please", "yes please test me", "ok go on then"])
def test_yes_accepts_the_offer_of_a_test(student, words):
    assert "locked" in student.say("teach me correlation")["replies"][0]["text"]
    assert student.say(words)["intent"] == "test_me"
    assert student.problem.topics[0] == "correlation"
    assert student.say("please end this test")["intent"] == "stop_test"
    assert student.problem is None


def test_a_topic_named_after_asking_for_a_goal_is_the_goal(student):
    student.press("Set a goal")
    student.say("confidence intervals")
    assert student.get("progress")["goal"] == "confidence-intervals"


def test_the_same_id_is_one_turn_even_when_sent_at_once(student):
    with ThreadPoolExecutor(6) as pool:
        answers = list(pool.map(lambda _: student.post(id="once", text="I give up").json(), range(6)))
    assert all(answer == answers[0] for answer in answers)
    history = student.get("messages")["messages"]
    assert [message["text"] for message in history] == ["Start", "I give up"]
    assert history[1]["replies"] == answers[0]["replies"]


def test_messages_sent_at_once_are_all_taken(student):
    with ThreadPoolExecutor(6) as pool:
        assert set(pool.map(lambda _: student.post(text="my progress").status_code, range(6))) == {200}
    assert len(student.get("messages")["messages"]) == 7


def test_history_pages_both_ways(student):
    for number in range(104):
        student.send(id=f"m{number}", button="start")
    first = student.get("messages")
    rest = student.get("messages", cursor=first["next"])
    assert [message["id"] for message in first["messages"] + rest["messages"]][1:] == [f"m{n}" for n in range(104)]
    assert rest["next"] is None
    newest = student.get("messages", order="newest")
    assert newest["messages"][0]["id"] == "m103"
    assert len(student.get("messages", order="newest", cursor=newest["next"])["messages"]) == 5


@pytest.mark.parametrize("text", ["/restart", " /session_start", '/give_up{"student":"x"}', "//", "\u2003/back"])
def test_typed_text_is_never_a_rasa_command(student, text):
    assert student.say(text)["replies"]
    store = student.server.store
    (turn,) = store.history(store.student_with(f"token:{student.token}"), None, newest_first=True, limit=1)
    # Rasa is certain of a command, and never of words that it had to classify.
    assert turn.confidence < 1


def test_a_button_works_only_for_the_student_who_was_given_it(student, server):
    assert server.join().post(button=student.last["replies"][-1]["buttons"][0]["id"]).status_code == 422


def test_joining_needs_the_code_and_talking_needs_the_token(server):
    for body in ({"name": "A"}, {"name": "A", "code": "wrong"}, {"name": "A", "code": "é"}):
        assert server.http.post("/api/v1/courses/statistics/students", json=body).status_code == 403
    assert server.http.post("/api/v1/courses/none/students", json={"name": "A"}).status_code == 404
    for headers in ({}, {"Authorization": "Bearer wrong"}):
        assert server.http.get("/api/v1/progress", headers=headers).status_code == 401
        assert server.http.get("/api/v1/messages", headers=headers).status_code == 401
        assert server.http.post("/api/v1/messages", json={"id": "1", "text": "hi"}, headers=headers).status_code == 401


@pytest.mark.parametrize(
    ("body", "status"),
    [
        (b'{"id": "1"}', 422),
        (b'{"id": "1", "text": "  "}', 422),
        (b'{"id": "1", "text": "a", "button": "start"}', 422),
        (b'{"id": "1", "text": "\\ud800"}', 422),
        (b'{"id": "1", "text": "%s"}' % (b"a" * 4001), 422),
        (b'{"id": "1", "text": "%s"}' % (b"a" * 100_000), 413),
        (b"not json", 422),
        (b"[]", 422),
        (b"[" * 20_000, 400),
    ],
    ids=range(9),
)
@pytest.mark.parametrize("route", ["messages", "relay"])
def test_bad_input_gets_a_clear_refusal(student, route, body, status):
    headers = student.headers | {"Content-Type": "application/json"}
    response = student.server.http.post(f"/api/v1/{route}", content=body, headers=headers)
    assert (response.status_code, list(response.json())) == (status, ["error"])
    assert "Sent" not in response.text


def test_pictures_are_served_and_nothing_else_of_a_course(student):
    picture = re.search(r"\((/media/\w+)/(\S+)\)", student.say("show me a picture")["replies"][0]["text"])
    served = student.server.http.get(f"{picture[1]}/{picture[2]}")
    assert served.headers["content-type"].startswith("image/")
    assert "sandbox" in served.headers["content-security-policy"]
    for path in (f"{picture[1]}/topics/01-sampling.yml", f"{picture[1]}/%2e%2e/x.png", f"/media/guess/{picture[2]}"):
        assert student.server.http.get(path).status_code == 404
    assert student.server.http.post("/webhook", json={}).status_code == 404


def test_everything_listens_on_loopback_alone(server):
    processes = [psutil.Process(server.process.pid), *server.descendants()]
    listening = [c.laddr.ip for p in processes for c in p.net_connections() if c.status == psutil.CONN_LISTEN]
    assert listening == ["127.0.0.1"] * 4
