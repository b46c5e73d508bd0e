"""Moodle's Aiken format: a question, lettered options, and a line such as "ANSWER: B"."""

import re
from collections.abc import Iterator
from itertools import zip_longest
from string import ascii_uppercase
from typing import NamedTuple

from tutor_core.importers.banks import keys
from tutor_core.importers.banks.gathering import Gathering
from tutor_core.importers.banks.keys import Answer
from tutor_core.importers.contents import ONLY_A_HEADING, BankQuestion, Contents
from tutor_core.importers.draft import LeftOut, QuestionDraft
from tutor_core.importers.pictures import Pictures
from tutor_core.importers.sources import SourceFile, Unreadable

_SUFFIXES = ("", ".txt", ".text", ".md")
_MAX_TITLE_LENGTH = 300
# Without a space after it, "A.D. 800" and "e.g." are no options.
_OPTION = re.compile(r"\(?([A-Za-z]) ?(?:\)|[.:](?![A-Za-z]\.))\s*(.*)")
_STAR = re.compile(r"^\s*\*(?=\(?[A-Za-z][.)]\s[^*]*$)")
_ANSWER = re.compile(
    r"(?:(?:correct |right )?ans(?:wers?)?|correct|key|(?:bonne )?r[ée]ponse|respuesta(?: correcta)?|antwort|lösung)"
    r"(?:\s*[:：=.–-]\s*|\s+(?=[A-Za-z]\W?$))(.*)",
    re.IGNORECASE,
)
_LETTERS = re.compile(r"\(?[A-Z]\)?(?:(?:\s*[,;&]\s*|\s+and\s+|\s+)\(?[A-Z]\)?)*\.?", re.IGNORECASE)
_EXPLANATION = re.compile(r"(?:explanation|feedback|rationale|explication|explicación|erklärung)\s*:\s*(.*)", re.I)
_NUMBERING = re.compile(r"(?:(?:Q|Question) ?\d{1,4} ?[.):]?|\(?\d{1,4} ?[.)])(?:\s+|$|(?=[A-Z][a-z]))", re.IGNORECASE)
_TICKED_BOX = re.compile(r"^[ \t]{0,12}(?:[-*•] )?(?:[☑☒]|\[[xX]\] )", re.MULTILINE)
_FIRST_NUMBER = re.compile(r"(?:Q|Question )?1[.):]\s")


class _Line(NamedTuple):
    number: int
    # With its indentation.
    written: str

    @property
    def text(self) -> str:
        return self.written.strip()

    @property
    def letter(self) -> str:
        found = _OPTION.fullmatch(self.text)
        return found[1].upper() if found else ""


def recognises(source: SourceFile) -> bool:
    if source.suffix == ".aiken":
        return True
    if source.suffix not in _SUFFIXES or (source.suffix == ".md" and re.search(r"^#+ ", source.head, re.MULTILINE)):
        return False
    # A quiz with tick boxes is read with the notes, whatever other questions it has.
    if _TICKED_BOX.search(source.head):
        return False
    parts = list(_parts(source.head))
    asked = [part for part in parts if _first_option(part) is not None and any(_ANSWER.match(x.text) for x in part)]
    # Notes that end with a quiz are mostly prose.
    above = source.head.split("\n")[: asked[0][_first_option(asked[0]) or 0].number] if asked else []
    prose = len("\n".join(above).rpartition("\n\n")[0])
    return 2 * len(asked) >= len(parts) > 0 and prose < max(len(source.head) / 2, _MAX_TITLE_LENGTH)


def read(source: SourceFile, pictures: Pictures) -> Contents:
    gathering = Gathering(source, pictures)
    for index, part in enumerate(_parts(source.text())):
        if not index and (preamble := _preamble(part)):
            gathering.left_out.append(LeftOut(f"line {preamble[0].number}", ONLY_A_HEADING))
            part = part[len(preamble) :]
        place = f"line {part[0].number}"
        with gathering.at(place):
            gathering.questions.append(BankQuestion(_question(part, gathering), place))
    return gathering.contents()


def _lines(content: str) -> Iterator[_Line]:
    """Without the blank ones. Stars, as Respondus puts before the right options, become an answer line below them."""
    lines = [_Line(number, text.rstrip()) for number, text in enumerate(content.split("\n"), start=1) if text.strip()]
    if any(_ANSWER.match(line.text) for line in lines):
        yield from lines
        return
    bare = [line._replace(written=_STAR.sub("", line.written, count=1)) for line in lines]
    starred, letter = list[str](), ""
    for line, plain, following in zip_longest(lines, bare, bare[1:]):
        yield plain
        letter = plain.letter or letter
        if plain != line:
            starred.append(letter)
        if starred and not (following and (following.letter > letter or _continues(plain, following))):
            yield _Line(line.number, f"ANSWER: {', '.join(starred)}")
            starred = []


def _continues(above: _Line, line: _Line) -> bool:
    """Whether `line` is the rest of an option that was wrapped."""
    return line.number == above.number + 1 and not line.letter and (line.text[0].islower() or line.written[0].isspace())


