"""Pages, from templates that escape everything."""

from datetime import UTC, datetime
from pathlib import Path
from urllib.parse import quote, unquote

from fastapi import Request, Response
from fastapi.responses import HTMLResponse, RedirectResponse
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from bot.console.correcting import CORRECTING
from bot.console.site import PAGES
from tutor_core.inbox import kinds
from tutor_core.inbox.showing import as_asked

_MESSAGE_COOKIE = "tutorloop_message"
_MOST_MESSAGE_CHARACTERS = 300


def _time(moment: datetime) -> Markup:
    """In UTC, until the page's script puts it into the reader's own time."""
    moment = moment.astimezone(UTC) if moment.tzinfo else moment.replace(tzinfo=UTC)
    return Markup('<time datetime="{}">{}</time>').format(moment.isoformat(), f"{moment:%d %b %Y, %H:%M} UTC")


_TEMPLATES = Environment(
    loader=FileSystemLoader(Path(__file__).with_name("templates")),
    autoescape=True,
    undefined=StrictUndefined,
    auto_reload=False,
    trim_blocks=True,
    lstrip_blocks=True,
)
_TEMPLATES.filters |= {"time": _time, "percent": "{:.0%}".format, "number": "{:,}".format}
_TEMPLATES.filters["as_asked"] = as_asked
_TEMPLATES.globals["inbox_limits"] = kinds
_TEMPLATES.globals["correcting"] = CORRECTING


def html_page(request: Request, template: str, status: int = 200, **data: object) -> Response:
    message = unquote(request.cookies.get(_MESSAGE_COOKIE, ""))
    response = HTMLResponse(_TEMPLATES.get_template(template).render(request=request, message=message, **data), status)
    if message:
        response.delete_cookie(_MESSAGE_COOKIE, PAGES)
    return response


def redirect(path: str, message: str = "") -> Response:
    """`path` may come from a form, so anything but a page of the console leads to its front."""
    is_ours = path == PAGES or (path.startswith(f"{PAGES}/") and path.isprintable())
    response = RedirectResponse(path if is_ours else PAGES, 303)
    if message:
        kept = quote(message[:_MOST_MESSAGE_CHARACTERS], errors="replace")
        response.set_cookie(_MESSAGE_COOKIE, kept, max_age=60, path=PAGES, httponly=True)
    return response
