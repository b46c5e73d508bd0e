"""The gateway past its capacity. A loopback stand-in plays Rasa, and runs the real actions."""

import asyncio
import threading

import httpx
import pytest

from bot.gateway import lanes, visit
from bot.web.app import web_app
from tests.storage.test_gateways import gateway
from tutor_core.setbacks import Busy, TooFast
from tutor_core.tutor import Message


async def until(condition):
    async with asyncio.timeout(30):
        while not condition():
            await asyncio.sleep(0.01)


@pytest.fixture
def held_up(school, monkeypatch):
    """Runs a story in which Rasa decides nothing until it is let go, with two places and a line of three."""
    monkeypatch.setattr("bot.gateway.pipeline.TURNS_AT_ONCE", 2)
    monkeypatch.setattr("bot.gateway.pipeline._SHORTEST_LINE", 3)

    async def run(story):
        let_go = asyncio.Event()
        async with gateway(school.tutor, 0, let_go.wait) as pipeline:
            await story(pipeline, let_go.set)

    return lambda story: asyncio.run(run(story))


def test_past_capacity_messages_are_refused_at_once_and_the_rest_are_answered(school, held_up):
    pupils = [school.pupil() for _ in range(6)]

    async def story(pipeline, let_go):
        transport = httpx.ASGITransport(web_app(pipeline, school.site))
        async with httpx.AsyncClient(transport=transport, base_url="http://tutor") as http:

            def send(pupil):
                return http.post("/api/v1/messages", json={"id": "1", "text": "thanks"}, headers=pupil.headers)

            let_in = [asyncio.create_task(send(pupil)) for pupil in pupils[:5]]
            await until(lambda: pipeline.is_busy)
            for refusal in (await send(pupils[5]), await http.get("/api/v1/news", headers=pupils[5].headers)):
                assert (refusal.status_code, refusal.headers["retry-after"]) == (503, "2")
            assert (await http.get("/healthz")).status_code == 200
            let_go()
            assert [answer.status_code for answer in await asyncio.gather(*let_in)] == [200] * 5
            assert (await send(pupils[5])).status_code == 200

    held_up(story)
    assert [school.store.snapshot(pupil.student)[0] for pupil in pupils] == [1] * 6


def test_one_student_takes_one_place_however_much_they_send(school, held_up, monkeypatch):
    monkeypatch.setattr("bot.gateway.places.MOST_FROM_ONE", 10)
    greedy, other = school.pupil().student, school.pupil().student

    async def story(pipeline, let_go):
        flood = [asyncio.create_task(pipeline.send(greedy, Message(id=str(n), text="thanks"))) for n in range(11)]
        with pytest.raises(TooFast):
            await flood.pop()
        assert not pipeline.is_busy
        theirs = asyncio.create_task(pipeline.send(other, Message(id="1", text="thanks")))
        let_go()
        await asyncio.gather(theirs, *flood)

    held_up(story)
    assert [turn.message_id for turn, _ in school.store.turns_with_events(greedy)] == list("0123456789")


def test_other_turns_pass_questions_and_a_refused_question_leaves_nothing(school, held_up, monkeypatch):
    questions = lanes.Lane("test", threads=1, shortest_line=3, longest_wait=60)
    monkeypatch.setattr(visit, "QUESTIONS", questions)
    found, searching = threading.Event(), threading.Event()

    def play(turn, move):
        if move.intent == "ask_question":
            searching.set()
            found.wait()
        turn.say("notice", "Done.")

    monkeypatch.setattr("tutor_core.tutor.play", play)
    *askers, late, other = (school.pupil().student for _ in range(6))

    async def story(pipeline, let_go):
        let_go()
        question = Message(id="1", text="ask_question")
        try:
            asked = [asyncio.create_task(pipeline.send(askers[0], question))]
            await until(searching.is_set)
            asked += [asyncio.create_task(pipeline.send(each, question)) for each in askers[1:]]
            await until(lambda: len(questions._waiting) == 3)
            with pytest.raises(Busy):
                await pipeline.send(late, question)
            assert (await pipeline.send(other, Message(id="1", text="thanks"))).replies
        finally:
            found.set()
        await asyncio.gather(*asked)

    held_up(story)
    assert [school.store.snapshot(each)[0] for each in (*askers, late)] == [1, 1, 1, 1, 0]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_message_is_read_as_any_shell_saves_it(school, held_up, encoding):
    pupil = school.pupil()

    async def story(pipeline, let_go):
        let_go()
        transport = httpx.ASGITransport(web_app(pipeline, school.site))
        async with httpx.AsyncClient(transport=transport, base_url="http://tutor", headers=pupil.headers) as http:
            answer = await http.post("/api/v1/messages", content='{"id": "é", "text": "thanks"}'.encode(encoding))
            assert answer.status_code == 200

    held_up(story)
    assert school.store.turn_of_message(pupil.student, "é").intent == "thanks"


def test_progress_comes_with_the_answer_when_it_is_asked_for(school, held_up):
    pupil = school.pupil()

    async def story(pipeline, let_go):
        let_go()
        transport = httpx.ASGITransport(web_app(pipeline, school.site))
        async with httpx.AsyncClient(transport=transport, base_url="http://tutor", headers=pupil.headers) as http:
            before = (await http.get("/api/v1/progress")).json()
            answer = await http.post("/api/v1/messages", json={"id": "1", "text": "next", "progress": True})
            assert before != answer.json()["progress"] == (await http.get("/api/v1/progress")).json()
            assert "progress" not in (await http.post("/api/v1/messages", json={"id": "2", "text": "next"})).json()

    held_up(story)
