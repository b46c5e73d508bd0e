"""The student's JSON API."""

import asyncio
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Depends, HTTPException, Query, Request, Response

from bot.gateway.pipeline import Pipeline
from bot.web.bearer import bearer_token
from bot.web.bodies import Joining, Returning, Sent, Vouching
from bot.web.relay import relay_api
from tutor_core.hosts import vouching
from tutor_core.hosts.identities import verified
from tutor_core.inbox.news import latest_interjection
from tutor_core.lesson.classroom import Classroom
from tutor_core.lesson.progress import Progress
from tutor_core.roster.links import admits
from tutor_core.roster.passes import CODE_LIFE, one_time_code, redeem
from tutor_core.storage.records import Student

PAGE_SIZE = 100


def student_api(pipeline: Pipeline, is_open: bool) -> APIRouter:
    router, tutor = APIRouter(prefix="/api/v1"), pipeline.tutor

    def classroom_of(course: str) -> Classroom:
        if course not in tutor.classrooms:
            raise HTTPException(404, "There is no such course here. Check the link that you were given.")
        return tutor.classrooms[course]

    def holder(request: Request) -> Student | None:
        token = bearer_token(request) or ""
        if vouching.is_vouched(token):
            return vouching.token_holder(tutor.store, token, tutor.clock())
        return tutor.student_with(token)

    async def signed_in(request: Request) -> Student:
        student = await asyncio.to_thread(holder, request)
        if student is None:
            raise HTTPException(401, "Join the course first.", {"WWW-Authenticate": "Bearer"})
        # Not a 401: the page would forget a token that works again once the course is served again.
        classroom_of(student.course_id)
        return student

    @router.get("/courses/{course}")
    async def describe(course: str) -> dict[str, Any]:
        return {"id": course, **dict(classroom_of(course).course.header), "open": is_open}

    @router.post("/courses/{course}/students")
    def join(course: str, joining: Joining) -> dict[str, str]:
        classroom_of(course)
        with tutor.store.reading() as connection:
            if not is_open and not admits(connection, course, joining.code or ""):
                raise HTTPException(403, "To join, open the whole link that your instructor gave you.")
        return {"token": tutor.join(course, " ".join(joining.name.split()))[1]}

    @router.post("/courses/{course}/passes")
    def carry_on(course: str, request: Request, returning: Returning) -> dict[str, str | None]:
        classroom_of(course)
        token = redeem(tutor.store, course, returning.code, tutor.clock())
        student = tutor.student_with(token) if token else None
        if student is None:
            raise HTTPException(403, "That code or personal link is wrong, used or out of date. Ask for a new one.")
        other = holder(request)
        return {"token": token, "name": student.name, "replaces": other.name if other and other != student else None}

    @router.post("/courses/{course}/identities")
    def vouch(course: str, given: Vouching) -> dict[str, object]:
        classroom_of(course)
        store, now = tutor.store, tutor.clock()
        identity = verified(store, course, given.identity, now)
        student = vouching.student_for(store, identity, now) if given.join else vouching.known_student(store, identity)
        if student is None:
            raise HTTPException(410, "This course has no such student, or no longer.")
        token, seconds = vouching.token_for(store, identity, student, now), int(vouching.TOKEN_LIFE.total_seconds())
        return {"token": token, "expires_in": seconds, "student": student.id, "name": student.name}

    @router.post("/passes")
    def code_for_another_device(request: Request, student: Annotated[Student, Depends(signed_in)]) -> dict[str, object]:
        # A code would give a token that outlasts their account on that site, and its secret.
        if vouching.is_vouched(bearer_token(request) or ""):
            raise HTTPException(403, "On the other device, sign in to the same site as here.")
        code, apps = one_time_code(tutor.store, student, tutor.clock()), getattr(request.app.state, "chat_apps", {})
        links = [{"title": app.title, "url": app.link(code)} for app in apps.values()]
        return {"code": code, "minutes": CODE_LIFE.seconds // 60, "apps": links}

    @router.post("/messages")
    async def send(student: Annotated[Student, Depends(signed_in)], sent: Sent) -> Response:
        answer = await pipeline.send(student, sent.message)
        return Response(answer.model_dump_json(exclude_none=True), media_type="application/json")

    @router.get("/messages")
    def history(
        student: Annotated[Student, Depends(signed_in)],
        cursor: Annotated[int | None, Query(ge=0, lt=2**31)] = None,
        order: Literal["oldest", "newest"] = "oldest",
    ) -> dict[str, Any]:
        found = tutor.store.history(student, cursor, order == "newest", PAGE_SIZE + 1)
        page = found[:PAGE_SIZE]
        return {
            "messages": [
                {"id": turn.message_id} | turn.model_dump(include={"text", "pressed", "replies"}, exclude_none=True)
                for turn in page
                # A correction may have had nothing to say.
                if turn.text or turn.replies
            ],
            "next": str(page[-1].number) if len(found) > PAGE_SIZE else None,
        }

    @router.get("/news")
    def news(student: Annotated[Student, Depends(signed_in)]) -> dict[str, str | None]:
        return {"latest": latest_interjection(tutor.store, student)}

    @router.get("/progress")
    def progress(student: Annotated[Student, Depends(signed_in)]) -> Progress:
        return tutor.progress(student)

    router.include_router(relay_api(pipeline, signed_in))
    return router
