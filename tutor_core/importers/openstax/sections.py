"""One numbered section of a book as a topic's materials."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from tutor_core.importers.draft import Names
from tutor_core.importers.openstax.blocks import BlockReader
from tutor_core.importers.openstax.book import Module
from tutor_core.importers.openstax.documents import Element, classes_of
from tutor_core.importers.openstax.mathml import plain_text
from tutor_core.importers.openstax.messages import joined, length, messages
from tutor_core.importers.openstax.references import References
from tutor_core.markup import escape

_REVIEWS = {"summary": "Summary", "key-concepts": "Key concepts", "formula-review": "Formula review"}
_WORDS_TO_STAND_ALONE = 50
_TERMS_IN_A_TITLE = 3
_POINTS_BACK = re.compile(r"\b(notice|(last|previous|preceding|above) (\w+ )?examples?|example \d)", re.IGNORECASE)


@dataclass
class Passage:
    """Text that belongs together: an explanation, a worked example, or a review."""

    id: str
    title: str
    # Each Markdown block, with the element that it is from.
    blocks: list[tuple[str, Element]] = field(default_factory=list)
    example: Element | None = None
    is_review: bool = False

    @property
    def length(self) -> int:
        return sum(length(block) for block, _ in self.blocks)


@dataclass(frozen=True)
class Section:
    module: Module
    passages: tuple[Passage, ...]


def read_section(module: Module, reader: BlockReader, references: References) -> Section:
    passages = [
        passage
        for content in module.root.iterfind("content")
        for passage in _passages(content, "", reader, references)
        if passage.blocks
    ]
    terms = [
        (f"**{escape(term)}**: {meaning}", definition)
        for definition in module.root.iterfind("glossary/definition")
        if (term := plain_text(definition.find("term"))) and (meaning := _meaning(definition, reader))
    ]
    glossary = [Passage("key-terms", "Key terms", terms, is_review=True)] if terms else []
    return Section(module, (*_without_scraps(passages), *glossary))


def topic_text(section: Section) -> str:
    ids = Names()
    titles: Counter[str] = Counter()
    materials = []
    for passage in section.passages:
        blocks = [block for block, _ in passage.blocks]
        for span in messages(blocks):
            sources = [source for _, source in passage.blocks[span.start : span.stop]]
            title = passage.title or _terms_in(sources) or section.module.title
            titles[title] += 1
            heading = escape(title if titles[title] == 1 else f"{title} (part {titles[title]})")
            is_prose = passage.example is None and not passage.is_review
            name = ids.claim((sources[0].get("id") if is_prose else None) or passage.id)
            kind = "" if passage.example is None else " type=example"
            materials.append(f"## {heading} {{#{name}{kind}}}\n\n{joined(blocks[span.start : span.stop])}")
    return "\n\n".join(materials)


def _passages(parent: Element, title: str, reader: BlockReader, references: References) -> Iterator[Passage]:
    review = next((name for name in _REVIEWS if name in classes_of(parent)), None)

    def fresh() -> Passage:
        if review:
            return Passage(review, _REVIEWS[review], is_review=True)
        return Passage(parent.get("id") or title.lower() or "text", title)

    prose = fresh()
    for child in parent:
        if child.tag in ("title", "label") or reader.skips(child):
            continue
        if review or child.tag not in ("section", "example"):
            prose.blocks += [(block, child) for block in reader.read(child)]
            continue
        yield prose
        prose = fresh()
        own_title = plain_text(child.find("title"))
        if child.tag == "section":
            yield from _passages(child, own_title or title, reader, references)
        else:
            label = references.label(child) or "Example"
            subject = own_title or plain_text(child.find("exercise/problem/title")) or title
            blocks = [(block, child) for block in reader.inside(child, without=("title",))]
            yield Passage(child.get("id") or label.lower(), f"{label}: {subject}" if subject else label, blocks, child)
    yield prose


def _without_scraps(passages: Sequence[Passage]) -> list[Passage]:
    """A sentence or two is no message of its own: it joins the example that it is about, or the nearest explanation."""
    kept: list[Passage] = []
    waiting: list[tuple[str, Element]] = []
    for passage, following in zip(passages, [*passages[1:], None], strict=False):
        explanation = next((each for each in reversed(kept) if each.example is None), None)
        is_first = explanation is None
        if (
            passage.example is None
            and not passage.is_review
            and explanation
            and explanation.length < _WORDS_TO_STAND_ALONE
        ):
            explanation.title = explanation.title or passage.title
            explanation.blocks += passage.blocks
            continue
        is_scrap = passage.example is None and not passage.is_review and passage.length < _WORDS_TO_STAND_ALONE
        defines = any(source.tag == "note" or source.find(".//term") is not None for _, source in passage.blocks)
        if not is_scrap or is_first:
            passage.blocks[:0], waiting = waiting, []
            kept.append(passage)
        elif defines and explanation and explanation.title == passage.title:
            explanation.blocks += passage.blocks
        elif defines:
            kept.append(passage)
        elif following and following.example is not None and not _points_back(passage):
            waiting = passage.blocks
        else:
            kept[-1].blocks += passage.blocks
    return kept


def _points_back(passage: Passage) -> bool:
    return bool(_POINTS_BACK.search(passage.blocks[0][0]))


def _meaning(definition: Element, reader: BlockReader) -> str:
    """On one line, so that a term and its meaning are one paragraph."""
    blocks = [block for meaning in definition.iterfind("meaning") for block in reader.inside(meaning)]
    lines = [line.strip() for block in blocks for line in block.splitlines() if line.strip()]
    return " ".join(re.sub(r"^\$(\$.*\$)\$$", r"\1", re.sub(r"^- ", "• ", line)) for line in lines)


def _terms_in(sources: Sequence[Element]) -> str:
    """A title for text that has no heading, from the terms that it introduces."""
    terms = {
        text.casefold(): text
        for source, _ in groupby(sources)
        for term in source.iter("term")
        if (text := plain_text(term).strip(".,:;"))
    }
    title = ", ".join(list(terms.values())[:_TERMS_IN_A_TITLE])
    return title[:1].upper() + title[1:] if title[:1].isascii() else title
