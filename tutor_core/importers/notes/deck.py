"""Slides as sections, whether they come from PowerPoint or from a PDF."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from tutor_core.importers.contents import Section
from tutor_core.importers.notes.blocks import Block, Code, ListItem, Paragraph, Picture, markdown, plain

_CONTINUED = re.compile(
    r"[(\[] ?(?:cont(?:inued|['’]?d)?\.?(?: ?\d+)?|\d{1,2} ?(?:/|of) ?\d{1,2}) ?[)\]]$"
    r"|(?:[,:–—-] ?continued|\bcont(?:['’]?d\.?|\.))[.…]{0,3}$|^continued[.…]{0,3}$",
    re.IGNORECASE,
)
# A divider may say only this, over the name of its part.
_BARE_NUMBER = re.compile(r"(?:(?:section|part) )?(?:\d{1,2}|[IVX]{1,4})\.?", re.IGNORECASE)


@dataclass(frozen=True)
class Slide:
    number: int
    title: str
    blocks: tuple[Block, ...]
    # The title of the part of the talk that starts here, if one does.
    opens: str = ""
    # What the speaker says to it.
    notes: tuple[Block, ...] = ()


def sections(slides: Sequence[Slide]) -> tuple[Section, ...]:
    result = []
    for slide in _without_build_ups(list(_titled(slides))):
        place, text = f"slide {slide.number}", markdown((*slide.blocks, *slide.notes))
        is_divider = slide.opens and slide.opens == slide.title
        if slide.opens:
            result.append(Section(slide.opens, text if is_divider else "", 1, place))
        if not is_divider and (text or slide.title):
            result.append(Section(slide.title, text, 2, place))
    return tuple(result)


def _titled(slides: Sequence[Slide]) -> Iterator[Slide]:
    """A slide with no title, or one that only says that it continues, goes under the title before it."""
    title = ""
    for slide in slides:
        if (
            slide.opens
            and _BARE_NUMBER.fullmatch(slide.title)
            and slide.blocks
            and isinstance(slide.blocks[0], Paragraph)
        ):
            name = plain(slide.blocks[0].runs)
            slide = replace(slide, title=name, opens=name, blocks=slide.blocks[1:])
        title = _CONTINUED.sub("", slide.title).rstrip(" ,:–—-") or ("" if slide.opens else title)
        yield replace(slide, title=title)


def _without_build_ups(slides: Sequence[Slide]) -> Iterator[Slide]:
    """Of slides that each add to the one before, only the last is kept, with the notes of them all."""
    opens, notes = "", list[Block]()
    for slide, following in zip(slides, [*slides[1:], None], strict=False):
        opens = slide.opens or opens
        notes += [block for block in slide.notes if block not in notes]
        if not (following and not following.opens and following.title == slide.title and _is_in(slide, following)):
            yield replace(slide, opens=opens, notes=tuple(notes))
            opens, notes = "", []


def _is_in(slide: Slide, following: Slide) -> bool:
    later = set(map(_gist, following.blocks))
    texts = [gist for gist in later if isinstance(gist, str)]
    return all(
        gist in later or (isinstance(gist, str) and any(text.startswith((f"{gist} ", f"{gist}\n")) for text in texts))
        for gist in map(_gist, slide.blocks)
    )


def _gist(block: Block) -> object:
    """Without the emphasis, which moves from point to point as a slide builds up."""
    match block:
        case Paragraph(runs) | ListItem(runs):
            return plain(runs)
        case Code(text):
            return text
        case Picture(address):
            return Picture(address)
    return block
