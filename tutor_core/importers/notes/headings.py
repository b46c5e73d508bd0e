"""Finds the headings that were made with large or bold type instead of a style."""

import re
from collections import Counter
from dataclasses import replace

from tutor_core.importers.rich_text.blocks import Block, Box

_MOST_WORDS, _MOST_CHARACTERS = 14, 110
_LARGER = 1.12
# Only a document without them uses a bold line as a heading. In others it is a label or a warning.
_ENOUGH_REAL_HEADINGS = 2
_CAPTION = re.compile(r"(?:figure|fig\.|table|listing) ?\d", re.IGNORECASE)
_LETTERED = re.compile(r"\(?[A-Ha-h][.)]\s")
_SECTION_NUMBER = re.compile(r"\d{1,2}((?:\.\d{1,2}){0,4})\.?\s")


def with_faked_headings(blocks: list[Block | Box]) -> list[Block | Box]:
    plain = {index: block for index, block in enumerate(blocks) if isinstance(block, Block)}
    sizes: Counter[float] = Counter()
    for block in plain.values():
        sizes[block.points] += len(block.words) if block.level is None and block.points else 0
    usual = max(sizes, key=sizes.__getitem__, default=0)
    real = [block.level for block in plain.values() if block.level]
    bold_counts = (
        len(real) < _ENOUGH_REAL_HEADINGS and 2 * sum(each.is_bold for each in plain.values()) <= len(blocks) + 1
    )
    faked = {
        index: _prominence(block)
        for index, block in plain.items()
        if index < len(blocks) - 1 and _reads_as_heading(block) and not _is_an_option(index, plain)
        if block.points > usual * _LARGER or (bold_counts and block.is_bold and block.points >= usual)
    }
    levels = {kind: rank for rank, kind in enumerate(sorted(set(faked.values())), start=max(real, default=0) + 1)}
    result = list(blocks)
    for index, kind in faked.items():
        is_title = index == 0 and plain[0].points > usual and [*faked.values()].count(kind) == 1 and kind == min(levels)
        words = " ".join(plain[index].words.split()).rstrip(":")
        result[index] = replace(plain[index], words=words, level=0 if is_title else levels[kind])
    return result


def _reads_as_heading(block: Block) -> bool:
    words = block.words
    return (
        block.level is None
        and len(words) <= _MOST_CHARACTERS
        and len(words.split()) <= _MOST_WORDS
        and any(map(str.isalpha, words))
        and not words.endswith((".", ",", ";", "!", "。"))
        and not re.search(r"\n|[=\\]", words)
        and not _CAPTION.match(words)
    )


def _is_an_option(index: int, blocks: dict[int, Block]) -> bool:
    """A bold "b) cork" beside a plain "a) iron" is the right answer of a quiz."""
    neighbours = (blocks[at] for at in (index - 1, index + 1) if at in blocks)
    return bool(_LETTERED.match(blocks[index].words)) and any(
        _LETTERED.match(each.words) and not each.is_bold for each in neighbours
    )


def _prominence(block: Block) -> tuple[float, int]:
    """The least is the most prominent: by size, and then by the depth of its number."""
    number = _SECTION_NUMBER.match(block.words)
    return -block.points, number[1].count(".") if number else 0
