"""The inbox, replies to students, saved answers and the pointer to help."""

from typing import Annotated

from fastapi import APIRouter, BackgroundTasks, Form, HTTPException, Path, Query, Response
from pydantic import AfterValidator, BaseModel, Field

from bot.console.access import CourseVisit, Teaching
from tutor_core.inbox.guidance import StoredGuidance
from tutor_core.inbox.items import Group, Inbox, Item, Moment
from tutor_core.inbox.kinds import KINDS, Kind
from tutor_core.inbox.likeness import prepare_judge
from tutor_core.inbox.replying import reply_to, send_message
from tutor_core.lesson.guidance import DEFAULT_POINTER
from tutor_core.lesson.wording import counted

router = APIRouter(prefix="/courses/{course}")

_GROUPS_A_PAGE, _ITEMS_A_PAGE = 20, 50
MAX_LENGTH = 4000


def _tidied(text: str) -> str:
    """A browser sends each line break as two characters, and counts it as one."""
    kept = text.replace("\0", "").replace("\r\n", "\n").strip()
    if len(kept) > MAX_LENGTH:
        raise ValueError(f"it has more than {MAX_LENGTH:,} characters")
    return kept


def _filled(text: str) -> str:
    if not text:
        raise ValueError("it is empty")
    return text


Written = Annotated[str, AfterValidator(_tidied)]
Required = Annotated[Written, AfterValidator(_filled)]
ItemId = Annotated[int, Path(ge=0, lt=2**31)]
Page = Annotated[int, Query(ge=1, lt=2**20)]


class Acting(BaseModel):
    alone: bool = False
    seen: Moment | None = Field(None, description="What came up after this was not on the page, and stays open.")
    then: str = ""

    def has_seen(self, item: Item) -> bool:
        return self.seen is None or item.at <= self.seen


class Replying(Acting):
    text: Required
    save: bool = False
    wording: Written = ""


class Saving(BaseModel):
    wording: Required
    text: Required


def _inbox(visit: CourseVisit) -> Inbox:
    return Inbox(visit.store, visit.course_id)


def _guidance(visit: CourseVisit) -> StoredGuidance:
    return StoredGuidance(visit.store, visit.course_id)


def _group(visit: CourseVisit, item: int, alone: bool, skip: int = 0, most: int | None = None) -> Group:
    if group := _inbox(visit).group_of(item, alone, skip, most):
        return group
    raise HTTPException(404, "This course's inbox has no such item.")


@router.get("/inbox")
def inbox(visit: Teaching, kind: Kind | None = None, done: bool = False, page: Page = 1) -> Response:
    found = _inbox(visit).groups([kind] if kind else KINDS, done, (page - 1) * _GROUPS_A_PAGE, _GROUPS_A_PAGE + 1)
    shown = {"groups": found[:_GROUPS_A_PAGE], "page": page, "has_more": len(found) > _GROUPS_A_PAGE}
    return visit.page("inbox/list.html", counts=visit.inbox_counts, kind=kind, done=done, **shown)


@router.get("/inbox/items/{item}")
def one_group(visit: Teaching, item: ItemId, alone: bool = False, page: Page = 1) -> Response:
    group = _group(visit, item, alone, (page - 1) * _ITEMS_A_PAGE, _ITEMS_A_PAGE)
    return visit.page(
        "inbox/group.html", group=group, alone=alone, page=page, has_more=group.size > page * _ITEMS_A_PAGE
    )


@router.post("/inbox/items/{item}/reply")
def reply(visit: Teaching, item: ItemId, form: Annotated[Replying, Form()], later: BackgroundTasks) -> Response:
    waiting, author, now = _waiting(visit, item, form), visit.instructor.name, visit.tutor.clock()
    addressed = [each for each in waiting if form.has_seen(each) or each.times > 1]
    if not addressed:
        # As after a second click, or when a colleague was quicker.
        raise HTTPException(409, "That has been dealt with already, so nothing was sent. Reopen it to reply.")
    if form.save:
        if not form.wording:
            raise HTTPException(422, "To save the answer, give the question that it answers. Nothing was sent.")
        _guidance(visit).save(form.wording, form.text, author, now)
        later.add_task(prepare_judge)
    for each in addressed:
        reply_to(visit.tutor, each, author, form.text, now if form.has_seen(each) else None)
    whom = addressed[0].name if len(addressed) == 1 else counted(len(addressed), "student")
    saved = " The tutor will give this answer from now on." if form.save else ""
    return visit.done(f"Sent to {whom}.{saved}{_news(waiting, form)}", form.then or visit.path("inbox"))


