"""The chat on other sites' pages: the script that they load, and the frame that it opens."""

from collections.abc import Sequence
from html import escape
from pathlib import Path

from fastapi import APIRouter, Response
from fastapi.responses import HTMLResponse

from bot.web.guards import CONTENT_POLICY
from tutor_core.hosts.settings import HostSettings
from tutor_core.tutor import Tutor

STATIC = Path(__file__).with_name("static")
SCRIPT_PATH = "/embed.js"


def script_tag(server: str, course_id: str, **data: str | None) -> str:
    given = {"course": course_id} | {name.replace("_", "-"): value for name, value in data.items() if value}
    attributes = " ".join(f'data-{name}="{escape(value)}"' for name, value in given.items())
    return f'<script src="{escape(server)}{SCRIPT_PATH}" {attributes} defer></script>'


def chat_page(script: str, origins: Sequence[str], status: int = 200) -> Response:
    """The browser shows it inside no page but those of `origins`."""
    ancestors = " ".join(["'self'", *origins])
    page = (STATIC / "chat.html").read_text(encoding="utf-8").replace("chat-page.js", script)
    return HTMLResponse(page, status, {"Content-Security-Policy": f"{CONTENT_POLICY}; frame-ancestors {ancestors}"})


def _refusal(cause: str, status: int) -> Response:
    """Any page may show this, as it holds nothing but the cause. The browser's own refusal would be a blank."""
    page = (STATIC / "refused.html").read_text(encoding="utf-8")
    return HTMLResponse(page.replace("{cause}", escape(cause)), status)


def embedding(tutor: Tutor) -> APIRouter:
    router = APIRouter()

    @router.get(SCRIPT_PATH)
    def script() -> Response:
        # One file, so that a host's content policy has one script to allow.
        parts = [(STATIC / "js" / "host" / name).read_text(encoding="utf-8") for name in ("panel.js", "loader.js")]
        headers = {"Cache-Control": "max-age=300", "Access-Control-Allow-Origin": "*"}
        return Response("\n".join(['(() => {\n"use strict";', *parts, "})();"]), 200, headers, "text/javascript")

    @router.get("/embed/{course}")
    def frame(course: str, origin: str = "") -> Response:
        """`origin` is only the page's own word. A page that lies is refused by the browser."""
        if course not in tutor.classrooms:
            return _refusal(f"This server has no course “{course[:100]}”. Check data-course on the script tag.", 404)
        origins = HostSettings(tutor.store, course).origins()
        if origin not in origins:
            return _refusal(
                f"{origin[:300] or 'This page'} is not allowed to show the course “{course}”. "
                "Its instructor can allow it in the console, under Course, then “Put it on your site”.",
                403,
            )
        return chat_page("embed-page.js", origins)

    return router
