"""The parts of a section that explain nothing."""

from tutor_core.importers.openstax.documents import classes_of
from tutor_core.importers.safe_xml import Element

_EXERCISES = "sets of exercises and homework"
# The classes of sections and notes that explain nothing, with their names in the report.
_NOT_EXPLANATIONS = {
    **dict.fromkeys(("practice", "free-response", "section-exercises", "review-exercises"), _EXERCISES),
    **dict.fromkeys(("practice-test", "bring-together-homework", "bring-together-exercises"), _EXERCISES),
    **dict.fromkeys(("review-questions", "critical-thinking", "multiple-choice", "problems-exercises"), _EXERCISES),
    **dict.fromkeys(("lab", "collab", "manipulative-math"), "class activities"),
    **dict.fromkeys(("learning-objectives", "chapter-objectives"), "lists of objectives"),
    **dict.fromkeys(("media-2", "link-to-learning"), "lists of online resources"),
    "try": "Try It exercises",
    "be-prepared": "readiness quiz questions",
    "calculator": "calculator keystroke notes",
    "references": "lists of references",
}


def kind_to_skip(element: Element) -> str | None:
    if element.tag not in ("section", "note"):
        return None
    return next((_NOT_EXPLANATIONS[name] for name in sorted(classes_of(element)) if name in _NOT_EXPLANATIONS), None)
