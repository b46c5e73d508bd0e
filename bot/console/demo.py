"""Makes an instructor's demo class. It is removed as any uploaded course is."""

import shutil
import tempfile
import threading
from contextlib import suppress
from pathlib import Path

from fastapi import APIRouter, HTTPException, Response

from bot.console.access import Signed
from bot.console.site import PAGES, Site
from bot.launcher.home import bundled_course
from tutor_core.demo.course import is_demo, new_id, write_course
from tutor_core.demo.term import play_term
from tutor_core.instructors import Instructor
from tutor_core.language.model_files import ModelUnavailable
from tutor_core.search.course_search import vectors_file

router = APIRouter()
# A second click waits for the first, and then finds its class.
_ONE_AT_A_TIME = threading.Lock()


@router.post("/demo")
def demo(visit: Signed) -> Response:
    with _ONE_AT_A_TIME:
        own = visit.site.accounts.named(visit.instructor.name).courses
        course = next((name for name in own if is_demo(name) and name in visit.tutor.classrooms), None)
        try:
            course = course or _made(visit.site, visit.instructor)
        except ModelUnavailable as error:
            raise HTTPException(503, str(error)) from error
    return visit.done("Your demo class is ready.", f"{PAGES}/courses/{course}", course=course)


def _made(site: Site, owner: Instructor) -> str:
    course = new_id()
    # If the bundled course has been served, its passages need not be embedded again.
    with suppress(FileNotFoundError):
        shutil.copyfile(vectors_file(site.home.search, bundled_course().name), vectors_file(site.home.search, course))
    try:
        with tempfile.TemporaryDirectory(prefix="tutorloop-demo-") as scratch:
            write_course(bundled_course(), Path(scratch, "course"))
            site.uploads.add_as(course, Path(scratch, "course"), owner)
        play_term(site.tutor, course)
    except BaseException:
        site.uploads.remove(course)
        raise
    return course
