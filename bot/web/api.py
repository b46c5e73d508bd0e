"""The student's JSON API."""

from typing import Annotated, Literal

from fastapi import APIRouter, Depends, Query, Request, Response
from fastapi.responses import JSONResponse

from bot.gateway.pipeline import Pipeline
from bot.web.bearer import bearer_token
from bot.web.bodies import Sent
from bot.web.callers import Callers
from bot.web.news import News
from tutor_core.setbacks import Busy
from tutor_core.storage.records import Student

PAGE_SIZE = 100


def student_api(pipeline: Pipeline, callers: Callers) -> APIRouter:
    router, tutor = APIRouter(prefix="/api/v1"), pipeline.tutor
    latest = News(tutor.store, callers)

    async def news(request: Request) -> Response:
        """Every open page asks every few seconds. It is the first thing to wait when turns do."""
        if pipeline.is_busy:
            raise Busy
        return JSONResponse({"latest": await latest.for_holder(bearer_token(request) or "")})

    # A plain route, without FastAPI's work on parameters.
    router.add_route("/api/v1/news", news)

    @router.post("/messages")
    async def send(student: Annotated[Student, Depends(callers.writer)], sent: Sent) -> Response:
        answer = await pipeline.send(student, sent.message)
        return Response(answer.model_dump_json(exclude_none=True), media_type="application/json")

    @router.get("/progress")
    async def progress(request: Request) -> Response:
        found = await callers.read(request, tutor.progress)
        return Response(found.model_dump_json(), media_type="application/json")

    @router.get("/messages")
    async def history(
        request: Request,
        cursor: Annotated[int | None, Query(ge=0, lt=2**31)] = None,
        order: Literal["oldest", "newest"] = "oldest",
    ) -> Response:
        def page_of(student: Student) -> Response:
            found = tutor.store.history(student, cursor, order == "newest", PAGE_SIZE + 1)
            page, shown = found[:PAGE_SIZE], {"text", "pressed", "replies"}
            messages = [
                {"id": turn.message_id} | turn.model_dump(mode="json", include=shown, exclude_none=True)
                for turn in page
                # A correction may have had nothing to say.
                if turn.text or turn.replies
            ]
            return JSONResponse({"messages": messages, "next": str(page[-1].number) if found[PAGE_SIZE:] else None})

        return await callers.read(request, page_of)

    return router
