"""Finding the questions that a worked example answers. OATutor's authors took many straight from the books."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from tutor_core.course.media import without_media
from tutor_core.importers.draft import QuestionDraft, TopicDraft
from tutor_core.importers.messages import SOLUTION
from tutor_core.importers.openstax.sections import Passage, Section

_FORMULA = re.compile(r"(?<!\\)\$+((?:\\.|[^\\$])+)\$+")
_SPLIT_FORMULA = re.compile(r"(?<!\\)\$ ?([-+=]) ?\$")
_LABEL = re.compile(r"Example \d+(?:\.\d+)?")
_HEADING = re.compile(r"\A\*\*[^\n]{1,120}\*\*\n\n")
_NUMBER = re.compile(r"\d*\.?\d+")
_THOUSANDS = re.compile(r"(?<=\d)(?:,|\{,\})(?=\d{3})")
# How a formula is typeset, which the two sources do differently.
_LAYOUT = re.compile(
    r"\\(?:begin|end)\{\w+\}(?:\{[lcr]+\})?|\\(?:left|right|cdot|times|quad|text)\b|\\[,; ]|[][{}()\s&*]"
)
_SYNONYMS = {r"\leq": r"\le", r"\geq": r"\ge", r"\neq": r"\ne", "<": r"\lt", ">": r"\gt", r"\frac-": r"-\frac"}
_SYNONYMS |= {r"\vert": "|"}
_MIN_FORMULA_LENGTH = 5
_MIN_PHRASES = 6
_PHRASES_OF_A_STORY = 18
_SHARED_PHRASES = 0.5
_TASKS = frozenset(("simplify", "solve", "evaluate", "factor", "multiply", "divide", "add", "subtract", "graph"))


@dataclass(frozen=True)
class _Wording:
    """What stays the same when a problem is typed out again."""

    formulas: frozenset[str]
    numbers: frozenset[float]
    phrases: frozenset[tuple[str, ...]]
    tasks: frozenset[str]


def find_giveaways(
    lessons: Sequence[TopicDraft], sections: Sequence[Section], matches: Mapping[str, Section]
) -> dict[Passage, list[str]]:
    """Each worked example that is also asked, in any lesson, with the ids of those questions."""
    examples = [
        (section, passage, wording)
        for section in sections
        for passage in section.passages
        if (wording := _wording_of_example(passage))
    ]
    found: dict[Passage, list[str]] = {}
    for lesson in lessons:
        for question in lesson.questions:
            asked = _wording_of_question(question)
            for section, passage, solved in examples:
                if _is_same_problem(asked, solved, section is matches.get(lesson.id)):
                    found.setdefault(passage, []).append(question.id)
    return found


def without_examples(sections: Sequence[Section], examples: Collection[Passage]) -> list[Section]:
    """Text that refers to one of them now refers to the question that it has become."""
    labels = {label[0] for example in examples if (label := _LABEL.match(example.title))}

    def redirected(block: str) -> str:
        return _LABEL.sub(lambda found: "one of the practice problems" if found[0] in labels else found[0], block)

    def kept(section: Section) -> Iterator[Passage]:
        for passage in section.passages:
            if passage not in examples:
                yield replace(passage, blocks=[(redirected(block), source) for block, source in passage.blocks])

    return [Section(section.module, tuple(kept(section))) for section in sections]


def _wording_of_question(question: QuestionDraft) -> _Wording:
    return _wording(_HEADING.sub("", question.task.prompt))


def _wording_of_example(example: Passage) -> _Wording | None:
    """Of the problems that it sets. None if it solves none."""
    blocks = [block for block, source in example.blocks if source is example.example]
    if not any(SOLUTION in block for block in blocks):
        return None
    last_solution = max(index for index, block in enumerate(blocks) if SOLUTION in block)
    return _wording("\n\n".join(blocks[:last_solution]))


def _is_same_problem(question: _Wording, example: _Wording, in_one_section: bool) -> bool:
    if not question.numbers <= example.numbers:
        return False
    has_same_formulas = question.formulas <= example.formulas
    # Another section may use the same formula for another task.
    is_same_task = in_one_section or (question.formulas == example.formulas and bool(question.tasks & example.tasks))
    if question.formulas and has_same_formulas and is_same_task:
        return True
    shared = question.phrases & example.phrases
    if len(shared) < max(_MIN_PHRASES, _SHARED_PHRASES * len(question.phrases)):
        return False
    # An instruction, such as "Solve the system by graphing", is the same words for many problems.
    shares_numbers = any(word.isdigit() for phrase in shared for word in phrase)
    return len(shared) >= _PHRASES_OF_A_STORY or (has_same_formulas and shares_numbers and in_one_section)


def _wording(markdown: str) -> _Wording:
    text = _SPLIT_FORMULA.sub(r"\1", _THOUSANDS.sub("", without_media(markdown)))
    words = re.findall(r"[a-z]+|\d+", re.sub(r"\\[a-z]+", " ", text.lower()))
    return _Wording(
        frozenset(_formulas(_FORMULA.findall(text))),
        frozenset(map(float, _NUMBER.findall(text))),
        frozenset(zip(words, words[1:], words[2:], strict=False)),
        _TASKS.intersection(words),
    )


def _formulas(written: Iterable[str]) -> Iterator[str]:
    for formula in written:
        for line in re.split(r"\\\\|,", formula):
            bare = _LAYOUT.sub("", line.replace(r"\{", "")).strip(".?;:")
            for spelling, usual in _SYNONYMS.items():
                bare = bare.replace(spelling, usual)
            if len(bare) >= _MIN_FORMULA_LENGTH and re.search(r"[-+=^\\]", bare):
                # One source's fraction is the other's division.
                yield re.sub(r"\\frac|\\div|/", "", bare)
