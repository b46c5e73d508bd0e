"""Ways in which an answer can share a reference's words and still say something else."""

from difflib import SequenceMatcher
from itertools import combinations

from rapidfuzz.distance import Indel, LCSseq

from tutor_core.grading.explanations.opposites import are_opposite
from tutor_core.grading.explanations.sentences import Sentence, Word

_NEAR_COPY = 0.75
# Opposites clash only if they are said of the same thing, which must be within this many words of each.
_REACH = 3


def denies(answer: Sentence, reference: Sentence) -> bool:
    """One denies a word that the other asserts, or a near copy has gained or lost a "not"."""
    if _is_near_copy(answer, reference) and answer.denials != reference.denials:
        return not _opposed_words(answer, reference, same_polarity=False)
    return _denies_what_is_asserted(answer, reference) or _denies_what_is_asserted(reference, answer)


def reverses(answer: Sentence, reference: Sentence) -> bool:
    """The answer has a word's opposite in its place."""
    replaced = _replacements(answer, reference)
    return _opposed_words(answer, reference, same_polarity=True) or any(
        are_opposite(given.stem, wanted.stem) and given.denied == wanted.denied for given, wanted in replaced
    )


def changes_a_number(answer: Sentence, reference: Sentence) -> bool:
    return bool(reference.numbers - answer.numbers and answer.numbers - reference.numbers)


def swaps_roles(answer: Sentence, reference: Sentence) -> bool:
    """Exchanging two of the answer's words would bring it much nearer to the reference."""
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


def names_another_thing(answer: Sentence, reference: Sentence, prompt: Sentence) -> bool:
    """Where the reference names one thing from the question, the answer names another."""
    return any(
        {given.stem, wanted.stem} <= prompt.stems and wanted.stem not in answer.stems
        for given, wanted in _replacements(answer, reference)
    )


def _is_near_copy(answer: Sentence, reference: Sentence) -> bool:
    return Indel.normalized_similarity(answer.sequence, reference.sequence) >= _NEAR_COPY


def _denies_what_is_asserted(denier: Sentence, asserter: Sentence) -> bool:
    denied = {word.stem for word in denier.words if word.follows_denial}
    return bool(denied & asserter.stems - {word.stem for word in asserter.words if word.denied})


def _opposed_words(answer: Sentence, reference: Sentence, same_polarity: bool) -> bool:
    added = [word for word in answer.words if word.stem not in reference.stems]
    missing = [word for word in reference.words if word.stem not in answer.stems]
    return any(
        (given.denied == wanted.denied) == same_polarity
        and are_opposite(given.stem, wanted.stem)
        and (len(answer.words) == 1 or _neighbours(given, answer) & _neighbours(wanted, reference))
        for given in added
        for wanted in missing
    )


def _neighbours(word: Word, sentence: Sentence) -> set[str]:
    index = sentence.words.index(word)
    return set(sentence.sequence[max(index - _REACH, 0) : index + _REACH + 1])


def _replacements(answer: Sentence, reference: Sentence) -> list[tuple[Word, Word]]:
    """Single words that differ between stretches that agree."""
    edits = SequenceMatcher(None, answer.sequence, reference.sequence, autojunk=False).get_opcodes()
    return [
        (answer.words[start], reference.words[reference_start])
        for edit, start, end, reference_start, reference_end in edits
        if edit == "replace" and end - start == reference_end - reference_start == 1
    ]


def _between(sentence: Sentence, one: str, other: str) -> tuple[str, ...]:
    first, second = sorted(sentence.words[sentence.sequence.index(stem)].position for stem in (one, other))
    return sentence.tokens[first + 1 : second]
