"""The words that go with each run of options: the question above it, and the answer and explanation below."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import dropwhile, pairwise

from tutor_core.importers.contents import Section
from tutor_core.importers.notes.quizzes.options import Run, is_quoted, runs_in, unquoted
from tutor_core.markup import escape

_NUMBER = re.compile(
    r" *(?P<bold>\*\*)?(?:(?:Q|Question) ?(?P<named>\d{1,4})\\?[.):]?|(?P<bare>\d{1,4})\\?[.)])"
    r"(?:(?P<closed>\*\*)[.:]?)?(?: +|\\?$)",
    re.IGNORECASE,
)
_ASKS = re.compile(
    r"[?？؟]|(?:\\_){3}|^\W{0,3}(?:which|what|select|choose|pick|tick|identify|true or false)\b", re.I | re.M
)
_ANSWER = re.compile(
    r"[ >*]*(?:correct |right )?ans(?:wers?)?[* ]*[:=][* ]*\(?(?P<letters>[A-H](?:(?:, ?| and | & )[A-H])*)"
    r"(?:\)?[.*\\ ]*$|(?:[.):]|\*\*| [-–—]) +(?P<rest>.*))",
    re.IGNORECASE,
)
_EXPLANATION = re.compile(r"[ *]*(?:explanation|feedback|rationale|reason|solution|answer)[* ]*:[* ]*", re.IGNORECASE)
_NO_PROSE = ("```", "$$", "|", "![")
# Between two questions, more words than this are notes and not the second one's setting.
_MOST_WORDS_OF_SETTING = 80


@dataclass
class Found:
    """A run of options that may be a question. `start` and `end` count the section's lines."""

    run: Run
    start: int
    end: int
    number: str = ""
    prompt: str = ""
    # The letters of its answer line.
    letters: str = ""
    solution: str = ""
    is_under_its_heading: bool = False

    @property
    def asks(self) -> bool:
        is_true_or_false = {option.text.lower() for option in self.run.options} == {"true", "false"}
        return bool(_ASKS.search(self.prompt) or self.letters or is_true_or_false)


def found_in(section: Section, lines: Sequence[str]) -> list[Found]:
    runs = list(runs_in(lines))
    found: list[Found] = []
    for run, limit in zip(runs, [*(run.start for run in runs[1:]), len(lines)], strict=False):
        each = Found(run, run.start, run.end)
        _take_prompt(each, section.title, lines, found[-1] if found else None)
        _take_answer(each, lines, limit)
        found.append(each)
    if len(found) == 1 and found[0].is_under_its_heading:
        _explain(found[0], lines, len(lines))
    return found


def _take_prompt(found: Found, title: str, lines: Sequence[str], previous: Found | None) -> None:
    above = range(previous.end if previous else 0, found.run.start)
    numbered = [index for index in above if _NUMBER.match(lines[index])]
    own = _last_paragraph(lines, above)
    is_short = sum(len(lines[index].split()) for index in above) <= _MOST_WORDS_OF_SETTING
    heading = _NUMBER.match(title)
    is_titled = (
        bool(heading and heading["named"])
        or own is None
        or (bool(_ASKS.search(title)) and is_short and not any(_ASKS.search(lines[index]) for index in above))
    )
    if not previous and is_titled:
        found.start, found.is_under_its_heading = 0, True
    elif previous and previous.number and numbered and not previous.is_under_its_heading:
        # Numbers that count on are questions without options. Others are a list within this one.
        numbers = [int(_number_of(lines[index])) for index in numbered]
        counts_on = all(after == before + 1 for before, after in pairwise([int(previous.number), *numbers]))
        found.start = numbered[-1 if counts_on else 0]
        if sum(len(line.split()) for line in lines[previous.end : numbered[0]]) <= _MOST_WORDS_OF_SETTING:
            _explain(previous, lines, numbered[0])
    elif previous and is_short:
        found.start = above.start
    elif len(numbered) == 1 and _number_of(lines[numbered[0]]) == "1":
        found.start = numbered[0]
    elif own is not None:
        found.start = own
    words = [escape(title), ""] if found.is_under_its_heading else []
    words = list(dropwhile(lambda line: not line.strip(), [*words, *lines[found.start : found.run.start]]))
    if words and (label := _NUMBER.match(words[0])):
        found.number = _number_of(words[0])
        words[0] = "**" * bool(label["bold"] and not label["closed"]) + words[0][label.end() :]
        # What stood under a list's number was indented by its width.
        words[1:] = [re.sub(rf"(?m)^ {{1,{label.end()}}}", "", line) if line[:1] == " " else line for line in words[1:]]
    found.prompt = "\n".join(words).strip().removesuffix("\\")


def _number_of(line: str) -> str:
    label = _NUMBER.match(line)
    return str(int(label["named"] or label["bare"])) if label else ""


def _last_paragraph(lines: Sequence[str], among: range) -> int | None:
    """Where the last paragraph of words starts. A picture, a table or code may follow it."""
    worded = (i for i in reversed(among) if lines[i].strip() and not lines[i].lstrip().startswith(_NO_PROSE))
    if (start := next(worded, None)) is None:
        return None
    while start > among.start and lines[start - 1].strip() and not _NUMBER.match(lines[start]):
        start -= 1
    return start


def _take_answer(found: Found, lines: Sequence[str], limit: int) -> None:
    parts: list[str] = []
    for index in range(found.end, limit):
        line = lines[index].removesuffix("\\")
        if not line.strip():
            continue
        if (answer := _ANSWER.match(line)) and not found.letters:
            found.letters = "".join(re.findall(r"\b[A-H]\b", answer["letters"].upper()))
            parts.append(answer["rest"] or "")
        elif label := _EXPLANATION.match(unquoted(line)):
            parts.append(unquoted(line)[label.end() :])
        elif is_quoted(line):
            parts.append(unquoted(line))
        else:
            break
        found.end = index + 1
    found.solution = "\n\n".join(filter(None, parts))


def _explain(found: Found, lines: Sequence[str], end: int) -> None:
    """What follows up to `end` is its explanation too."""
    rest = "\n".join(lines[found.end : end]).strip().removesuffix("---").strip()
    found.solution, found.end = f"{found.solution}\n\n{rest}".strip(), end
