"""One lesson through the real Rasa, on the web, in Slack and in Telegram, at the apps' real rate limits."""

from datetime import UTC, datetime

from sqlalchemy import insert

from tests.channels import slack, telegram
from tests.channels.campus import settler, stand_in_for
from tests.channels.stand_in import Background
from tests.live_server import LiveServer, WebStudent
from tests.scripted import wrong_answer
from tutor_core.grading import typed_key
from tutor_core.privacy.records import erase_student
from tutor_core.roster.passes import add_personal_pass
from tutor_core.storage.records import Student
from tutor_core.storage.tables import snapshots, students

# A lesson's randomness is seeded by the student's id, so each channel has its turn at being this student.
STUDENT = Student(id="5" * 32, course_id="statistics", name="Student")
SCRIPT = (
    *("wrong", "right", "right", "wrong", "can I have a hint?", "right", "what is a sample?", "right"),
    *("show me a video", "right", "right", "progress", "right", "right", "right", "right"),
)


def enrolled(store):
    with store.transaction() as connection:
        connection.execute(insert(students), dict(STUDENT) | {"joined_at": datetime.now(UTC)})
        connection.execute(
            insert(snapshots).values(student_id=STUDENT.id, turn_number=0, learner="{}", is_projected=True)
        )
        return add_personal_pass(connection, STUDENT.id)


def take_lesson(store, say, press, tick):
    """Options are pressed or ticked, and all else is typed. Returns what the log then holds."""
    for step in SCRIPT:
        question = store.snapshot(STUDENT)[1].question
        if step not in ("right", "wrong") or question is None:
            say("next" if step in ("right", "wrong") else step)
            continue
        key = question.key_in_hand
        answer = typed_key(key) if step == "right" else wrong_answer(key)
        if key.type == "multiple":
            tick([letter for letter in answer if letter.isupper()])
        else:
            press(answer[0]) if key.type == "choice" else say(answer)
    turns = store.turns_with_events(STUDENT)
    events = [event.model_dump(exclude={"at"}) for _, log in turns for event in log]
    return [(turn.intent, turn.text) for turn, _ in turns], events, {turn.channel for turn, _ in turns}


def on_the_web(server):
    signed_in = server.http.post("/api/v1/courses/statistics/passes", json={"code": enrolled(server.store)})
    student = WebStudent(server, signed_in.json()["token"])
    student.send(button="start")
    log = take_lesson(
        server.store,
        student.say,
        lambda letter: student.press(f"{letter}. "),
        lambda ticks: student.say(", ".join(ticks)),
    )
    return log, mastery(server)


def in_an_app(server, stand_in):
    person = stand_in.person("Student", settler(stand_in, server.store))
    person.enter(enrolled(server.store))

    def press(letter):
        shown = person.chat[-1]
        person.tap(shown, next(data for label, data in shown.buttons.items() if label.partition(". ")[0] == letter))
        person.read()

    log = take_lesson(server.store, person.say, press, person.submit)
    assert stand_in.faults == []
    assert any(shown.files for shown in person.chat)
    return log, mastery(server)


def mastery(server):
    """And then the student is erased, to make way for the next."""
    with server.store.transaction() as connection:
        code = add_personal_pass(connection, STUDENT.id)
    token = server.http.post("/api/v1/courses/statistics/passes", json={"code": code}).json()["token"]
    topics = WebStudent(server, token).get("progress")["topics"]
    erase_student(server.store, STUDENT)
    return {topic["id"]: (topic["status"], topic["mastery"]) for topic in topics}


def test_one_lesson_gives_the_same_mastery_on_the_web_in_slack_and_in_telegram(tmp_path, monkeypatch):
    background = Background()
    apps = {app: stand_in_for(app, background, speed=1) for app in ("slack", "telegram")}
    variables = {
        "SLACK_API": f"{apps['slack'].url}/api",
        "SLACK_BOT_TOKEN": slack.BOT_TOKEN,
        "SLACK_APP_TOKEN": slack.APP_TOKEN,
        "TELEGRAM_API": apps["telegram"].url,
        "TELEGRAM_TOKEN": telegram.TOKEN,
    }
    for name, value in variables.items():
        monkeypatch.setenv(f"TUTORLOOP_{name}", value)
    for name in ("HTTPS_PROXY", "https_proxy", "HTTP_PROXY", "http_proxy"):
        monkeypatch.delenv(name, raising=False)
    with LiveServer(tmp_path) as server:
        (turns, events, _), on_web = on_the_web(server)
        assert {"answer", "hint", "ask_question", "prefer_format", "progress"} <= {intent for intent, _ in turns}
        assert any(status in ("mastered", "learning") and level > 0.5 for status, level in on_web.values())
        for app, stand_in in apps.items():
            (its_turns, its_events, channels), in_app = in_an_app(server, stand_in)
            assert (its_turns, channels) == (turns, {app})
            assert its_events == events
            assert in_app == on_web
        assert not any("stand-in" in str(child.environ()) for child in server.descendants())
    for stand_in in apps.values():
        stand_in.close()
    background.close()
    log = (tmp_path / "serve.log").read_text()
    assert ("Traceback" in log, "stand-in" in log, f"t.me/{telegram.USERNAME}?start=" in log) == (False, False, True)
