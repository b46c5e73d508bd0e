"""Weighs the classifier's guess against what the lesson knows: the open question, and the course's topic names."""

from typing import Any

from rasa.engine.graph import ExecutionContext, GraphComponent
from rasa.engine.recipes.default_recipe import DefaultV1Recipe
from rasa.engine.storage.resource import Resource
from rasa.engine.storage.storage import ModelStorage
from rasa.shared.nlu.training_data.message import Message

from bot.rasa_side.reranking import rerank


@DefaultV1Recipe.register([DefaultV1Recipe.ComponentType.INTENT_CLASSIFIER], is_trainable=False)
class LessonCues(GraphComponent):  # type: ignore[misc]
    @classmethod
    def create(
        cls,
        config: dict[str, Any],
        model_storage: ModelStorage,
        resource: Resource,
        execution_context: ExecutionContext,
    ) -> "LessonCues":
        return cls()

    def process(self, messages: list[Message]) -> list[Message]:
        for message in messages:
            cues = (message.get("metadata") or {}).get("cues")
            if cues:
                chances = {guess["name"]: guess["confidence"] for guess in message.get("intent_ranking", [])}
                ranking = [{"name": name, "confidence": chance} for name, chance in rerank(chances, cues)]
                message.set("intent", ranking[0], add_to_output=True)
                message.set("intent_ranking", ranking, add_to_output=True)
        return messages
