"""Who is asking, and whether they may. Every route but those of signing in depends on `Signed` or `Teaching`."""

import asyncio
import hashlib
import secrets
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, cast
from urllib.parse import quote

from fastapi import Depends, HTTPException, Request, Response
from fastapi.encoders import jsonable_encoder
from fastapi.responses import JSONResponse

from bot.console.rendering import html_page, redirect
from bot.console.site import API, PAGES, Site
from bot.web.bearer import bearer_token
from tutor_core.demo.course import is_demo
from tutor_core.inbox.items import Inbox
from tutor_core.inbox.kinds import Kind
from tutor_core.instructors import Instructor
from tutor_core.lesson.classroom import Classroom
from tutor_core.storage.records import Student
from tutor_core.storage.store import Store
from tutor_core.tutor import Tutor

SESSION_COOKIE = "tutorloop_session"


def site_of(request: Request) -> Site:
    return cast("Site", request.app.state.site)


def csrf_token(secret: str) -> str:
    """Only a page of this site can know it, as it is made from a cookie that no script can read."""
    return hashlib.sha256(f"csrf:{secret}".encode(errors="replace")).hexdigest()


async def refuse_forgery(request: Request, secret: str) -> None:
    sent = request.headers.get("x-csrf-token") or (await request.form()).get("csrf")
    if not secret or not secrets.compare_digest(str(sent).encode(errors="replace"), csrf_token(secret).encode()):
        raise HTTPException(403, "That form was out of date or came from another site. Go back, reload and try again.")


@dataclass(frozen=True)
class Visit:
    """A signed-in instructor's request. One route answers with a page under /console, and with JSON under the API."""

    request: Request
    instructor: Instructor

    @property
    def site(self) -> Site:
        return site_of(self.request)

    @property
    def tutor(self) -> Tutor:
        return self.site.tutor

    @property
    def store(self) -> Store:
        return self.tutor.store

    @property
    def classrooms(self) -> list[Classroom]:
        """Their own, of those being served."""
        return [classroom for name in self.instructor.courses if (classroom := self.tutor.classrooms.get(name))]

    def url(self, path: str) -> str:
        """At the public address if there is one, and else at that by which the instructor reached the console."""
        return str(self.request.base_url).rstrip("/") + path

    @property
    def wants_json(self) -> bool:
        return self.request.url.path.startswith(API)

    def page(self, template: str, **data: object) -> Response:
        if self.wants_json:
            return JSONResponse(jsonable_encoder(data))
        csrf = csrf_token(self.request.cookies.get(SESSION_COOKIE, ""))
        return html_page(self.request, template, 200, visit=self, csrf=csrf, **data)

    def done(self, message: str, then: str, **data: object) -> Response:
        """After a change: on to the page `then`, which shows the message."""
        return JSONResponse(jsonable_encoder({"done": message, **data})) if self.wants_json else redirect(then, message)


@dataclass(frozen=True)
class CourseVisit(Visit):
    classroom: Classroom

    @property
    def course_id(self) -> str:
        return self.classroom.course.id

    @cached_property
    def inbox_counts(self) -> dict[Kind, int]:
        return Inbox(self.store, self.course_id).counts()

    @property
    def is_demo(self) -> bool:
        return is_demo(self.course_id)

    def path(self, *parts: object) -> str:
        """Of a page of this course."""
        return "/".join([PAGES, "courses", *(quote(str(part), safe="") for part in (self.course_id, *parts))])

    def student(self, student_id: str) -> Student:
        student = self.store.student_by_id(student_id)
        if student is None or student.course_id != self.course_id:
            raise HTTPException(404, "This course has no such student.")
        return student


async def _signed_in(request: Request) -> Visit:
    bearer = bearer_token(request)
    token = request.cookies.get(SESSION_COOKIE, "") if bearer is None else bearer
    instructor = await asyncio.to_thread(site_of(request).accounts.with_token, token) if token else None
    if instructor is None:
        raise HTTPException(401, "Sign in as an instructor first.", {"WWW-Authenticate": "Bearer"})
    if request.method not in ("GET", "HEAD") and bearer is None:
        await refuse_forgery(request, token)
    return Visit(request, instructor)


Signed = Annotated[Visit, Depends(_signed_in)]


async def _teaching(visit: Signed, course: str) -> CourseVisit:
    classroom = visit.tutor.classrooms.get(course) if course in visit.instructor.courses else None
    if classroom is None:
        # The same for another's course as for none, so that it tells nothing.
        raise HTTPException(404, "You teach no such course here.")
    return CourseVisit(visit.request, visit.instructor, classroom)


Teaching = Annotated[CourseVisit, Depends(_teaching)]
