"""Fits in an instructor's words."""

from tutor_core.counting import counted
from tutor_core.course import Course
from tutor_core.fitting.report import LEAST_STUDENTS, Comparison, Figures, Part, Report
from tutor_core.fitting.versions import Version
from tutor_core.mastery.fit import AnswerFit

PARTS: dict[Part, tuple[str, str]] = {
    "answers": ("Mastery and question difficulty", "answer"),
    "style": ("Learning styles", "choice"),
    "teaching": ("Choice of explanation", "teaching step"),
}
# In log odds. Nearer to 0 than this, a question is much like its topic's others.
_NOTABLE_EASE = 0.5


def version_name(number: int) -> str:
    return f"version {number}" if number else "the defaults"


def outcome(version: Version, live: int) -> str:
    earlier, report = version_name(version.based_on), version.report
    if version.number == live:
        return f"Version {version.number} is live: it predicts held-out students better than {earlier}."
    if report.better:
        return (
            f"Version {version.number} predicts held-out students better than {earlier}, but is not live. "
            "A fit waits for you to put it live if a study is running, or if the live version changed meanwhile."
        )
    if all(part.verdict == "too_little" for part in report.parts.values()):
        which = f"work since {earlier} was fitted" if version.based_on and not version.source else "answers"
        return f"Nothing has changed: a fit needs {which} from at least {LEAST_STUDENTS} students."
    return f"Nothing has changed: the new fit predicts held-out students no better than {earlier}."


def verdict(part: Part, comparison: Comparison) -> str:
    evidence = f"{counted(comparison.records, PARTS[part][1])} from {counted(comparison.students, 'student')}"
    return {
        "better": f"Better, on {evidence}.",
        "no_better": f"Not clearly better, on {evidence}.",
        "too_little": f"Too little to judge by: {evidence}.",
    }[comparison.verdict]


def accuracy(report: Report) -> list[str]:
    if report.before is None or report.after is None:
        return []
    before, after = report.before, report.after
    said = [f"Its chances are {_points(after)} off on average, against {_points(before)} before."]
    if before.auc is not None and after.auc is not None:
        said.append(
            f"It gives a right answer a higher chance than a wrong one {after.auc:.1%} of the time (AUC), "
            f"against {before.auc:.1%} before."
        )
    return said


def notable_questions(fit: AnswerFit, course: Course, most: int = 5) -> dict[str, list[str]]:
    """Those that stand out from the others of their topic."""
    ranked = sorted((name for name in fit.questions if name in course.questions), key=fit.questions.__getitem__)
    return {
        "Hardest": [name for name in ranked[:most] if fit.questions[name] <= -_NOTABLE_EASE],
        "Easiest": [name for name in ranked[::-1][:most] if fit.questions[name] >= _NOTABLE_EASE],
    }


def _points(figures: Figures) -> str:
    return f"{100 * figures.calibration_error:.1f} points"
