"""What the forms of templates/corrections/forms.html look up for themselves, on whichever page they stand."""

from typing import TYPE_CHECKING, Any

from tutor_core.corrections import listing
from tutor_core.corrections.labels import MEANINGS

if TYPE_CHECKING:
    from bot.console.access import CourseVisit


def _question(visit: "CourseVisit", question: str) -> listing.Correctable | None:
    return listing.correctable(visit.classroom, visit.tutor.rulebook.rulings(visit.classroom), question)


def _answer(visit: "CourseVisit", student: str, turn: int) -> dict[str, Any] | None:
    return listing.answer_at(visit.store, student, turn)


CORRECTING = {"question": _question, "answer": _answer, "meanings": MEANINGS}
