"""CNXML content as Markdown blocks: paragraphs, list items, tables, notes, formulas and figures."""

import re
import textwrap
from collections import Counter
from string import ascii_lowercase

from tutor_core.importers.messages import SOLUTION
from tutor_core.importers.openstax.book import Module
from tutor_core.importers.openstax.documents import classes_of
from tutor_core.importers.openstax.figures import Figures, description_of
from tutor_core.importers.openstax.lines import Line
from tutor_core.importers.openstax.mathml import latex, plain_text
from tutor_core.importers.openstax.omissions import kind_to_skip
from tutor_core.importers.openstax.references import References
from tutor_core.importers.openstax.tables import gfm_tables, read_rows, steps_as_list
from tutor_core.importers.safe_xml import Element, name_of, text_of
from tutor_core.markup import escape

_CONTAINERS = ("para", "div", "section", "example", "exercise", "problem", "commentary", "item", "meaning", "quote")
_BLOCKS = (*_CONTAINERS, "title", "list", "table", "note", "equation", "figure", "subfigure", "media", "solution")
_ROMAN = ("i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x")
_SENTENCE_GAP = re.compile(r"(?:(?<=[.?])|(?<=[.?]”)) (?=[A-Z])")
_WORDS_IN_A_DESCRIPTION = 90
_INSTRUCTION = re.compile(r"\w+ \w+ \w+|^[A-Z][a-z]+\.$")
_LONE_ARRAY = re.compile(r"\$(?=[^$]*\\begin\{array\})(?:\\.|[^\\$])+\$")
_NUMBER = re.compile(r"[−–$]?[\d.,]+%?")
_SAID_ALREADY = 0.8


