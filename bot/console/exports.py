"""The class's grades, responses, transcripts and plans as CSV."""

from fastapi import APIRouter, Response
from fastapi.responses import StreamingResponse

from bot.console.access import Teaching
from tutor_core.class_view import exports
from tutor_core.class_view.plans import plans
from tutor_core.class_view.spreadsheet import Rows, csv_chunks

router = APIRouter(prefix="/courses/{course}/exports")


def csv_download(name: str, rows: Rows) -> Response:
    headers = {"Content-Disposition": f'attachment; filename="{name}.csv"'}
    return StreamingResponse(csv_chunks(rows), headers=headers, media_type="text/csv")


@router.get("/grades.csv")
def grades(visit: Teaching) -> Response:
    return csv_download("grades", exports.grades(visit.store, visit.classroom))


@router.get("/responses.csv")
def responses(visit: Teaching) -> Response:
    return csv_download("responses", exports.responses(visit.store, visit.classroom))


@router.get("/plans.csv")
def planned(visit: Teaching) -> Response:
    return csv_download("plans", plans(visit.store, visit.classroom))


@router.get("/transcripts.csv")
def transcripts(visit: Teaching) -> Response:
    return csv_download("transcripts", exports.transcripts(visit.store, visit.classroom))
