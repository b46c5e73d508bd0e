"""A drafted question as the fields of a course file."""

from collections.abc import Mapping
from decimal import Decimal

from tutor_core.importers.draft import QuestionDraft, TaskDraft


def filled(fields: Mapping[str, object]) -> dict[str, object]:
    return {name: value for name, value in fields.items() if value not in (None, "", [], (), {})}


def question_fields(question: QuestionDraft) -> dict[str, object]:
    return filled(
        {
            "id": question.id,
            "cases": question.cases,
            "variables": question.variables,
            **_task_fields(question.task),
            "hints": [hint if isinstance(hint, str) else _task_fields(hint) for hint in question.hints],
            "solution": question.solution,
            "also_tests": question.also_tests,
            "attribution": question.attribution,
        }
    )


def _task_fields(task: TaskDraft) -> dict[str, object]:
    key = task.key
    options = [
        filled({"text": option.text, "correct": option.correct or None, "feedback": option.feedback})
        for option in key.options
    ]
    answer: object = key.accepted[0] if len(key.accepted) == 1 else key.accepted
    mistakes = [dict(mistake) for mistake in key.mistakes]
    if key.type == "true_false":
        options, answer = [], key.options[0].correct
        wrong = key.options[1 if answer else 0]
        mistakes += [{"answer": not answer, "feedback": wrong.feedback}] if wrong.feedback else []
    return filled(
        {
            "type": key.type,
            "prompt": task.prompt,
            "answer": answer,
            "options": options,
            "shuffle": None if task.shuffle or not options else False,
            "tolerance": None if key.tolerance is None else f"{Decimal(repr(key.tolerance)):f}",
            "decimals": key.decimals,
            "unit": key.unit,
            "mistakes": mistakes,
        }
    )
