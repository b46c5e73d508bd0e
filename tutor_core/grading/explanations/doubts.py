"""Answers that can score well without explaining anything. They are never called correct."""

from collections.abc import Sequence
from itertools import pairwise

from tutor_core.grading.explanations.comparison import Comparison
from tutor_core.grading.explanations.opposites import are_opposite
from tutor_core.grading.explanations.sentences import Sentence

# Ordinary sentences are about half grammar words.
_LEAST_GRAMMAR = 0.15
_LONGEST_WITHOUT_GRAMMAR = 5


def is_doubtful(comparisons: Sequence[Comparison]) -> bool:
    closest = comparisons[0]
    answer, prompt = closest.answer, closest.prompt
    sources = [prompt, *(comparison.reference for comparison in comparisons)]
    adds_nothing = answer.stems <= prompt.stems and not closest.reference.stems <= prompt.stems
    return (
        closest.has_conflict
        or adds_nothing
        or _is_keywords(answer, closest.reference)
        or _is_scrambled(answer, sources)
        or _has_it_both_ways(answer, closest.reference)
    )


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
    """As in "it goes up or down"."""
    return any(
        "or" in answer.tokens[one.position : other.position]
        and are_opposite(one.stem, other.stem)
        and (one.stem in reference.stems) != (other.stem in reference.stems)
        for one, other in pairwise(answer.words)
    )
