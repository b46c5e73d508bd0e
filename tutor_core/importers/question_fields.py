"""A drafted question as the fields of a course file."""

from collections.abc import Mapping
from decimal import Decimal

from tutor_core.grading import Alternative, Key, Option, Pair
from tutor_core.grading.marker import joined
from tutor_core.importers.draft import QuestionDraft, TaskDraft
from tutor_core.questions.question import Gap, gap_type

_LONGEST_LEFT = 80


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
    can_shuffle = key.type != "true_false" and any(each.options for each in (key, *key.gaps))
    shuffle = False if can_shuffle and not task.shuffle else None
    return filled({"type": key.type, "prompt": task.prompt, **_key_fields(key, task.tolerances), "shuffle": shuffle})


def _key_fields(key: Key, tolerances: Mapping[str, str] | None = None) -> dict[str, object]:
    if key.type == "true_false":
        return _true_false_fields(key)
    varying = tolerances or {}
    return filled(
        {
            "answer": key.accepted[0] if len(key.accepted) == 1 else list(key.accepted),
            "options": list(map(_option_fields, key.options)),
            "any_correct": (key.type == "choice" and sum(option.correct for option in key.options) > 1) or None,
            "pairs": _pair_fields(key.pairs),
            "distractors": list(key.distractors),
            "gaps": list(map(_gap_fields, key.gaps)),
            "tolerance": varying.get("".join(key.accepted)) or _decimal(key.tolerance),
            "decimals": key.decimals,
            "unit": key.unit,
            "case_sensitive": (key.type == "text" and key.case_sensitive) or None,
            "wildcards": (key.type == "text" and key.wildcards) or None,
            "alternatives": [_alternative_fields(each, varying.get(each.answer)) for each in key.alternatives],
            "mistakes": [dict(mistake) for mistake in key.mistakes],
            "if_right": key.if_right,
            "if_wrong": key.if_wrong,
        }
    )


def _true_false_fields(key: Key) -> dict[str, object]:
    answer = key.options[0].correct
    right, wrong = key.options if answer else reversed(key.options)
    mistakes = [dict(mistake) for mistake in key.mistakes]
    mistakes += [{"answer": not answer, "feedback": wrong.feedback}] if wrong.feedback else []
    if_right = joined(right.feedback, key.if_right)
    return {"answer": answer, "mistakes": mistakes, "if_right": if_right, "if_wrong": key.if_wrong}


def _option_fields(option: Option) -> dict[str, object]:
    credit = _percent(option.credit) if option.credit and not option.correct else None
    return filled(
        {"text": option.text, "correct": option.correct or None, "credit": credit, "feedback": option.feedback}
    )


def _alternative_fields(alternative: Alternative, varying_tolerance: str | None) -> dict[str, object]:
    return filled(
        {
            "answer": alternative.answer,
            "credit": None if alternative.credit == 1 else _percent(alternative.credit),
            "tolerance": varying_tolerance or _decimal(alternative.tolerance),
            "feedback": alternative.feedback,
        }
    )


def _pair_fields(pairs: tuple[Pair, ...]) -> object:
    lines = {pair.left: pair.right for pair in pairs}
    fit_a_line = len(lines) == len(pairs) and all(len(left) <= _LONGEST_LEFT and "\n" not in left for left in lines)
    return lines if fit_a_line else [dict(pair) for pair in pairs]


def _gap_fields(gap: Key) -> object:
    """A gap that is no more than its answers is written as just those."""
    fields = _key_fields(gap)
    is_plain = list(fields) == ["answer"] and gap.type == gap_type(Gap(answer=gap.accepted), gap.accepted)
    return fields["answer"] if is_plain else {"type": gap.type, **fields}


def _decimal(number: float | None) -> str | None:
    return None if number is None else f"{Decimal(repr(number)):f}"


def _percent(share: float) -> str:
    return f"{(Decimal(repr(share)) * 100).normalize():f}%"
