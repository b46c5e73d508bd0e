"""Cuts a GIFT file into its questions, descriptions and categories, also where blank lines are missing or extra."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import NamedTuple

from tutor_core.importers.banks.cloze import EMBEDDED_START
from tutor_core.importers.banks.gift.masking import Masked, masked

TRUE_OR_FALSE = r"(?i:true|false|t|f)\s*(?=[#}]|\Z)"
_SURE_START = re.compile(rf"\{{\s*[=~#]|(?<![\^_])\{{\s*{TRUE_OR_FALSE}|\{{\d{{0,4}}:[A-Za-z_]{{2,20}}:")
_LATEX_ARGUMENT = re.compile(r"(?:\\[a-zA-Z]+|\^|(?<!_)_|\\[dt]?(?:frac|binom)\{[^{}]*\})\Z")
_HEAD = re.compile(r"(?:^|(?<=\}))[ \t]*(?:::(?=.{0,500}?::)|\$CATEGORY:)", re.MULTILINE | re.IGNORECASE)
_CATEGORY = re.compile(r"\s*\$CATEGORY:(.*)", re.IGNORECASE)
_TITLE = re.compile(r"\s*::((?:(?!\n\s*\n).){0,500}?)::", re.DOTALL)
_BLANK_LINE = re.compile(r"\n[^\S\n]*(?=\n)")
_ANSWER_LINES = re.compile(r"(?:\s*+[=~#].*)*+")
_REST_OF_LINE = re.compile(r"[^\S\n]*+(?:\.[^\S\n]*+)?(?=\n)")
_COMMENT_AFTER = re.compile(r"(?<=[^\\]\})[ \t]+//[^{}]*$")


class Block(NamedTuple):
    """From an opening brace to just after its closing one."""

    start: int
    end: int


@dataclass(frozen=True)
class Entry:
    line: int
    text: Masked
    # Its answers, by their places in the text.
    blocks: tuple[Block, ...] = ()
    title: str = ""
    # The comments above it and in it.
    comments: str = ""
    category: str | None = None
    fault: str = ""


def entries(content: str) -> list[Entry]:
    kept, numbers, comments = list[str](), list[int](), dict[int, list[str]]()
    for number, line in enumerate(content.replace("\0", "").split("\n"), start=1):
        if line.lstrip().startswith("//"):
            comments.setdefault(len(kept), []).append(line)
        else:
            kept.append(_COMMENT_AFTER.sub("", line))
            numbers.append(number)
    whole = masked("\n".join(kept))
    breaks = [found.start() for found in re.finditer("\n", whole.raw)]
    heads = [0, *(found.start() for found in _HEAD.finditer(whole.mask)), len(whole.raw)]
    found = []
    for start, end in pairwise(heads):
        for first, last, entry in _entries_of(whole[start:end]):
            rows = range(bisect_left(breaks, start + first), bisect_left(breaks, start + last) + 1)
            said = "\n".join(comment for row in rows for comment in comments.get(row, ()))
            found.append(replace(entry, line=numbers[rows[0]], comments=said))
    return found


def is_sure(mask: str, start: int) -> bool:
    """Whether the brace at `start` opens answers, whatever else is in the question."""
    found = _SURE_START.match(mask, start)
    return found is not None and (found[0][-1] in "=~#:" or not _is_argument(mask, start))


def _is_argument(mask: str, start: int) -> bool:
    return bool(_LATEX_ARGUMENT.search(mask[max(start - 60, 0) : start]))


def _entries_of(chunk: Masked) -> Iterator[tuple[int, int, Entry]]:
    """Each with where it starts and ends. Only the first can have a title or be a category."""
    head = _CATEGORY.match(chunk.raw) or _TITLE.match(chunk.mask)
    title, title_start = "", len(chunk.raw) - len(chunk.raw.lstrip())
    if head and head.re is _CATEGORY:
        yield title_start, head.end(), Entry(0, chunk[:0], category=head[1].strip())
    elif head:
        title = chunk.raw[slice(*head.span(1))].strip()
    begin = head.end() if head else 0
    groups, unclosed = _groups(chunk.mask, begin)
    starts = [group.start for group in groups]
    # Moodle's editor, where embedded answers come from, takes a text of many paragraphs.
    is_one_cloze = title and groups and all(EMBEDDED_START.match(chunk.mask, start) for start in starts)
    cuts = [cut for cut in _cuts(chunk.mask, groups, unclosed) if not is_one_cloze or unclosed or cut >= groups[-1].end]
    for start, end in pairwise([begin, *cuts, len(chunk.raw)]):
        if end <= start or not (text := chunk[start:end].strip()):
            continue
        start = end - len(chunk.raw[start:end].lstrip())
        inside = groups[bisect_left(starts, start) : bisect_left(starts, end)]
        blocks = _answer_blocks(text, [Block(first - start, last - start) for first, last in inside])
        is_open = bisect_left(unclosed, start) < bisect_left(unclosed, end)
        entry = Entry(0, text, blocks, title, fault=_fault(text, blocks, is_open))
        yield title_start if title else start, start + len(text.raw), entry
        title = ""


def _groups(mask: str, begin: int) -> tuple[list[Block], list[int]]:
    """The outermost pairs of braces, and where answers open that never close."""
    groups, opened, unclosed = list[Block](), list[int](), []
    for brace in re.compile("[{}]").finditer(mask, begin):
        if brace[0] == "{":
            if opened and is_sure(mask, brace.start()):
                unclosed += [start for start in opened if is_sure(mask, start)]
                opened = []
            opened.append(brace.start())
        elif opened:
            start = opened.pop()
            while groups and groups[-1].start > start:
                groups.pop()
            groups.append(Block(start, brace.end()))
    return groups, unclosed + [start for start in opened if is_sure(mask, start)]


def _cuts(mask: str, groups: list[Block], unclosed: list[int]) -> list[int]:
    # Unclosed answers run to the last line that looks like one.
    broken = [Block(start, _end_of_answers(mask, start, end)) for start, end in pairwise([*unclosed, len(mask)])]
    broken += _unopened(mask, groups)
    whole = sorted([*groups, *broken])
    starts, ends = [block.start for block in whole], dict(groups)
    cuts = [block.end for block in broken]
    for blank in _BLANK_LINE.finditer(mask):
        index = bisect_right(starts, blank.start())
        if index and whole[index - 1].end > blank.start():
            continue
        # Answers alone in their paragraph belong to the text above.
        following = re.compile(r"\s{1,200}+").match(mask, blank.start())
        end = ends.get(following.end()) if following else None
        is_answered = index and not mask[whole[index - 1].end : blank.start()][:3].strip(". \n")
        if end is None or is_answered or mask[end : end + 80].partition("\n")[0].strip():
            cuts.append(blank.start())
    cuts.sort()
    asking = [group for group in groups if is_sure(mask, group.start) or _ends_an_essay(mask, group)]
    return sorted([*cuts, *_unmarked_cuts(mask, sorted([*asking, *broken]), cuts)])


def _unopened(mask: str, groups: list[Block]) -> Iterator[Block]:
    """Each closing brace that ends a line of answers, though none was opened."""
    for (_, start), (end, _) in pairwise([(0, 0), *groups, (len(mask), 0)]):
        for brace in re.compile(r"\}(?=[^\S\n]*\n)").finditer(mask, start, end):
            if re.search(r"\s[=~]\S", mask[max(start, brace.start() - 200) : brace.start()]):
                yield Block(*brace.span())


def _ends_an_essay(mask: str, group: Block) -> bool:
    before = mask[max(group.start - 5, 0) : group.start].rstrip()
    return not mask[group.start + 1 : group.end - 1].strip() and before.endswith(("?", ".", "!", ">"))


def _end_of_answers(mask: str, start: int, limit: int) -> int:
    line_end = mask.find("\n", start, limit)
    lines = _ANSWER_LINES.match(mask, line_end, limit) if line_end >= 0 else None
    return lines.end() if lines else limit


def _unmarked_cuts(mask: str, blocks: list[Block], cuts: list[int]) -> Iterator[int]:
    """Between questions that no blank line parts, but not between the gaps of one text."""
    begin, gaps = 0, 0
    for block, following in pairwise(blocks):
        index = bisect_right(cuts, block.start)
        if index and cuts[index - 1] > begin:
            begin, gaps = cuts[index - 1], 0
        if index < len(cuts) and cuts[index] <= following.start:
            continue
        answers, rest = mask[block.start : block.end], _REST_OF_LINE.match(mask, block.end)
        stem = mask[max(begin, block.start - 2000) : block.start].strip()
        is_no_gap = re.match(rf"\{{\s*{TRUE_OR_FALSE}", answers) or ("->" in answers and "~" not in answers)
        is_whole = stem.endswith(("?", ".", "!")) or "\n" in answers or "\n" not in stem
        if is_no_gap or (rest and is_whole and not gaps and not EMBEDDED_START.match(answers)):
            begin, gaps = rest.end() if rest else block.end, 0
            yield begin
        else:
            gaps += 1


def _answer_blocks(text: Masked, groups: list[Block]) -> tuple[Block, ...]:
    """Beside sure answers, the braces of a set, a formula or a program are text."""
    if sure := [group for group in groups if is_sure(text.mask, group.start)]:
        return tuple(sure)
    possible = [group for group in groups if not _is_argument(text.mask, group.start)]
    # At the end of a question, as an essay's {} is.
    if possible and possible[-1].end == len(text.raw):
        last = possible[-1]
        if not text.mask[last.start + 1 : last.end - 1].strip() or text.mask[: last.start].rstrip().endswith("?"):
            return (last,)
    return tuple(possible)


def _fault(text: Masked, blocks: tuple[Block, ...], is_open: bool) -> str:
    if is_open or (not blocks and text.mask.count("{") > text.mask.count("}")):
        return "its answers have no closing }"
    if not blocks and text.mask.count("}") > text.mask.count("{"):
        return "its answers have no opening {"
    if not blocks and re.search(r"(?:^|\s)~\S", text.mask) and re.search(r"(?:^|\s)=[^\s=]", text.mask):
        return "its answers are not between { and }"
    return ""