def _parts(content: str) -> Iterator[list[_Line]]:
    """The lines of each question."""
    part, is_answered, is_explained = list[_Line](), False, False
    for line in _lines(content):
        goes_on = is_explained and line.number == part[-1].number + 1 and line.text[0].islower() and not line.letter
        if is_answered and not goes_on and not _EXPLANATION.match(line.text):
            yield from _parted(part)
            part, is_answered, is_explained = [], False, False
        is_explained = is_answered
        is_answered = is_answered or bool(part and _ANSWER.match(line.text))
        part.append(line)
    if part:
        yield from _parted(part)


def _parted(lines: list[_Line]) -> Iterator[list[_Line]]:
    """Where a question lacks its answer line, the next starts after its last option."""
    start, last_option = 0, None
    for index, line in enumerate(lines):
        if line.letter == "A" and last_option is not None and index > last_option + 1:
            between = range(last_option + 1, index)
            cut = next((at for at in between if lines[at].number > lines[at - 1].number + 1), between[0])
            yield lines[start:cut]
            start, last_option = cut, None
        elif line.letter and (last_option is not None or (line.letter == "B" and lines[index - 1].letter == "A")):
            # Statements "a)" and "b)" in the question are no options, if options "A." follow at once.
            last_option = index
    yield lines[start:]


def _preamble(part: list[_Line]) -> list[_Line]:
    """What stands above the first question, if its number or a blank line sets a title apart."""
    stem = part[: _first_option(part) or 0]
    breaks = [at for at in range(1, len(stem)) if stem[at].number > stem[at - 1].number + 1]
    if numbered := [at for at in breaks if _FIRST_NUMBER.match(stem[at].text)]:
        return stem[: numbered[-1]] if numbered[-1] == breaks[-1] and "?" not in stem[0].text else []
    # Word's paragraphs have no blank line between them.
    is_numbered_last = len(stem) > 1 and _FIRST_NUMBER.match(stem[-1].text)
    above = stem[:-1] if is_numbered_last else stem[: breaks[0]] if breaks else []
    is_title = len(above) <= 3 and all(re.fullmatch(r"[^?=]{0,80}[^?=:.!]", line.text) for line in above)
    return above if is_title else []


def _first_option(lines: list[_Line]) -> int | None:
    """The last A that has a B after it. The question itself may start "A. thaliana is"."""
    has_b = False
    for index in range(len(lines) - 1, 0, -1):
        if lines[index].letter == "A" and has_b:
            return index
        has_b = has_b or lines[index].letter in ("B", "C")
    return None


def _question(lines: list[_Line], gathering: Gathering) -> QuestionDraft:
    end = next((index for index, line in enumerate(lines) if index and _ANSWER.match(line.text)), None)
    first = _first_option(lines[:end])
    if first is None:
        raise Unreadable("it has no question with options lettered A, B and so on")
    if end is None:
        raise Unreadable('it has no line such as "ANSWER: B"')
    options = _options(lines[first:end])
    right = _right_letters(lines[end], options)
    stem = "\n".join([_without(_NUMBERING, lines[0].text), *(line.written for line in lines[1:first])])
    solution = gathering.aside("\n".join(_EXPLANATION.sub(r"\1", line.text) for line in lines[end + 1 :]))
    answers = [Answer(gathering.option(text), letter in right) for letter, text in options.items()]
    key = keys.choice_key(answers, several=len(right) > 1)
    return QuestionDraft("", keys.task(gathering.prompt(stem.strip()), key, solution=solution), solution=solution)


def _without(start: re.Pattern[str], text: str) -> str:
    found = start.match(text)
    return text[found.end() :] if found else text


def _options(lines: list[_Line]) -> dict[str, str]:
    options: dict[str, list[str]] = {}
    current: list[str] = []
    for line in lines:
        found = _OPTION.fullmatch(line.text)
        if found and line.letter in options:
            raise Unreadable(f"line {line.number} is a second option {line.letter}")
        if found and ascii_uppercase.index(line.letter) <= len(options) + 1:
            current = options[line.letter] = [found[2]]
        elif re.match(rf"{ascii_uppercase[len(options) % 26]}\s+(?:-\s)?[A-Z\d]", line.text):
            raise Unreadable(f'line {line.number} needs a "." or ")" after its letter')
        else:
            current.append(line.text)
    return {letter: " ".join(pieces) for letter, pieces in options.items()}


def _right_letters(line: _Line, options: dict[str, str]) -> set[str]:
    written = _ANSWER.sub(r"\1", line.text, count=1).strip()
    by_text = {letter for letter, text in options.items() if text.casefold() == written.casefold()}
    labelled = re.fullmatch(r"\(?([A-Za-z])(?:[.):]|\s[-–(])\s*(.+?)\)?", written)
    if _LETTERS.fullmatch(written):
        letters = set(re.findall(r"\b[A-Z]\b", written.upper()))
    elif len(by_text) == 1 and not written.isdecimal():
        letters = by_text
    elif labelled and labelled[2].casefold() not in {
        t.casefold() for x, t in options.items() if x != labelled[1].upper()
    }:
        letters = {labelled[1].upper()}
    else:
        raise Unreadable(f'the answer on line {line.number}, "{written[:60]}", is not the letter of an option')
    if missing := sorted(letters - set(options)):
        raise Unreadable(f"the answer on line {line.number} is {missing[0]}, but there is no option {missing[0]}")
    return letters
