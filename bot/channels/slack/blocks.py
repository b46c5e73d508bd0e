"""A post in Block Kit. It is all rich text and plain text, in which Slack takes nothing for markup or a mention."""

import html
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import Any, TypeVar

from bot.channels.rendering.document import Figure, Keyboard, Paragraph, Post, Span, shortened
from bot.channels.rendering.fitting import Limits

T = TypeVar("T")
Block = dict[str, Any]

# A message takes 50 blocks, some of which are for the buttons. Past about 12,000 characters it is refused too.
LIMITS = Limits(text=3000, marks=50, pieces=40)
TICKS, PRESS = "ticks", "press"

_PARTS = {"text": "rich_text_section", "quote": "rich_text_quote", "code": "rich_text_preformatted"}
_MOST_BUTTONS, _MOST_CHECKBOXES, _LONGEST_DESCRIPTION, _LONGEST_NOTIFICATION = 25, 10, 500, 150


def blocks_of(post: Post, file_ids: Mapping[Figure, str]) -> list[Block]:
    blocks: list[Block] = []
    for _, run in groupby(post.pieces, key=lambda piece: isinstance(piece, Paragraph)):
        pieces = list(run)
        if parts := _parts([piece for piece in pieces if isinstance(piece, Paragraph) and piece.text.strip()]):
            blocks.append({"type": "rich_text", "elements": parts})
        blocks += [
            {"type": "image", "slack_file": {"id": file_ids[piece]}, "alt_text": description(piece)}
            for piece in pieces
            if not isinstance(piece, Paragraph)
        ]
    return [*blocks, *_actions(post.keyboard)]


def description(figure: Figure) -> str:
    return shortened(figure.description, _LONGEST_DESCRIPTION) or "Picture"


def notification(post: Post) -> str:
    """Slack does read this one for mentions and links."""
    texts = (piece.text if isinstance(piece, Paragraph) else piece.description for piece in post.pieces)
    return html.escape(shortened(" ".join(texts), _LONGEST_NOTIFICATION), quote=False) or "…"


def _parts(paragraphs: Sequence[Paragraph]) -> list[Block]:
    parts: list[Block] = []
    for paragraph in paragraphs:
        kind, elements = _PARTS[paragraph.kind], [_element(span) for span in paragraph.spans if span.text]
        if parts and parts[-1]["type"] == kind and paragraph.kind != "code":
            parts[-1]["elements"] += [_element(Span("\n" if paragraph.is_tight else "\n\n")), *elements]
        else:
            parts.append({"type": kind, "elements": elements})
    for part in parts:
        part["elements"] = list(_with_plain_runs_joined(part["elements"]))
    return parts


def _element(span: Span) -> Block:
    element = {"type": "link", "url": span.url, "text": span.text} if span.url else {"type": "text", "text": span.text}
    return element | ({"style": dict.fromkeys(sorted(span.styles), True)} if span.styles else {})


def _with_plain_runs_joined(elements: Sequence[Block]) -> Iterator[Block]:
    for is_plain, run in groupby(elements, key=lambda element: element.keys() == {"type", "text"}):
        same = list(run)
        yield from [{"type": "text", "text": "".join(element["text"] for element in same)}] if is_plain else same


def _actions(keyboard: Keyboard) -> Iterator[Block]:
    def button(label: str, data: str) -> Block:
        return {"type": "button", "text": _plain(label), "action_id": f"{PRESS} {data}", "value": data}

    options = [button(key.label, key.data) for key in keyboard.options]
    if keyboard.submit:
        boxes = [{"text": _plain(key.label), "value": key.label} for key in keyboard.options]
        groups = enumerate(_batches(boxes, _MOST_CHECKBOXES))
        ticks = [{"type": "checkboxes", "action_id": f"{TICKS} {index}", "options": group} for index, group in groups]
        yield {"type": "actions", "elements": ticks}
        options = [button("Submit", keyboard.submit) | {"style": "primary"}]
    for row in (options, [button(key.label, key.data) for key in keyboard.others]):
        yield from ({"type": "actions", "elements": batch} for batch in _batches(row, _MOST_BUTTONS))


def _plain(text: str) -> Block:
    return {"type": "plain_text", "text": text, "emoji": False}


def _batches(items: list[T], size: int) -> list[list[T]]:
    return [items[start : start + size] for start in range(0, len(items), size)]
