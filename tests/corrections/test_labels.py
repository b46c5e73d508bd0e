"""A misread message is labelled, and a retrain learns it."""

import asyncio
import os
import shutil
from datetime import UTC, datetime
from types import SimpleNamespace

import pytest

from bot.gateway.retraining import Trainer
from bot.launcher import taught
from bot.launcher.home import Home, default_home
from bot.launcher.install import RasaInstall
from bot.launcher.relay import Relay
from bot.launcher.steps import SetupFailed
from bot.launcher.taught import TaughtModels
from bot.rasa_side.intent_model import IntentModel
from tests.console.school import PASSWORD
from tests.live_server import LiveServer, wait_until
from tests.small_courses import doubling, write_topic
from tests.understanding.test_intent_model import EXAMPLES
from tutor_core.corrections.labels import every_label
from tutor_core.instructors import Accounts
from tutor_core.privacy.records import erase_student

PAGE = "/console/courses/small/corrections"
MARKUP = '[a](b){"entity": "c"}\n- intent: greet ${HOME} <b>'


def test_one_label_outweighs_an_identical_example(tmp_path):
    texts, intents = zip(*((text, intent) for intent, texts in EXAMPLES.items() for text in texts), strict=True)
    labels = [("I'm stuck", "off_topic"), ("im stuck!", "goodbye"), (MARKUP, "hint")]
    IntentModel.fit(texts, intents, labels).save(tmp_path / "model.npz")
    model = IntentModel.load(tmp_path / "model.npz")
    assert [model.taught_intent(text) for text in ("i'm  STUCK?", MARKUP, "bye")] == ["goodbye", "hint", None]
    chances = model.chances("i'm so stuck")
    assert max(chances, key=chances.get) == "goodbye"


def test_a_message_that_was_not_understood_is_listed_labelled_and_erased(teaching):
    school, instructor = teaching(doubling("q"))
    pupil = school.pupil()
    pupil.do("greet", "hello")
    number = pupil.do("nlu_fallback", MARKUP).number
    assert [each["text"] for each in instructor.data("courses/small/corrections")["doubtful"]] == [MARKUP]
    assert "<b>" not in instructor.visit(PAGE).text
    for intent in ("skip", "hint"):
        assert (
            "<b>" not in instructor.submit(f"{PAGE}/labels/{pupil.id}/{number}", intent=intent).raise_for_status().text
        )
    assert instructor.submit(f"{PAGE}/labels/{pupil.id}/{number}", intent="nlu_fallback").status_code == 422
    assert instructor.submit(f"{PAGE}/labels/{pupil.id}/99", intent="hint").status_code == 404
    assert (every_label(school.store), instructor.data("courses/small/corrections")["doubtful"]) == (
        [(MARKUP, "hint")],
        [],
    )
    erase_student(school.store, pupil.student)
    assert every_label(school.store) == []


@pytest.fixture
def quick_training(monkeypatch):
    """Writes the labels where training would, and fails on the word "untrainable"."""

    async def prepare(home, files=None, under=None):
        labels = (files or {}).get("labels.json", b"")
        project = (under or home.rasa) / f"model-{abs(hash(labels))}"
        project.mkdir(exist_ok=True)
        (project / "labels.json").write_bytes(labels)
        if b"untrainable" in labels:
            raise SetupFailed("No.")
        return RasaInstall(project / "python", project)

    monkeypatch.setattr(taught, "prepare_rasa", prepare)


def test_a_failure_keeps_the_old_model_and_erased_words_leave_the_disk(teaching, tmp_path, quick_training):
    school, instructor = teaching(doubling("q"))
    home = Home(tmp_path / "shared")
    models, neighbours = (TaughtModels(home, f"sqlite:///{tmp_path}/{name}.db") for name in "ab")

    def on_disk():
        return sorted(text for file in home.rasa.rglob("labels.json") if (text := file.read_text()))

    def supervise(install):
        is_up = asyncio.Event()
        is_up.set()
        return SimpleNamespace(is_up=is_up, url=install.project.name, run=asyncio.Event().wait)

    async def story():
        await neighbours.for_start([("theirs", "skip")])
        rasa = Relay(await models.for_start([]), supervise, 0)
        trainer = Trainer(school.store, models, rasa)
        running = asyncio.create_task(trainer.run())

        async def retrained(text):
            pupil = school.pupil()
            instructor.submit(f"{PAGE}/labels/{pupil.id}/{pupil.do('nlu_fallback', text).number}", intent="hint")
            trainer.retrain()
            while trainer.state() == "training" or len(on_disk()) != 2:
                await asyncio.sleep(0.01)
            return pupil.student, trainer.state(), rasa.url

        first, _, url = await retrained("first")
        second, *outcome = await retrained("untrainable")
        assert outcome == ["failed", url]
        for student in (first, second):
            erase_student(school.store, student)
        assert (await retrained("third"))[1] == "up_to_date"
        running.cancel()
        await rasa.stop()

    asyncio.run(asyncio.wait_for(story(), 60))
    assert on_disk() == ['[["theirs", "skip"]]', '[["third", "hint"]]']


@pytest.mark.skipif("TUTORLOOP_SLOW_TESTS" not in os.environ, reason="trains Rasa; set TUTORLOOP_SLOW_TESTS to run it")
def test_the_real_rasa_learns_a_label_and_loses_no_message(tmp_path, folder):
    write_topic(folder, "sums", [doubling("q")])
    server = LiveServer(tmp_path, "--rate-limit", 0, "--course", folder)
    try:
        with server:
            accounts = Accounts(server.store, lambda: datetime.now(UTC))
            headers = {"Authorization": f"Bearer {accounts.new_token(accounts.add('Teacher', PASSWORD, ['small']))}"}
            api, student, bystander = (
                "/api/v1/instructor/courses/small/corrections",
                server.join("small"),
                server.join("small"),
            )
            who = server.store.student_with(f"token:{student.token}").id
            for number, text in enumerate(["thank you", MARKUP], start=1):
                assert student.say(text)["intent"] != "progress"
                server.http.post(
                    f"{api}/labels/{who}/{number}", data={"intent": "progress"}, headers=headers
                ).raise_for_status()
            server.http.post(f"{api}/retrain", headers=headers).raise_for_status()

            def has_finished():
                assert bystander.say("hello")["intent"] == "greet"
                return server.http.get(api, headers=headers).json()["training"] != "training"

            wait_until(has_finished, 600, "the training")
            assert [student.say(text)["intent"] for text in ("Thank you!", MARKUP)] == ["progress"] * 2
    finally:
        shutil.rmtree(TaughtModels(Home(default_home()), server.database).folder, ignore_errors=True)
