"""Saving a report. It is drafted first, so that its owner sees its pictures, and nothing is sent anywhere."""

from typing import Annotated, Literal

from fastapi import APIRouter, Path, Response, UploadFile

from api.bug_reports.archive import INDEX, PICTURES, BugReport
from api.bug_reports.gathering import report_on_event, report_on_photo
from api.http.context import TheContext, TheSession, binary, download, saved_game
from api.http.limits import LARGEST_UPLOAD_BYTES
from api.http.routes.tiles import picture_in
from api.session.session import Session
from api.wire.bug_reports import DraftJson, ReportNote, ReportRequest
from referee.refusal import Refusal

DraftId = Annotated[str, Path(pattern=r"^[0-9a-f]{1,32}$")]

router = APIRouter()


@router.post("/reports")
def draft_report(context: TheContext, wanted: ReportRequest) -> DraftJson:
    """Gather a report on a ruling, or on a round of Attackboll by its id."""
    saved = saved_game(context.session, wanted.game)
    with context.photo_job():
        return _drafted(context.session, report_on_event(context.session, saved, wanted.event))


@router.post("/reports/photo", max_body_size=LARGEST_UPLOAD_BYTES)
def draft_photo_report(context: TheContext, photo: UploadFile, dead_ends_allowed: bool = False) -> DraftJson:
    """Gather a report on a photo of a board."""
    with context.photo_job():
        picture = picture_in(photo)
        return _drafted(context.session, report_on_photo(context.session, picture, dead_ends_allowed=dead_ends_allowed))


@router.get("/reports/{report}/{picture}.jpg", **binary("image/jpeg"))
def report_picture(session: TheSession, report: DraftId, picture: Literal["before", "after", "empty"]) -> Response:
    content = _draft(session, report).files.get(f"{picture}.jpg")
    if content is None:
        raise Refusal("no_such_report", "that report has no such picture")
    return Response(content, media_type="image/jpeg")


@router.post("/reports/{report}/zip", **binary("application/zip"))
def save_report(session: TheSession, report: DraftId, given: ReportNote | None = None) -> Response:
    """The draft as one file, with the owner's `note` in it."""
    draft = _draft(session, report)
    noted = BugReport(draft.index.model_copy(update={"note": given.note if given else ""}), draft.files)
    return download(noted.zipped(), "application/zip", _file_name(report))


def _draft(session: Session, id_: str) -> BugReport:
    if (report := session.reports.drafts.get(id_)) is None:
        raise Refusal("no_such_report", "that report is no longer kept: ask for it again")
    return report


def _drafted(session: Session, report: BugReport) -> DraftJson:
    id_ = session.reports.add_draft(report)
    return DraftJson(
        id=id_,
        name=_file_name(id_),
        files=[INDEX, *report.files],
        pictures={name: f"/api/reports/{id_}/{name}" for name in PICTURES if name in report.files},
        close_up=report.index.close_up,
    )


def _file_name(id_: str) -> str:
    return f"table-referee-report-{id_}.zip"
