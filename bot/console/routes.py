"""Puts the console into the web app."""

from urllib.parse import urlencode

from fastapi import APIRouter, Depends, FastAPI, Request, Response

from bot.console import (
    class_view,
    conversations,
    corrections,
    course_settings,
    demo,
    exports,
    front,
    inbox,
    model,
    overview,
    planner,
    privacy,
    questions,
    roster,
    signing_in,
    studies,
)
from bot.console.access import Signed
from bot.console.rendering import html_page, redirect
from bot.console.site import API, PAGES, Site

_ROUTERS: tuple[APIRouter, ...] = (
    class_view.router,
    demo.router,
    exports.router,
    questions.router,
    front.router,
    conversations.router,
    overview.router,
    corrections.router,
    privacy.router,
    roster.router,
    course_settings.router,
    studies.router,
    model.router,
    planner.router,
    inbox.router,
)


async def _instructors_only(visit: Signed) -> None:
    """So that a route which forgets to ask is closed all the same."""


def add_console(app: FastAPI, site: Site) -> None:
    app.state.site = site
    app.include_router(signing_in.router, prefix=PAGES)
    for router in _ROUTERS:
        for prefix in (PAGES, API):
            app.include_router(router, prefix=prefix, dependencies=[Depends(_instructors_only)])


def is_console_page(request: Request) -> bool:
    return f"{request.url.path}/".startswith(f"{PAGES}/")


def error_page(request: Request, status: int, cause: str) -> Response:
    if status == 401:
        wanted = f"{request.url.path}?{request.url.query}".rstrip("?") if request.method == "GET" else PAGES
        return redirect(f"{PAGES}/sign-in?{urlencode({'then': wanted})}")
    return html_page(request, "error.html", status, cause=cause)
