"""A course's saved answers and its pointer to help. Read when needed, so every process sees an edit at once."""

import secrets
from datetime import datetime

from sqlalchemy import bindparam, delete, insert, select, update

from tutor_core.inbox.likeness import same_question
from tutor_core.lesson.guidance import DEFAULT_POINTER, Guidance, SavedAnswer
from tutor_core.storage.locks import hold
from tutor_core.storage.store import Store
from tutor_core.storage.tables import help_pointers, saved_answers

_SAVED = (
    select(*saved_answers.c[tuple(SavedAnswer.model_fields)])
    .where(saved_answers.c.course_id == bindparam("course"))
    .order_by(saved_answers.c.saved_at.desc(), saved_answers.c.id)
)


class StoredGuidance(Guidance):
    def __init__(self, store: Store, course_id: str) -> None:
        self._store = store
        self._course_id = course_id

    def answers(self) -> list[SavedAnswer]:
        """The latest first."""
        with self._store.reading() as connection:
            return [SavedAnswer(**row) for row in connection.execute(_SAVED, {"course": self._course_id}).mappings()]

    def answer_to(self, question: str) -> SavedAnswer | None:
        # Of two with one wording, the later stands.
        by_wording = {line: saved for saved in reversed(self.answers()) for line in saved.wording.splitlines()}
        found = same_question(question, by_wording) if by_wording else None
        return by_wording[found] if found else None

    def save(self, wording: str, text: str, author: str, now: datetime) -> str:
        row = {"id": secrets.token_hex(8), "course_id": self._course_id, "times_given": 0}
        with self._store.transaction() as connection:
            connection.execute(insert(saved_answers), row | _written(wording, text, author, now))
        return str(row["id"])

    def edit(self, answer_id: str, wording: str, text: str, author: str, now: datetime) -> bool:
        change = update(saved_answers).filter_by(id=answer_id, course_id=self._course_id)
        with self._store.transaction() as connection:
            return bool(connection.execute(change, _written(wording, text, author, now)).rowcount)

    def delete(self, answer_id: str) -> bool:
        with self._store.transaction() as connection:
            removal = delete(saved_answers).filter_by(id=answer_id, course_id=self._course_id)
            return bool(connection.execute(removal).rowcount)

    def pointer_to_help(self) -> str:
        with self._store.reading() as connection:
            own = connection.scalar(select(help_pointers.c.text).where(help_pointers.c.course_id == self._course_id))
        return own or DEFAULT_POINTER

    def set_pointer_to_help(self, text: str) -> None:
        """Without text, the default comes back: a student is never left with nothing."""
        with self._store.transaction() as connection:
            hold(connection, f"pointer:{self._course_id}")
            connection.execute(delete(help_pointers).filter_by(course_id=self._course_id))
            if text and text != DEFAULT_POINTER:
                connection.execute(insert(help_pointers), {"course_id": self._course_id, "text": text})


def _written(wording: str, text: str, author: str, now: datetime) -> dict[str, object]:
    lines = dict.fromkeys(filter(None, map(str.strip, wording.splitlines())))
    return {"wording": "\n".join(lines), "text": text, "author": author, "saved_at": now}
