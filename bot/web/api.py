"""The student's JSON API."""

from typing import Annotated, Literal

from fastapi import APIRouter, Query, Request, Response
from fastapi.responses import JSONResponse
from pydantic_core import to_json

from bot.gateway.pipeline import Pipeline
from bot.web.bearer import bearer_token
from bot.web.bodies import sent_with
from bot.web.callers import Callers
from bot.web.news import LONGEST_WAIT_SECONDS, News
from tutor_core.setbacks import Busy
from tutor_core.storage.records import Student

PAGE_SIZE = 100


def student_api(pipeline: Pipeline, callers: Callers, news: News) -> APIRouter:
    router, tutor = APIRouter(prefix="/api/v1"), pipeline.tutor

    async def latest(request: Request) -> Response:
        """Every open page keeps asking. It is the first thing to be refused when turns wait."""
        if pipeline.is_busy:
            raise Busy
        known = request.query_params.get("after")
        wait_seconds = 0 if known is None else LONGEST_WAIT_SECONDS
        return JSONResponse({"latest": await news.for_holder(bearer_token(request) or "", known or None, wait_seconds)})

    async def send(request: Request) -> Response:
        student = await callers.writer(request)
        answer = await pipeline.send(student, (await sent_with(request)).message)
        said = answer.model_dump(exclude={"progress"}, exclude_none=True)
        progress = {"progress": answer.progress} if answer.progress else {}
        return Response(to_json(said | progress), media_type="application/json")

    # Plain routes, without FastAPI's work on parameters.
    router.add_route("/api/v1/news", latest)
    router.add_route("/api/v1/messages", send, ["POST"])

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
