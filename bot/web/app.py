"""The public web app, and how each failure reads to a client."""

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.middleware.gzip import GZipMiddleware
from fastapi.responses import JSONResponse
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException

from bot.gateway.http_server import new_app
from bot.gateway.pipeline import Pipeline, TooFast, TryAgain
from bot.web.api import student_api
from bot.web.guards import Guards
from bot.web.pages import STATIC, pages
from tutor_core.tutor import UnknownButton


def web_app(pipeline: Pipeline, is_open: bool) -> FastAPI:
    app = new_app()
    app.add_middleware(Guards)
    app.include_router(student_api(pipeline, is_open))
    app.include_router(pages(pipeline.tutor))
    app.mount("/static", GZipMiddleware(StaticFiles(directory=STATIC), compresslevel=4))
    for failure in (HTTPException, RequestValidationError, TryAgain, UnknownButton, Exception):
        app.add_exception_handler(failure, _error_response)

    @app.get("/healthz")
    async def health() -> dict[str, str]:
        if not pipeline.is_ready:
            raise TryAgain("Rasa is restarting.", after_seconds=3)
        return {"status": "ok"}

    return app


async def _error_response(request: Request, error: Exception) -> Response:
    match error:
        case HTTPException():
            return JSONResponse({"error": error.detail}, error.status_code, error.headers)
        case RequestValidationError():
            first = error.errors()[0]
            field = next((step for step in reversed(first["loc"]) if isinstance(step, str)), "request")
            cause = first["msg"].removeprefix("Value error, ").replace("String should", "it should")
            return JSONResponse({"error": f"The {field} can't be used: {cause}."}, 422)
        case TryAgain():
            status = 429 if isinstance(error, TooFast) else 503
            return JSONResponse({"error": str(error)}, status, {"Retry-After": str(error.after_seconds)})
        case UnknownButton():
            return JSONResponse({"error": "That button isn't one of yours. Reload the page and try again."}, 422)
    return JSONResponse({"error": "Something went wrong on the server. Nothing is lost: try again."}, 500)
