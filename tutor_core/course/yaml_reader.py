"""Reads YAML with every scalar as text (`no` and `1.10` stay as typed), remembering each value's line."""

import difflib
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import yaml
from pydantic import BaseModel, ValidationError

from tutor_core.course.faults import FileFault

MAX_DEPTH = 30
Location = tuple[str | int, ...]
_SWALLOWED_BACKSLASH = re.compile(r"[\a\b\f\v\x1b]|[\t\r][a-z]|\n(?:eq?|u|ot|abla)\b")
_OTHER_NAMES = {"question": "prompt", "choices": "options", "prerequisites": "requires", "explanation": "solution"}
_QUOTING_ADVICE = "Check the indentation, and put single quotes round text that holds ': ' or starts with a symbol"


@dataclass
class Document:
    data: Any = None
    lines: dict[Location, int] = field(default_factory=dict)
    # Lines of unquoted text that YAML cut short at a " #".
    cut_lines: list[int] = field(default_factory=list)

    def line(self, *location: str | int) -> int:
        """The line of the deepest part of `location` that the file has."""
        found: Location = ()
        for step in location:
            if (*found, step) in self.lines:
                found = (*found, step)
        return self.lines.get(found, 1)


def read_yaml(text: str, first_line: int = 1) -> Document:
    reader = _Reader(text, first_line)
    try:
        return reader.read()
    except yaml.MarkedYAMLError as error:
        mark = error.problem_mark or error.context_mark
        raise FileFault(first_line + (mark.line if mark else 0), f"{error.problem}. {_QUOTING_ADVICE}") from error
    except yaml.YAMLError as error:
        raise FileFault(first_line, "the file holds a control character; save it as plain UTF-8 text") from error


class _Reader:
    def __init__(self, text: str, first_line: int) -> None:
        self._source_lines = text.split("\n")
        self._events: Iterator[yaml.Event] = yaml.parse(text, Loader=yaml.CBaseLoader)
        self._first_line = first_line
        self._document = Document()

    def read(self) -> Document:
        for event in self._events:
            if isinstance(event, yaml.NodeEvent) and (value := self._node(event, ())) != "":
                if self._document.data is not None:
                    raise FileFault(self._line(event), "a second document starts here; remove the '---' above it")
                self._document.data = value
        return self._document

    def _line(self, event: yaml.Event) -> int:
        return self._first_line + (event.start_mark.line if event.start_mark else 0)

    def _until_end(self) -> Iterator[yaml.Event]:
        while not isinstance(event := next(self._events), yaml.CollectionEndEvent):
            yield event

    def _node(self, event: yaml.Event, location: Location) -> Any:
        line = self._line(event)
        self._document.lines.setdefault(location, line)
        if len(location) > MAX_DEPTH:
            raise FileFault(line, f"nested deeper than the limit of {MAX_DEPTH}")
        if isinstance(event, yaml.ScalarEvent):
            if event.style == '"' and _SWALLOWED_BACKSLASH.search(event.value):
                raise FileFault(line, "double quotes swallow the backslash of \\frac or \\times; use single quotes")
            self._note_if_cut(event)
            return event.value
        if isinstance(event, yaml.SequenceStartEvent):
            return [self._node(item, (*location, index)) for index, item in enumerate(self._until_end())]
        if isinstance(event, yaml.MappingStartEvent):
            return self._mapping(location)
        raise FileFault(line, "YAML aliases are not supported; put quotes round text that starts with '*'")

    def _mapping(self, location: Location) -> dict[str, Any]:
        mapping: dict[str, Any] = {}
        for key in self._until_end():
            if not isinstance(key, yaml.ScalarEvent):
                raise FileFault(self._line(key), "put single quotes round text that starts with a bracket")
            if key.value in mapping:
                raise FileFault(self._line(key), f"'{key.value}' is given twice")
            self._document.lines[(*location, key.value)] = self._line(key)
            mapping[key.value] = self._node(next(self._events), (*location, key.value))
        # A field left blank is a field left out.
        return {name: value for name, value in mapping.items() if value != "" or {"cases", "pairs"} & {*location}}

    def _note_if_cut(self, event: yaml.ScalarEvent) -> None:
        end = event.end_mark
        if not event.style and event.value and end and end.line < len(self._source_lines):
            rest = self._source_lines[end.line][end.column :]
            if rest.startswith(" #") and rest[2:3].strip():
                self._document.cut_lines.append(self._first_line + end.line)


def explain(error: ValidationError, model: type[BaseModel]) -> Iterator[tuple[Location, str]]:
    """Each of pydantic's complaints in an instructor's words, with where it applies."""
    for detail in error.errors():
        name = next((step for step in reversed(detail["loc"]) if isinstance(step, str)), "")
        match detail["type"]:
            case "missing":
                message = f"'{name}' is missing"
            case "extra_forbidden":
                advice = did_you_mean(_OTHER_NAMES.get(name, name), list(model.model_fields))
                message = f"'{name}' is not a known field{advice}"
            case "value_error":
                message = detail["msg"].removeprefix("Value error, ")
            case "string_type":
                message = (
                    f"'{name}' must be text; put single quotes round text that holds ': ' or starts with a bracket"
                )
            case "tuple_type":
                message = f"'{name}' must be a list"
            case "model_type" | "dict_type":
                message = "expected lines of 'name: value' here"
            case "too_short":
                continue
            case _:
                message = f"'{name}': {detail['msg'].replace('Input should', 'this should')}"
        yield detail["loc"], message


def did_you_mean(given: str, known: list[str]) -> str:
    close = difflib.get_close_matches(given.lower(), known, n=1)
    return f"; did you mean '{close[0]}'?" if close else ""
