"""Cuts a course's materials into passages: a few sentences that can be quoted alone."""

import hashlib
import re
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from tutor_core.course import Course, Material, Topic
from tutor_core.course.media import without_media
from tutor_core.search.asking_words import name_words
from tutor_core.search.page_talk import CAPTION, DESCRIBES_LAYOUT, PART, POINTER, POINTS_ELSEWHERE
from tutor_core.search.prose import LIST_MARKER, blocks, in_bold, list_items, plain, sentences
from tutor_core.search.words import stems

_USUAL_WORDS, _MOST_WORDS = 55, 110
_REPEATED_SHARE = 0.7
_HEADING = re.compile(r"#{1,6} .*|\*\*(?:(?!\*\*).)+\*\*(?: \$[^$]+\$)?")
_CALLED = re.compile(r'\b(?:called|known as) (?:the |an? )?["“]?((?:[\w-]+ ){0,2}?[\w-]+)(?:[.,;:"”]| (?:of|or|and)\b)')
_LEANS_BACK = re.compile(
    r"[a-z]{2,}\b|\(|\W*(?:It|Its|He|She|They|Their|This(?! chapter| section)|That|These|Those|Such|So|Then|Thus"
    r"|Therefore|Hence|But|However|Otherwise|Likewise|Also|Here(?! is| are)|Or|And|If not|In other words)\b"
)
_CARRIES_ON = re.compile(r"For (?:example|instance)|Of course|Again|Since this|Similarly|In this case|Now\b|[,;]")
_GLOSSARY_ENTRY = re.compile(r"\*\*[^*]+\*\*(?: \(or \*\*[^()]+\*\*\))?: ")
_SUBHEADING = re.compile(r"^#{3,6} (.*)\n", re.MULTILINE)


@dataclass(frozen=True, eq=False)
class Passage:
    topic: Topic
    material: Material
    text: str
    subheading: str = ""
    is_opening: bool = False
    """Whether it comes first under its heading."""

    @cached_property
    def plain(self) -> str:
        return plain(self.text)

    @cached_property
    def heading(self) -> str:
        """The nearest one above it, without a book's numbering."""
        return plain(re.sub(r"^Example [\d.]+:?", "", PART.sub("", self.subheading or self.material.title)))

    @cached_property
    def id(self) -> str:
        return hashlib.blake2b(self.text.encode(), digest_size=4).hexdigest()

    @cached_property
    def stems(self) -> frozenset[str]:
        return frozenset(stems(self.plain))

    def repeats(self, other: "Passage") -> bool:
        """Whether it says little that `other` does not. Books restate things in summaries and glossaries."""
        return len(self.stems & other.stems) >= _REPEATED_SHARE * len(self.stems)

    @cached_property
    def size(self) -> int:
        return _size(self.text)

    @property
    def leans_back(self) -> bool:
        """Whether it opens by pointing at what came before it."""
        return bool(_LEANS_BACK.match(self.text) or _CARRIES_ON.match(self.text))

    @cached_property
    def is_incomplete(self) -> bool:
        """Whether it only leads up to something else: a picture, an example, or the answer to its own questions."""
        questions = sum(line.count("?") for line in self.text.splitlines() if not LIST_MARKER.match(line.lstrip()))
        return questions > 1 or _introduces(self.text) or bool(POINTS_ELSEWHERE.search(self.plain))

    @property
    def is_in_later_part(self) -> bool:
        return bool(PART.search(self.material.title))

    @property
    def is_aside(self) -> bool:
        """Part of a worked example, an analogy or a picture's commentary, rather than the explanation itself."""
        material = self.material
        is_background = material.depth in ("auxiliary", "supplementary")
        return material.type == "example" or is_background or material.text.lstrip().startswith("![")

    @cached_property
    def terms(self) -> list[frozenset[str]]:
        """What it seems to define: words in bold, those that it says something is called, and a heading just above."""
        names = [*in_bold(self.text), *_CALLED.findall(self.plain)]
        if self.is_opening and not self.is_aside and not self.is_in_later_part:
            names.append(self.heading)
        return [term for name in names if (term := name_words(name))]

    @cached_property
    def headwords(self) -> list[frozenset[str]]:
        """The names that it defines, if it is a glossary entry: `**term** (or **synonym**): definition`."""
        entry = _GLOSSARY_ENTRY.match(self.text)
        return [name_words(name) for name in in_bold(entry[0])] if entry and self.material.type == "theory" else []


def passages_of(course: Course) -> list[Passage]:
    """Puzzles and exercises are left out: they ask rather than tell."""
    return [
        Passage(topic, material, text, subheading, is_opening=place == 0)
        for topic in course.topics.values()
        for material in topic.materials
        if material.question is None and material.type in ("theory", "example")
        for subheading, body in _subsections(POINTER.sub("", without_media(material.text)))
        for place, text in enumerate(dict.fromkeys(_cut(body)))
        if _is_worth_quoting(text, material)
    ]


