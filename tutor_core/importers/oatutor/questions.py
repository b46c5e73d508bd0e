"""The steps of one problem as questions, with their hint ladders and figures."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePosixPath

from tutor_core.grading import key_text
from tutor_core.importers.draft import Names, TaskDraft
from tutor_core.importers.oatutor.context import EarlierStep, carried_over
from tutor_core.importers.oatutor.keys import read_task, verified
from tutor_core.importers.oatutor.pool import Hint, Pool, Problem, Step, Unusable
from tutor_core.importers.oatutor.text import inline, markdown, with_values
from tutor_core.markup import escape

Values = Mapping[str, Sequence[str]]


@dataclass
class Figures:
    """The pictures that the course uses, by their new names."""

    pool: Pool
    files: dict[str, Path] = field(default_factory=dict)
    _names: Names = field(default_factory=Names)
    _named: dict[Path, str] = field(default_factory=dict)

    def address(self, problem: str, figure: str) -> str:
        path, extension = self.pool.figure(problem, figure)
        if path not in self._named:
            self._named[path] = f"{self._names.claim(f'{problem}-{PurePosixPath(figure).stem}')}.{extension}"
            self.files[self._named[path]] = path
        return f"../media/{self._named[path]}"


class ProblemReader:
    """Give it the steps in order: a later one may lean on an earlier one."""

    def __init__(self, name: str, problem: Problem, figures: Figures, notes: list[str]) -> None:
        self._name = name
        self._problem = problem
        self._figures = figures
        self._notes = notes
        self._earlier: list[EarlierStep] = []

    def task(self, step: Step) -> TaskDraft:
        values = self._problem.variabilization | step.variabilization
        title = inline(with_values(self._problem.title, values))
        body = self._markdown(self._problem.body, values)
        asked = _paragraphs(self._markdown(step.step_title, values), self._markdown(step.step_body, values))
        earlier = list(self._earlier)
        self._earlier.append(EarlierStep(asked, ""))
        if not (title or body or asked):
            raise Unusable("it has no text")

        prompt = _paragraphs(_heading(title, body + asked), body, asked)
        task = verified(self._read_task(prompt, step, step.step_answer, values), f"{title}\n{body}", asked)
        answer = _answer_text(task)
        self._earlier[-1] = EarlierStep(asked, answer)
        carried = carried_over(body, asked, earlier, answer)
        return replace(task, prompt=_paragraphs(_heading(title, body + asked), body, *carried, asked))

    def ladder(self, step_name: str, step: Step, hints: Sequence[Hint]) -> tuple[str | TaskDraft, ...]:
        values = self._problem.variabilization | step.variabilization
        rungs = (self._rung(step_name, hint, values | hint.variabilization) for hint in _in_order(hints))
        return tuple(rung for rung in rungs if rung)

    def _rung(self, step_name: str, hint: Hint, values: Values) -> str | TaskDraft:
        place = hint.id or step_name
        try:
            body = self._markdown(hint.text, values)
        except Unusable as fault:
            self._notes.append(f"The hint {place} is left out: {fault}.")
            return ""
        text = _paragraphs(_heading(inline(with_values(hint.title, values)), body), body)
        if hint.type != "scaffold" or not text:
            return text
        try:
            return self._read_task(text, hint, hint.hint_answer, values)
        except Unusable as fault:
            self._notes.append(f"The scaffold step {place} became a plain hint: {str(fault).rstrip('.')}.")
            return text

    def _read_task(self, prompt: str, item: Step | Hint, answers: Sequence[str], values: Values) -> TaskDraft:
        filled = [with_values(answer, values) for answer in answers]
        if re.search(r"@\\?\{\w+\}", " ".join([prompt, *filled])):
            raise Unusable("it uses a variable that has no values")
        return read_task(prompt, item, filled, lambda choice: " ".join(self._markdown(choice, values).split()))

    def _markdown(self, text: str, values: Values) -> str:
        return markdown(with_values(text, values), self._picture)

    def _picture(self, figure: str) -> str:
        # A pool holds no descriptions of its figures, so the best on offer is what the figure belongs to.
        subject = " ".join(re.sub(r"\$\$.*?\$\$|@\{\w+\}|[\\\[\]`$]", " ", self._problem.title).split())[:120]
        description = f"Figure for the problem: {subject}" if subject else "Figure for this problem"
        return f"![{escape(description)}]({self._figures.address(self._name, figure)})"


def _paragraphs(*texts: str) -> str:
    return "\n\n".join(dict.fromkeys(filter(None, texts)))


def _heading(title: str, text: str) -> str:
    if not title or text.startswith(title):
        return ""
    return f"**{title}**" if text else title


def _answer_text(task: TaskDraft) -> str:
    return next((option.text for option in task.key.options if option.correct), None) or key_text(task.key)


def _in_order(hints: Sequence[Hint]) -> Iterator[Hint]:
    """Each hint after those that it depends on, and followed by its own sub-hints. A cycle keeps the file's order."""
    waiting = list(hints)
    while waiting:
        unseen = {hint.id for hint in waiting}
        ready = (index for index, hint in enumerate(waiting) if not (unseen - {hint.id}) & set(hint.dependencies))
        hint = waiting.pop(next(ready, 0))
        yield hint
        yield from _in_order(hint.sub_hints)
