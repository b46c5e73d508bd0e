"""Adding a course, and the Course page: preview, update, download and removal."""

import asyncio
import shutil
import tempfile
import threading
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from urllib.parse import quote

from fastapi import APIRouter, HTTPException, Response
from fastapi.responses import FileResponse, JSONResponse, RedirectResponse
from starlette.background import BackgroundTask
from starlette.datastructures import UploadFile

from bot.console import embedding
from bot.console.access import CourseVisit, Signed, Teaching, Visit
from bot.console.site import PAGES
from bot.console.uploading import built_course
from bot.web.guards import MAX_UPLOAD_BYTES
from bot.web.pages import chat_path
from tutor_core.course import CourseError
from tutor_core.importers import ImportRefused
from tutor_core.language.model_files import ModelUnavailable
from tutor_core.roster.passes import preview_code

router = APIRouter()
router.include_router(embedding.router)
# An import takes a core, and two updates of one course would each miss the other.
_ONE_UPLOAD_AT_A_TIME = threading.Lock()
_MOST_MEGABYTES = MAX_UPLOAD_BYTES // 1_000_000


@router.get("/upload")
def upload_form(visit: Signed) -> Response:
    return visit.page("roster/new_course.html", most_megabytes=_MOST_MEGABYTES)


@router.post("/upload")
async def add_course(visit: Signed) -> Response:
    return await _upload(visit, None, lambda folder, title, _: visit.site.uploads.add(folder, visit.instructor, title))


@router.post("/courses/{course}/settings/upload")
async def update_course(visit: Teaching) -> Response:
    def put(folder: Path, _: str, earlier: Path | None) -> str:
        visit.site.uploads.put(visit.course_id, folder, earlier)
        return visit.course_id

    await asyncio.to_thread(_refuse_unless_uploaded, visit)
    return await _upload(visit, visit.course_id, put)


async def _upload(visit: Visit, updated: str | None, serve: Callable[[Path, str, Path | None], str]) -> Response:
    """The form is read here, and not by a parameter, so that only an instructor's upload is ever taken in."""
    form = await visit.request.form()
    files = [each for each in form.getlist("files") if isinstance(each, UploadFile) and each.filename]
    title = "".join(filter(str.isprintable, str(form.get("title", "")))).strip()[:200]

    def work() -> tuple[str, str]:
        with _ONE_UPLOAD_AT_A_TIME, tempfile.TemporaryDirectory(prefix="tutorloop-upload-") as scratch:
            earlier = visit.site.uploads.folder(updated) if updated else None
            folder, report = built_course(files, Path(scratch), earlier, title, bool(form.get("overwrite")))
            return serve(folder, title or "course", earlier), report

    try:
        course, report = await asyncio.to_thread(work)
    except (ImportRefused, ModelUnavailable) as refusal:
        raise HTTPException(422, str(refusal)) from refusal
    except CourseError as error:
        raise HTTPException(422, f"Nothing was changed, as the course has faults:\n{error}") from error
    # Read again, so that the page's list of their courses has the new one.
    instructor = await asyncio.to_thread(visit.site.accounts.named, visit.instructor.name)
    return replace(visit, instructor=instructor).page("roster/uploaded.html", course=course, report=report)


def _refuse_unless_uploaded(visit: CourseVisit) -> None:
    if visit.course_id not in visit.site.uploads.ids():
        raise HTTPException(422, "This course is served from a folder on the server. Change it there.")


@router.get("/courses/{course}/settings")
def settings(visit: Teaching) -> Response:
    course = visit.classroom.course
    return visit.page(
        "roster/settings.html",
        is_uploaded=visit.course_id in visit.site.uploads.ids(),
        most_megabytes=_MOST_MEGABYTES,
        topics=[
            {
                "title": topic.title,
                "materials": len(topic.materials),
                "questions": len(topic.questions),
                "url": f"/read/{visit.classroom.access_key}/{quote(topic.id)}",
            }
            for topic in course.topics.values()
        ],
    )


@router.post("/courses/{course}/settings/preview")
def preview(visit: Teaching) -> Response:
    code = preview_code(visit.store, visit.course_id, visit.instructor.id, visit.tutor.clock())
    path = f"{chat_path(visit.course_id)}?preview#pass={code}"
    return JSONResponse({"done": "Open the link.", "link": path}) if visit.wants_json else RedirectResponse(path, 303)


@router.get("/courses/{course}/settings/course.zip")
def download(visit: Teaching) -> Response:
    scratch = tempfile.TemporaryDirectory(prefix="tutorloop-download-")
    packed = shutil.make_archive(f"{scratch.name}/course", "zip", visit.classroom.course.folder)
    return FileResponse(packed, filename=f"{visit.course_id}.zip", background=BackgroundTask(scratch.cleanup))


@router.post("/courses/{course}/settings/delete")
def delete_course(visit: Teaching) -> Response:
    _refuse_unless_uploaded(visit)
    with _ONE_UPLOAD_AT_A_TIME:
        visit.site.uploads.remove(visit.course_id)
    return visit.done("The course is deleted, with its students and their conversations.", PAGES)
