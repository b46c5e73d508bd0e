"""What runs on from paragraph to paragraph in a Word document: its fields and its pages."""

import re
from dataclasses import dataclass

from tutor_core.importers.notes.word.parts import attribute
from tutor_core.importers.safe_xml import Element


@dataclass
class _Field:
    instruction: str = ""
    is_at_result: bool = False


class Fields:
    """A field is an instruction and then its result, such as a link or a table of contents."""

    def __init__(self) -> None:
        self._open: list[_Field] = []

    def note(self, part: Element) -> None:
        kind = attribute(part, "fldCharType")
        if kind == "begin":
            self._open.append(_Field())
        elif self._open and kind == "end":
            self._open.pop()
        elif self._open:
            self._open[-1].instruction += part.text or ""
            self._open[-1].is_at_result |= kind == "separate"

    @property
    def hide_text(self) -> bool:
        return any(not each.is_at_result or lists_contents(each.instruction) for each in self._open[-3:])

    @property
    def link(self) -> str:
        return link_in(self._open[-1].instruction) if self._open else ""


def lists_contents(instruction: str) -> bool:
    return instruction.split()[:1] in (["TOC"], ["INDEX"])


def link_in(instruction: str) -> str:
    found = re.match(r'\s*HYPERLINK\s+"([^"]*)"', instruction)
    return found[1] if found else ""


class Pages:
    """Only Word itself records where pages ended when it last laid them out. Typed breaks alone would mislead."""

    def __init__(self, document: Element) -> None:
        self._are_known = document.find(".//lastRenderedPageBreak") is not None
        self.number = 1
        self._is_after_typed_break = False

    def turn(self, is_typed: bool) -> None:
        self.number += is_typed or not self._is_after_typed_break
        self._is_after_typed_break = is_typed

    def note_text(self) -> None:
        self._is_after_typed_break = False

    @property
    def as_attribute(self) -> str:
        return f' data-place="page {self.number}"' if self._are_known else ""
