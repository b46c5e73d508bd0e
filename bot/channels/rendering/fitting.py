"""Cuts messages to an app's limits: between paragraphs where it can, else between lines or words."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import PurePosixPath

from bot.channels.rendering.document import Figure, Media, Paragraph, Piece, Post, Span, styled, units

_BREAKS = (re.compile(r".*\n", re.DOTALL), re.compile(r".*[.?!] ", re.DOTALL), re.compile(r".* ", re.DOTALL))
_BETWEEN_PARAGRAPHS = 2


@dataclass(frozen=True)
class Limits:
    text: int
    """In UTF-16 units."""
    marks: int
    """Styles, links, quotes and blocks of code."""
    pieces: int
    caption: int | None = None
    """If a message takes only one figure, at its end: how much text may come with it."""


def fitted(posts: Sequence[Post], limits: Limits) -> list[Post]:
    """The buttons stay under the last part of their message."""
    result = []
    for post in posts:
        parts = list(_parts(post.pieces, limits))
        if not parts or (post.keyboard.keys and limits.caption is None and is_played(parts[-1][-1])):
            parts.append([styled("What next?")])
        result += [*(Post(tuple(part)) for part in parts[:-1]), Post(tuple(parts[-1]), post.keyboard)]
    return result


def is_played(piece: Piece) -> bool:
    """A video or a recording, which no message can hold among other things."""
    return isinstance(piece, Media) and PurePosixPath(piece.address).suffix.lower() in (".mp4", ".webm", ".mp3")


def without_figures(post: Post, figures: Sequence[Figure]) -> Post:
    pieces = (
        piece.fallback if not isinstance(piece, Paragraph) and piece in figures else piece for piece in post.pieces
    )
    return replace(post, pieces=tuple(filter(None, pieces)))


def as_plain_text(post: Post) -> Post:
    """For when an app refuses a message as it is. A link's address is written out."""
    figures = [piece for piece in post.pieces if not isinstance(piece, Paragraph)]
    paragraphs = (piece for piece in without_figures(post, figures).pieces if isinstance(piece, Paragraph))
    texts = (
        "".join(span.text + (f" ({span.url})" if span.url and span.url != span.text else "") for span in each.spans)
        for each in paragraphs
    )
    return replace(post, pieces=tuple(map(styled, texts)))


def _parts(pieces: Sequence[Piece], limits: Limits) -> Iterator[list[Piece]]:
    part: list[Piece] = []
    for piece in (
        cut for whole in pieces for cut in (_cut(whole, limits) if isinstance(whole, Paragraph) else [whole])
    ):
        if part and not _fits([*part, piece], limits):
            yield part
            part = []
        part.append(piece)
    if part:
        yield part


def _fits(pieces: Sequence[Piece], limits: Limits) -> bool:
    paragraphs = [piece for piece in pieces if isinstance(piece, Paragraph)]
    most = limits.text
    if len(paragraphs) < len(pieces):
        if limits.caption is None:
            if any(map(is_played, pieces)):
                return False
        elif not all(isinstance(piece, Paragraph) for piece in pieces[:-1]):
            return False
        else:
            most = limits.caption
    length = sum(units(each.text) + _BETWEEN_PARAGRAPHS for each in paragraphs) - _BETWEEN_PARAGRAPHS
    marks = sum(_marks(span) for each in paragraphs for span in each.spans) + sum(e.kind != "text" for e in paragraphs)
    return length <= most and marks <= limits.marks and len(pieces) <= limits.pieces


def _marks(span: Span) -> int:
    """Both apps limit a message's whole size too, in which a long address counts."""
    return len(span.styles) + (1 + len(span.url) // 50 if span.url else 0)


def _cut(paragraph: Paragraph, limits: Limits) -> Iterator[Paragraph]:
    spans: list[Span] = []
    room, marks = limits.text, limits.marks - 1
    waiting = list(reversed(paragraph.spans))
    while waiting:
        span = waiting.pop()
        head = _head(span.text, room, must_cut=not spans) if _marks(span) <= marks or not spans else ""
        if head:
            spans.append(replace(span, text=head))
            room, marks = room - units(head), marks - _marks(span)
        if head != span.text:
            waiting.append(replace(span, text=span.text[len(head) :]))
            yield replace(paragraph, spans=tuple(spans))
            spans, room, marks = [], limits.text, limits.marks - 1
    if spans:
        yield replace(paragraph, spans=tuple(spans))


def _head(text: str, room: int, must_cut: bool) -> str:
    """As much as fits, up to a good place to break."""
    if len(text) <= room and units(text) <= room:
        return text
    most = text[:room].encode("utf-16-le", errors="surrogatepass")[: 2 * room].decode("utf-16-le", errors="ignore")
    most = text[: len(most)]
    for pattern in _BREAKS:
        if (found := pattern.match(most)) and found.end() > len(most) // 2:
            return found[0]
    return most if must_cut else ""
