"""Names a wrong answer so that it can be counted with others, though letters and numbers differ from draw to draw."""

from tutor_core.grading import mark
from tutor_core.grading.choices import picked_indices
from tutor_core.grading.marker import Task, Unreadable
from tutor_core.grading.parts.keys import as_markdown, parts_of
from tutor_core.grading.parts.marker import mark_each
from tutor_core.grading.phrasing import bare_answer
from tutor_core.learner.state import OpenQuestion
from tutor_core.questions import FormulaError, Problem, Question, draw


def name_wrong_answer(asked: OpenQuestion, text: str, written: Question | None, said: str) -> tuple[list[str], str]:
    """What it comes to in the course's words, and else in the student's. `said` is the feedback that it got."""
    problem, key = asked.problem, asked.problem.key
    is_template = written is not None and written.is_template
    if key.has_parts:
        listed, typed = _wrong_parts(problem, asked.answers)
        return listed, "" if is_template else typed
    drawn = _picked(problem, text) if key.options else _mistake(problem, text, said)
    if not drawn:
        return [], "" if is_template or key.options else " ".join(bare_answer(text).split())
    names = {shown: name for name, (shown, _) in listed_in_draw(written, problem.seed).items()} if is_template else {}
    return sorted(names.get(shown, shown) for shown in drawn), ""


def listed_in_draw(question: Question | None, seed: int) -> dict[str, tuple[str, str]]:
    """Each option and listed mistake as it is written, with its text and feedback in one draw."""
    if question is None:
        return {}
    try:
        key = draw(question.but(shuffle=False, prompt="", hints=(), solution="", plot=None), seed).key
    except FormulaError:
        return {}
    if key.type == "true_false":
        return {option.text: (option.text, option.feedback) for option in key.options}
    options = {w.text.strip(): (d.text, d.feedback) for w, d in zip(question.options, key.options, strict=True)}
    # Where two mistakes come to the same number, the marker takes the first.
    mistakes = reversed(list(zip(question.mistakes, key.mistakes, strict=True)))
    return options | {w.answer.strip(): (d.answer, d.feedback) for w, d in mistakes}


def _picked(problem: Problem, text: str) -> list[str]:
    try:
        return [problem.key.options[index].text for index in picked_indices(problem.key, text, problem.prompt)]
    except Unreadable:
        return []


def _mistake(problem: Problem, text: str, said: str) -> list[str]:
    key = problem.key
    told = [mistake for mistake in key.mistakes if mistake.feedback in said]
    if len(told) < 2 or key.type == "explain":
        return [mistake.answer for mistake in told[:1]]
    # They share their feedback, so only marking again tells them apart. For an explanation that is too slow.
    tagged = key.but(mistakes=tuple(each.but(feedback=f"\0{index}") for index, each in enumerate(told)))
    feedback = mark(tagged, text, problem.prompt).feedback
    return [mistake.answer for index, mistake in enumerate(told) if feedback == f"\0{index}"]


def _wrong_parts(problem: Problem, kept: tuple[str, ...]) -> tuple[list[str], str]:
    key, listed, typed = problem.key, [], []
    if not all(kept):
        return [], ""
    for index, marking in enumerate(mark_each(key, kept, Task(problem.prompt))):
        if marking.verdict != "correct":
            part, name = parts_of(key)[index], key.pairs[index].left if key.pairs else f"Gap {index + 1}"
            if part.options:
                listed.append(f"{name} → {as_markdown(part, kept[index])}")
            else:
                typed.append(f"{name} → {kept[index]}")
    return sorted(listed), "; ".join(typed)