class BlockReader:
    """Reads the parts of one module. `skipped` counts what it passes over, by kind."""

    def __init__(self, module: Module, references: References, figures: Figures, skipped: Counter[str]) -> None:
        self._module = module
        self._references = references
        self._figures = figures
        self._skipped = skipped

    def skips(self, element: Element) -> bool:
        kind = kind_to_skip(element)
        if kind:
            self._skipped[kind] += 1
        return bool(kind)

    def read(self, element: Element) -> list[str]:
        if self.skips(element):
            return []
        readers = {
            "list": self._list,
            "table": self._table,
            "note": self._note,
            "equation": self._equation,
            "figure": self._figure,
            "media": self._media,
            "solution": self._solution,
            "title": self._title,
        }
        return readers.get(name_of(element), self.inside)(element)

    def inside(self, element: Element, without: tuple[str, ...] = ()) -> list[str]:
        blocks: list[str] = []
        line = self._line()
        line.add_text(element.text)
        for child in element:
            if child.tag in ("label", "colspec", *without):
                pass
            elif child.tag == "newline":
                blocks.append(line.take())
            elif steps := self._steps_in_formula(child):
                blocks += [line.take(), *steps]
            elif child.tag in _BLOCKS or child.find(".//media") is not None:
                blocks += [line.take(), *self.read(child)]
            else:
                line.add(child)
            line.add_text(child.tail)
        # Only a displayed formula scrolls when it is too wide.
        return [f"${block}$" if _LONE_ARRAY.fullmatch(block) else block for block in (*blocks, line.take()) if block]

    def _steps_in_formula(self, math: Element) -> list[str]:
        """Books set instructions beside their working as one wide formula. As lines, they fit a narrow screen."""
        table = math.find(".//mtable") if math.tag == "math" else None
        if table is None or text_of(table) != text_of(math) or table.find(".//mtable") is not None:
            return []
        if not any(_INSTRUCTION.search(text_of(words)) for words in table.iter("mtext")):
            return []
        line = self._line()

        def read_cell(cell: Element) -> str:
            line.add_formula(cell)
            return re.sub(r"(?<=\$) (?=[.,])", "", line.take())

        return steps_as_list([[read_cell(cell) for cell in row] for row in table])

    def _line(self) -> Line:
        return Line(lambda link: self._references.name_target(link, self._module))

    def _title(self, title: Element | None) -> list[str]:
        line = self._line()
        if title is not None:
            line.add(title)
        return [text] if (text := line.take()) else []

    def _solution(self, solution: Element) -> list[str]:
        blocks = self.inside(solution, without=("title",))
        return [SOLUTION, *blocks] if blocks else []

    def _note(self, note: Element) -> list[str]:
        blocks = self.inside(note, without=("title",))
        title = self._title(note.find("title"))
        if title and "howto" in classes_of(note):
            title = [title[0].replace("**", "**How to: ", 1)]
        return [*title, *blocks] if blocks else []

    def _equation(self, equation: Element) -> list[str]:
        parts = [child for child in equation if child.tag != "label"]
        if len(parts) == 1 and parts[0].tag == "math" and text_of(parts[0]) == text_of(equation):
            formula = latex(parts[0])
            return self._steps_in_formula(parts[0]) or ([f"$${formula}$$"] if formula else [])
        return self.inside(equation)

    def _list(self, element: Element) -> list[str]:
        blocks = self._title(element.find("title"))
        # The items of a circled list bring their own letters.
        is_numbered = element.get("list-type") == "enumerated" and "circled" not in classes_of(element)
        style = element.get("number-style", "arabic") if is_numbered else ""
        values = [text_of(item) for item in element.iterfind("item") if not len(item)]
        if not style and len(values) == len(element) > 1 and all(map(_NUMBER.fullmatch, values)):
            return [escape("; ".join(values))]
        start = element.get("start-value", "")[:4]
        for number, item in enumerate(element.iterfind("item"), start=int(start) if start.isdecimal() else 1):
            text = "\n\n".join(self.inside(item))
            letters = ascii_lowercase if "alpha" in style else _ROMAN if "roman" in style else ()
            if 0 < number <= len(letters):
                gap = "\n\n" if re.match(r"\||- |\d+\. |\$\$", text) else " "
                marker, text = "- ", f"({letters[number - 1]}){gap}{text}"
            else:
                marker = f"{number}. " if style else "- "
            if text:
                blocks.append(marker + textwrap.indent(text, " " * len(marker)).lstrip())
        return blocks

    def _figure(self, figure: Element) -> list[str]:
        label = self._references.label(figure)
        caption = " ".join(text for part in figure.iterfind("caption") for text in self.inside(part))
        blocks = self.inside(figure, without=("caption",))
        if label and blocks and blocks[0].startswith("*Figure:*"):
            return [blocks[0].replace("Figure", label, 1), *blocks[1:], *filter(None, [caption])]
        if caption or (label and blocks):
            blocks.append(f"*{label or 'Figure'}.* {caption}".strip())
        return blocks

    def _media(self, media: Element) -> list[str]:
        picture = self._figures.picture(media, self._module.folder)
        return [picture] if picture else _in_words("Figure", description_of(media))

    def _table(self, table: Element) -> list[str]:
        rows = read_rows(table, lambda entry: on_one_line(self.inside(entry)))
        label = self._references.label(table)
        title = plain_text(table.find("title")) or plain_text(table.find("caption"))
        heading = [f"*{escape(': '.join(filter(None, (label, title))))}*"] if label or title else []
        is_layout = "unstyled" in classes_of(table) and table.find("tgroup/thead") is None
        if not is_layout:
            return [*heading, *gfm_tables(rows)] if rows else _in_words("Table", description_of(table))
        steps = steps_as_list(rows)
        has_gaps = any(media in self._figures.missing and not description_of(media) for media in table.iter("media"))
        description = description_of(table) if has_gaps else ""
        if description and _says_it_all(description, text_of(table)):
            steps = []
        return [*heading, *steps, *_in_words("The working, in words", description)]


def on_one_line(blocks: list[str]) -> str:
    lines = [line.strip() for block in blocks for line in block.splitlines() if line.strip()]
    return " ".join(re.sub(r"^\$(\$.*\$)\$$", r"\1", re.sub(r"^- ", "• ", line)) for line in lines)


def _says_it_all(description: str, text: str) -> bool:
    words = set(re.findall(r"[a-z]{3,}", text.lower()))
    return len(words & set(re.findall(r"[a-z]{3,}", description.lower()))) >= _SAID_ALREADY * len(words)


def _in_words(label: str, description: str) -> list[str]:
    if not description:
        return []
    paragraphs = [f"*{label}:*"]
    for sentence in _SENTENCE_GAP.split(description):
        if len(paragraphs[-1].split()) > _WORDS_IN_A_DESCRIPTION:
            paragraphs.append(f"*{label}, continued:*")
        paragraphs[-1] = f"{paragraphs[-1]} {escape(sentence)}".strip()
    return paragraphs
