"""How one answer compares with one reference, given the question."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from tutor_core.grading.explanations.sentences import Sentence, Word
from tutor_core.grading.explanations.vectors import vector_of
from tutor_core.language.entailment import Inference, entailment_model

# Cosines of single words: unrelated words reach the first, and synonyms the second.
_UNRELATED, _SYNONYMOUS = 0.35, 0.85


@dataclass(frozen=True)
class Comparison:
    answer: Sentence
    reference: Sentence
    prompt: Sentence
    _inferred: list[Inference] = field(default_factory=list, init=False, compare=False)

    @cached_property
    def similarity(self) -> float:
        return float(vector_of(self.answer.text) @ vector_of(self.reference.text))

    @property
    def inference(self) -> Inference:
        """Whether the reference follows from the answer. This is the slow part."""
        # Not a cached property, whose one lock in Python 3.11 makes each student wait for the others' answers.
        if not self._inferred:
            self._inferred.append(entailment_model().infer(self.answer.text, self.reference.text))
        return self._inferred[0]

    @cached_property
    def coverage(self) -> float:
        """How much of what the reference adds to the question is in the answer."""
        return share_matched(self.beyond_prompt(self.reference) or self.reference.words, self.answer)

    @property
    def closeness(self) -> float:
        return self.similarity + self.coverage

    @property
    def shared_words(self) -> float:
        wanted = set(self.reference.tokens)
        return len(wanted.intersection(self.answer.tokens)) / max(len(wanted), 1)

    @property
    def changes_a_number(self) -> bool:
        given, wanted = self.answer.numbers, self.reference.numbers
        return bool(wanted - given and given - wanted)

    def novelty(self, sentence: Sentence) -> float:
        return len(self.beyond_prompt(sentence)) / max(len(sentence.words), 1)

    def beyond_prompt(self, sentence: Sentence) -> tuple[Word, ...]:
        return tuple(word for word in sentence.words if word.stem not in self.prompt.stems)


def _best_match(word: Word, other: Sentence) -> float:
    if word.stem in other.stems:
        return 1.0
    vector = vector_of(word.text)
    return max((float(vector @ vector_of(candidate.text)) for candidate in other.words), default=0.0)


def share_matched(words: Sequence[Word], other: Sentence, weights: Sequence[float] | None = None) -> float:
    matches = [_best_match(word, other) for word in words]
    return float(np.average(np.interp(matches, (_UNRELATED, _SYNONYMOUS), (0, 1)), weights=weights)) if matches else 0.0
