"""The Students page: join links, the class list and personal links."""

import asyncio
import tempfile
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated

from fastapi import APIRouter, Form, HTTPException, Query, Response
from starlette.datastructures import UploadFile

from bot.channels.app import App
from bot.console.access import Teaching
from bot.console.exports import csv_download
from bot.web.pages import chat_path
from tutor_core.course.faults import FileFault
from tutor_core.importers.sources import SourceFile, Unreadable
from tutor_core.lesson.wording import counted
from tutor_core.roster.class_list import read_class_list
from tutor_core.roster.links import JoinLink, add_link, links_of, revoke_link
from tutor_core.roster.members import Member, enrol, members_of
from tutor_core.roster.passes import renew_personal_pass

_PAGE_SIZE = 50

router = APIRouter(prefix="/courses/{course}/students")


def _chat(visit: Teaching) -> str:
    return visit.url(chat_path(visit.course_id))


def _personal_link(visit: Teaching, secret: str | None) -> str:
    """After the #, which a browser sends to no server or proxy."""
    return f"{_chat(visit)}#pass={secret}" if secret else ""


def _chat_apps(visit: Teaching) -> Mapping[str, App]:
    apps: Mapping[str, App] = getattr(visit.request.app.state, "chat_apps", {})
    return apps


def _app_link(visit: Teaching, name: str, code: str = "") -> str | None:
    app = _chat_apps(visit).get(name)
    return app.link(code) if app else None


def _join_link(visit: Teaching, link: JoinLink) -> dict[str, object]:
    telegram = _app_link(visit, "telegram", link.code)
    return dict(link) | {"url": f"{_chat(visit)}?code={link.code}"} | ({"telegram": telegram} if telegram else {})


def _row(visit: Teaching, member: Member) -> dict[str, object]:
    return member.model_dump(exclude={"personal_pass"}) | {"link": _personal_link(visit, member.personal_pass)}


@router.get("")
def students(visit: Teaching, name: str = "", page: Annotated[int, Query(ge=1)] = 1) -> Response:
    everyone, wanted = members_of(visit.store, visit.course_id), name.strip().casefold()
    found = [each for each in everyone if wanted in f"{each.name} {each.email or ''}".casefold()]
    with visit.store.reading() as connection:
        links = links_of(connection, visit.course_id)
    return visit.page(
        "roster/students.html",
        links=[_join_link(visit, link) for link in links],
        slack=_app_link(visit, "slack"),
        unreached=[app.title for app in _chat_apps(visit).values() if not app.link()],
        is_open=visit.site.is_open,
        is_local=visit.request.url.hostname in ("localhost", "127.0.0.1", "::1"),
        total=len(everyone),
        students=[_row(visit, member) for member in found[(page - 1) * _PAGE_SIZE : page * _PAGE_SIZE]],
        name=name,
        page=page,
        has_more=len(found) > page * _PAGE_SIZE,
    )


@router.post("/links")
def new_link(visit: Teaching, label: Annotated[str, Form(max_length=100)] = "") -> Response:
    with visit.store.transaction() as connection:
        link = add_link(connection, visit.course_id, label.strip() or "Class link", visit.tutor.clock())
    return visit.done("The new link is ready.", visit.path("students"), code=link.code)


@router.post("/links/{code}/revoke")
def revoke(visit: Teaching, code: str) -> Response:
    with visit.store.transaction() as connection:
        if not revoke_link(connection, visit.course_id, code):
            raise HTTPException(404, "This course has no such link.")
    return visit.done("Nobody can join with that link now. Those who have joined stay.", visit.path("students"))


@router.post("/class-list")
async def add_class_list(visit: Teaching) -> Response:
    """The form is read here, and not by a parameter, so that only an instructor's upload is ever taken in."""
    form = await visit.request.form()
    file = form.get("file")
    content = (
        await file.read() if isinstance(file, UploadFile) and file.filename else str(form.get("names", "")).encode()
    )
    added, listed = await asyncio.to_thread(_enrol, visit, content)
    known = f" {listed - added:,} were there already." if listed > added else ""
    done = f"Added {counted(added, 'student')}, each with a personal link.{known}"
    return visit.done(done, visit.path("students"), added=added)


def _enrol(visit: Teaching, content: bytes) -> tuple[int, int]:
    if content.startswith((b"PK\3\4", b"\xd0\xcf")):
        raise HTTPException(422, "Nobody was added: save the spreadsheet as CSV first.")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "list.csv")
        path.write_bytes(content)
        try:
            listed = read_class_list(SourceFile(path, path.parent, path.name).text())
        except FileFault as fault:
            raise HTTPException(422, f"Nobody was added. Line {fault.line}: {fault}.") from fault
        except Unreadable as fault:
            raise HTTPException(422, f"Nobody was added: {fault}.") from fault
    return enrol(visit.store, visit.course_id, listed, visit.tutor.clock()), len(listed)


@router.get("/personal-links.csv")
def personal_links(visit: Teaching) -> Response:
    apps = ["telegram"] if _app_link(visit, "telegram") else []
    rows = [
        (
            *(each.name, each.email or "", each.number or "", _personal_link(visit, each.personal_pass)),
            *(_app_link(visit, app, each.personal_pass) or "" for app in apps),
        )
        for each in members_of(visit.store, visit.course_id)
        if each.personal_pass
    ]
    return csv_download("personal-links", iter([("name", "email", "id", "link", *apps), *rows]))


@router.post("/{student}/link")
def new_personal_link(visit: Teaching, student: str) -> Response:
    found = visit.student(student)
    link = _personal_link(visit, renew_personal_pass(visit.store, found))
    then = visit.request.url.replace(path=visit.path("students")).include_query_params(name=found.name)
    return visit.done("Here is their new personal link.", f"{then.path}?{then.query}", link=link)
