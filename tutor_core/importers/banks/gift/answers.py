"""What stands between a GIFT question's braces."""

import re
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

from tutor_core.importers.banks.gift.entries import TRUE_OR_FALSE
from tutor_core.importers.banks.gift.masking import Masked
from tutor_core.importers.banks.keys import number
from tutor_core.importers.sources import Unreadable

Kind = Literal["essay", "true_false", "choice", "number", "matching", "text"]

_WEIGHT = re.compile(r"\s*%(-?\d{1,3}(?:[.,]\d{0,20})?)%")
_MARK = re.compile(r"~[ \t]{0,3}=(?!=)|~|=")
_STARTS_LINE = re.compile(r"^[^\S\n]*+(~=(?!=)|[=~])", re.MULTILINE)
_SHARP = re.compile(r"\s*[CF]#(?=\s*(?:#|\Z))")
_LEADING_HASH = re.compile(r"((?:^|\s)[=~] ?)#(?=[a-z\d])")
_OPERATOR = re.compile(r"[-+*/^()<>!|²³]")


@dataclass(frozen=True)
class Item:
    """One answer, still escaped."""

    text: Masked
    feedback: Masked
    # Whether it starts with = rather than ~.
    is_marked_right: bool = True
    weight: float | None = None

    @property
    def share(self) -> float:
        return float(self.is_marked_right) if self.weight is None else self.weight


@dataclass(frozen=True)
class Answers:
    kind: Kind
    items: tuple[Item, ...]
    general_feedback: Masked


def answers_in(block: Masked) -> Answers:
    """`block` is given without its braces."""
    body, general = _without_inner_groups(block).partition("####")
    body = body.strip()
    if not body:
        return Answers("essay", (), general)
    if re.match(TRUE_OR_FALSE, body.mask):
        return Answers("true_false", (Item(*body.partition("#")),), general)
    if body.mask.startswith("#"):
        return Answers("number", _items(body[1:].strip(), needs_a_mark=False), general)
    # An option that is nothing but feedback is a colour or a directive: #fff, #include.
    items = _items(Masked(body.raw, _LEADING_HASH.sub("\\1\0", body.mask)))
    if any(not item.is_marked_right for item in items) or body.mask.startswith("~"):
        return Answers("choice", items, general)
    is_matching = len(items) > 1 and any("->" in item.text.mask for item in items)
    return Answers("matching" if is_matching else "text", items, general)


def _without_inner_groups(block: Masked) -> Masked:
    """Hides what is in further braces, such as the = of \\sum_{i=1}."""
    pieces, depth = [], 0
    for piece in re.split("([{}])", block.mask):
        depth += piece == "{"
        pieces.append("\0" * len(piece) if depth else piece)
        depth -= piece == "}" and depth > 0
    return Masked(block.raw, "".join(pieces))


def _items(body: Masked, *, needs_a_mark: bool = True) -> tuple[Item, ...]:
    marks = _marks_on_lines(body.mask) or _marks_within_lines(body.mask)
    edges = [(0, 0), *marks, (len(body.raw), 0)]
    items = []
    for (mark, start), (end, _) in pairwise(edges):
        written, sign = body[start:end], body.mask[mark:start]
        if not sign and not written:
            continue
        # An answer without a mark is right if it stands alone or among right ones, or is the number in {#3~#No.}.
        is_right = sign.endswith("=") or not (sign or (needs_a_mark and any(body.mask[at] == "~" for at, _ in marks)))
        weight = _WEIGHT.match(written.mask)
        written = written[weight.end() :] if weight else written
        if not weight and (sharp := _SHARP.match(written.mask)):
            written = Masked(written.raw, "\0" * sharp.end() + written.mask[sharp.end() :])
        text, feedback = written.partition("#")
        items.append(Item(text.strip(), feedback.strip(), is_right, float(number(weight[1])) / 100 if weight else None))
    return tuple(items)


def _marks_on_lines(mask: str) -> list[tuple[int, int]]:
    """Where each answer has a line of its own, a further = or ~ on that line is text."""
    marks = list(_STARTS_LINE.finditer(mask))
    has_right = any(mark[1] != "~" or _WEIGHT.match(mask, mark.end()) for mark in marks)
    if len(marks) < 2 or not has_right:
        return []
    lines = (line.strip() for line in _STARTS_LINE.split(mask)[2::2])
    # Several on a line: "~red ~green", or "~red#no ~green#no".
    if any(re.search(r"\s[=~][^\s=]", line.rpartition("#")[0] or line) for line in lines):
        return []
    return [mark.span(1) for mark in marks]


def _marks_within_lines(mask: str) -> list[tuple[int, int]]:
    """Moodle takes every = for a mark, and so misreads `=x=2`. Those that may be text are weighed here."""
    marks = [found.span() for found in _MARK.finditer(mask)]
    sure = {mark for mark in marks if _is_sure(mask, *mark)}
    is_choice = "~" in mask
    has_right = any(mask[end - 1] == "=" or _WEIGHT.match(mask, end) for _, end in sure)
    if is_choice and not has_right:
        doubtful = [mark for mark in marks if mark not in sure]
        spaced = [mark for mark in doubtful if mask[mark[0] - 1].isspace()]
        if len(doubtful) > 1 and len(spaced) != 1:
            raise Unreadable(r"it is not clear which = marks the right option; write the others as \=")
        return sorted([*sure, *(spaced or doubtful)])
    is_spaced = mask[1:2].isspace()
    is_tight = not is_choice and len(sure) <= 1
    kept: list[tuple[int, int]] = []
    for (start, end), (following, _) in pairwise([*marks, (len(mask), 0)]):
        left, right = mask[max(kept[-1][1] if kept else 0, start - 2000) : start], mask[end:following]
        is_alike = is_spaced if left[-1:].isspace() else is_tight
        is_pair = not is_choice and "->" in left and "->" in right and "#" not in left
        if (start, end) in sure or is_pair or (is_alike and _parts_answers(left, right)):
            kept.append((start, end))
    return kept


def _is_sure(mask: str, start: int, end: int) -> bool:
    if mask[start] == "~" or start == 0 or _WEIGHT.match(mask, end):
        return True
    return mask[start - 1].isspace() and not mask[end : end + 1].isspace() and mask[end : end + 1] != "="


def _parts_answers(left: str, right: str) -> bool:
    if "#" in left:
        return "#" in right
    if "->" in left:
        return False
    left, right = left.strip(), right.strip()
    is_symbol = (
        len(left) <= 2 and left.isalpha() and (left.isupper() or re.search(r"\d", right) or _OPERATOR.search(right))
    )
    return bool(left and right) and not is_symbol and not _OPERATOR.search(re.sub(r"(?<=\w\w)-(?=\w\w)", "", left))