def _subsections(markdown: str) -> Iterator[tuple[str, str]]:
    """Each subheading, with the text from it to the next. What comes before the first has none."""
    subheading, start = "", 0
    for found in _SUBHEADING.finditer(markdown):
        if markdown.count("```", 0, found.start()) % 2 == 0:
            yield subheading, markdown[start : found.start()]
            subheading, start = found[1], found.start()
    yield subheading, markdown[start:]


def _is_worth_quoting(text: str, material: Material) -> bool:
    words = re.findall(r"[^\W\d_]{2,}", plain(text))
    if DESCRIBES_LAYOUT.search(text):
        return False
    if material.type == "example":
        return len(words) >= 12 and not text.startswith("|") and not text.endswith("?")
    return len(words) >= 3 and not _HEADING.fullmatch(text) and not (text.endswith("?") and len(sentences(text)) == 1)


def _cut(markdown: str) -> Iterator[str]:
    held = ""
    for block in blocks(markdown):
        if re.fullmatch(r"\(?\w?[.)]?", block) or CAPTION.match(block):
            continue
        if LIST_MARKER.match(block):
            introduction = held if _introduces(held) or (block[0].isdigit() and _size(held) < 25) else ""
            if held and not introduction:
                yield held
            *done, held = _cut_list(introduction, block)
        else:
            first, *rest = _cut_table(block) if block.startswith("|") else _cut_paragraph(block)
            start = [f"{held}\n\n{first}"] if held and _belong_together(held, first) else [held, first]
            *done, held = *start, *rest
        yield from filter(None, done)
    if held:
        yield held


def _belong_together(before: str, after: str) -> bool:
    if _HEADING.fullmatch(after) or _size(before) + _size(after) > _MOST_WORDS:
        return False
    is_display = after.startswith(("$", "|", "```"))
    is_short = _size(before) + _size(after) <= _USUAL_WORDS
    return is_display or _introduces(before) or bool(is_short and _LEANS_BACK.match(after))


def _introduces(text: str) -> bool:
    last = text.rpartition("\n")[2]
    return bool(_HEADING.fullmatch(last) or re.search(r"(?:[:,?]\**|\b(?:is|are|if|when|by|as|then))$", last))


def _cut_paragraph(paragraph: str) -> list[str]:
    if _GLOSSARY_ENTRY.match(paragraph) and _size(paragraph) <= _MOST_WORDS:
        return [paragraph]
    thoughts: list[str] = []
    for sentence in sentences(paragraph):
        leans = thoughts and (_LEANS_BACK.match(sentence) or thoughts[-1].endswith("?"))
        if leans and _size(thoughts[-1]) + _size(sentence) <= _MOST_WORDS:
            thoughts[-1] += f" {sentence}"
        else:
            thoughts.append(sentence)
    return _packed(thoughts, " ")


def _cut_list(introduction: str, block: str) -> list[str]:
    """A list that is introduced or numbered stays whole. A long one gives its outline, and then each item."""
    items = list_items(block)
    is_one_thought = bool(introduction) or block[0].isdigit()
    if is_one_thought and _size(introduction) + _size(block) <= _MOST_WORDS:
        return [f"{introduction}\n\n{block}".strip()]
    bodies = [_without_marker(item) for item in items]
    singly = [text for body in bodies for text in ([body] if _size(body) <= _USUAL_WORDS else _cut(body))]
    if not is_one_thought:
        return singly or [""]
    outline = "\n".join(sentences(item)[0] for item in items)
    return [f"{introduction}\n\n{outline}".strip() if _size(outline) <= _MOST_WORDS else introduction, *singly]


def _without_marker(item: str) -> str:
    first, _, rest = item.partition("\n")
    return f"{LIST_MARKER.sub('', first, count=1)}\n{textwrap.dedent(rest)}".strip()


def _cut_table(table: str) -> list[str]:
    lines = table.splitlines()
    if _size(table) <= _MOST_WORDS or len(lines) < 3:
        return [table]
    return ["\n".join([*lines[:2], rows]) for rows in _packed(lines[2:], "\n")]


def _packed(pieces: list[str], separator: str) -> list[str]:
    packs = pieces[:1]
    for piece in pieces[1:]:
        if _size(packs[-1]) + _size(piece) <= _USUAL_WORDS:
            packs[-1] += separator + piece
        else:
            packs.append(piece)
    return packs


def _size(markdown: str) -> int:
    return len(re.findall(r"\w+", plain(markdown)))
