"""Questions with gaps in their text, and Moodle's embedded answers such as {1:SA:=Paris}. May raise `Unreadable`."""

import html
import re
from collections.abc import Callable, Sequence

from tutor_core.grading import Key
from tutor_core.importers.banks.keys import ANY, BLANK, Answer, choice_key, near, number, number_key, task, text_key
from tutor_core.importers.draft import TaskDraft
from tutor_core.importers.sources import Unreadable

# Turns a piece of the question, in its own markup, into Markdown.
ToMarkdown = Callable[[str], str]

MAX_GAP_LENGTH = 20_000

_KINDS = r"SHORTANSWER(?:_C)?|SAC?|MWC?|NUMERICAL|NM|MULTI(?:CHOICE|RESPONSE)(?:_[VH]?S?)?|M[CR][VH]?S?"
EMBEDDED_START = re.compile(rf"\{{\d{{0,4}}:({_KINDS}):", re.IGNORECASE)
_PLUGIN_START = re.compile(r"\{\d{0,4}:([A-Z_]{2,20}):")
_BRACE = re.compile(r"\\.|[{}]", re.DOTALL)
_WEIGHT = re.compile(r"\s*(?:=\s*)?%(-?\d+(?:[.,]\d*)?)%|\s*=")
_FEEDBACK = re.compile(r"(?<![\\&])(?<!&amp;)#")
# Letters and digits alone, which come through every markup unchanged.
_MARKER = re.compile(r"TLGAP(\d+)PAGLT")


def gap_marker(position: int) -> str:
    """What to put in place of a gap, counted from 1, before the text is turned into Markdown."""
    return f"TLGAP{position}PAGLT"


def gaps_task(marked: str, keys: Sequence[Key], *, shuffle: bool = True, solution: str = "") -> TaskDraft:
    """`marked` is Markdown with a `gap_marker` for each key. One gap makes an ordinary question."""
    if sorted(int(position) for position in _MARKER.findall(marked)) != list(range(1, len(keys) + 1)):
        raise Unreadable("its gaps and their answers do not correspond")
    if len(keys) == 1:
        # After a whole question, the gap is only the box for the answer.
        before, _, after = marked.partition(gap_marker(1))
        is_box = not after.strip() and before.rstrip().endswith("?")
        return task(before.rstrip() if is_box else before + BLANK + after, keys[0], shuffle=shuffle, solution=solution)
    if any(key.type == "multiple" for key in keys):
        raise Unreadable("one of its several gaps asks for more than one option")
    return task(_MARKER.sub(r"[[\1]]", marked), Key(type="gaps", gaps=tuple(keys)), shuffle=shuffle)


def cloze_task(text: str, to_markdown: ToMarkdown) -> TaskDraft:
    """A Moodle question of the type "Embedded answers (Cloze)"."""
    pieces, keys, position = [], [], 0
    while start := EMBEDDED_START.search(text, position):
        end = _closing_brace(text, start.end())
        keys.append(embedded_key(text[start.start() : end + 1], to_markdown))
        pieces += [text[position : start.start()], gap_marker(len(keys))]
        position = end + 1
    marked = "".join([*pieces, text[position:]])
    if plugin := _PLUGIN_START.search(marked):
        raise Unreadable(f"it has a gap of the type {plugin[1]}, which the tutor cannot mark")
    if not keys:
        raise Unreadable("it has no embedded answers")
    return gaps_task(to_markdown(marked), keys)


def embedded_key(gap: str, to_markdown: ToMarkdown) -> Key:
    """The key of one gap, given with its braces."""
    start = EMBEDDED_START.match(gap)
    if start is None:
        raise Unreadable(f"the gap {gap[:40]} is of no known type")
    kind = start[1].upper()
    parts = [_alternative(part) for part in re.split(r"(?<!\\)~", gap[start.end() : -1]) if part.strip()]
    is_picked = kind.startswith(("MULTI", "MC", "MR"))
    if len(parts) == 1 and not is_picked and parts[0][1] is None:
        parts = [(parts[0][0], 1, parts[0][2])]
    answers = [
        Answer(to_markdown(text) if is_picked else html.unescape(text), weight or 0, to_markdown(feedback))
        for text, weight, feedback in parts
    ]
    if is_picked:
        return choice_key(answers, several=kind.startswith(("MULTIRESPONSE", "MR")))
    if kind.startswith("N"):
        return number_key(map(_as_number, answers))
    return text_key(answers, case_sensitive=kind.endswith("C"))


def _closing_brace(text: str, start: int) -> int:
    """Braces in pairs, as LaTeX has them, belong to the answer. Authors also escape only the closing one."""
    depth = 0
    for found in _BRACE.finditer(text, start, start + MAX_GAP_LENGTH):
        if found[0] == "}" and not depth:
            return found.start()
        depth = max(depth + {"{": 1, "}": -1, r"\}": -1}.get(found[0], 0), 0)
    raise Unreadable("one of its gaps has no closing }")


def _alternative(written: str) -> tuple[str, float | None, str]:
    """Its text, its weight if it has one, and its feedback."""
    mark = _WEIGHT.match(written)
    weight = None if mark is None else float(number(mark[1] or "100")) / 100
    text, *feedback = _FEEDBACK.split(written[mark.end() if mark else 0 :], maxsplit=1)
    return _unescaped(text), weight, _unescaped("".join(feedback))


def _unescaped(text: str) -> str:
    return re.sub(r'\\([}#~/"])', r"\1", text).strip()


def _as_number(answer: Answer) -> Answer:
    value, _, tolerance = answer.text.partition(":")
    return answer if value.strip() == ANY else near(value, tolerance, answer.weight, answer.feedback)
