"""One action decides whose message it is, and the other takes it to the tutor."""

import json
import logging
import time
from typing import Any

from rasa_sdk import Action, Tracker
from rasa_sdk.events import SlotSet
from rasa_sdk.executor import CollectingDispatcher

from . import client, settings
from .conversation import LESSON, RELAY, TAKEN, Conversation
from .identity import Unidentified

Events = list[dict[str, Any]]
logger = logging.getLogger(__name__)


class RouteMessage(Action):
    """Rasa runs it on every message. Outside a lesson it calls nothing."""

    def name(self) -> str:
        return "action_tutor_route"

    async def run(self, dispatcher: CollectingDispatcher, tracker: Tracker, domain: Any) -> Events:
        talk = Conversation(tracker)
        if talk.lesson and await _is_for_the_tutor(talk):
            return [SlotSet(TAKEN, True)]
        events = [SlotSet(TAKEN, None)] if talk.is_taken else []
        return [*events, SlotSet(LESSON, None)] if talk.lesson and talk.intent in settings.ENDINGS else events


async def _is_for_the_tutor(talk: Conversation) -> bool:
    if talk.is_in_a_form or not talk.is_typed or talk.intent in settings.ALWAYS_YOURS:
        return False
    if talk.asks_to_leave or talk.intent in settings.NEVER_YOURS or talk.confidence < settings.LEAST_CONFIDENCE:
        return True
    if talk.answers_the_assistant and (talk.intent in settings.ANSWERS or talk.has_entities):
        return False
    if talk.intent in settings.ANSWERS:
        return True
    # A classifier is often sure about words unlike any that it was trained on.
    try:
        _, token = await client.sign_in(talk.identity(), join=False)
        return await client.claims(token, talk.text)
    except (Unidentified, client.Unavailable, client.Refused) as error:
        logger.warning("Tutorloop was not asked whether a message is part of the lesson. %s", error)
        return False


class RelayToTutor(Action):
    def name(self) -> str:
        return RELAY

    async def run(self, dispatcher: CollectingDispatcher, tracker: Tracker, domain: Any) -> Events:
        talk = Conversation(tracker)
        if talk.asks_to_leave or (talk.intent == "tutor_leave" and not talk.is_taken):
            dispatcher.utter_message(response="utter_tutor_left" if talk.lesson else "utter_tutor_not_in_lesson")
            lesson = None
        else:
            lesson = await _relay(talk, dispatcher)
        return [SlotSet(TAKEN, None), SlotSet(LESSON, lesson)]


async def _relay(talk: Conversation, dispatcher: CollectingDispatcher) -> dict[str, Any] | None:
    """Gives the lesson's slot as it is afterwards."""
    lesson = dict(talk.lesson)
    try:
        student, token = await client.sign_in(talk.identity(), join=True)
        content = _content(talk, is_same_student=lesson.get("student", student) == student)
        # A turn whose answer was lost may have been taken. Sent again, it must not answer the next question.
        lost, lost_id = lesson.get("unanswered") or ("", "")
        message_id = lost_id if lost == talk.digest(content) else talk.message_id
        lesson["unanswered"] = [talk.digest(content), message_id]
        answer = await client.take_turn(token, {"id": message_id, **content})
    except client.Refused as refusal:
        dispatcher.utter_message(text=str(refusal))
    except (Unidentified, client.Unavailable) as error:
        logger.warning("A message did not reach Tutorloop. %s", error)
        is_down = isinstance(error, client.Unavailable)
        dispatcher.utter_message(response="utter_tutor_unavailable" if is_down else "utter_tutor_sign_in")
    else:
        if not talk.lesson:
            dispatcher.utter_message(response="utter_tutor_entered")
        for message in answer["messages"]:
            buttons = [{"title": button["label"], "payload": _payload(button["id"])} for button in message["buttons"]]
            dispatcher.utter_message(text=message["text"], image=message["image"], buttons=buttons)
        until = time.time() + 60 * settings.IDLE_MINUTES
        return None if answer["intent"] == "goodbye" else {"student": student, "until": until}
    return lesson if talk.lesson else None


def _content(talk: Conversation, is_same_student: bool) -> dict[str, str]:
    """What was meant for one student's question is never another's answer."""
    if is_same_student and talk.button:
        return {"button": str(talk.button)}
    return {"text": talk.text} if is_same_student and talk.is_taken else {"button": "start"}


def _payload(button_id: str) -> str:
    return "/tutor_start" + json.dumps({"tutor_button": button_id})
