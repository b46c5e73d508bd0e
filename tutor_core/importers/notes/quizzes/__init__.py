"""Choice questions that were typed into notes with their answers. Left there, they would show students the key."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from tutor_core.importers.banks import keys
from tutor_core.importers.contents import NO_CHOICE_QUESTION, BankQuestion, Contents, Section
from tutor_core.importers.draft import LeftOut, QuestionDraft
from tutor_core.importers.joining.titles import names_a_subject, title_of_file
from tutor_core.importers.notes.quizzes.finding import Found, found_in
from tutor_core.importers.notes.quizzes.options import lines_of
from tutor_core.importers.sources import Unreadable
from tutor_core.search.prose import plain

_QUIZ = re.compile(r"\b(?:quiz\d*|exam|self.?(?:test|check)|questions?|mcqs?|test yourself|multiple.choice)\b", re.I)
_EXAMPLE = re.compile(r"(?:worked )?example\b", re.IGNORECASE)
_SOLUTION = re.compile(r"(?:solution|answer|explanation)(?:$|:)", re.IGNORECASE)
_KEY_TITLE = r"(?:answers?(?: key)?|key|solutions)"
_KEY_START = re.compile(rf"^[* ]*{_KEY_TITLE}(?:[*: ]*\\?$|[* ]*:[* ]*(?=Q?\d))", re.IGNORECASE)
_KEY_ENTRY = re.compile(r"\bQ?(\d{1,4})\\?[.):=-]? ?[-–|]? ?\(?([A-H])\b\)?", re.IGNORECASE)
_ANSWER_LINE = re.compile(r"\b(?:ANSWER|Answer):[* ]+[A-Ea-e](?=[*.\\]*$)", re.MULTILINE)
# What is left of a quiz without its questions is only its instructions, up to these lengths.
_MOST_WORDS_OF_INSTRUCTIONS, _WORDS_OF_INSTRUCTIONS_EACH = 60, 10


@dataclass
class _Part:
    section: Section
    lines: list[str]
    found: list[Found]
    # Where an answer key or a solution starts, which has gone to its questions.
    used_from: int | None = None

    @property
    def is_one_question(self) -> bool:
        return any(each.is_under_its_heading for each in self.found)

    def rest(self) -> Section:
        if not self.found and self.used_from is None:
            return self.section
        taken = {index for each in self.found for index in range(each.start, each.end)}
        lines = ["" if index in taken else line for index, line in enumerate(self.lines[: self.used_from])]
        return replace(self.section, text="\n".join(b for a, b in pairwise(["", *lines]) if a or b).strip("\n"))


def with_quizzes_asked(contents: Contents, file: str) -> Contents:
    """Notes without such questions come back as they are."""
    parts = []
    for section in contents.sections:
        lines = lines_of(section.text)
        parts.append(_Part(section, lines, found_in(section, lines)))
    _apply_answer_key(parts)
    _keep_questions(parts, f"{contents.title} {title_of_file(file)}")
    if any(part.found for part in parts):
        _attach_solutions(parts)
        contents = _parted(contents, parts)
    return replace(contents, changed=(*contents.changed, *_answers_showing(contents.sections)))


def _right_options(found: Found) -> list[bool]:
    options = found.run.options
    if found.letters:
        return [chr(ord("A") + index) in found.letters for index in range(len(options))]
    ticks, bold = [option.is_ticked for option in options], [option.is_bold for option in options]
    return bold if not any(ticks) and sum(bold) == 1 and found.asks else ticks


def _apply_answer_key(parts: Sequence[_Part]) -> None:
    """A list such as "Answers: 1. B 2. A" gives the key of the numbered questions since the last such list."""
    waiting: list[Found] = []
    for part in parts:
        waiting += [each for each in part.found if each.number]
        after = part.found[-1].end if part.found else 0
        starts = (index for index in range(after, len(part.lines)) if _KEY_START.match(part.lines[index]))
        is_titled = not part.found and re.fullmatch(rf"{_KEY_TITLE}:?", part.section.title, re.IGNORECASE)
        if not waiting or (start := 0 if is_titled else next(starts, None)) is None:
            continue
        listing = "\n".join(_KEY_START.sub("", line, count=1) for line in part.lines[start:]).replace("**", "")
        letters, counts = dict(_KEY_ENTRY.findall(listing)), Counter(each.number for each in waiting)
        is_bare = not re.search(r"[^\W\d]{2}", re.sub(r"(?i)question|answer", "", _KEY_ENTRY.sub("", listing)))
        if is_bare and letters and all(counts[number] == 1 for number in letters):
            for each in waiting:
                each.letters = each.letters or letters.get(each.number, "").upper()
            part.used_from = start
        waiting = []


def _keep_questions(parts: Sequence[_Part], title: str) -> None:
    """A checklist has ticks too. Boxes are a question if they follow one, or stand in a quiz."""
    marked = [each for part in parts for each in part.found if any(_right_options(each)) or each.letters]
    are_mostly_asked = 2 * sum(each.asks for each in marked) >= len(marked) > 0
    headings: list[Section] = []
    for part in parts:
        headings = [*(each for each in headings if each.level < part.section.level), part.section]
        is_in_a_quiz = any(_QUIZ.search(name) for name in (title, *(each.title for each in headings)))
        is_shown_on_purpose = bool(_EXAMPLE.match(part.section.title))
        kept = []
        for each in part.found:
            right = _right_options(each)
            if any(right) or each.letters:
                is_question = each.asks or ((is_in_a_quiz or (are_mostly_asked and each.number)) and not all(right))
            else:
                # Among questions with a key, one without is reported rather than left behind as notes.
                is_question = are_mostly_asked and each.asks and bool(each.number or each.run.has_boxes)
            if is_question and not is_shown_on_purpose:
                kept.append(each)
        part.found = kept


def _attach_solutions(parts: Sequence[_Part]) -> None:
    """A box or heading such as "Solution" right after a question explains it."""
    for part, following in pairwise(parts):
        is_last = part.found and not "".join(part.lines[part.found[-1].end :]).strip()
        if is_last and not following.found and following.used_from is None and _SOLUTION.match(following.section.title):
            part.found[-1].solution = f"{part.found[-1].solution}\n\n{following.section.text}".strip()
            following.used_from = 0


def _parted(contents: Contents, parts: Sequence[_Part]) -> Contents:
    rests = [(part, part.rest()) for part in parts]
    room = min(_MOST_WORDS_OF_INSTRUCTIONS, _WORDS_OF_INSTRUCTIONS_EACH * sum(len(part.found) for part in parts))
    is_a_bank = sum(len(rest.text.split()) for _, rest in rests) <= room
    questions, left_out, count = [], [], 0
    for part, category in zip(parts, _categories(parts), strict=True):
        for each in part.found:
            count += 1
            place = ", ".join(filter(None, (part.section.place, f"question {each.number or count}")))
            try:
                questions.append(BankQuestion(_draft(each), place, category))
            except Unreadable as fault:
                left_out.append(LeftOut(f"{place}, {_quoted(each.prompt)}", str(fault)))
    if is_a_bank:
        left_out += [
            LeftOut(_quoted(line), NO_CHOICE_QUESTION) for _, rest in rests for line in rest.text.split("\n\n") if line
        ]
    sections = (rest for part, rest in rests if rest.text or not (part.is_one_question or part.used_from == 0))
    first = parts[0].section
    is_titled = not parts[0].is_one_question and all(part.section.level > first.level for part in parts[1:])
    return replace(
        contents,
        title=contents.title or (first.title if is_a_bank and is_titled else ""),
        questions=tuple(questions if is_a_bank else (replace(each, category=()) for each in questions)),
        sections=() if is_a_bank else tuple(sections),
        left_out=(*contents.left_out, *left_out),
    )


def _quoted(markdown: str) -> str:
    return f'"{" ".join(plain(markdown[:200]).split())[:60]}"'


def _categories(parts: Sequence[_Part]) -> list[tuple[str, ...]]:
    """The heading that each part stands under, if the questions are under several."""
    names, headings = [], list[Section]()
    for part in parts:
        headings = [each for each in headings if each.level < part.section.level]
        headings += [] if part.is_one_question else [part.section]
        names.append(next((each.title for each in reversed(headings) if names_a_subject(each.title)), ""))
    are_several = len({name for name, part in zip(names, parts, strict=True) if part.found}) > 1
    return [(name,) if name and are_several else () for name in names]


def _draft(found: Found) -> QuestionDraft:
    right, options = _right_options(found), found.run.options
    if sum(right) < len(found.letters):
        raise Unreadable(f"its answer is {', '.join(found.letters)}, but it has only {len(options)} options")
    ticks = [option.is_ticked for option in options]
    if any(ticks) and ticks != right:
        raise Unreadable(f"its answer is {', '.join(found.letters)}, but another option is ticked")
    answers = (keys.Answer(each.whole_text, mark, each.feedback) for each, mark in zip(options, right, strict=True))
    key = keys.choice_key(answers, several=sum(right) > 1)
    return QuestionDraft("", keys.task(found.prompt, key, solution=found.solution), solution=found.solution)


def _answers_showing(sections: Sequence[Section]) -> Iterator[LeftOut]:
    if key := next(filter(None, (_ANSWER_LINE.search(section.text) for section in sections)), None):
        advice = "to have a question asked instead, put each of its options on a line of its own"
        yield LeftOut("", f"students can read answers in it, such as “{key[0].strip('*')}”; {advice}")
