"""Cutting a run of Markdown blocks into chat messages, where a reader would pause."""

import re
from collections.abc import Sequence
from itertools import accumulate

MAX_WORDS = 300
SOLUTION = "**Solution**"

_FORMULA = re.compile(r"(?<!\\)\$+(?:\\.|[^\\$])+\$+")
_PICTURE = re.compile(r"(?<!\\)!\[(?:\\.|[^\\\]])*\]")
_LIST_ITEM = re.compile(r"- |\d+\. ")
_HEADING = re.compile(r"\*\*[^*]+\*\*|\*Table [^*]+\*")
_LETTERS_IN_A_WORD_OF_MATHS = 20
# A message may run over by a little, rather than part a heading from its text.
_COST_OF_A_WORD_TOO_MANY = 0.1


def length(block: str) -> int:
    """In words, with a formula as the few that take as long to read."""
    worded = _FORMULA.sub(lambda found: " x " * (1 + len(found[0]) // _LETTERS_IN_A_WORD_OF_MATHS), block)
    return sum(word not in ("|", "-") for word in _PICTURE.sub("x", worded).split())


def is_heading(block: str) -> bool:
    return bool(_HEADING.fullmatch(block))


def messages(blocks: Sequence[str]) -> list[range]:
    """The cuts that cost least: few messages of even length, with lists and formulas kept by their sentences."""
    words = [0, *accumulate(map(length, blocks))]
    best: list[tuple[float, int]] = [(0, 0)]
    for end in range(1, len(blocks) + 1):
        cut = _cost_of_cut(blocks[end - 1], blocks[end]) if end < len(blocks) else 0
        choices = []
        for start in range(end - 1, max(end - MAX_WORDS, 0) - 1, -1):
            size = words[end] - words[start]
            excess = max(size - MAX_WORDS, 0) * _COST_OF_A_WORD_TOO_MANY
            choices.append((best[start][0] + cut + 1 + (size / MAX_WORDS) ** 2 + excess, start))
            if size > 2 * MAX_WORDS:
                break
        best.append(min(choices))
    spans, end = [], len(blocks)
    while end:
        spans.append(range(best[end][1], end))
        end = best[end][1]
    return spans[::-1]


def joined(blocks: Sequence[str]) -> str:
    text = ""
    for earlier, block in zip(["", *blocks], blocks, strict=False):
        in_one_list = _LIST_ITEM.match(earlier) and _LIST_ITEM.match(block) and "\n" not in earlier
        text += ("\n" if in_one_list else "\n\n") + block
    return text.strip()


def _cost_of_cut(before: str, after: str) -> float:
    if is_heading(before):
        return 20
    if after == SOLUTION or before.endswith(":") or after[0].islower():
        return 4
    if _LIST_ITEM.match(after) or after.startswith(("$", "|", "```", "*Table", "*Figure", "![", "*The working")):
        return 2
    return 0 if is_heading(after) else 0.3
