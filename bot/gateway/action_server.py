"""The webhook that Rasa calls to run an action. It listens on loopback only, apart from the public port."""

from rasa_sdk.executor import ActionExecutor
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Route
from starlette.types import ASGIApp


def action_app(executor: ActionExecutor) -> ASGIApp:
    async def webhook(request: Request) -> Response:
        try:
            call = await request.json()
        except ClientDisconnect:
            # Rasa died as it asked.
            return Response(status_code=400)
        result = await executor.run(call)
        return Response(result.model_dump_json() if result else "{}", media_type="application/json")

    # One route needs no application round it.
    return Route("/webhook", webhook, methods=["POST"])
