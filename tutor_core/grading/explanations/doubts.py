"""Answers that can score well without explaining anything. They are never called correct."""

import math
from collections.abc import Sequence
from itertools import combinations, pairwise

from rapidfuzz.distance import LCSseq

from tutor_core.grading.explanations.comparison import Comparison
from tutor_core.grading.explanations.sentences import Sentence
from tutor_core.language.entailment import Inference, entailment_model

# Ordinary sentences are about half grammar words.
_LEAST_GRAMMAR = 0.15
_LONGEST_WITHOUT_GRAMMAR = 5


def is_doubtful(comparisons: Sequence[Comparison]) -> bool:
    closest = comparisons[0]
    answer, prompt = closest.answer, closest.prompt
    sources = [prompt, *(comparison.reference for comparison in comparisons)]
    adds_nothing = answer.stems <= prompt.stems and not closest.reference.stems <= prompt.stems
    return (
        is_contradiction(closest.inference)
        or closest.changes_a_number
        or _swaps_roles(answer, closest.reference)
        or adds_nothing
        or _is_keywords(answer, closest.reference)
        or _is_scrambled(answer, sources)
        or _has_it_both_ways(answer, closest.reference)
    )


def is_contradiction(inference: Inference) -> bool:
    return math.exp(inference.contradiction) > 0.5


def _swaps_roles(answer: Sentence, reference: Sentence) -> bool:
    """Exchanging two of the answer's words would bring it much nearer to the reference. The model misses this."""
    in_order = LCSseq.similarity(answer.sequence, reference.sequence)
    for one, other in combinations(sorted(answer.stems & reference.stems), 2):
        exchanged = [{one: other, other: one}.get(stem, stem) for stem in answer.sequence]
        if LCSseq.similarity(exchanged, reference.sequence) >= in_order + 2:
            given, wanted = _between(answer, one, other), _between(reference, one, other)
            is_passive = ("by" in given) != ("by" in wanted)
            is_a_list = {"and", "or"} & set(given) and len(given) <= 2
            if not is_passive and not is_a_list:
                return True
    return False


def _between(sentence: Sentence, one: str, other: str) -> tuple[str, ...]:
    first, second = sorted(sentence.words[sentence.sequence.index(stem)].position for stem in (one, other))
    return sentence.tokens[first + 1 : second]


def _is_keywords(answer: Sentence, reference: Sentence) -> bool:
    if answer.text.count(",") >= max(2, len(answer.tokens) / 3):
        return True
    lacks_grammar = answer.grammar_share < min(_LEAST_GRAMMAR, reference.grammar_share)
    return lacks_grammar and (answer.stems <= reference.stems or len(answer.tokens) > _LONGEST_WITHOUT_GRAMMAR)


def _is_scrambled(answer: Sentence, sources: Sequence[Sentence]) -> bool:
    """Every word is borrowed, yet most follow a word that they never followed there."""
    is_borrowed = set(answer.tokens) <= {token for source in sources for token in source.tokens}
    known_pairs = {pair for source in sources for pair in pairwise(source.tokens)}
    pairs = list(pairwise(answer.tokens))
    return is_borrowed and sum(pair in known_pairs for pair in pairs) < len(pairs) / 2


def _has_it_both_ways(answer: Sentence, reference: Sentence) -> bool:
    """As in "it goes up or down": without the reference's word, the answer would contradict it."""
    for one, other in pairwise(answer.words):
        shared = [word for word in (one, other) if word.stem in reference.stems]
        if len(shared) == 1 and "or" in answer.tokens[one.position : other.position]:
            kept = other if shared == [one] else one
            rest = " ".join((*answer.tokens[: one.position], kept.text, *answer.tokens[other.position + 1 :]))
            return is_contradiction(entailment_model().infer(rest, reference.text))
    return False
