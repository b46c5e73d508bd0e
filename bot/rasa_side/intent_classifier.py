"""Logistic regression over word and character n-grams. It trains in seconds and answers in about a millisecond."""

from typing import Any

import numpy as np
from rasa.engine.graph import ExecutionContext, GraphComponent
from rasa.engine.recipes.default_recipe import DefaultV1Recipe
from rasa.engine.storage.resource import Resource
from rasa.engine.storage.storage import ModelStorage
from rasa.nlu.classifiers.classifier import IntentClassifier
from rasa.shared.nlu.training_data.message import Message
from rasa.shared.nlu.training_data.training_data import TrainingData
from scipy import sparse, special
from sklearn.feature_extraction.text import HashingVectorizer
from sklearn.linear_model import LogisticRegression

_WEIGHTS_FILE = "weights.npz"
_RANKED = 6
_VECTORIZERS = (
    HashingVectorizer(token_pattern=r"\w+|\?", ngram_range=(1, 2), n_features=2**14, alternate_sign=False),
    HashingVectorizer(analyzer="char_wb", ngram_range=(2, 4), n_features=2**14, alternate_sign=False),
)


def _features(texts: list[str]) -> Any:
    return sparse.hstack([vectorizer.transform(texts) for vectorizer in _VECTORIZERS], format="csr")


@DefaultV1Recipe.register([DefaultV1Recipe.ComponentType.INTENT_CLASSIFIER], is_trainable=True)
class TutorIntentClassifier(IntentClassifier, GraphComponent):  # type: ignore[misc]
    def __init__(self, storage: ModelStorage, resource: Resource) -> None:
        self._storage = storage
        self._resource = resource
        self._model: dict[str, Any] = {}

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
        classifier = cls(model_storage, resource)
        with model_storage.read_from(resource) as folder, np.load(folder / _WEIGHTS_FILE) as stored:
            classifier._model = dict(stored)
        return classifier

    def train(self, training_data: TrainingData) -> Resource:
        examples = training_data.intent_examples
        fitted = LogisticRegression(C=30, class_weight="balanced", max_iter=200).fit(
            _features([example.get("text") for example in examples]), [example.get("intent") for example in examples]
        )
        with self._storage.write_to(self._resource) as folder:
            weights = np.ascontiguousarray(fitted.coef_.T)
            np.savez(folder / _WEIGHTS_FILE, weights=weights, bias=fitted.intercept_, intents=fitted.classes_)
        return self._resource

    def process(self, messages: list[Message]) -> list[Message]:
        for message in messages:
            text = message.get("text") or ""
            if text.startswith("/"):
                # Rasa reads the command itself, later; until then its fallback classifier needs some intent.
                message.set("intent", {"name": None, "confidence": 1.0})
                continue
            chances = special.softmax((_features([text]) @ self._model["weights"])[0] + self._model["bias"])
            ranking = [
                {"name": str(self._model["intents"][index]), "confidence": float(chances[index])}
                for index in np.argsort(-chances)[:_RANKED]
            ]
            message.set("intent", ranking[0], add_to_output=True)
            message.set("intent_ranking", ranking, add_to_output=True)
        return messages
