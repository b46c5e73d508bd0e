"""What a student gets when Rasa misbehaves. A loopback stand-in plays Rasa."""

import asyncio
from types import SimpleNamespace

import aiohttp
import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer

from actions.desk import Desk
from bot.gateway.pipeline import Pipeline, TryAgain
from tutor_core.lesson.moves import Move
from tutor_core.storage.database import open_database
from tutor_core.storage.store import Store
from tutor_core.tutor import Message, Tutor


@pytest.fixture
def tutor(tmp_path, statistics):
    return Tutor(Store(open_database(f"sqlite:///{tmp_path / 'tutor.db'}")), [statistics])


def send_through(tutor, desk, behaviour, deadline=30.0):
    async def handle(request):
        return await behaviour((await request.json())["metadata"]["ticket"])

    async def run():
        app = web.Application()
        app.router.add_post("/turn", handle)
        async with TestServer(app, host="127.0.0.1") as stand_in, aiohttp.ClientSession() as http:
            rasa = SimpleNamespace(is_up=asyncio.Event(), url=f"http://127.0.0.1:{stand_in.port}")
            rasa.is_up.set()
            pipeline = Pipeline(tutor, desk, rasa, http, rate_limit=0, deadline_seconds=deadline)
            return await pipeline.send(tutor.join("statistics", "Student")[0], Message(id="1", button="start"))

    return asyncio.run(run())


@pytest.mark.parametrize("status", [200, 500])
def test_silence_from_rasa_becomes_a_clear_error(tutor, status):
    async def say_nothing(ticket):
        return web.json_response([], status=status)

    with pytest.raises(TryAgain, match="Nothing is lost"):
        send_through(tutor, Desk(), say_nothing)


def test_a_hung_rasa_is_given_up_on_and_cannot_act_later(tutor):
    desk, tickets = Desk(), []

    async def hang(ticket):
        tickets.append(ticket)
        await asyncio.Event().wait()

    with pytest.raises(TryAgain):
        send_through(tutor, desk, hang, deadline=2)
    with pytest.raises(KeyError):
        desk.claim(tickets[0])


def test_a_turn_committed_before_rasa_failed_still_reaches_the_student(tutor):
    desk = Desk()

    async def act_then_fail(ticket):
        tutor.take_turn(desk.claim(ticket).arrival, Move(intent="greet"))
        return web.Response(status=500)

    assert send_through(tutor, desk, act_then_fail).replies[-1].kind == "question"