@router.post("/inbox/items/{item}/done")
def mark_done(visit: Teaching, item: ItemId, form: Annotated[Acting, Form()]) -> Response:
    waiting = _waiting(visit, item, form)
    _inbox(visit).close([each for each in waiting if form.has_seen(each)], visit.tutor.clock())
    return visit.done(f"Marked as done.{_news(waiting, form)}", form.then or visit.path("inbox"))


def _waiting(visit: CourseVisit, item: int, form: Acting) -> list[Item]:
    """The item that names a group may have closed since the page was drawn, and the rest still wait."""
    [named] = _group(visit, item, alone=True).items
    return [each for each in _inbox(visit).open_with(named) if each.id == item or not form.alone]


def _news(waiting: list[Item], form: Acting) -> str:
    return "" if all(map(form.has_seen, waiting)) else " More has come in since, which is still open."


@router.post("/inbox/items/{item}/reopen")
def reopen(visit: Teaching, item: ItemId, form: Annotated[Acting, Form()]) -> Response:
    reopened = _inbox(visit).reopen(_group(visit, item, form.alone).items)
    return visit.done("Reopened." if reopened else "That is open already.", visit.path("inbox"))


@router.post("/conversations/{student}/message")
def message(visit: Teaching, student: str, text: Annotated[Written, Form()] = "") -> Response:
    recipient = visit.student(student)
    if not text:
        raise HTTPException(422, "The message is empty, so nothing was sent.")
    number = send_message(visit.tutor, recipient, visit.instructor.name, text).number
    then = f"{visit.path('conversations', student)}?turn={number}#turn-{number}"
    return visit.done(f"Sent to {recipient.name}.", then, turn=number)


@router.get("/inbox/saved")
def saved_answers(visit: Teaching) -> Response:
    return visit.page("inbox/saved.html", answers=_guidance(visit).answers())


@router.post("/inbox/saved")
def save_answer(visit: Teaching, form: Annotated[Saving, Form()], later: BackgroundTasks) -> Response:
    later.add_task(prepare_judge)
    made = _guidance(visit).save(form.wording, form.text, visit.instructor.name, visit.tutor.clock())
    return visit.done("Saved.", visit.path("inbox", "saved"), id=made)


@router.post("/inbox/saved/{answer}")
def edit_answer(visit: Teaching, answer: str, form: Annotated[Saving, Form()]) -> Response:
    if not _guidance(visit).edit(answer, form.wording, form.text, visit.instructor.name, visit.tutor.clock()):
        raise HTTPException(404, "This course has no such saved answer.")
    return visit.done("Saved.", visit.path("inbox", "saved"))


@router.post("/inbox/saved/{answer}/delete")
def delete_answer(visit: Teaching, answer: str) -> Response:
    if not _guidance(visit).delete(answer):
        raise HTTPException(404, "This course has no such saved answer.")
    return visit.done("Deleted.", visit.path("inbox", "saved"))


@router.get("/inbox/support")
def pointer_to_help(visit: Teaching) -> Response:
    text = _guidance(visit).pointer_to_help()
    return visit.page("inbox/support.html", text=text, is_default=text == DEFAULT_POINTER)


@router.post("/inbox/support")
def set_pointer_to_help(visit: Teaching, text: Annotated[Written, Form()] = "") -> Response:
    _guidance(visit).set_pointer_to_help(text)
    return visit.done("Saved." if text else "The default is back.", visit.path("inbox", "support"))
