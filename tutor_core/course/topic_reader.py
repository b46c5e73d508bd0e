"""Splits a topic's Markdown file into its front matter and its sections."""

import re
from dataclasses import dataclass

from markdown_it import MarkdownIt

from tutor_core.course.faults import FileFault
from tutor_core.course.media import format_of
from tutor_core.course.yaml_reader import Document, read_yaml

FRONT_MATTER = re.compile(r"(\s*)---[ \t]*\n(.*?)^---[ \t]*$", re.DOTALL | re.MULTILINE)
_ATTRIBUTES = re.compile(r"(?<![\\^_}])\{\s*((?:#|\w{2,}\s*=)[^{}]*)\}(?![^$]*\$)")
_ATTRIBUTE = re.compile(r"""[^\s,=]*\s*=\s*(?:"[^"]*"|'[^']*'|[^\s,]*)|[^\s,]+""")
_TITLE = re.compile(r"\A\s*# .*")
_BLOCKS = MarkdownIt("commonmark", {"html": False}).disable(["inline", "lheading"])


@dataclass(frozen=True)
class Section:
    line: int
    fields: dict[str, str]


def read_topic(text: str) -> tuple[Document, list[Section]]:
    front = FRONT_MATTER.match(text)
    if not front:
        raise FileFault(1, "a topic starts with its 'id' and 'title' between two lines of '---'")
    header = read_yaml(front[2], first_line=front[1].count("\n") + 2)
    return header, read_sections(text[front.end() :], lines_above=text.count("\n", 0, front.end()))


def read_sections(body: str, lines_above: int = 0) -> list[Section]:
    lines = body.split("\n")
    tokens = _BLOCKS.parse(body)
    headings = [
        (token.map[0], tokens[index + 1].content)
        for index, token in enumerate(tokens)
        if token.type == "heading_open" and token.tag == "h2" and token.level == 0 and token.map
    ]
    ends = [start for start, _ in headings] + [len(lines)]
    sections = [
        (lines_above + start + 1, heading, lines[start + 1 : end])
        for (start, heading), end in zip(headings, ends[1:], strict=True)
    ]
    # Text above the first section leads into it. A "# Title" there only repeats the front matter.
    if opening := _TITLE.sub("", "\n".join(lines[: ends[0]])).strip():
        line, heading, rest = sections[0] if sections else (lines_above + 1, "Introduction", [])
        sections[:1] = [(line, heading, [opening, *rest] if rest[:1] == [""] else [opening, "", *rest])]
    return [_section(*section) for section in sections]


def _section(line: int, heading: str, lines: list[str]) -> Section:
    braces = _ATTRIBUTES.search(heading)
    title = " ".join(_ATTRIBUTES.sub(" ", heading).split())
    text = "\n".join(lines).strip("\n").rstrip()
    fields = {"id": re.sub(r"[\W_]+", "-", title.lower()).strip("-"), "format": format_of(text)}
    for attribute in _ATTRIBUTE.findall(braces[1]) if braces else ():
        name, _, value = (part.strip() for part in re.sub("^#", "id=", attribute).partition("="))
        if not value:
            raise FileFault(line, f"'{attribute}' in the heading's braces should be '#id' or 'name=value'")
        fields[name] = value.strip("\"'")
    interactivity = "high" if "question" in fields else "medium" if fields["format"] == "video" else "low"
    return Section(line, {"interactivity": interactivity, **fields, "title": title, "text": text})
