"""Sends a chat its outbox, in order and within the app's limits."""

import asyncio
from collections.abc import Callable, Mapping
from concurrent.futures import Executor
from functools import partial

from sqlalchemy.exc import SQLAlchemyError

from bot.channels.app import App, Later, Refused, Unreachable
from bot.channels.buttons import is_press, is_replying
from bot.channels.complaints import complain
from bot.channels.pacing import Pace, pauses
from bot.channels.rendering.document import Figure, Paragraph, Piece, Post, styled
from bot.channels.rendering.files import Upload, upload_for
from bot.channels.rendering.fitting import as_plain_text, fitted, without_figures
from bot.channels.rendering.markdown import Reader
from bot.channels.rendering.replies import echo, posts_of
from tutor_core.chats.arrivals import mark_early
from tutor_core.chats.chat import Chat
from tutor_core.chats.outbox import Outgoing, hold, next_outgoing, note_progress
from tutor_core.tutor import Tutor

# Both apps ask for one message a second in each chat, and allow a short burst.
POSTS_A_SECOND_IN_A_CHAT, BURST = 1.0, 3
_TRIES_WITH_FILES = 7
_NOT_SHOWN = "Part of my reply can't be shown here. Say “explain another way” or “skip”, or tell your instructor."


class Sender:
    def __init__(self, app: App, tutor: Tutor, public_url: str | None, drawing: Executor) -> None:
        self._app, self._tutor, self._store = app, tutor, tutor.store
        self._public_url = public_url
        self._drawing = drawing
        self._in_each_chat, self._in_all = Pace(POSTS_A_SECOND_IN_A_CHAT, BURST), Pace(app.posts_a_second, BURST)

    async def flush(self, chat: Chat, stopping: asyncio.Event) -> None:
        """A crash between a message and the note of it sends that one message again. None is ever left out."""
        while not stopping.is_set() and (outgoing := await asyncio.to_thread(next_outgoing, self._store, chat)):
            posts = await asyncio.to_thread(self._posts, outgoing)
            if outgoing.posts_sent >= len(posts):
                await asyncio.to_thread(note_progress, self._store, outgoing, 0, 0)
            for sent, post in enumerate(posts[outgoing.posts_sent :], outgoing.posts_sent + 1):
                try:
                    await self._deliver(chat, post, partial(self._mark_early, chat, outgoing, sent == len(posts)))
                except Unreachable as error:
                    complain(f"A chat in {self._app.title} takes no messages", error)
                    await asyncio.to_thread(hold, self._store, chat)
                    return
                if not await self._note(outgoing, sent, len(posts)) or stopping.is_set():
                    break

    def _mark_early(self, chat: Chat, outgoing: Outgoing, is_last_post: bool) -> None:
        if is_last_post and outgoing.student_id and outgoing.turn_number:
            mark_early(self._store, chat, outgoing.student_id, outgoing.turn_number)

    async def _note(self, outgoing: Outgoing, sent: int, posts: int) -> bool:
        """Waits for a database that is down, as giving up would send the message twice."""
        waits = pauses()
        while True:
            try:
                return await asyncio.to_thread(note_progress, self._store, outgoing, sent, posts)
            except SQLAlchemyError as error:
                complain(f"A message to {self._app.title} could not be noted as sent", error)
            await asyncio.sleep(next(waits))

    def _posts(self, outgoing: Outgoing) -> list[Post]:
        """The same each time, so that their number says where to go on after a restart."""
        reader = Reader(self._public_url)
        if outgoing.notice:
            return fitted(posts_of([outgoing.notice], reader, None), self._app.limits)
        student = self._store.student_by_id(outgoing.student_id or "")
        turn = student and self._store.turn_numbered(student, outgoing.turn_number or 0)
        if not student or not turn or not turn.replies or is_replying(turn.message_id):
            return []
        classroom = self._tutor.classrooms.get(student.course_id)
        try:
            opening: list[Piece] = [echo(turn.text)] if is_press(turn.message_id) else []
            if turn.channel == "console":
                # The chat may be in another course just now.
                opening = [styled(classroom.course.header.title if classroom else student.course_id, "italic")]
            return fitted(posts_of(turn.replies, reader, student.id, opening), self._app.limits)
        except Exception as error:
            complain("A reply could not be formatted", error)
            return fitted([Post(tuple(styled(reply.text) for reply in turn.replies))], self._app.limits)

    async def _deliver(self, chat: Chat, post: Post, just_before: Callable[[], None]) -> None:
        """What cannot go as it is goes without its files, and then without its styles."""
        figures = [piece for piece in post.pieces if not isinstance(piece, Paragraph)]
        uploads = {figure: upload for figure in figures if (upload := await self._upload_for(figure))}
        simpler = (
            without_figures(post, [figure for figure in figures if figure not in uploads]),
            without_figures(post, figures),
            as_plain_text(post),
            Post((styled(_NOT_SHOWN),)),
        )
        for version in dict.fromkeys(simpler):
            try:
                for part in fitted([version], self._app.limits) if version.pieces or version.keyboard.keys else ():
                    its_uploads = {each: uploads[each] for each in uploads if each in part.pieces}
                    await self._send(chat, part, its_uploads, just_before)
            except Refused as error:
                complain(f"{self._app.title} refused a message", error)
            else:
                return

    async def _upload_for(self, figure: Figure) -> Upload | None:
        try:
            return await asyncio.get_running_loop().run_in_executor(self._drawing, upload_for, figure, self._tutor)
        except SQLAlchemyError:
            raise
        except Exception as error:
            complain("A picture could not be made", error)
            return None

    async def _send(
        self, chat: Chat, post: Post, uploads: Mapping[Figure, Upload], just_before: Callable[[], None]
    ) -> None:
        failures, waits = 0, pauses()
        while True:
            await self._in_each_chat.wait(chat.account)
            await self._in_all.wait()
            await asyncio.to_thread(just_before)
            try:
                return await self._app.send(chat.account, post, uploads)
            except Later as error:
                complain(f"{self._app.title} took no message just now", error)
                # While the whole app is down, the file is not to blame.
                failures += bool(uploads) and error.after_seconds is None and await self._app.is_up()
                if failures >= _TRIES_WITH_FILES:
                    raise Refused("its file could not be uploaded") from None
                await asyncio.sleep(error.after_seconds or next(waits))
            except (Refused, Unreachable):
                raise
            except Exception as error:
                complain(f"A message to {self._app.title} could not be made", error)
                raise Refused(type(error).__name__) from None
