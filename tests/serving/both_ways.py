"""Run in Rasa's Python: prints what it does with each intent in each state, before and after `speedups.apply`."""

import asyncio
import json
import logging
import sys
from itertools import product

from aiohttp import web
from aiohttp.test_utils import TestServer
from rasa.core.agent import Agent
from rasa.core.channels.channel import UserMessage
from rasa.utils.endpoints import EndpointConfig
from rasa.utils.log_utils import configure_structlog

from bot.rasa_side import speedups
from bot.rasa_side.tracker_store import SlotsOnlyTrackerStore, given_slots

TYPED = ("yes please", "a hint?", "what is a median", "regression", "qwzx")
AWAITED = ("nothing", "confirmation", "goal", "topic")
CUES = {"answer_fit": "none"} | dict.fromkeys(("question_type", "is_topic_name", "mentions_topic", "reply_to_offer"))


async def echo(request):
    call = await request.json()
    seen = {"action": call["next_action"], **{part: call["tracker"][part] for part in ("slots", "latest_action")}}
    seen["intent"] = call["tracker"]["latest_message"]["intent"]
    events = [{"event": "slot", "name": "awaiting", "value": call["tracker"]["sender_id"]}]
    return web.json_response({"events": events, "responses": [{"custom": seen}]})


async def decisions(agent):
    found = []
    # The sender's id tells the action what to leave in the slot.
    for awaiting, afterwards, proposal in product(AWAITED, AWAITED[:2], (None, "{}")):
        given_slots.set({"awaiting": awaiting, "proposal": proposal})
        for text in (*TYPED, *(f"/{intent}" for intent in agent.domain.intent_properties if intent != "restart")):
            metadata = {"cues": CUES if text in TYPED else None}
            said = await agent.handle_message(UserMessage(text, sender_id=afterwards, metadata=metadata))
            found += [[each["custom"] for each in said]] if said else []
    return found


async def main():
    configure_structlog(logging.ERROR)
    app = web.Application()
    app.router.add_post("/", echo)
    async with TestServer(app, host="127.0.0.1") as server:
        endpoint = EndpointConfig(f"http://127.0.0.1:{server.port}/")
        agent = Agent.load(sys.argv[1], action_endpoint=endpoint, tracker_store=SlotsOnlyTrackerStore(None))
        stock = await decisions(agent)
        speedups.apply()
        print(json.dumps([stock, await decisions(agent)]))


asyncio.run(main())
