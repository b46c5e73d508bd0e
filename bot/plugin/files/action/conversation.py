"""What the tutor's actions need from Rasa's tracker."""

import hashlib
import re
import time
import uuid
from typing import Any

from rasa_sdk import Tracker

from .identity import identity_of

RELAY, LESSON, TAKEN = "action_tutor", "tutor_lesson", "tutor_takes_this_message"
_LEAVING = re.compile(r"exit|quit|(?:leave|exit|quit|stop|end|close) (?:the |this )?(?:tutor|lesson)")


class Conversation:
    def __init__(self, tracker: Tracker) -> None:
        events = tracker.events
        latest = max((index for index, event in enumerate(events) if event["event"] == "user"), default=0)
        said = events[latest] if events else {}
        parsed = tracker.latest_message or {}
        self._before = events[:latest]
        self._sender = tracker.sender_id
        self._metadata: dict[str, Any] = said["metadata"] if isinstance(said.get("metadata"), dict) else {}
        self.text: str = parsed.get("text") or ""
        self.intent: str = (parsed.get("intent") or {}).get("name") or "nlu_fallback"
        self.confidence: float = (parsed.get("intent") or {}).get("confidence") or 0
        self.has_entities = bool(parsed.get("entities"))
        self.button = next(tracker.get_latest_entity_values("tutor_button"), None)
        self.is_in_a_form = bool(tracker.active_loop_name)
        self.is_taken = bool(tracker.slots.get(TAKEN))
        lesson = tracker.slots.get(LESSON) or {}
        self.lesson: dict[str, Any] = lesson if lesson.get("until", 0) > time.time() else {}
        # Rasa gives a message that is sent again a new id, so the client's own comes first.
        self.message_id = self.digest(self._metadata.get("message_id") or said.get("message_id") or uuid.uuid4())

    def identity(self) -> str:
        return identity_of(self._sender, self._metadata)

    def digest(self, value: object) -> str:
        return hashlib.sha256(ascii((self._sender, value)).encode()).hexdigest()[:40]

    @property
    def is_typed(self) -> bool:
        """Not a button's payload, a reminder or an intent that was triggered from outside."""
        return bool(self.text.strip()) and not self.text.startswith(("/", "EXTERNAL: "))

    @property
    def asks_to_leave(self) -> bool:
        return bool(_LEAVING.fullmatch(" ".join(self.text.lower().strip(' ."!').split())))

    @property
    def answers_the_assistant(self) -> bool:
        """Whether the last thing said was a question, and not the tutor's."""
        is_a_question = None
        for event in reversed(self._before):
            if event["event"] == "bot" and is_a_question is None:
                data = event.get("data") or {}
                is_a_question = "?" in (event.get("text") or "") or data.get("buttons") or data.get("quick_replies")
            elif event["event"] == "action" and is_a_question is not None:
                return bool(is_a_question) and event["name"] != RELAY
        return False
