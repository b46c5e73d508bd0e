"""Rasa's only input channel: the gateway."""

import gc
from collections.abc import Awaitable, Callable
from typing import Any

from rasa.core.channels.channel import CollectingOutputChannel, InputChannel, UserMessage
from sanic import Blueprint, response

from bot.private_log import keep_private
from bot.rasa_side.tracker_store import given_slots


class GatewayChannel(InputChannel):  # type: ignore[misc]
    @classmethod
    def name(cls) -> str:
        return "gateway"

    def blueprint(self, on_new_message: Callable[[UserMessage], Awaitable[Any]]) -> Blueprint:
        async def health(request: Any) -> Any:
            """Names the tracker store, because Rasa swaps one that fails to load for its own without a word."""
            agent = request.app.ctx.agent
            return response.json(
                {"tracker_store": type(agent.tracker_store._tracker_store).__name__}, 200 if agent.is_ready() else 503
            )

        async def turn(request: Any) -> Any:
            body, output = request.json, CollectingOutputChannel()
            message = UserMessage(
                body["text"], output, body["sender"], input_channel=self.name(), metadata=body["metadata"]
            )
            given_slots.set(body["slots"])
            await on_new_message(message)
            return response.json([said["custom"] for said in output.messages if "custom" in said])

        def settle(*_: Any) -> None:
            """Until now no message has come, and a failure to start needs its whole text in the log."""
            keep_private()
            # A full collection would go through all of TensorFlow, while every turn waits.
            gc.collect()
            gc.freeze()

        routes = Blueprint("gateway")
        routes.listener("after_server_start")(settle)
        routes.add_route(health, "/health")
        routes.add_route(turn, "/turn", methods=["POST"])
        return routes
