"""The webhook that Rasa calls to run an action. It listens on loopback only, apart from the public port."""

from fastapi import FastAPI, Request, Response
from rasa_sdk.executor import ActionExecutor
from starlette.requests import ClientDisconnect

from bot.gateway.http_server import new_app


def action_app(executor: ActionExecutor) -> FastAPI:
    async def webhook(request: Request) -> Response:
        try:
            call = await request.json()
        except ClientDisconnect:
            # Rasa died as it asked.
            return Response(status_code=400)
        result = await executor.run(call)
        return Response(result.model_dump_json() if result else "{}", media_type="application/json")

    app = new_app()
    app.add_route("/webhook", webhook, methods=["POST"])
    return app
