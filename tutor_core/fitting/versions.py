"""A course's stored fits, and which of them is live."""

from tutor_core.mastery.fit import DEFAULTS, Fit
from tutor_core.storage.store import Store


def live_fit(store: Store, course_id: str) -> Fit:
    return DEFAULTS
