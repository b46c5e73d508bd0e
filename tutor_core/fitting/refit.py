"""Fits each part of the model, and keeps those that predict held-out students better than the live fit does."""

import math
from collections.abc import Callable, Mapping, Sequence
from typing import TypeVar

import numpy as np

from tutor_core.course.model import TopicHeader
from tutor_core.fitting.answer_fit import fit_answers
from tutor_core.fitting.answers import Answers, Row
from tutor_core.fitting.figures import compared, figures_of, log_likelihoods
from tutor_core.fitting.forward import predict
from tutor_core.fitting.history import History, Picked, Visit
from tutor_core.fitting.pooling import sums
from tutor_core.fitting.report import LEAST_STUDENTS, Comparison, Figures, Learned, Part, Refit, Report
from tutor_core.fitting.styles import fit_style, pick_likelihoods
from tutor_core.fitting.transitions import fit_teaching, visit_likelihoods
from tutor_core.lesson.classroom import Classroom
from tutor_core.mastery.fit import AnswerFit

Record = TypeVar("Record", Picked, Visit)
Fitted = TypeVar("Fitted")
_FOLDS = 5


def refit_course(history: History, classroom: Classroom, live: Learned, is_own_log: bool = True) -> Refit:
    answers = live.fit.answers.renamed(classroom.lineage.topics.now, classroom.lineage.questions.now)
    return refit(
        history, list(classroom.course.topics.values()), live.but(fit=live.fit.but(answers=answers)), is_own_log
    )


def refit(history: History, topics: Sequence[TopicHeader], live: Learned, is_own_log: bool = True) -> Refit:
    """The live fit must be under today's ids. It is not judged on records that it was fitted to."""
    fit, answers = live.fit, Answers.of(history.rows)
    if not is_own_log:
        answers, _ = answers.in_order()
    since: Mapping[Part, float] = live.seen_until if is_own_log else {}
    on_answers, before, after = _judge_answers(answers, topics, fit.answers, since.get("answers", -math.inf))
    on_picks = _judge(history.picks, fit_style, pick_likelihoods, fit.style, since.get("style", -math.inf))
    on_visits = _judge(history.visits, fit_teaching, visit_likelihoods, fit.teaching, since.get("teaching", -math.inf))
    report = Report(parts={"answers": on_answers, "style": on_picks, "teaching": on_visits}, before=before, after=after)
    if not report.better:
        return Refit(report=report, learned=None)
    fitters: dict[Part, Callable[[], object]] = {
        "answers": lambda: fit_answers(answers, topics),
        "style": lambda: fit_style(history.picks),
        "teaching": lambda: fit_teaching(history.visits),
    }
    records: dict[Part, Sequence[Row | Picked | Visit]] = {
        "answers": history.rows,
        "style": history.picks,
        "teaching": history.visits,
    }
    seen_until = {part: at for part, at in live.seen_until.items() if part not in report.better}
    if is_own_log:
        seen_until |= {part: max(each.at for each in records[part]) for part in report.better}
    fit = fit.but(**{part: fitters[part]() for part in report.better})
    return Refit(report=report, learned=Learned(fit=fit, seen_until=seen_until))


def _judge_answers(
    answers: Answers, topics: Sequence[TopicHeader], live: AnswerFit, since: float
) -> tuple[Comparison, Figures | None, Figures | None]:
    judged = answers.is_predicted & ~(answers.at <= since)
    students = np.unique(answers.student[judged])
    if len(students) < LEAST_STUDENTS:
        return compared(np.zeros(len(students)), int(judged.sum())), None, None
    before, after = predict(answers, live, topics).chance, np.empty(len(answers))
    for fold in range(_FOLDS):
        held_out = answers.student % _FOLDS == fold
        after[held_out] = predict(answers.where(held_out), fit_answers(answers.where(~held_out), topics), topics).chance
    before, after, right = before[judged], after[judged], answers.right[judged]
    gains = sums(answers.student[judged], log_likelihoods(after, right) - log_likelihoods(before, right), 0)
    return compared(gains[students], len(right)), figures_of(before, right), figures_of(after, right)


def _judge(
    records: Sequence[Record],
    fit: Callable[[Sequence[Record]], Fitted],
    likelihoods: Callable[[Sequence[Record], Fitted, float], dict[str, float]],
    live: Fitted,
    since: float,
) -> Comparison:
    judged = [each.student for each in records if each.at > since]
    students = list(dict.fromkeys(judged))
    if len(students) < LEAST_STUDENTS:
        return compared(np.zeros(len(students)), len(judged))
    before, after = likelihoods(records, live, since), dict[str, float]()
    for held_out in (set(students[fold::_FOLDS]) for fold in range(_FOLDS)):
        fitted = fit([each for each in records if each.student not in held_out])
        after |= likelihoods([each for each in records if each.student in held_out], fitted, since)
    return compared(np.array([after[student] - before[student] for student in students]), len(judged))
