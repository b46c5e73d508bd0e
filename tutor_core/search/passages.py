"""Cuts a course's materials into passages: a few sentences that can be quoted alone."""

import hashlib
import re
from dataclasses import dataclass
from functools import cached_property

from tutor_core.course import Course, Material, Topic
from tutor_core.course.media import without_media
from tutor_core.search.asking_words import name_words
from tutor_core.search.cutting import GLOSSARY_ENTRY, HEADING, LEANS_BACK, introduces, pieces, subsections
from tutor_core.search.page_talk import DESCRIBES_LAYOUT, LISTS_AIMS, PART, POINTS_ELSEWHERE, SUMS_UP
from tutor_core.search.prose import FENCES, LIST_MARKER, in_bold, plain, sentences, size
from tutor_core.search.words import stems, words_in

_REPEATED_SHARE = 0.7
_CALLED = re.compile(r'\b(?:called|known as) (?:the |an? )?["“]?((?:[\w-]+ ){0,2}?[\w-]+)(?:[.,;:"”]| (?:of|or|and)\b)')
_CARRIES_ON = re.compile(
    r"For (?:example|instance)|Of course|Again|Since this|Similarly|In this case|Now\b|[,;]|\W*Step [2-9]|[b-h]\. "
)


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

    @property
    def titled(self) -> str:
        """As the models read it."""
        return f"{self.topic.title}: {self.plain}"

    @property
    def searchable(self) -> str:
        """All the words that it can be found by."""
        return " ".join([self.topic.title, *self.topic.aliases, self.heading, self.plain])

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
        return size(self.text)

    @property
    def has_code(self) -> bool:
        return any(fence in self.text for fence in FENCES)

    @cached_property
    def has_list(self) -> bool:
        return any(map(LIST_MARKER.match, self.text.splitlines()))

    @cached_property
    def figures(self) -> float:
        """The share of its words that are numbers. Many mark one particular case, rather than the rule."""
        return sum(word[0].isdigit() for word in words_in(self.plain)) / max(self.size, 1)

    @cached_property
    def leans_back(self) -> bool:
        """Whether it opens by pointing at what came before it."""
        return bool(LEANS_BACK.match(self.text) or _CARRIES_ON.match(self.text))

    @cached_property
    def is_incomplete(self) -> bool:
        """Whether it only leads up to something else: a picture, an example, or the answer to its own questions."""
        questions = sum(line.count("?") for line in self.text.splitlines() if not LIST_MARKER.match(line.lstrip()))
        points_elsewhere = bool(POINTS_ELSEWHERE.search(self.plain)) and not self.has_code
        return questions > 1 or points_elsewhere or introduces(self.text) or self.text.startswith(FENCES)

    @property
    def is_in_later_part(self) -> bool:
        return bool(PART.search(self.material.title))

    @property
    def is_aside(self) -> bool:
        """Part of a worked example, an analogy or a picture's commentary, rather than the explanation itself."""
        material = self.material
        is_background = material.depth in ("auxiliary", "supplementary") and not SUMS_UP.fullmatch(self.heading)
        return material.type != "theory" or is_background or material.text.lstrip().startswith("![")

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
        entry = GLOSSARY_ENTRY.match(self.text)
        return [name_words(name) for name in in_bold(entry[0])] if entry and self.material.type == "theory" else []


def passages_of(course: Course) -> list[Passage]:
    """Puzzles and whatever is marked are left out. Notes often teach something in an exercise that is only read."""
    return [
        Passage(topic, material, text, subheading, is_opening=place == 0)
        for topic in course.topics.values()
        for material in topic.materials
        if material.question is None and material.type in ("theory", "example", "exercise")
        if not LISTS_AIMS.fullmatch(material.title)
        for subheading, body in subsections(without_media(material.text))
        for place, text in enumerate(dict.fromkeys(pieces(body)))
        if _is_worth_quoting(text, material)
    ]


def _is_worth_quoting(text: str, material: Material) -> bool:
    words = [word for word in words_in(plain(text)) if len(word) > 1 and not word[0].isdigit()]
    if any(fence in text for fence in FENCES):
        return len(words) >= 3
    if DESCRIBES_LAYOUT.search(text):
        return False
    if material.type != "theory":
        return len(words) >= 12 and not text.startswith("|") and not text.endswith("?")
    return len(words) >= 3 and not HEADING.fullmatch(text) and not (text.endswith("?") and len(sentences(text)) == 1)
