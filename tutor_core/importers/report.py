"""The account of an import: what came in, what did not, what was guessed, and what the course still lacks."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from tutor_core.counting import counted
from tutor_core.course.topic_reader import read_sections
from tutor_core.importers.draft import CourseDraft, LeftOut, TopicDraft
from tutor_core.importers.updating.differences import Update
from tutor_core.markup import escape

_QUESTIONS_TO_CONFIRM = 3
_TOPICS_NAMED = 5


@dataclass(frozen=True)
class ImportReport:
    title: str
    topics: int
    materials: int
    questions: int
    source_steps: int
    left_out: list[LeftOut]
    changed: list[LeftOut]
    notes: list[str]
    guesses: list[str]
    lacks: list[str]
    # What it did to a course that was there already.
    update: Update | None = None

    @property
    def summary(self) -> str:
        counts = [counted(self.topics, "topic"), *([counted(self.materials, "material")] if self.materials else [])]
        if self.source_steps:
            counts.append(f"{self.questions:,} of {counted(self.source_steps, 'question')}")
        return ", ".join(counts)

    @property
    def markdown(self) -> str:
        lines = [f"# Import of {escape(self.title)}", "", f"{self.summary}."]
        lines += _list("What the course still lacks", self.lacks) + _list("Guesses to check", self.guesses)
        lines += _table("Left out", self.left_out) + _table("Taken in with a change", self.changed)
        return "\n".join([*lines, *_list("Notes", self.notes)]) + "\n"


def report_on(draft: CourseDraft) -> ImportReport:
    return ImportReport(
        draft.title,
        len(draft.topics),
        draft.materials,
        draft.questions,
        draft.source_steps,
        list(draft.left_out),
        list(draft.changed),
        list(draft.notes),
        _guesses(draft),
        _lacks(draft),
    )


def _guesses(draft: CourseDraft) -> list[str]:
    placed = sum(bool(question.guess) for topic in draft.topics for question in topic.questions)
    ordered = sum(bool(topic.guesses) for topic in draft.topics)
    labelled = sum("guessed" in each.fields for topic in draft.topics for each in read_sections(topic.text))
    guesses = {
        f'The topic of {counted(placed, "question")}, from the wording. Each has a "# Guess" comment.': placed,
        f'The prerequisites of {counted(ordered, "topic")}. They lock nothing, and have "# Guess" comments.': ordered,
        f'The type or depth of {counted(labelled, "material")}, from the heading. Each says "guessed".': labelled,
    }
    return [guess for guess, count in guesses.items() if count]


def _lacks(draft: CourseDraft) -> list[str]:
    def having(fault: Callable[[TopicDraft], bool], consequence: str) -> list[str]:
        titles = [topic.title for topic in draft.topics if fault(topic)]
        more = f" and {len(titles) - _TOPICS_NAMED:,} more" if titles[_TOPICS_NAMED:] else ""
        named = "; ".join(titles[:_TOPICS_NAMED])
        return [f"{counted(len(titles), 'topic')} with {consequence}: {named}{more}."] if titles else []

    lacks = []
    if draft.questions:
        lacks += having(lambda topic: not topic.questions, "no questions, to be read but not mastered")
        lacks += having(_has_too_few, f"under {_QUESTIONS_TO_CONFIRM} questions, too few to confirm mastery")
    else:
        lacks.append("Questions. Students can read and ask, but not practise or show mastery. Import a question bank.")
    if any(topic.text for topic in draft.topics):
        lacks += having(lambda topic: not topic.text, "no notes to explain or answer from")
    else:
        lacks.append("Notes. Students can practise, but the tutor has nothing to explain or answer from.")
    questions = [question for topic in draft.topics for question in topic.questions]
    if bare := sum(not (question.hints or question.solution) for question in questions):
        lacks.append(f"A hint or a solution for {counted(bare, 'question')}.")
    return lacks


def _has_too_few(topic: TopicDraft) -> bool:
    is_endless = any(question.cases or question.variables for question in topic.questions)
    return 0 < len(topic.questions) < _QUESTIONS_TO_CONFIRM and not is_endless


def _list(heading: str, items: Sequence[str]) -> list[str]:
    return ["", f"## {heading}", "", *(f"- {escape(item)}" for item in items)] if items else []


def _table(heading: str, rows: Sequence[LeftOut]) -> list[str]:
    body = [f"| {escape(place)} | {escape(reason)} |" for place, reason in rows]
    return ["", f"## {heading}", "", "| Place | Reason |", "|---|---|", *body] if rows else []
