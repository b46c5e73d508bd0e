"""Gathers runs into paragraphs, and lines in a code font into blocks of code."""

import re
from dataclasses import dataclass, replace
from itertools import groupby

from tutor_core.importers.rich_text.blocks import Block, Box, fenced, list_item
from tutor_core.importers.rich_text.inline import as_line, as_plain_text
from tutor_core.importers.rich_text.runs import Run, with_formulas, with_scripts, with_underlines

_TYPED_BULLET = re.compile(r"\s*(?:[•▪◦●■\uf0b7\uf0a7]\s*|[·§o]\s{3,}|·\s+)")


@dataclass(frozen=True)
class Manner:
    is_question: bool = True
    shows_underlines: bool = True
    # Such as in a table's cell.
    is_one_line: bool = False


class Paragraphs:
    def __init__(self, manner: Manner) -> None:
        self.manner = manner
        self._blocks: list[Block | Box] = []
        self._runs: list[Run] = []
        self._place = ""
        self._code: list[list[Run]] = []
        self._code_place = ""

    def add_run(self, run: Run, place: str) -> None:
        if not self._runs:
            self._place = place
        self._runs.append(run)

    def add_block(self, block: Block | Box) -> None:
        self.end_paragraph()
        self._end_code()
        self._blocks += [block] if isinstance(block, Box) or block.markdown else []

    def finished(self) -> list[Block | Box]:
        self.add_block(Block(""))
        return self._blocks

    def end_paragraph(self, is_empty_line: bool = False) -> None:
        runs, self._runs = self._runs, []
        seen = [run for run in runs if not run.is_blank]
        if not seen:
            self._code += [[]] if self._code and is_empty_line else []
        elif all(run.look.code and run.is_words and not (run.look.script or run.look.link) for run in seen):
            self._code_place = self._code_place if self._code else self._place
            self._code += _lines(runs[:-1] if runs[-1].kind == "break" else runs)
        else:
            self._end_code()
            self._write(runs, self._place)

    def end_heading(self, level: int) -> None:
        runs = self._prepared(self._runs, replace(self.manner, shows_underlines=False))
        self._runs = []
        for run in (run for run in runs if run.kind == "markdown"):
            self.add_block(Block(run.text, self._place))
        bold = [replace(run, look=replace(run.look, bold=True)) for run in runs if run.kind != "markdown"]
        line = as_line(Run(" ", run.look) if run.kind == "break" else run for run in bold)
        self.add_block(Block(line, self._place, as_plain_text(runs), level))

    def _end_code(self) -> None:
        lines, self._code = self._code, []
        written = [line for line in lines if not all(run.is_blank for run in line)]
        # An option of a question stands in a button, where a block cannot.
        if self.manner.is_one_line or (len(written) == 1 and (self.manner.is_question or written[0][-1].look.bold)):
            for line in written:
                self._write(line, self._code_place)
        elif written:
            code = "\n".join(_code_line(line) for line in lines)
            self._blocks.append(Block(fenced(code), self._code_place))

    def _write(self, runs: list[Run], place: str) -> None:
        lines = _lines(self._prepared(runs, self.manner))
        for is_blank, group in groupby(lines, lambda line: all(run.is_blank for run in line)):
            if not is_blank:
                for is_list, alike in groupby(group, lambda line: bool(_bullet_of(line))):
                    self._blocks += (self._typed_list if is_list else self._paragraph)(list(alike), place)

    def _paragraph(self, lines: list[list[Run]], place: str) -> list[Block]:
        texts = [self._indent(line) + text for line in lines if (text := as_line(line))]
        seen = [run for line in lines for run in line if not run.is_blank]
        markdown = ("\n" if self.manner.is_one_line else "\\\n").join(texts)
        words = "\n".join("".join(run.text for run in line if run.kind != "markdown").strip() for line in lines)
        is_bold = all(run.look.bold for run in seen)
        points = min(run.look.points if run.kind != "markdown" else 0 for run in seen)
        return [Block(markdown, place, words, points=points, is_bold=is_bold)] if markdown else []

    def _typed_list(self, lines: list[list[Run]], place: str) -> list[Block]:
        items = []
        for line in lines:
            surplus, rest = _bullet_of(line), []
            for run in line:
                rest.append(replace(run, text=run.text[surplus:]))
                surplus = max(surplus - len(run.text), 0)
            items.append(list_item("-", as_line(rest)))
        return [Block("\n".join(items), place)]

    def _indent(self, line: list[Run]) -> str:
        """Questions often hold a program, typed as ordinary text."""
        width = len(_leading_space(line)) if self.manner.is_question and not self.manner.is_one_line else 0
        return "&nbsp;" * min(width, 40) if width > 1 else ""

    @staticmethod
    def _prepared(runs: list[Run], manner: Manner) -> list[Run]:
        # Question banks write every formula between double dollars, also in the middle of a sentence.
        runs = with_scripts(with_formulas(runs, r"\\[\[b]" if manner.is_question else r"\\[\[b]|\$\$"))
        if manner.is_one_line:
            runs = [replace(run, kind="maths") if run.kind == "display" else run for run in runs]
        return [run for run in with_underlines(runs, manner.shows_underlines) if run.text]


def _lines(runs: list[Run]) -> list[list[Run]]:
    lines: list[list[Run]] = [[]]
    for run in runs:
        if run.kind == "break":
            lines.append([])
        else:
            lines[-1].append(run)
    return lines


def _leading_space(line: list[Run]) -> str:
    text = "".join(run.text if run.is_words else "x" for run in line)
    return (text if line and line[0].look.keeps_spaces else text.lstrip(" ")).removesuffix(text.lstrip())


def _code_line(line: list[Run]) -> str:
    return _leading_space(line) + "".join(run.text for run in line).strip()


def _bullet_of(line: list[Run]) -> int:
    """The length of the bullet that was typed at its start, if any."""
    text = "".join(run.text if (run.is_words and not run.look.code) or run.is_blank else "x" for run in line[:8])
    found = _TYPED_BULLET.match(text)
    return found.end() if found and text[found.end() :].strip() else 0
