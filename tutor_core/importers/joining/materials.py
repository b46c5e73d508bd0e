"""A topic's notes as materials: chat messages with a title, a type, a depth and a source."""

import re
import textwrap
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import zip_longest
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
    labels: tuple[str, ...]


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
            attributes = [f"#{ids.claim(title.lower())}", *run.labels, _source(run.file, blocks)]
            heading = re.sub(r"[{}]", r"\\\g<0>", escape(title))
            materials.append(f"## {heading} {{{' '.join(attributes)}}}\n\n{joined([each.text for each in blocks])}")
    return "\n\n".join(materials)


def _runs(unit: Unit) -> list[_Run]:
    """A heading that runs over several pages is one run, and a scrap before the first heading joins what follows."""
    runs: list[_Run] = []
    for run in _headed(unit):
        last = runs[-1] if runs and runs[-1].file == run.file else None
        is_scrap = last and len(runs) == 1 and last.title == unit.title and _is_scrap(last) and not run.labels
        if last and (last.title == run.title or is_scrap):
            runs[-1] = replace(run, blocks=last.blocks + run.blocks)
        else:
            runs.append(run)
    return runs


def _is_scrap(run: _Run) -> bool:
    return not run.blocks[0].place and sum(length(block.text) for block in run.blocks) < _WORDS_TO_STAND_ALONE


def _headed(unit: Unit) -> Iterator[_Run]:
    """A heading without text lends its name to the first below it. With none below, as on a slide, it is the text."""
    lent = ""
    for part, following, headings in zip_longest(unit.parts, unit.parts[1:], unit.headings()):
        section = part.section
        title, lent = ": ".join(filter(None, (lent, section.title))), ""
        texts = list(filter(None, _blocks(section.text)))
        if not texts and following and following.section.title and following.section.level > section.level:
            lent = section.title
        elif texts or (section.title and section.place):
            blocks = tuple(_Block(text, section.place) for text in texts or [escape(section.title)])
            yield _Run(title or unit.title, part.file, blocks, _labels(headings))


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


def _labels(headings: list[str]) -> tuple[str, ...]:
    """From the nearest heading that tells. The format needs none: it follows from what the material holds."""
    guesses = {
        "type": next((kind for kind in map(type_of, headings) if kind != "theory"), None),
        "depth": next((depth for depth in map(depth_of, headings) if depth != "basic"), None),
    }
    names = [name for name, value in guesses.items() if value]
    return (*(f"{name}={guesses[name]}" for name in names), f"guessed={'+'.join(names)}") if names else ()


def _source(file: str, blocks: tuple[_Block, ...]) -> str:
    first, last = blocks[0].place, blocks[-1].place
    kind, _, number = first.partition(" ")
    place = first if first == last or not first or not last else f"{kind}s {number}–{last.partition(' ')[2]}"
    name = " ".join(re.sub(r'["{}$]', " ", PurePosixPath(file).name).split())
    return f'source="{name}, {place}"' if place else f'source="{name}"'
