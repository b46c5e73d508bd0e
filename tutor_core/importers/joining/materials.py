"""A topic's notes as materials: chat messages with a title, a type, a depth and a source."""

import re
import textwrap
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import PurePosixPath

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from tutor_core.importers.draft import Names
from tutor_core.importers.joining.outline import Unit
from tutor_core.importers.joining.titles import depth_of, type_of
from tutor_core.importers.messages import MAX_WORDS, joined, length, messages
from tutor_core.markup import escape
from tutor_core.search.prose import sentences

_BLOCKS = MarkdownIt("commonmark", {"html": False}).enable("table").disable(["inline", "reference"])
_WORDS_TO_STAND_ALONE = 25
_LONG_BLOCK_WORDS = 2 * MAX_WORDS
_MOST_TITLE_CHARACTERS = 150


@dataclass(frozen=True)
class _Block:
    text: str
    place: str


@dataclass(frozen=True)
class _Run:
    """What stands under one heading of one file."""

    title: str
    file: str
    blocks: tuple[_Block, ...]


def topic_text(unit: Unit) -> str:
    ids = Names()
    titles: Counter[str] = Counter()
    materials = []
    for run in _runs(unit):
        for span in messages([block.text for block in run.blocks]):
            blocks = run.blocks[span.start : span.stop]
            titles[run.title] += 1
            title = textwrap.shorten(run.title, _MOST_TITLE_CHARACTERS, placeholder=" …").strip(" …") or run.title[:80]
            title += f" (part {titles[run.title]})" if titles[run.title] > 1 else ""
            attributes = [f"#{ids.claim(title.lower())}", *_labels(run.title, unit), _source(run.file, blocks)]
            heading = re.sub(r"[{}]", r"\\\g<0>", escape(title))
            materials.append(f"## {heading} {{{' '.join(attributes)}}}\n\n{joined([each.text for each in blocks])}")
    return "\n\n".join(materials)


def _runs(unit: Unit) -> Iterator[_Run]:
    """A heading that runs over several pages is one run, and a scrap before the first heading joins what follows."""
    runs: list[_Run] = []
    for part in unit.parts:
        title = part.section.title or unit.title
        blocks = tuple(_Block(text, part.section.place) for text in _blocks(part.section.text) if text)
        last = runs[-1] if runs and runs[-1].file == part.file else None
        is_scrap = last and last.title == unit.title and len(runs) == 1 and _words(last) < _WORDS_TO_STAND_ALONE
        if last and blocks and (last.title == title or (is_scrap and _is_plain(title) and not last.blocks[0].place)):
            runs[-1] = replace(last, title=title, blocks=last.blocks + blocks)
        elif blocks:
            runs.append(_Run(title, part.file, blocks))
    yield from runs


def _words(run: _Run) -> int:
    return sum(length(block.text) for block in run.blocks)


def _is_plain(heading: str) -> bool:
    return type_of(heading) == "theory" and depth_of(heading) == "basic"


def _blocks(text: str) -> Iterator[str]:
    """Paragraphs, lists, tables and code. A list or paragraph that is too long for a message comes in pieces."""
    lines = text.split("\n")

    def source(node: SyntaxTreeNode) -> str:
        return "\n".join(lines[slice(*node.map or (0, 0))]).rstrip()

    for node in SyntaxTreeNode(_BLOCKS.parse(text)).children:
        if length(source(node)) <= _LONG_BLOCK_WORDS:
            yield source(node)
        elif node.type == "paragraph":
            yield from _in_paragraphs(source(node))
        else:
            yield from map(source, node.children if node.type.endswith("_list") else [node])


def _in_paragraphs(wall_of_text: str) -> list[str]:
    each = [sentence for sentence in sentences(wall_of_text) if sentence]
    return [" ".join(each[span.start : span.stop]) for span in messages(each)]


def _labels(heading: str, unit: Unit) -> list[str]:
    """Only what differs from the defaults. The format follows from what the material holds."""
    guesses = {} if heading == unit.title else {"type": type_of(heading), "depth": depth_of(heading)}
    guesses = {name: value for name, value in guesses.items() if value not in ("theory", "basic")}
    marks = [f'guessed="{", ".join(guesses)}"'] if guesses else []
    return [*(f"{name}={value}" for name, value in guesses.items()), *marks]


def _source(file: str, blocks: tuple[_Block, ...]) -> str:
    first, last = blocks[0].place, blocks[-1].place
    kind, _, number = first.partition(" ")
    place = first if first == last or not first or not last else f"{kind}s {number}–{last.partition(' ')[2]}"
    name = " ".join(re.sub(r'["{}$]', " ", PurePosixPath(file).name).split())
    return f'source="{name}, {place}"' if place else f'source="{name}"'
