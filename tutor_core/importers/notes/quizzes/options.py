"""Runs of options in a section's Markdown: tick boxes, or letters from A on."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from textwrap import dedent

_FENCE = re.compile(r"\s*(`{3,}|\$\$$)")
_OPTION = re.compile(
    r"""(?P<indent>\ *)(?:(?:-|\d{1,4}\.)\ )?(?P<star>\\\*\ ?)?(?P<bold>\*\*)?
    (?:\(?(?P<letter>[A-Ha-h])\\?[.)](?:\ |(?=\*\*\ )))?
    (?:(?P<empty>[☐□○◯]|\\\[\ ?\\\]|\(\ \))\ ?|(?P<ticked>[☑☒✅◉]\ufe0f?\ ?|\\\[(?:[xX✓✔]|\\\*)\\\]\ |\([xX•]\)\ ))?
    (?P<text>.*)""",
    re.VERBOSE,
)
_TICK_AFTER = re.compile(
    r"(?:[✓✔✅]\ufe0f?|\*{0,2}\((?:correct|right)(?: answer)?\)\*{0,2}|(?<= )\\\*)$", re.IGNORECASE
)
_BOX_IN_A_LINE = re.compile(r"(?<!\S)(?:[☐☑☒]|\\\[[ xX]\\\] )")
_LETTER_IN_A_LINE = re.compile(r"(?<!\S)(?:\*\*)?\(?([A-Ha-h])[.)] ")
_LABEL_IN_A_LINE = re.compile(r"(?<!\S)\**(?:Correct answer|ANSWER|Answer|Explanation):")
_LETTER = re.compile(r"^\(?[A-Ha-h][.)] ")


@dataclass
class Option:
    text: str
    is_ticked: bool
    is_bold: bool
    # Indented or fenced lines under it.
    below: list[str] = field(default_factory=list)

    @property
    def whole_text(self) -> str:
        rest = dedent("\n".join(line for line in self.below if not is_quoted(line)))
        return f"{self.text}\n\n{rest}".strip()

    @property
    def feedback(self) -> str:
        return "\n".join(map(unquoted, filter(is_quoted, self.below)))


@dataclass
class Run:
    """`start` and `end` count the section's lines."""

    start: int
    end: int
    has_boxes: bool
    indent: int
    options: list[Option]


def lines_of(text: str) -> list[str]:
    """A block of code or maths counts as one line, and options that share a line get one each."""
    blocks: list[list[str]] = []
    fence = ""
    for line in text.split("\n"):
        if fence:
            blocks[-1].append(line)
            fence = "" if line.strip() == fence else fence
        else:
            blocks.append([line])
            fence = found[1] if (found := _FENCE.match(line)) else ""
    return [line for block in blocks for line in (["\n".join(block)] if block[1:] else _unfolded(block[0]))]


def _unfolded(line: str) -> list[str]:
    if line.startswith("|") or "`" in line:
        return [line]
    cuts = [found.start() for found in _BOX_IN_A_LINE.finditer(line)]
    if len(cuts) < 2:
        cuts = []
        for found in _LETTER_IN_A_LINE.finditer(line):
            cuts += [found.start()] if found[1].lower() == chr(ord("a") + len(cuts)) else []
    if len(cuts) < 2:
        if not _LETTER.match(line.lstrip()):
            return [line]
        cuts = [0]
    cuts += [found.start() for found in _LABEL_IN_A_LINE.finditer(line, cuts[-1])]
    if cuts == [0]:
        return [line]
    pieces = [line[start:end].strip() for start, end in pairwise([0, *cuts, len(line)])]
    return [f"{piece}\\" for piece in pieces[:-1] if piece not in ("", "-")] + pieces[-1:]


def is_quoted(line: str) -> bool:
    return line.lstrip().startswith(">")


def unquoted(line: str) -> str:
    return line.lstrip().removeprefix(">").strip()


def runs_in(lines: Sequence[str]) -> Iterator[Run]:
    index = 0
    while index < len(lines):
        run = _run_from(lines, index)
        if run and len(run.options) > 1:
            yield run
            index = run.end
        else:
            index += 1


def _run_from(lines: Sequence[str], start: int) -> Run | None:
    first = _OPTION.fullmatch(lines[start])
    if not first or not (_has_box(first) or first["letter"] in ("A", "a")):
        return None
    run = Run(start, start + 1, _has_box(first), len(first["indent"]), [_option(first)])
    for index in range(start + 1, len(lines)):
        line, last = lines[index], run.options[-1]
        if not line.strip():
            continue
        found, indent = _OPTION.fullmatch(line), len(line) - len(line.lstrip())
        if found and _continues(run, found):
            run.options.append(_option(found))
        elif (indent > run.indent and not (found and _has_box(found))) or (_FENCE.match(line) and not last.below):
            if indent <= run.indent and not _is_an_options_code(run, lines[index + 1 : index + 3]):
                break
            last.below.append(line)
        else:
            break
        run.end = index + 1
    return run


def _has_box(found: re.Match[str]) -> bool:
    return bool(found["empty"] or found["ticked"])


def _continues(run: Run, found: re.Match[str]) -> bool:
    if run.has_boxes:
        # "10." is wider than "9.", and a wrapped list may be indented by a space more.
        return _has_box(found) and abs(len(found["indent"]) - run.indent) < 2
    return (found["letter"] or "").lower() == chr(ord("a") + len(run.options))


def _is_an_options_code(run: Run, following: Sequence[str]) -> bool:
    """Code that is not indented belongs to the option above if another follows, or if the first had some too."""
    options = (found for line in following if line.strip() and (found := _OPTION.fullmatch(line)))
    return bool(run.options[0].below) or any(_continues(run, found) for found in options)


def _option(found: re.Match[str]) -> Option:
    text = found["text"].removesuffix("\\").strip()
    if found["bold"]:
        text = text[2:].strip() if text.startswith("**") else f"**{text}"
    text, ticks = _TICK_AFTER.subn("", _LETTER.sub("", text) if _has_box(found) and not found["letter"] else text)
    bold = re.fullmatch(r"\*\*([^*]+)\*\*", text.strip())
    return Option(bold[1] if bold else text.strip(), bool(found["ticked"] or found["star"] or ticks), bool(bold))
