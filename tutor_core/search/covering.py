"""Whether the course covers a question at all: the best passage of a book is no answer to a question from another."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from tutor_core.search.asking_words import subject_stems
from tutor_core.search.index import Hit, PassageIndex
from tutor_core.search.matching import likeness
from tutor_core.search.query import Query
from tutor_core.search.reranker import MOST_RELEVANT
from tutor_core.search.weights import Features, weighed
from tutor_core.search.words import is_in_another_script, pairs, stems, words_in

_MOST_STEMS, _LONGEST_NAME, _MOST_STRANGE_WORDS, _MOST_STRANGE_PHRASES = 10, 3, 3, 4
# Where the models cannot read, a passage must hold this share of the question's words.
_ENOUGH_WORDS, _WORD_SHARE = 0.25, 8


def confidence(index: PassageIndex, query: Query, hits: Sequence[Hit]) -> float:
    """Log-odds that the course covers the question."""
    if is_in_another_script(query.text):
        return _WORD_SHARE * (index.matcher.share(query.text, hits[0].passage) - _ENOUGH_WORDS)
    return weighed(coverage_features(index, query, hits), index.weights.coverage)


def may_be_covered(index: PassageIndex, query: Query, unread: Sequence[Hit]) -> bool:
    """Whether the reranker's highest praise, for whichever of these it put first, could make the question covered."""
    if is_in_another_script(query.text):
        return True
    praised = [replace(hit, features={**hit.features, "relevance": MOST_RELEVANT}) for hit in unread]
    return confidence(index, query, sorted(praised, key=lambda hit: not _defines_it(hit, query))) > 0


def coverage_features(index: PassageIndex, query: Query, hits: Sequence[Hit]) -> Features:
    def highest(name: str) -> float:
        return max(hit.features[name] for hit in hits)

    # "Random forest" is not covered by a course that has both random samples and forests.
    asks_about_a_name = query.wish == "definition" or query.text.endswith(" work")
    is_name = asks_about_a_name and len(query.subject.split()) == len(stems(query.subject)) <= _LONGEST_NAME
    is_unknown_name = is_name and not query.compares and not index.matcher.mentions(query.subject)
    is_defined = _defines_it(hits[0], query)
    strange = Counter(index.strange_words(query.typed)).most_common(_MOST_STRANGE_WORDS)
    return {
        "intercept": 1,
        "relevance": highest("relevance"),
        "similarity": highest("similarity"),
        "message_similarity": highest("message_similarity"),
        "has_its_words": highest("has_its_words"),
        # Both models mark a wordy question down, however well it is covered.
        "wordiness": math.log1p(min(len(query.stems), _MOST_STEMS)),
        # A strange word matters if it is what the message is about: "matrices", but not "yelling".
        "strange_subject": max((rarity * likeness(word, query.typed) for word, rarity in strange), default=0),
        "strange_phrase": max((likeness(phrase, query.typed) for phrase in _strange_phrases(index, query)), default=0),
        "is_unknown_name": is_unknown_name,
        "is_defined": is_defined and not is_unknown_name,
    }


def _defines_it(hit: Hit, query: Query) -> bool:
    return any(term <= query.words and 2 * len(term) >= len(query.stems) for term in hit.passage.terms)


def _strange_phrases(index: PassageIndex, query: Query) -> list[str]:
    """Pairs of telling words that the course never puts together: it may have "truth" and "tables" only apart."""
    telling = set(subject_stems(query.typed))

    def is_telling(word: str) -> bool:
        return word.isalpha() and len(word) > 2 and not telling.isdisjoint(stems(word))

    phrases = (pair for pair in pairs(words_in(query.typed)) if all(map(is_telling, pair.split())))
    return [phrase for phrase in phrases if not index.matcher.mentions(phrase)][:_MOST_STRANGE_PHRASES]
