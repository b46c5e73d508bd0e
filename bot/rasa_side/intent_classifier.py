"""`IntentModel` as a Rasa component."""

import json
from pathlib import Path
from typing import Any

from rasa.engine.graph import ExecutionContext, GraphComponent
from rasa.engine.recipes.default_recipe import DefaultV1Recipe
from rasa.engine.storage.resource import Resource
from rasa.engine.storage.storage import ModelStorage
from rasa.nlu.classifiers.classifier import IntentClassifier
from rasa.shared.nlu.training_data.message import Message
from rasa.shared.nlu.training_data.training_data import TrainingData

from bot.rasa_side import LABELS_FILE
from bot.rasa_side.intent_model import IntentModel
from bot.rasa_side.reranking import settled_intent

_MODEL_FILE = "intents.npz"


@DefaultV1Recipe.register([DefaultV1Recipe.ComponentType.INTENT_CLASSIFIER], is_trainable=True)
class TutorIntentClassifier(IntentClassifier, GraphComponent):  # type: ignore[misc]
    def __init__(self, storage: ModelStorage, resource: Resource, model: IntentModel | None = None) -> None:
        self._storage = storage
        self._resource = resource
        self._model = model

    @classmethod
    def create(
        cls,
        config: dict[str, Any],
        model_storage: ModelStorage,
        resource: Resource,
        execution_context: ExecutionContext,
    ) -> "TutorIntentClassifier":
        return cls(model_storage, resource)

    @classmethod
    def load(
        cls,
        config: dict[str, Any],
        model_storage: ModelStorage,
        resource: Resource,
        execution_context: ExecutionContext,
        **_: Any,
    ) -> "TutorIntentClassifier":
        with model_storage.read_from(resource) as folder:
            return cls(model_storage, resource, IntentModel.load(folder / _MODEL_FILE))

    def train(self, training_data: TrainingData) -> Resource:
        examples = training_data.intent_examples
        labels = Path(LABELS_FILE)
        self._model = IntentModel.fit(
            [each.get("text") for each in examples],
            [each.get("intent") for each in examples],
            json.loads(labels.read_bytes()) if labels.exists() else (),
        )
        with self._storage.write_to(self._resource) as folder:
            self._model.save(folder / _MODEL_FILE)
        return self._resource

    def process(self, messages: list[Message]) -> list[Message]:
        for message in messages:
            text, cues = message.get("text") or "", (message.get("metadata") or {}).get("cues")
            if self._model is None or text.startswith("/") or (cues and settled_intent(cues)):
                # The cues, or Rasa's reading of the command, come later; its fallback classifier needs some intent.
                message.set("intent", {"name": None, "confidence": 1.0})
                continue
            message.set("taught_intent", self._model.taught_intent(text))
            chances = sorted(self._model.chances(text).items(), key=lambda guess: -guess[1])
            ranking = [{"name": intent, "confidence": chance} for intent, chance in chances]
            message.set("intent", ranking[0], add_to_output=True)
            message.set("intent_ranking", ranking, add_to_output=True)
        return messages
