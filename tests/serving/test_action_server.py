"""A Rasa that dies as it calls for an action leaves no traceback."""

import asyncio

from actions.desk import Desk
from actions.tutor_actions import build_executor
from bot.gateway.action_server import action_app


def test_a_call_that_is_cut_off_is_dropped():
    sent, scope = [], {"type": "http", "method": "POST", "path": "/webhook", "headers": [], "query_string": b""}

    async def receive():
        return {"type": "http.disconnect"}

    async def send(message):
        sent.append(message)

    asyncio.run(action_app(build_executor(None, Desk()))(scope, receive, send))
    assert sent[0]["status"] == 400


def test_a_call_that_comes_too_late_does_nothing():
    tracker = {"sender_id": "1", "events": [{"event": "user", "metadata": {"ticket": "given up on"}}]}
    call = {"next_action": "action_greet", "tracker": tracker, "domain": {}}
    result = asyncio.run(build_executor(None, Desk()).run(call))
    assert (result.events, result.responses) == ([], [])
