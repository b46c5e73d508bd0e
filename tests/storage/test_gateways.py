"""Two gateways on one database. A loopback stand-in plays Rasa, and runs the real actions."""

import asyncio
from contextlib import AsyncExitStack, asynccontextmanager
from datetime import timedelta
from types import SimpleNamespace

import aiohttp
import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer
from sqlalchemy import text

from actions.desk import Desk
from actions.tutor_actions import build_executor
from bot.gateway.pipeline import Pipeline, TooFast
from bot.gateway.retraining import Trainer
from tutor_core.corrections.labels import label
from tutor_core.storage.failures import DatabaseUnavailable
from tutor_core.tutor import Message


@asynccontextmanager
async def gateway(tutor, rate_limit, before_acting):
    desk = Desk()
    executor = build_executor(tutor, desk)

    async def handle(request):
        """The words are the intent."""
        body = await request.json()
        await before_acting()
        tracker = {
            "sender_id": body["sender"],
            "slots": body["slots"],
            "latest_message": {"intent": {"confidence": 1.0}},
            "events": [{"event": "user", "metadata": body["metadata"]}],
        }
        result = await executor.run({"next_action": f"action_{body['text']}", "tracker": tracker, "domain": {}})
        return web.json_response([said["custom"] for said in result.responses])

    app = web.Application()
    app.router.add_post("/turn", handle)
    async with TestServer(app, host="127.0.0.1") as stand_in, aiohttp.ClientSession() as http:
        rasa = SimpleNamespace(is_up=asyncio.Event(), url=f"http://127.0.0.1:{stand_in.port}")
        rasa.is_up.set()
        yield Pipeline(tutor, desk, rasa, http, rate_limit, deadline_seconds=60)


def through(servers, story, rate_limit=0, meeting=1):
    """The first `meeting` messages are all received before any is acted on."""

    async def run():
        barrier, waiting = asyncio.Barrier(meeting), iter(range(meeting))

        async def meet():
            if next(waiting, None) is not None:
                await barrier.wait()

        async with AsyncExitStack() as stack:
            gateways = [await stack.enter_async_context(gateway(each.tutor, rate_limit, meet)) for each in servers]
            return await story(*gateways)

    return asyncio.run(run())


@pytest.mark.parametrize(("ids", "turns"), [("aa", 1), ("ab", 2), ("abcdefab", 6)])
def test_messages_that_reach_both_servers_at_once_are_each_answered_once(servers, ids, turns):
    student = servers[0].pupil().student

    async def story(*gateways):
        sends = (gateways[n % 2].send(student, Message(id=each, text="next")) for n, each in enumerate(ids))
        return await asyncio.gather(*sends)

    answers = through(servers, story, meeting=2)
    stored = {turn.message_id: turn.replies for turn, _ in servers[0].store.turns_with_events(student)}
    assert (len(stored), [answer.replies for answer in answers]) == (turns, [stored[each] for each in ids])


def test_the_rate_limit_counts_messages_to_every_server(servers):
    student = servers[0].pupil().student

    async def story(one, other):
        for number, each in enumerate([one, other, one]):
            await each.send(student, Message(id=str(number), text="thanks"))
        with pytest.raises(TooFast, match="Wait 60 seconds"):
            await other.send(student, Message(id="3", text="thanks"))
        await other.send(student, Message(id="2", text="thanks"))
        servers[1].now += timedelta(seconds=61)
        await other.send(student, Message(id="3", text="thanks"))

    through(servers, story, rate_limit=3)


def test_a_commit_that_the_database_refuses_is_reported_as_that(servers):
    student = servers[0].pupil().student
    with servers[0].store.transaction() as connection:
        connection.execute(
            text("""CREATE FUNCTION refuse() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE disk_full; END';
            CREATE TRIGGER refusing BEFORE INSERT ON turns EXECUTE FUNCTION refuse()""")
        )
    with pytest.raises(DatabaseUnavailable):
        through(servers, lambda one, _: one.send(student, Message(id="1", text="greet")))


def test_a_retraining_that_one_server_is_asked_for_happens_on_both(servers):
    pupil = servers[0].pupil()
    label(
        servers[0].store, pupil.student, pupil.do("nlu_fallback", "nudge").number, "hint", "Instructor", servers[0].now
    )

    async def nothing(*_):
        pass

    async def story():
        rasa = SimpleNamespace(switch_to=nothing, retire_the_rest=nothing, install=None)
        models = [SimpleNamespace(learned=[], trained_with=nothing, keep_only=id) for _ in servers]
        trainers = [Trainer(school.store, each, rasa) for school, each in zip(servers, models, strict=True)]
        running = [asyncio.create_task(trainer.run()) for trainer in trainers]
        assert trainers[1].state() == "behind"
        trainers[0].retrain()
        assert trainers[1].state() == "training"
        while {trainer.state() for trainer in trainers} != {"up_to_date"}:
            await asyncio.sleep(0.05)
        for task in running:
            task.cancel()
        return [each.learned for each in models]

    assert asyncio.run(asyncio.wait_for(story(), 60)) == [[("nudge", "hint")]] * 2
