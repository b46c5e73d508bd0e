"""Comparing words: case, accents, articles and slips of the finger are forgiven; a different term is not."""

import re
import unicodedata
from collections.abc import Collection
from functools import cache
from itertools import permutations

from rapidfuzz.distance import OSA
from spellchecker import SpellChecker

from tutor_core.grading.maths.notation import plain_characters
from tutor_core.grading.maths.number_words import digits_for_words

Words = tuple[str, ...]

_ARTICLES = ("the", "a", "an")
_ROMAN = {"i": "1", "ii": "2", "iii": "3", "iv": "4"}
# Only marks that writers often leave off: on Latin and Greek letters, on ё, and the vowels of Hebrew and Arabic.
_ACCENTS = re.compile(
    r"(?<![\u0400-\u052f])[\u0300-\u036f]+|(?<=\u0435)\u0308|[\u0591-\u05c7\u064b-\u0652\u20d0-\u20ff]"
)
# In the scripts of India and South-East Asia a vowel is a mark, which \w does not match.
_WORD_OR_SIGN = re.compile(r"\d*\.\d+|(?:[^\W_]|[\u0900-\u0963\u0971-\u109f\u1780-\u17d3])+|[-+*/^=<>%#°|]|!=|[()\[\]]")
# Terms that lie one slip away from another term.
_LOOKALIKES = frozenset(
    """
    interquantile quartile quantile quintile sample simple causal casual medial median medium mode model modal
    ratio ration radio
    radius radian ordinal nominal normal formal complement compliment principal principle affect effect trial trail
    union onion range rouge slope scope score scare scale stratum strata variable variably valuable interval internal
    integral inverse converse addition edition factor vector sector plane plant planet angle ankle angel prime prism
    price cosine conic cubic massive passive weight height eight width tenth mitosis meiosis ileum ilium efferent
    afferent abduction adduction absorption adsorption fission fusion proton photon protein neutron neuron
    statistic statistics bimodal binomial trimodal discrete deduction reduction induction precision precession
    """.split()  # noqa: SIM905
)
# In chemistry and biology the ending is the meaning: alkane and alkene, nitrate and nitrite.
_ENDING_FAMILIES = (("ane", "ene", "yne"), ("ate", "ite", "ide"), ("ose", "ase"), ("nol", "nal"))
_PREFIX_FAMILIES = (("micro", "macro"), ("inter", "intra"), ("hyper", "hypo"), ("endo", "ecto", "exo"))
_SAME_AS = {"yeah": "yes", "yep": "yes", "yup": "yes", "nope": "no", "nah": "no", "discreet": "discrete"}


def words_of(text: str) -> Words:
    """`text` as lower-case words and maths signs, without markup, accents, punctuation or a leading article."""
    text = re.sub(r"(?<!\\)(\*{1,2}|_)(?=[^\W\d_])([^*_]+)\1(?!\w)", r"\2", text)
    text = re.sub(r"\\(?=[*_#&<>|~!\[\]])", "", text)
    text = unicodedata.normalize("NFKD", plain_characters(text).casefold())
    text = unicodedata.normalize("NFC", _ACCENTS.sub("", text))
    text = re.sub(r"(?<=[^\W\d_])-(?=[^\W\d_]{2})|(?<=[^\W\d_]{2})-(?=\w)", " ", text).replace("'", "")
    text = re.sub(r"\b(do|does|is|are|did)nt\b", r"\1 not", text)
    if not re.search(r"[\d+*/^=<>]", text):
        text = re.sub(r"[()\[\]]", " ", text)
    words = _WORD_OR_SIGN.findall(digits_for_words(text))
    words = [_SAME_AS.get(word, word) for word in words]
    if len(words) > 1 and words[0] in _ARTICLES and len(words[1]) > 1:
        del words[0]
    return tuple(
        _ROMAN.get(word, word) if index and len(words[index - 1]) > 2 else word for index, word in enumerate(words)
    )


def same_words(wanted: Words, given: Words) -> bool:
    """Equal, also where one runs words together: "box plot" and "boxplot"."""
    return bool(given) and (wanted == given or ("".join(wanted) == "".join(given) and "".join(given).isalpha()))


def nearly_same_words(wanted: Words, given: Words, terms: Collection[str], *, real_words_too: bool = False) -> bool:
    """Equal but for plurals and slips. A word in `terms` or in the dictionary is meant as it is written."""
    wanted, given = _direction_first(wanted), _direction_first(given)
    return (
        bool(given)
        and len(wanted) == len(given)
        and all(
            one == other
            or _is_inflection(one, other)
            or (_is_slip(one, other, terms) and (real_words_too or not _may_mean_another(one, other, terms)))
            for one, other in zip(wanted, given, strict=True)
        )
    )


def _direction_first(words: Words) -> Words:
    """Reads "skewed to the right" as "right skewed"."""
    if len(words) > 1 and words[-1] in ("left", "right") and words[1:-1] in ((), ("to", "the")):
        return words[-1], words[0]
    return words


@cache
def dictionary() -> SpellChecker:
    return SpellChecker(language="en")


def _may_mean_another(wanted: str, given: str, terms: Collection[str]) -> bool:
    """A slip that is as near to another term, as "meitosis" is, could be meant for either."""
    slips = OSA.distance(wanted, given)
    return _is_another_word(wanted, given) or any(
        term[0] == given[0]
        and OSA.distance(term, given, score_cutoff=slips) <= slips
        and not (term == wanted or _is_inflection(term, wanted) or _is_regional(term, wanted))
        for term in (*terms, *_LOOKALIKES)
    )


def _is_another_word(wanted: str, given: str) -> bool:
    """True for "contiguous" beside "continuous", but not for another spelling of it, as "dependant" is."""
    spellings = {re.sub(r"(.)\1", r"\1", re.sub(r"a(?=n(?:t|ce)$)", "e", word)) for word in (wanted, given)}
    is_a_variant = len(wanted) >= 8 and len(spellings) == 1
    return not is_a_variant and not _is_regional(wanted, given) and given in dictionary()


def _is_regional(one: str, other: str) -> bool:
    return len({re.sub(r"re$", "er", word.replace("our", "or").replace("z", "s")) for word in (one, other)}) == 1


def _is_inflection(one: str, other: str) -> bool:
    short, long = sorted((one, other), key=len)
    if short.endswith("metric") and long == f"{short}al":
        return True
    return (len(short) > 2 and long in (f"{short}s", f"{short}es", f"{short[:-1]}ies")) or {short, long} == {
        f"{short[:-3]}sis",
        f"{short[:-3]}ses",
    }


def _is_slip(wanted: str, given: str, terms: Collection[str]) -> bool:
    if not (wanted.isalpha() and given.isalpha()) or len(wanted) < 5 or wanted[0] != given[0]:
        return False
    if any(form in terms or form in _LOOKALIKES for form in (given, given.removesuffix("s"))):
        return False
    if any(
        wanted.endswith(family) and given.endswith(family) and wanted[-3:] != given[-3:] for family in _ENDING_FAMILIES
    ):
        return False
    if any(
        wanted.startswith(one) and given.startswith(other)
        for family in _PREFIX_FAMILIES
        for one, other in permutations(family, 2)
    ):
        return False
    # A second slip needs a long word that still sounds the same: "interaction" is not "intersection".
    allowed = 2 if len(wanted) >= 10 and _consonants(wanted) == _consonants(given) else 1
    return bool(OSA.distance(wanted, given, score_cutoff=allowed) <= allowed)


def _consonants(word: str) -> str:
    return re.sub(r"[aeiouy]|(.)(?=\1)", "", word)
