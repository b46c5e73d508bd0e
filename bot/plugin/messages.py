"""Replies as messages that each of Rasa's channels can send: plain text, one picture, or a few buttons."""

from collections.abc import Iterator, Sequence
from pathlib import PurePosixPath

from bot.channels.rendering.document import Media, Paragraph, Post
from bot.channels.rendering.fitting import Limits, as_plain_text, fitted, is_played
from bot.channels.rendering.markdown import WORD_JOINER, Reader
from bot.channels.rendering.replies import posts_of
from tutor_core.lesson.replies import Button, Reply
from tutor_core.values import Value

STILLS = "/stills"
# Rasa's Slack channel drops all of a message's buttons if it has more than five. Slack takes 3,000 characters.
_MOST_BUTTONS = 5
_LIMITS = Limits(text=2800, marks=1000, pieces=1000, caption=2800)


class PlainMessage(Value):
    text: str | None = None
    image: str | None = None
    buttons: tuple[Button, ...] = ()


def plain_messages(replies: Sequence[Reply], server: str) -> list[PlainMessage]:
    posts = posts_of([_answerable(reply) for reply in replies], Reader(server), None)
    return [message for post in fitted(list(map(_plain, posts)), _LIMITS) for message in _messages(post, server)]


def _answerable(reply: Reply) -> Reply:
    """Rasa's buttons cannot be ticked, so where several options may be right, their letters are typed."""
    if not reply.several:
        return reply
    options = [button.label for button in reply.buttons if button.option]
    text = "\n\n".join([reply.text, *options, "Type the letters of all that apply, such as A, C."])
    return reply.but(text=text, several=None, buttons=tuple(button for button in reply.buttons if not button.option))


def _plain(post: Post) -> Post:
    """Pictures stay. Formulas become Unicode, and videos links."""
    pieces = (
        each
        for piece in post.pieces
        for each in ([piece] if isinstance(piece, Media) and not is_played(piece) else _as_text(Post((piece,))))
    )
    return Post(tuple(pieces), post.keyboard)


def _as_text(post: Post) -> list[Paragraph]:
    is_tight = isinstance(first := post.pieces[0], Paragraph) and first.is_tight
    return [
        Paragraph(each.spans, is_tight=is_tight) for each in as_plain_text(post).pieces if isinstance(each, Paragraph)
    ]


def _messages(post: Post, server: str) -> Iterator[PlainMessage]:
    paragraphs = [piece for piece in post.pieces if isinstance(piece, Paragraph)]
    text = "".join(("\n" if each.is_tight else "\n\n") + each.text for each in paragraphs).strip("\n")
    text = text.replace(WORD_JOINER, "")
    if isinstance(picture := post.pieces[-1], Media):
        # Chat apps show no SVG.
        still = STILLS if PurePosixPath(picture.address).suffix.lower() == ".svg" else ""
        yield PlainMessage(text=f"{text}\n\n[{picture.description}]".lstrip(), image=server + still + picture.address)
        text = ""
    buttons = [Button(id=key.data, label=key.label) for key in post.keyboard.keys]
    for start in range(0, max(len(buttons), bool(text)), _MOST_BUTTONS):
        said = "Or:" if start else text or "What next?"
        yield PlainMessage(text=said, buttons=tuple(buttons[start : start + _MOST_BUTTONS]))
