"""The student's JSON API."""

import asyncio
from typing import Annotated, Any, Literal, Self

from fastapi import APIRouter, Depends, HTTPException, Query, Request, Response
from pydantic import AfterValidator, BaseModel, Field, model_validator

from bot.gateway.pipeline import MAX_TEXT_LENGTH, Pipeline
from bot.web.bearer import bearer_token
from tutor_core.inbox.news import latest_interjection
from tutor_core.lesson.classroom import Classroom
from tutor_core.lesson.progress import Progress
from tutor_core.roster.links import admits
from tutor_core.roster.passes import CODE_LIFE, one_time_code, redeem
from tutor_core.storage.records import Student
from tutor_core.tutor import Message

PAGE_SIZE = 100


def _visible(text: str) -> str:
    kept = text.replace("\0", "").strip()
    if not kept:
        raise ValueError("it is empty")
    return kept


class Joining(BaseModel):
    name: Annotated[str, Field(max_length=100), AfterValidator(_visible)]
    code: Annotated[str, Field(max_length=100)] | None = None


class Returning(BaseModel):
    code: Annotated[str, Field(max_length=100)]


class Sent(BaseModel, coerce_numbers_to_str=True):
    id: Annotated[str, Field(max_length=100), AfterValidator(_visible)]
    text: Annotated[str, Field(max_length=MAX_TEXT_LENGTH), AfterValidator(_visible)] | None = None
    button: Annotated[str, Field(max_length=100)] | None = None

    @model_validator(mode="after")
    def _is_one_or_the_other(self) -> Self:
        if (self.text is None) == (self.button is None):
            raise ValueError("send either 'text' or 'button'")
        return self


def student_api(pipeline: Pipeline, is_open: bool) -> APIRouter:
    router, tutor = APIRouter(prefix="/api/v1"), pipeline.tutor

    def classroom_of(course: str) -> Classroom:
        if course not in tutor.classrooms:
            raise HTTPException(404, "There is no such course here. Check the link that you were given.")
        return tutor.classrooms[course]

    async def signed_in(request: Request) -> Student:
        student = await asyncio.to_thread(tutor.student_with, bearer_token(request) or "")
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
        other = tutor.student_with(bearer_token(request) or "")
        return {"token": token, "name": student.name, "replaces": other.name if other and other != student else None}

    @router.post("/passes")
    def code_for_another_device(student: Annotated[Student, Depends(signed_in)]) -> dict[str, object]:
        return {"code": one_time_code(tutor.store, student, tutor.clock()), "minutes": CODE_LIFE.seconds // 60}

    @router.post("/messages")
    async def send(student: Annotated[Student, Depends(signed_in)], sent: Sent) -> Response:
        answer = await pipeline.send(student, Message(id=sent.id, text=sent.text or "", button=sent.button))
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

    return router
