"""Pages, pictures and plots."""

from pathlib import Path
from typing import Any
from urllib.parse import quote

from fastapi import APIRouter, HTTPException, Request, Response
from fastapi.responses import FileResponse, PlainTextResponse, RedirectResponse

from bot.channels.rendering.document import Media, Paragraph
from bot.channels.rendering.files import upload_for
from bot.gateway.lanes import DRAWINGS
from bot.plugin.messages import STILLS
from bot.web.callers import address_of
from bot.web.embedding import STATIC, chat_page
from tutor_core.course import Topic
from tutor_core.course.media import MEDIA_TYPES, media_file
from tutor_core.demo.course import is_demo
from tutor_core.hosts.settings import HostSettings
from tutor_core.lesson.classroom import Classroom
from tutor_core.plots import render_svg
from tutor_core.setbacks import TryAgain
from tutor_core.tutor import Tutor

_NOT_HERE = "There is nothing at this address. Check the link that you were given."
# A course's SVG, opened on its own, must not run scripts as this site.
_MEDIA_HEADERS = {
    "Content-Security-Policy": "sandbox; default-src 'none'; style-src 'unsafe-inline'; "
    "img-src data:; media-src 'self'",
    # Asked for again each time, so that a redrawn picture shows as soon as the text that goes with it.
    "Cache-Control": "private, no-cache",
}
_PLOT_HEADERS = _MEDIA_HEADERS | {"Cache-Control": "max-age=31536000, immutable"}


def chat_path(course_id: str) -> str:
    return f"/chat/{quote(course_id, safe='')}"


def pages(tutor: Tutor) -> APIRouter:
    router = APIRouter()

    def with_key(key: str) -> Classroom | None:
        return next((classroom for classroom in tutor.classrooms.values() if classroom.access_key == key), None)

    def reading(key: str, topic: str) -> tuple[Classroom, Topic]:
        classroom = with_key(key)
        found = classroom.course.topics.get(classroom.lineage.topics.now(topic)) if classroom else None
        if classroom is None or found is None:
            raise HTTPException(404, _NOT_HERE)
        return classroom, found

    async def drawn(address: str, request: Request, headers: dict[str, str]) -> Response:
        drawing = await DRAWINGS.run(address_of(request), upload_for, Media(address, "", Paragraph(())), tutor)
        if drawing is None:
            raise HTTPException(404, _NOT_HERE)
        return Response(drawing.content, headers=headers, media_type=MEDIA_TYPES[Path(drawing.name).suffix])

    @router.get("/")
    async def front(request: Request) -> Response:
        taught = [course for course in tutor.classrooms if not is_demo(course)]
        if len(taught) != 1:
            return PlainTextResponse("Tutorloop is running. Open the link that your instructor gave you.")
        return RedirectResponse(f"{chat_path(taught[0])}?{request.url.query}".rstrip("?"))

    @router.get("/chat/{course}")
    def chat(course: str) -> Response:
        if course not in tutor.classrooms:
            return chat_page("chat-page.js", [], 404)
        try:
            return chat_page("chat-page.js", HostSettings(tutor.store, course).origins())
        except TryAgain:
            # The page itself waits for the database, and says so.
            return chat_page("chat-page.js", [])

    @router.get("/read/{key}/{topic}")
    async def read(key: str, topic: str) -> Response:
        reading(key, topic)
        return FileResponse(STATIC / "read.html")

    @router.get("/read/{key}/{topic}/text")
    def read_text(key: str, topic: str) -> dict[str, Any]:
        classroom, found = reading(key, topic)
        header = classroom.course.header
        sections = [
            {"id": m.id, "title": m.title, "text": classroom.with_media(m.text), "source": m.source}
            for m in found.materials
        ]
        return {"course": header.title, "title": found.title, "attribution": header.attribution, "sections": sections}

    @router.get("/media/{key}/{path:path}")
    def media(key: str, path: str, request: Request) -> Response:
        classroom = with_key(key)
        file = media_file(classroom.course.folder, path) if classroom else None
        if file is None:
            raise HTTPException(404, _NOT_HERE)
        media_type = MEDIA_TYPES[file.resolve().suffix.lower()]
        response = FileResponse(file, headers=_MEDIA_HEADERS, media_type=media_type, stat_result=file.stat())
        is_unchanged = request.headers.get("if-none-match") == response.headers["etag"]
        return Response(status_code=304, headers=_MEDIA_HEADERS) if is_unchanged else response

    @router.get(STILLS + "/media/{key}/{path:path}")
    async def still(key: str, path: str, request: Request) -> Response:
        if not (with_key(key) and path.lower().endswith(".svg")):
            raise HTTPException(404, _NOT_HERE)
        return await drawn(f"/media/{key}/{quote(path)}", request, _MEDIA_HEADERS)

    @router.get("/plots/{plot_id}.svg")
    def plot(plot_id: str) -> Response:
        if (found := tutor.store.plot(plot_id) if plot_id.isalnum() else None) is None:
            raise HTTPException(404, _NOT_HERE)
        return Response(render_svg(found), headers=_PLOT_HEADERS, media_type="image/svg+xml")

    @router.get("/plots/{plot_id}.png")
    async def plot_as_png(plot_id: str, request: Request) -> Response:
        return await drawn(f"/plots/{plot_id}.png", request, _PLOT_HEADERS)

    return router
