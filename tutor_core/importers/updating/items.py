"""A course's files cut into items, each with the very text that it is written in."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from pathlib import PurePosixPath
from typing import Any, Literal

import yaml

from tutor_core.course.reading import tidied
from tutor_core.course.topic_reader import FRONT_MATTER, read_sections
from tutor_core.course.yaml_reader import read_yaml
from tutor_core.importers.yaml_text import as_yaml, is_remark, tokens

Kind = Literal["course", "topic", "material", "question"]
NAMING_FIELDS = ("id", "formerly")

_HEADING = re.compile(r" {0,3}##(?:\s|$)")


@dataclass(frozen=True, eq=False)
class Item:
    """The course's header, a topic's header, a material or a question."""

    kind: Kind
    id: str
    # The id of the topic that it is in, or is.
    topic: str
    text: str
    # What stands round it in its file: comments, blank lines, the rules of front matter.
    before: str = ""
    after: str = ""
    # The user's file that it came from, its id there, and a number that tells files of the same name apart.
    origin: str = ""
    source_id: str = ""
    batch: int = 0
    # In the record: the source no longer has it, and its id is never given to another.
    is_retired: bool = False
    # In the record: the fields, or "" for all of it, in which the instructor's version was kept over the source's.
    disputed: tuple[str, ...] = ()

    @cached_property
    def written(self) -> dict[str, Any]:
        return _read(self.kind, self.text)

    @cached_property
    def fields(self) -> dict[str, Any]:
        """What it says, whatever its id, comments and layout."""
        return {name: value for name, value in self.written.items() if name not in NAMING_FIELDS}

    def listed(self, field: str) -> list[str]:
        value = self.written.get(field, [])
        return [value] if isinstance(value, str) else list(value)

    @property
    def is_content(self) -> bool:
        return self.kind in ("material", "question")


@dataclass(frozen=True)
class CourseFile:
    items: list[Item]
    head: str = ""
    tail: str = ""


def cut_up(texts: Mapping[str, str]) -> dict[str, CourseFile]:
    """`texts` are the files of a course that reads without a fault, by their path in it."""
    files = {name: _page(text) for name, text in texts.items() if name.lower().endswith(".md")}
    topics = {PurePosixPath(name).with_suffix(""): file.items[0].id for name, file in files.items()}
    for name, text in texts.items():
        if not name.startswith("topics/"):
            files[name] = CourseFile([Item("course", "", "", text)])
        elif name not in files:
            files[name] = _bank(text, topics[PurePosixPath(name).with_suffix("")])
    return files


def items_of(files: Mapping[str, CourseFile]) -> list[Item]:
    return [item for file in files.values() for item in file.items]


def _read(kind: Kind, text: str) -> dict[str, Any]:
    if kind == "material":
        return read_sections(tidied(text))[0].fields
    data = read_yaml(tidied(text)).data
    return dict(data[0] if kind == "question" else data)


def _page(text: str) -> CourseFile:
    front = FRONT_MATTER.match(text.replace("\N{NO-BREAK SPACE}", " "))
    assert front is not None
    header, topic = text[front.start(2) : front.end(2)], _read("topic", front[2])["id"]
    body = text[front.end() :]
    lines = _lines(body)
    sections = [each for each in read_sections(tidied(body)) if _HEADING.match(tidied(lines[each.line - 1]))]
    starts = [*(section.line - 1 for section in sections), len(lines)]
    opening = text[front.end(2) : front.end()] + "".join(lines[: starts[0]])
    items = [Item("topic", topic, topic, header, text[: front.start(2)], opening)]
    for section, (start, end) in zip(sections, pairwise(starts), strict=True):
        last = max(number for number in range(start, end) if lines[number].strip()) + 1
        whole, blank = "".join(lines[start:last]), "".join(lines[last:end])
        items.append(Item("material", section.fields["id"], topic, whole, after=blank))
    return CourseFile(items)


def _bank(text: str, topic: str) -> CourseFile:
    found = tokens(text)
    opener = next(
        (each for each in found if isinstance(each, yaml.BlockEntryToken | yaml.FlowSequenceStartToken)), None
    )
    if opener is None:
        return CourseFile([], head=text)
    if isinstance(opener, yaml.FlowSequenceStartToken):
        # One bracketed list has no lines of its own for each question. It is laid out anew if it has to change.
        return _bank("".join(as_yaml([each]) for each in read_yaml(tidied(text)).data), topic)
    column, lines = opener.start_mark.column, _lines(text)
    entries = [each.start_mark for each in found if isinstance(each, yaml.BlockEntryToken)]
    starts = [mark.line for mark in entries if mark.column == column]
    top = starts[0]
    while top and lines[top - 1].strip() and is_remark(lines[top - 1], column):
        top -= 1
    items = list(_questions(lines, top, starts, column, topic))
    used = top + sum((each.before + each.text + each.after).count("\n") for each in items)
    return CourseFile(items, "".join(lines[:top]), "".join(lines[used:]))


def _questions(lines: list[str], top: int, starts: list[int], column: int, topic: str) -> Iterator[Item]:
    """A comment between two questions belongs to the second."""
    for start, following in pairwise([*starts, len(lines)]):
        end = following
        while is_remark(lines[end - 1], column):
            end -= 1
        gap = next((number for number in range(end, following) if lines[number].strip()), following)
        before, text, after = ("".join(lines[a:b]) for a, b in pairwise((top, start, end, gap)))
        yield Item("question", _read("question", text)["id"], topic, text, before, after)
        top = gap


def _lines(text: str) -> list[str]:
    return [f"{line}\n" for line in text.removesuffix("\n").split("\n")]
