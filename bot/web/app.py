"""The public web app, and how each failure reads to a client."""

from collections.abc import Mapping

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.middleware.gzip import GZipMiddleware
from fastapi.responses import JSONResponse
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException

from bot.console.routes import add_console, error_page, is_console_page
from bot.console.site import Site
from bot.gateway import metrics
from bot.gateway.http_server import new_app
from bot.gateway.pipeline import Pipeline, TooFast, TryAgain
from bot.web.api import student_api
from bot.web.callers import Callers
from bot.web.embedding import STATIC, embedding
from bot.web.entry import entry_api
from bot.web.guards import Guards
from bot.web.news import News
from bot.web.pages import pages
from bot.web.proxy import behind_proxy
from bot.web.relay import relay_api
from tutor_core.hosts.identities import IdentityRefused
from tutor_core.tutor import UnknownButton

_REFUSALS = {413: "too_large", 429: "sign_in"}


def web_app(pipeline: Pipeline, site: Site) -> FastAPI:
    app = new_app()
    app.add_middleware(Guards)
    app.add_middleware(behind_proxy, site.public_url, site.trusted_proxies)

    # Routes are tried in order, so those that are asked for most come first.
    @app.get("/healthz")
    async def health() -> Response:
        if not pipeline.is_ready:
            return JSONResponse({"error": "Rasa or the database is out of reach."}, 503, {"Retry-After": "3"})
        return JSONResponse({"status": "ok"})

    callers = Callers(pipeline, site.rate_limit)
    app.state.news = news = News(pipeline.tutor, callers)
    for router in (student_api(pipeline, callers, news), relay_api(pipeline, callers), entry_api(site, callers)):
        # As the app's own routes: an included router is one more layer to match and to pass through.
        app.router.routes += router.routes
    app.include_router(pages(pipeline.tutor))
    add_console(app, site)
    app.include_router(embedding(pipeline.tutor))
    app.mount("/static", GZipMiddleware(StaticFiles(directory=STATIC), compresslevel=4))
    for failure in (HTTPException, RequestValidationError, TryAgain, UnknownButton, IdentityRefused, Exception):
        app.add_exception_handler(failure, _error_response)
    return app


async def _error_response(request: Request, error: Exception) -> Response:
    status, cause, headers = _explained(error)
    if refusal := error.cause if isinstance(error, TryAgain) else _REFUSALS.get(status):
        metrics.REFUSALS.labels(refusal).inc()
    response = (
        error_page(request, status, cause) if is_console_page(request) else JSONResponse({"error": cause}, status)
    )
    response.headers.update(headers)
    return response


def _explained(error: Exception) -> tuple[int, str, Mapping[str, str]]:
    match error:
        case HTTPException():
            return error.status_code, error.detail, error.headers or {}
        case RequestValidationError():
            first = error.errors()[0]
            field = next((step for step in reversed(first["loc"]) if isinstance(step, str)), "request")
            cause = first["msg"].removeprefix("Value error, ").replace("String should", "it should")
            return 422, f"The {field} can't be used: {cause}.", {}
        case TryAgain():
            return 429 if isinstance(error, TooFast) else 503, str(error), {"Retry-After": str(error.after_seconds)}
        case IdentityRefused():
            return 403, str(error), {}
        case UnknownButton():
            return 422, "That button isn't one of yours. Reload the page and try again.", {}
    return 500, "Something went wrong on the server. Nothing is lost: try again.", {}
