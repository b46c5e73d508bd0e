"""The first instructor's set-up, signing in and out, and changing one's password."""

import secrets
from typing import Annotated

from fastapi import APIRouter, Depends, Form, HTTPException, Request, Response

from bot.console.access import SESSION_COOKIE, Signed, csrf_token, refuse_forgery, site_of
from bot.console.rendering import html_page, redirect
from bot.console.site import PAGES
from bot.console.throttle import count_attempt, forgive
from tutor_core.instructors import AccountRefused, Instructor
from tutor_core.instructors.accounts import SESSION_LIFE, login_of
from tutor_core.instructors.passwords import MIN_LENGTH

# Stands in for the session in the forms that come before one.
_VISITOR_COOKIE = "tutorloop_visitor"

router = APIRouter()
Text = Annotated[str, Form()]


async def _from_our_form(request: Request) -> None:
    await refuse_forgery(request, request.cookies.get(_VISITOR_COOKIE, ""))


def _form(request: Request, template: str, status: int = 200, fault: str = "", **data: object) -> Response:
    visitor = request.cookies.get(_VISITOR_COOKIE) or secrets.token_urlsafe(32)
    response = html_page(request, template, status, csrf=csrf_token(visitor), fault=fault, shortest=MIN_LENGTH, **data)
    response.set_cookie(_VISITOR_COOKIE, visitor, path=PAGES, httponly=True, secure=request.url.scheme == "https")
    return response


def _signed_in_as(request: Request, instructor: Instructor, then: str, message: str = "") -> Response:
    response = redirect(then, message)
    token, life = site_of(request).accounts.new_token(instructor), int(SESSION_LIFE.total_seconds())
    response.set_cookie(SESSION_COOKIE, token, life, httponly=True, secure=request.url.scheme == "https")
    return response


def _checked(request: Request, name: str, password: str) -> Instructor | None:
    site, login, address = site_of(request), login_of(name), request.client.host if request.client else ""
    count_attempt(site.tutor.store, login, address, site.tutor.clock())
    if instructor := site.accounts.with_password(name, password):
        forgive(site.tutor.store, login, address)
    return instructor


def _refuse_wrong_link(request: Request, token: str) -> None:
    site = site_of(request)
    is_ours = secrets.compare_digest(token.encode(errors="replace"), site.set_up_token.encode())
    if site.accounts.everyone() or not (is_ours or site.accounts.is_set_up_offered(token)):
        raise HTTPException(403, "This set-up link has been used, or is from an earlier start of the server.")


@router.get("/set-up")
def set_up_form(request: Request, token: str = "") -> Response:
    _refuse_wrong_link(request, token)
    return _form(request, "set_up.html", token=token, name="")


@router.post("/set-up", dependencies=[Depends(_from_our_form)])
def set_up(request: Request, token: Text = "", name: Text = "", password: Text = "") -> Response:
    _refuse_wrong_link(request, token)
    site = site_of(request)
    try:
        first = site.accounts.add(name, password, list(site.tutor.classrooms), only_if_first=True)
    except AccountRefused as refusal:
        return _form(request, "set_up.html", 422, str(refusal), token=token, name=name)
    return _signed_in_as(request, first, PAGES)


@router.get("/sign-in")
def sign_in_form(request: Request, then: str = PAGES) -> Response:
    return _form(request, "sign_in.html", then=then, name="", is_set_up=bool(site_of(request).accounts.everyone()))


@router.post("/sign-in", dependencies=[Depends(_from_our_form)])
def sign_in(request: Request, name: Text = "", password: Text = "", then: Text = PAGES) -> Response:
    if instructor := _checked(request, name, password):
        return _signed_in_as(request, instructor, then)
    return _form(request, "sign_in.html", 401, "That name or password is wrong.", then=then, name=name, is_set_up=True)


@router.post("/sign-out")
def sign_out(visit: Signed) -> Response:
    visit.site.accounts.revoke(visit.request.cookies.get(SESSION_COOKIE, ""))
    response = redirect(f"{PAGES}/sign-in", "You are signed out.")
    response.delete_cookie(SESSION_COOKIE)
    return response


@router.get("/account")
def account(visit: Signed) -> Response:
    return visit.page("account.html", shortest=MIN_LENGTH)


@router.post("/account")
def change_password(visit: Signed, current: Text = "", password: Text = "") -> Response:
    if not _checked(visit.request, visit.instructor.name, current):
        raise HTTPException(403, "Your current password is wrong.")
    try:
        visit.site.accounts.set_password(visit.instructor, password)
    except AccountRefused as refusal:
        raise HTTPException(422, str(refusal)) from refusal
    done = "Your password is changed, and you are signed out everywhere else."
    return _signed_in_as(visit.request, visit.instructor, f"{PAGES}/account", done)
