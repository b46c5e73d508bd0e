"""The page that puts a course on other sites: allowed origins, the tag to paste, and signing secrets."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated

from fastapi import APIRouter, Form, HTTPException, Response

from bot.console.access import CourseVisit, Teaching
from bot.web.embedding import script_tag
from tutor_core.hosts.settings import DEFAULT_SITE, HostSettings, SettingRefused

router = APIRouter(prefix="/courses/{course}/settings/embedding")
Text = Annotated[str, Form()]


@contextmanager
def _changing(visit: CourseVisit) -> Iterator[HostSettings]:
    try:
        yield HostSettings(visit.store, visit.course_id)
    except SettingRefused as refusal:
        raise HTTPException(422, str(refusal)) from refusal


def _page(visit: CourseVisit, secret: str | None = None) -> Response:
    settings, server = HostSettings(visit.store, visit.course_id), visit.url("")
    code = None if visit.site.is_open else visit.tutor.join_code(visit.course_id)
    return visit.page(
        "embedding.html",
        origins=settings.origins(),
        sites=settings.sites(),
        secret=secret,
        default_site=DEFAULT_SITE,
        tag=script_tag(server, visit.course_id, code=code) if code or visit.site.is_open else None,
        signed_tag=script_tag(server, visit.course_id, identity_url="/tutor-identity"),
    )


def _done(visit: CourseVisit, message: str) -> Response:
    return visit.done(message, visit.path("settings", "embedding"))


@router.get("")
def embedding(visit: Teaching) -> Response:
    return _page(visit)


@router.post("/origins")
def allow(visit: Teaching, origin: Text = "") -> Response:
    with _changing(visit) as settings:
        return _done(visit, f"Pages at {settings.allow(origin)} can show the chat now.")


@router.post("/origins/remove")
def disallow(visit: Teaching, origin: Text = "") -> Response:
    with _changing(visit) as settings:
        return _done(visit, f"Pages at {settings.disallow(origin)} can no longer load the chat.")


@router.post("/secrets")
def new_secret(visit: Teaching, site: Text = "") -> Response:
    """Shown in this answer alone: a redirect would have to carry it in an address or a cookie."""
    with _changing(visit) as settings:
        return _page(visit, settings.add_secret(site, visit.tutor.clock()))


@router.post("/secrets/{secret}/revoke")
def revoke(visit: Teaching, secret: str) -> Response:
    with _changing(visit) as settings:
        settings.revoke(secret)
    return _done(visit, "That secret no longer works. The site's students keep their history.")
