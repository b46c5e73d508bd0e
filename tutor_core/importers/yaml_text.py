"""Writes YAML as a person would, and changes a field of theirs without touching the rest."""

import re
from collections.abc import Collection
from itertools import accumulate, pairwise
from typing import Any, NamedTuple

import yaml

_NEVER_FOLD = 2**30
# YAML would count the first three as line ends, and the last as no indentation.
_AS_SPACES = str.maketrans("\x85\u2028\u2029\xa0", "    ")


class _Dumper(yaml.SafeDumper):
    """Block style with indented lists and no aliases, as a person would write it."""

    def ignore_aliases(self, data: object) -> bool:
        return True

    def increase_indent(self, flow: bool = False, indentless: bool = False) -> None:
        super().increase_indent(flow, indentless=False)


_Dumper.add_representer(
    str, lambda dumper, text: dumper.represent_scalar("tag:yaml.org,2002:str", text, "|" if "\n" in text else None)
)


def as_yaml(data: object) -> str:
    return yaml.dump(data, Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=_NEVER_FOLD)


def tokens(text: str) -> list[Any]:
    return list(yaml.scan(text.translate(_AS_SPACES), Loader=yaml.CBaseLoader))


def is_remark(line: str, column: int) -> bool:
    """Blank, or a comment that is too far left to be part of a text that starts at `column`."""
    return not line.strip() or (line.lstrip().startswith("#") and len(line) - len(line.lstrip()) <= column)


def indented(text: str, by: int) -> str:
    return re.sub(r"(?m)^(?=.)", " " * by, text) if by >= 0 else re.sub(rf"(?m)^[ \xa0]{{1,{-by}}}", "", text)


class _Field(NamedTuple):
    text: str
    comments: str
    # The comments and blank lines between it and the next.
    after: str


class _Mapping:
    """Lines of `name: value`, alone or as one entry of a list."""

    def __init__(self, text: str) -> None:
        found = tokens(text)
        self.dash = found[2].start_mark.column if isinstance(found[1], yaml.BlockSequenceStartToken) else None
        first = next(
            each for each in found if isinstance(each, yaml.BlockMappingStartToken | yaml.FlowMappingStartToken)
        )
        if isinstance(first, yaml.FlowMappingStartToken):
            # Between braces, fields have no lines of their own.
            data = yaml.load(text, Loader=yaml.CBaseLoader)
            text = indented(_comments(text, 0) + as_yaml(data), self.dash or 0)
        if self.dash is not None:
            text = re.sub(r"(?m)^([ \xa0]*)-", r"\1 ", text, count=1)
        node: Any = yaml.compose(text.translate(_AS_SPACES), Loader=yaml.CBaseLoader)
        keys = [key for key, _ in node.value]
        self.column: int = keys[0].start_mark.column
        lines = [f"{line}\n" for line in text.removesuffix("\n").split("\n")]
        starts = [*(key.start_mark.line for key in keys), len(lines)]
        self.head = "".join(lines[: starts[0]])
        self.fields: dict[str, _Field] = {}
        for key, (start, following) in zip(keys, pairwise(starts), strict=True):
            end = following
            while is_remark(lines[end - 1], self.column):
                end -= 1
            own = "".join(lines[start:end])
            self.fields[key.value] = _Field(own, _comments(own, self.column), "".join(lines[end:following]))


def with_fields(text: str, other: str, names: Collection[str]) -> str:
    """`text` with the named fields as `other` writes them, or without those that it lacks. Comments stay."""
    mine, theirs = _Mapping(text), _Mapping(other)
    parts = [mine.head]
    for name in dict.fromkeys([*mine.fields, *theirs.fields]):
        old, new = mine.fields.get(name, _Field("", "", "")), theirs.fields.get(name)
        taken = indented(new.text, mine.column - theirs.column) if new else ""
        parts += [old.comments + taken if name in names else old.text, old.after]
    joined = "".join(parts)
    if mine.dash is None:
        return joined
    return re.sub(rf"(?m)^([ \xa0]{{{mine.dash}}})[ \xa0](?=[ \xa0]*[^\s#])", r"\1-", joined, count=1)


def _comments(text: str, column: int) -> str:
    """Each on a line of its own. A comment is what lies between two tokens."""
    offsets = [0, *accumulate(len(line) + 1 for line in text.split("\n"))]
    gaps = (
        text[offsets[a.end_mark.line] + a.end_mark.column : offsets[b.start_mark.line] + b.start_mark.column]
        for a, b in pairwise(tokens(text))
    )
    return "".join(f"{' ' * column}{comment}\n" for gap in gaps for comment in re.findall(r"#.*", gap))
