"""A post as Telegram takes it. Styles go as entities beside the text, so nothing in the text can be markup."""

from collections.abc import Sequence
from typing import Literal

from aiogram.types import InlineKeyboardButton, InlineKeyboardMarkup, MessageEntity

from bot.channels.rendering.document import Key, Keyboard, Paragraph, Post, units
from bot.channels.rendering.fitting import Limits

# Entities after the hundredth are dropped without a word.
LIMITS = Limits(text=4096, marks=100, pieces=200, caption=1024)
TICK = "tick:"

_ENTITIES = {"bold": "bold", "italic": "italic", "strike": "strikethrough", "code": "code"}
_BLOCKS: dict[Literal["text", "quote", "code"], str] = {"quote": "blockquote", "code": "pre"}
_TICKED, _UNTICKED = "☑ ", "☐ "
# What a phone shows in a row of buttons without cutting a label short.
_ROW_CHARACTERS, _ROW_BUTTONS = 34, 5


def text_and_entities(post: Post) -> tuple[str, list[MessageEntity]]:
    text, entities = "", []
    for paragraph in (piece for piece in post.pieces if isinstance(piece, Paragraph) and piece.text.strip()):
        text += ("\n" if paragraph.is_tight else "\n\n") * bool(text)
        offset = units(text)
        if paragraph.kind in _BLOCKS:
            entities.append(MessageEntity(type=_BLOCKS[paragraph.kind], offset=offset, length=units(paragraph.text)))
        for span in paragraph.spans:
            length = units(span.text)
            if span.text.strip():
                kinds = [*(_ENTITIES[style] for style in sorted(span.styles)), *["text_link"] * bool(span.url)]
                entities += [
                    MessageEntity(
                        type=kind, offset=offset, length=length, url=span.url if kind == "text_link" else None
                    )
                    for kind in kinds
                ]
            offset += length
        text += paragraph.text
    return text, entities


def inline_keyboard(keyboard: Keyboard) -> InlineKeyboardMarkup | None:
    options, submit = keyboard.options, []
    if keyboard.submit:
        options = [Key(_UNTICKED + key.label, TICK + key.label) for key in options]
        submit = [[Key("Submit", keyboard.submit)]]
    rows = [*_rows(options), *submit, *_rows(keyboard.others)]
    buttons = [[InlineKeyboardButton(text=key.label, callback_data=key.data) for key in row] for row in rows]
    return InlineKeyboardMarkup(inline_keyboard=buttons) if buttons else None


def _rows(keys: Sequence[Key]) -> list[list[Key]]:
    """The buttons of a row share its width equally."""
    rows: list[list[Key]] = []
    for key in keys:
        longer = [*rows[-1], key] if rows else []
        if 0 < len(longer) <= _ROW_BUTTONS and len(longer) * max(len(k.label) + 2 for k in longer) <= _ROW_CHARACTERS:
            rows[-1] = longer
        else:
            rows.append([key])
    return rows


def toggled(markup: InlineKeyboardMarkup, data: str) -> InlineKeyboardMarkup:
    """The ticks are kept in the buttons' labels alone, so any server can take the next tap."""

    def after(button: InlineKeyboardButton) -> InlineKeyboardButton:
        if button.callback_data != data:
            return button
        box = _UNTICKED if button.text.startswith(_TICKED) else _TICKED
        return InlineKeyboardButton(text=box + data.removeprefix(TICK), callback_data=data)

    return InlineKeyboardMarkup(inline_keyboard=[list(map(after, row)) for row in markup.inline_keyboard])


def ticked_letters(markup: InlineKeyboardMarkup) -> list[str]:
    buttons = (button for row in markup.inline_keyboard for button in row)
    return [
        b.text.removeprefix(_TICKED) for b in buttons if b.text.startswith(_TICKED) and TICK in str(b.callback_data)
    ]
