"""One numbered section of a book as a topic's materials."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby, zip_longest

from tutor_core.importers.draft import Names
from tutor_core.importers.messages import joined, length, messages
from tutor_core.importers.openstax.blocks import BlockReader, on_one_line
from tutor_core.importers.openstax.book import Module
from tutor_core.importers.openstax.documents import classes_of
from tutor_core.importers.openstax.mathml import plain_text
from tutor_core.importers.openstax.references import References
from tutor_core.importers.safe_xml import Element
from tutor_core.markup import escape

_REVIEWS = {"summary": "Summary", "key-concepts": "Key concepts", "formula-review": "Formula review"}
_WORDS_TO_STAND_ALONE = 50
_TERMS_IN_A_TITLE = 3
_POINTS_BACK = re.compile(r"\b(notice|(last|previous|preceding|above) (\w+ )?examples?|example \d)", re.IGNORECASE)


@dataclass(eq=False)
class Passage:
    """Text that belongs together: an explanation, a worked example, or a review."""

    id: str
    title: str
    # Each Markdown block, with the element that it is from.
    blocks: list[tuple[str, Element]] = field(default_factory=list)
    example: Element | None = None
    is_review: bool = False

    @property
    def is_explanation(self) -> bool:
        return self.example is None and not self.is_review

    @property
    def is_short(self) -> bool:
        return sum(length(block) for block, _ in self.blocks) < _WORDS_TO_STAND_ALONE


@dataclass(frozen=True, eq=False)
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
            name = ids.claim((sources[0].get("id") if passage.is_explanation else None) or passage.id)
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
    """A sentence or two is no message of its own: it joins the example that it is about, or an explanation."""
    kept: list[Passage] = []
    explanations: list[Passage] = []
    for passage, following in zip_longest(passages, passages[1:]):
        earlier = explanations[-1] if explanations else None
        if not passage.is_explanation:
            kept.append(passage)
        elif earlier and len(explanations) == 1 and earlier.is_short and earlier.title in ("", passage.title):
            # A topic is taught with its first explanation, so that one must say something.
            earlier.title = passage.title
            earlier.blocks += passage.blocks
        elif earlier is None or not passage.is_short or earlier.title != passage.title:
            kept.append(passage)
            explanations.append(passage)
        elif _states_something(passage):
            earlier.blocks += passage.blocks
        elif following and following.example is not None and not _POINTS_BACK.search(passage.blocks[0][0]):
            following.blocks[:0] = passage.blocks
        else:
            kept[-1].blocks += passage.blocks
    return kept


def _states_something(passage: Passage) -> bool:
    return any(source.tag == "note" or source.find(".//term") is not None for _, source in passage.blocks)


def _meaning(definition: Element, reader: BlockReader) -> str:
    """On one line, so that a term and its meaning are one paragraph."""
    return on_one_line([block for meaning in definition.iterfind("meaning") for block in reader.inside(meaning)])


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
