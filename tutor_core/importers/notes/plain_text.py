"""Marks up the headings and line breaks of notes that were typed without any markup."""

import re
from collections.abc import Sequence
from itertools import groupby, pairwise

from tutor_core.importers.rich_text.blocks import fenced

_MARKDOWN_SIGN = re.compile(r"^#{1,6} .+\n\n|^## |^```|^:::|(?<!\w)\*\*[^\W\d][\w ]{1,60}\*\*|\]\(", re.MULTILINE)
_NUMBERED_TITLE = re.compile(
    r"(?:chapter|unit|week|lecture|lesson|module|part|section|topic) \w+|\d{1,2}((?:\.\d{1,2}){1,3})\.? \w",
    re.IGNORECASE,
)
_LIST_ITEM = re.compile(r"\s*(?:[-*+•]|\d+[.)]|[A-Za-z][.)])\s")
_RULE = re.compile(r"\s*(?:=+|-+)\s*")
_OPENS_BLOCK = re.compile(r"\s*+[a-z].*[:{]")
_COLUMN_GAP = re.compile(r"[^\s.:](?: {3}|\t)")
_LONGEST_TITLE = 70
# A line that is shorter was ended on purpose, and not by the margin.
_SHORTEST_WRAPPED_LINE = 55


def is_markdown(text: str) -> bool:
    return bool(_MARKDOWN_SIGN.search(text))


def as_markdown(text: str) -> str:
    lines = [line.rstrip() for line in text.split("\n")]
    marked = map(_marked, ["", *lines], lines, [*lines[1:], ""], [*lines[2:], "", ""])
    pieces = []
    for _, group in groupby(zip(lines, marked, strict=True), lambda pair: bool(pair[0])):
        typed, changed = zip(*group, strict=True)
        pieces.append(fenced("\n".join(typed)) if _needs_its_spaces(typed) else "\n".join(changed))
    return "\n".join(pieces)


def _needs_its_spaces(lines: Sequence[str]) -> bool:
    """Whether a paragraph is a program, or a table whose columns are lined up."""
    if any(map(_LIST_ITEM.match, lines)):
        return False
    has_block = any(_OPENS_BLOCK.fullmatch(line) and after[:1].isspace() for line, after in pairwise(lines))
    return has_block or sum(bool(_COLUMN_GAP.search(line)) for line in lines) >= max(len(lines) - 1, 2)


def _marked(before: str, line: str, after: str, next_but_one: str) -> str:
    words = line.strip()
    if not words or _RULE.fullmatch(line) or _RULE.fullmatch(after):
        return line
    if not before and (level := _heading_level(words, after, next_but_one)):
        return f"{'#' * level} {words.rstrip(':')}"
    is_sentence = words[0].isupper() and len(words.split()) > 7
    if is_sentence and not before:
        # An indented paragraph is not code.
        line = words
    if line.startswith("#"):
        line = f"\u200b{line}"
    if len(line) > 100 and after[:1].isupper() and words[-1] in ".?!":
        return f"{line}\n"
    is_ended = len(line) < _SHORTEST_WRAPPED_LINE or after.lstrip().startswith("•")
    return f"{line}  " if after and is_ended and not line.startswith(("    ", "\t")) else line


def _heading_level(words: str, after: str, next_but_one: str) -> int:
    if (
        len(words) > _LONGEST_TITLE
        or words[-1] in ".,;!"
        or re.search(r"[=|{}<>$\\]", words)
        or not (after or next_but_one)
    ):
        return 0
    if numbered := _NUMBERED_TITLE.match(words):
        return 0 if len(after) and _NUMBERED_TITLE.match(after) else 1 + (numbered[1] or "").count(".")
    if words.isupper() and sum(map(str.isalpha, words)) > 3 and not after.isupper():
        return 1
    leads_into_prose = not after and len(next_but_one) > max(len(words), 40) and not _LIST_ITEM.match(next_but_one)
    return (
        2
        if leads_into_prose and not words[0].islower() and words[-1] != ":" and not words.startswith(("-", "*", "•"))
        else 0
    )
