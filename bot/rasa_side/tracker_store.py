"""A tracker store whose cost does not grow with the conversation."""

from collections import OrderedDict
from collections.abc import Iterable
from typing import Any

from rasa.core.tracker_store import TrackerStore
from rasa.shared.core.constants import ACTION_LISTEN_NAME
from rasa.shared.core.domain import Domain
from rasa.shared.core.events import ActionExecuted, SlotSet
from rasa.shared.core.trackers import DialogueStateTracker

_MOST_CONVERSATIONS = 50_000


class SlotsOnlyTrackerStore(TrackerStore):  # type: ignore[misc]
    """Rasa replays a whole tracker on each turn, but the rules read only the slots and the latest message."""

    def __init__(self, domain: Domain, **settings: Any) -> None:
        super().__init__(domain, settings.get("event_broker"))
        self._slots: OrderedDict[str, dict[str, Any]] = OrderedDict()

    async def save(self, tracker: DialogueStateTracker) -> None:
        slots = tracker.slots.values()
        self._slots[tracker.sender_id] = {slot.name: slot.value for slot in slots if slot.value != slot.initial_value}
        self._slots.move_to_end(tracker.sender_id)
        if len(self._slots) > _MOST_CONVERSATIONS:
            self._slots.popitem(last=False)

    async def retrieve(self, sender_id: str) -> DialogueStateTracker:
        slots = [SlotSet(name, value) for name, value in self._slots.get(sender_id, {}).items()]
        events = [*slots, ActionExecuted(ACTION_LISTEN_NAME)]
        return DialogueStateTracker.from_events(sender_id, events, self.domain.slots)

    async def keys(self) -> Iterable[str]:
        return self._slots.keys()
