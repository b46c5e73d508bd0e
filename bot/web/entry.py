"""The routes by which someone comes to have a token."""

from typing import Any

from fastapi import APIRouter, HTTPException, Request
from sqlalchemy import Connection

from bot.console.site import Site
from bot.gateway.lanes import JOINS, READS
from bot.web.bearer import bearer_token
from bot.web.bodies import Joining, Returning, Vouching
from bot.web.callers import Callers, address_of
from tutor_core.hosts import vouching
from tutor_core.hosts.identities import Identity, verified
from tutor_core.roster.links import admits
from tutor_core.roster.passes import CODE_LIFE, one_time_code, redeem
from tutor_core.storage.records import Student


def entry_api(site: Site, callers: Callers) -> APIRouter:
    router, tutor, store = APIRouter(prefix="/api/v1"), site.tutor, site.tutor.store

    @router.get("/courses/{course}")
    async def describe(course: str) -> dict[str, Any]:
        return {"id": course, **dict(callers.classroom_of(course).course.header), "open": site.is_open}

    @router.post("/courses/{course}/students")
    async def join(course: str, request: Request, joining: Joining) -> dict[str, str]:
        callers.classroom_of(course)
        address, code = address_of(request), joining.code or ""

        def admit(connection: Connection) -> None:
            has_link = admits(connection, course, code)
            if not (has_link or site.is_open):
                raise HTTPException(403, "To join, open the whole link that your instructor gave you.")
            tutor.sign_ups.by_link(connection, course, code if has_link else "", address, tutor.clock())

        _, token = await JOINS.run(address, tutor.join, course, " ".join(joining.name.split()), admit)
        return {"token": token}

    @router.post("/courses/{course}/passes")
    async def carry_on(course: str, request: Request, returning: Returning) -> dict[str, str | None]:
        callers.classroom_of(course)

        def use_the_code() -> dict[str, str | None]:
            token = redeem(store, course, returning.code, tutor.clock())
            student = tutor.student_with(token) if token else None
            if student is None:
                raise HTTPException(403, "That code or personal link is wrong, used or out of date. Ask for a new one.")
            other = callers.holder(bearer_token(request) or "")
            replaces = other.name if other and other != student else None
            return {"token": token, "name": student.name, "replaces": replaces}

        return await JOINS.run(address_of(request), use_the_code)

    @router.post("/courses/{course}/identities")
    async def vouch(course: str, request: Request, given: Vouching) -> dict[str, object]:
        callers.classroom_of(course)
        now = tutor.clock()

        def session(identity: Identity, student: Student) -> dict[str, object]:
            callers.requests.count(student.id)
            token, life = vouching.token_for(store, identity, student, now), vouching.TOKEN_LIFE
            return {
                "token": token,
                "expires_in": int(life.total_seconds()),
                "student": student.id,
                "name": student.name,
            }

        def recognise() -> Identity | dict[str, object]:
            identity = verified(store, course, given.identity, now)
            student = vouching.known_student(store, identity)
            return session(identity, student) if student else identity

        def enrol(identity: Identity) -> dict[str, object]:
            with store.transaction() as connection:
                tutor.sign_ups.by_site(connection, course, identity.secret_id, now)
            return session(identity, vouching.student_for(store, identity, now))

        # The plugin comes here before each message, and must not wait for a hall that is joining.
        found = await READS.run(given.identity, recognise)
        if not isinstance(found, Identity):
            return found
        if not given.join:
            raise HTTPException(410, "This course has no such student, or no longer.")
        return await JOINS.run(address_of(request), enrol, found)

    @router.post("/passes")
    async def code_for_another_device(request: Request) -> dict[str, object]:
        student = await callers.signed_in(request)
        # A code would give a token that outlasts their account on that site, and its secret.
        if vouching.is_vouched(bearer_token(request) or ""):
            raise HTTPException(403, "On the other device, sign in to the same site as here.")
        code = await JOINS.run(student.id, one_time_code, store, student, tutor.clock())
        apps = getattr(request.app.state, "chat_apps", {})
        links = [{"title": app.title, "url": app.link(code)} for app in apps.values()]
        return {"code": code, "minutes": CODE_LIFE.seconds // 60, "apps": links}

    return router
