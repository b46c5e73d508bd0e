"""A tracker store that keeps nothing, so that any Rasa can take any message."""

from collections.abc import Iterable, Mapping
from contextvars import ContextVar
from typing import Any

from rasa.core.tracker_store import TrackerStore
from rasa.shared.core.constants import ACTION_LISTEN_NAME
from rasa.shared.core.domain import Domain
from rasa.shared.core.events import ActionExecuted, SlotSet
from rasa.shared.core.trackers import DialogueStateTracker

# Those that came with the message in hand. They were committed with the student's last turn.
given_slots: ContextVar[Mapping[str, Any]] = ContextVar("given_slots")


class SlotsOnlyTrackerStore(TrackerStore):  # type: ignore[misc]
    """Rasa replays a whole tracker on each turn, but the rules read only the slots and the latest message."""

    def __init__(self, domain: Domain, **settings: Any) -> None:
        super().__init__(domain, settings.get("event_broker"))

    async def save(self, tracker: DialogueStateTracker) -> None:
        pass

    async def retrieve(self, sender_id: str) -> DialogueStateTracker:
        slots = [SlotSet(name, value) for name, value in given_slots.get({}).items()]
        events = [*slots, ActionExecuted(ACTION_LISTEN_NAME)]
        return DialogueStateTracker.from_events(sender_id, events, self.domain.slots)

    async def keys(self) -> Iterable[str]:
        return ()
