"""What a page is made of once it is Markdown: paragraphs and the like, headings, and boxes round them."""

from collections.abc import Iterable
from dataclasses import dataclass
from textwrap import dedent

from tutor_core.importers.rich_text.inline import backticks_around, escaped, without_pictures


@dataclass(frozen=True)
class Block:
    # For a heading, as a bold line.
    markdown: str
    place: str = ""
    # Of a paragraph or heading, without markup.
    words: str = ""
    # From 1 for a heading. The document's title has 0.
    level: int | None = None
    # The smallest type in it.
    points: float = 0
    is_bold: bool = False


@dataclass(frozen=True)
class Box:
    """A callout, an exercise or the like."""

    # Its kind, as a word for students.
    label: str
    title: str
    blocks: list["Block | Box"]
    place: str = ""


def joined(blocks: Iterable[Block | Box]) -> str:
    return "\n\n".join(filter(None, map(_markdown_of, blocks)))


def _markdown_of(block: Block | Box) -> str:
    if isinstance(block, Block):
        return block.markdown
    text = joined(block.blocks)
    name = block.title or (block.label if text else "")
    return quoted("\n\n".join(filter(None, (name and f"**{escaped(name)}**", text))))


def quoted(markdown: str) -> str:
    return "\n".join(f"> {line}" if line else ">" for line in markdown.split("\n")) if markdown else ""


def list_item(marker: str, markdown: str) -> str:
    first, *rest = markdown.split("\n")
    return "\n".join([f"{marker} {first}", *(" " * (len(marker) + 1) + line if line else "" for line in rest)])


def fenced(code: str, language: str = "") -> str:
    code = dedent("\n".join(line.rstrip() for line in code.replace("\xa0", " ").split("\n"))).strip("\n")
    fence = backticks_around(code, 3)
    return without_pictures(f"{fence}{language}\n{code}\n{fence}") if code else ""


def numeral(number: int, style: str) -> str:
    """`style` is how the first item is numbered: 1, a, A, i or I."""
    text = ""
    if style in ("a", "A") and 0 < number < 260:
        text = chr(ord("a") + (number - 1) % 26) * ((number - 1) // 26 + 1)
    elif style in ("i", "I") and 0 < number < 40:
        text = "x" * (number // 10) + ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")[number % 10]
    return (text.upper() if style.isupper() else text) or str(number)
