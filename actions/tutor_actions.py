"""The custom actions: `action_<intent>` for each intent, and two more for the sub-dialogues."""

from functools import partial
from typing import Any, get_args

from rasa_sdk import Action, Tracker
from rasa_sdk.events import SlotSet
from rasa_sdk.executor import ActionExecutor, CollectingDispatcher
from rasa_sdk.types import DomainDict

from actions.desk import Desk
from tutor_core.lesson.moves import Intent, Move
from tutor_core.setbacks import TryAgain
from tutor_core.storage.records import Slots
from tutor_core.storage.store import TurnConflict
from tutor_core.tutor import Arrival, Tutor

INTENTS: tuple[Intent, ...] = get_args(Intent)


def for_rasa(slots: Slots) -> dict[str, str | None]:
    return {"awaiting": slots.awaiting, "proposal": slots.proposal.model_dump_json() if slots.proposal else None}


def _proposal(tracker: Tracker) -> Move | None:
    stored = tracker.get_slot("proposal")
    return Move.model_validate_json(stored) if stored else None


class TutorAction(Action):
    def __init__(self, tutor: Tutor, desk: Desk, intent: Intent) -> None:
        self._tutor = tutor
        self._desk = desk
        self._intent = intent

    def name(self) -> str:
        return f"action_{self._intent}"

    def move(self, arrival: Arrival, tracker: Tracker) -> Move:
        if arrival.pressed:
            return arrival.pressed.but(intent=self._intent)
        proposal = _proposal(tracker)
        topic = proposal.topic if proposal and proposal.intent == self._intent else None
        return Move(intent=self._intent, text=arrival.text, proposed_topic=topic)

    async def run(self, dispatcher: CollectingDispatcher, tracker: Tracker, domain: DomainDict) -> list[dict[str, Any]]:
        heard = next(event for event in reversed(tracker.events) if event["event"] == "user")
        try:
            arrival, run = self._desk.claim(heard["metadata"]["ticket"])
        except KeyError:
            # The gateway has given up on this message, as when Rasa was slow or has died since.
            return []
        move, confidence = self.move(arrival, tracker), tracker.latest_message["intent"]["confidence"]
        try:
            taken = await run(move, partial(self._tutor.take_turn, arrival, move, confidence))
        except (TurnConflict, TryAgain) as error:
            # Rasa would only log a failure, and the gateway has to know which it was.
            setback = error.cause if isinstance(error, TryAgain) else "overtaken"
            dispatcher.utter_message(json_message={"setback": setback})
            return []
        replies = [reply.model_dump(mode="json", exclude_none=True) for reply in taken.record.replies]
        dispatcher.utter_message(json_message={"intent": taken.record.intent, "replies": replies})
        return [SlotSet(name, value) for name, value in for_rasa(taken.slots).items()]


class AcceptProposal(TutorAction):
    """A "yes" to what the tutor has just proposed."""

    def name(self) -> str:
        return "action_accept_proposal"

    def move(self, arrival: Arrival, tracker: Tracker) -> Move:
        return _proposal(tracker) or super().move(arrival, tracker)


class AskWhatWasMeant(TutorAction):
    def move(self, arrival: Arrival, tracker: Tracker) -> Move:
        ranked = (guess["name"] for guess in tracker.latest_message.get("intent_ranking", ()))
        return super().move(arrival, tracker).but(likely=tuple(name for name in ranked if name in INTENTS))


def build_executor(tutor: Tutor, desk: Desk) -> ActionExecutor:
    executor = ActionExecutor()
    executor.register_action(AcceptProposal(tutor, desk, "affirm"))
    for intent in INTENTS:
        action = AskWhatWasMeant if intent == "nlu_fallback" else TutorAction
        executor.register_action(action(tutor, desk, intent))
    return executor
