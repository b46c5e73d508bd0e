"""Weighs the classifier's guess against what the lesson knows: the open question, and the course's topic names."""

from typing import Any

from rasa.engine.graph import ExecutionContext, GraphComponent
from rasa.engine.recipes.default_recipe import DefaultV1Recipe
from rasa.engine.storage.resource import Resource
from rasa.engine.storage.storage import ModelStorage
from rasa.shared.nlu.training_data.message import Message

from bot.rasa_side.reranking import is_risky, rerank

_RANKED = 6


@DefaultV1Recipe.register([DefaultV1Recipe.ComponentType.INTENT_CLASSIFIER], is_trainable=False)
class LessonCues(GraphComponent):  # type: ignore[misc]
    def __init__(self, costly_threshold: float) -> None:
        self._costly_threshold = costly_threshold

    @staticmethod
    def get_default_config() -> dict[str, Any]:
        return {"costly_threshold": 0.6}

    @classmethod
    def create(
        cls,
        config: dict[str, Any],
        model_storage: ModelStorage,
        resource: Resource,
        execution_context: ExecutionContext,
    ) -> "LessonCues":
        return cls(config["costly_threshold"])

    def process(self, messages: list[Message]) -> list[Message]:
        for message in messages:
            cues = (message.get("metadata") or {}).get("cues")
            if not cues:
                continue
            chances = {guess["name"]: guess["confidence"] for guess in message.get("intent_ranking", [])}
            guesses = rerank(chances, message.get("text"), cues, message.get("taught_intent"))[:_RANKED]
            if is_risky(guesses, cues, self._costly_threshold):
                guesses.insert(0, ("nlu_fallback", self._costly_threshold))
            ranking = [{"name": name, "confidence": chance} for name, chance in guesses if chance]
            message.set("intent", ranking[0], add_to_output=True)
            message.set("intent_ranking", ranking, add_to_output=True)
        return messages
