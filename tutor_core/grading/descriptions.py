"""Picks made in the student's own words: a letter with a remark, or a description that fits one option."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from string import ascii_lowercase

from tutor_core.grading.key import Option
from tutor_core.grading.marker import Unreadable
from tutor_core.grading.phrasing import bare_answer, is_question, is_request
from tutor_core.grading.picks import picked_option
from tutor_core.grading.spelling import Words, words_of

_LONGEST = 200
_NOT = "not "

_LETTER_FIRST = re.compile(r"(?:option )?\(?(?P<letter>[a-z])(?P<gap>[).:,;] | [-–—] ?|[-–—] |[),:]| )(?P<words>.+)")
_LETTER_LAST = re.compile(
    r"(?P<words>.+?)(?P<gap>,? (?:so|therefore|hence|thus|which is)(?: it'?s| it is)? |, | [-–—] | (?=\())"
    r"(?:option )?\(?(?P<letter>[a-z])\)?"
)
# What follows a letter, but never the article "a".
_STARTS_A_REASON = re.compile(r"(?:it'?s|it|we|they|they'?re|there'?s|there|the|as)\b")
_NO_COMMITMENT = re.compile(
    r"\b(?:or|either|neither|nor|unless|except|but|if|vs|versus|wrong|incorrect|nope|nah|doubt|no way|rule[ds]? out"
    r"|is out|eliminat\w+|other than|instead|rather|opposite|lost|stuck|confus\w+|unsure|understand|no sense"
    r"|means?$|meaning|define|definition|me|you|wait$|i (?:have|need|want)|(?:not a|no) chance)\b"
    r"|(?:\bnot|n'?t|\bnever|\bno|\bcannot)(?: be| really| quite)?"
    r"(?:\W*$| (?:it|that|this|right|correct|true|so|think|get|know|sure|work|fit|the (?:answer|one|right))\b)"
)
_SAME_MEANING = (
    (r"\b(?:fail(?:s|ed)? to|cannot|can'?t|won'?t|never|no|without)\b|(?:n't|(?<=ould)nt|(?<=was)nt)\b", " not "),
    (r"\bnegative(?:ly)?[ -]skew\w*|\bskewed negatively", "skewed left"),
    (r"\bpositive(?:ly)?[ -]skew\w*|\bskewed positively", "skewed right"),
    (r"^(the (?:.* )?)(?:one|option|answer)\b(?= (?:with|about|where|that)\b|$)", r"\1"),
    (r"(?<=\d),(?=\d{3}\b)", ""),
    (r"\\[dt]?frac\{(\d+)\}\{(\d+)\}", r"\1/\2"),
)


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


_FILLERS = _set(
    "a an the it its is are was were be been do does did of to in on at by for from with out about that this these "
    "those there theres they we our their and as so has have will would which where who still just exactly ( ) [ ]"
)
_COMPARISONS = _set(
    "more less fewer greater larger smaller bigger higher lower than above below under over between least most < > ="
)
# Words that change what is described, so they are never passed over.
_TELLING = _COMPARISONS | _set(
    "all some none only few many half twice double always sometimes rarely hardly nearly almost strong weak moderate "
    "positive negative left right high low large small big increase decrease up down before after same different "
    "first last other non bad worst worse false avoid ignore forget drop remove i"
)
_STEERING = _set("wait show tell work easy hard long short sure good done start try question answer test practice")


@dataclass(frozen=True)
class Remark:
    """An option picked by its letter. `is_echoed` says that the words beside the letter are the option's too."""

    index: int
    is_echoed: bool


def lettered_option(options: Sequence[Option], text: str) -> Remark | None:
    """The option of "d, we fail to reject" or "strong negative so a". Raises if letter and words disagree."""
    bare = bare_answer(text).lower()
    if not _commits(bare):
        return None
    for found in filter(None, (_LETTER_FIRST.fullmatch(bare), _LETTER_LAST.fullmatch(bare))):
        index, words = ascii_lowercase.index(found["letter"]), found["words"].strip()
        if index >= len(options) or len(words) == 1 or is_question(words) or not (given := _terms(words)):
            continue
        is_set_apart = found["gap"] != " " or found.re is _LETTER_LAST or _STARTS_A_REASON.match(words)
        if not is_set_apart and found["letter"] in "ai":
            continue
        own = _terms(options[index].text)
        if _holds_a_letter(options, words, own):
            return None
        if _disagrees(options, index, words):
            raise Unreadable("Your letter and your words seem to point to different options. Send just the letter.")
        is_echoed = bool(set(given) & set(own))
        if is_echoed or (is_set_apart and not any(map(_is_number, given))):
            return Remark(index, is_echoed)
    return None


def described_option(options: Sequence[Option], text: str, prompt: str = "") -> int | None:
    """The one option that holds every word of `text` that any option holds: "the hat one"."""
    bare = bare_answer(text).lower()
    if not _commits(bare) or re.match(r"\(?[a-z](?:[).:,;]| [-–—])", bare) or bare.endswith(" a"):
        return None
    given, held = _terms(bare), [_terms(option.text) for option in options]
    known = tuple(term for term in given if any(term in terms for terms in held))
    fitting = [index for index, terms in enumerate(held) if set(known) <= set(terms)]
    if len(fitting) > 1:
        # "Still 1/4" is all of "Exactly 1/4", and only part of "More than 1/4".
        fitting = [index for index in fitting if held[index] == given and any(map(_is_number, given))]
    if not known or len(fitting) != 1:
        return None
    if len(given) == 1 and _is_too_slight(given[0], len(options), prompt):
        return None
    own = held[fitting[0]]
    return fitting[0] if _says_the_same(known, own) and _adds_little(bare, given, own) else None


def _commits(text: str) -> bool:
    asks = is_question(text) or is_request(re.sub(r"\bmore (?=than|likely)", "", text))
    return len(text) <= _LONGEST and not asks and not _NO_COMMITMENT.search(text)


@lru_cache(maxsize=1024)
def _terms(text: str) -> Words:
    """The stems that carry meaning. A negation is joined to the next, so "not reject" is not "reject"."""
    text = text.lower().replace("’", "'")
    for pattern, replacement in _SAME_MEANING:
        text = re.sub(pattern, replacement, text)
    joined = re.sub(r"(?<=\d) / (?=\d)", "/", " ".join(words_of(text)))
    words = [word for word in re.sub(r"- (?=[\d.])", "-", joined).split() if word not in _FILLERS and word != "-"]
    stems = " ".join(word if word in _TELLING else _stem(word) for word in words)
    return tuple(re.findall(rf"(?:{_NOT})?\S+", stems))


def _stem(word: str) -> str:
    plain = word.removesuffix("ly")
    return plain if plain in _TELLING else re.sub(r"(?<=[a-z]{3})(?:ing|ed|es|e|ly|(?<!s)s)$", "", word)


def _is_number(term: str) -> bool:
    return term[-1].isdigit()


def _is_negated(terms: Words) -> bool:
    return any(f"{term} ".startswith(_NOT) for term in terms)


def _holds_a_letter(options: Sequence[Option], words: str, own: Words) -> bool:
    """Whether the words name a second option, as in "b, maybe c"."""
    letters = re.findall(r"(?<![\w'-])(?:[b-hj-z](?![\w'-])|a(?![\w'-]| \w)|a(?= (?:too|as well|also|is)\b))", words)
    return any(ascii_lowercase.index(letter) < len(options) and letter not in own for letter in letters)


def _disagrees(options: Sequence[Option], index: int, words: str) -> bool:
    if (named := picked_option(options, words)) is not None:
        return named != index
    given, own = _terms(words), _terms(options[index].text)
    if any(term not in own and (term.removeprefix(_NOT) in own or _NOT + term in own) for term in given):
        return True
    shared = set(given) & set(own)
    for other in (_terms(option.text) for option in options):
        theirs = set(given) & set(other)
        negation_is_theirs = _is_negated(other) == _is_negated(given) != _is_negated(own)
        if theirs and len(theirs) >= len(shared) and (theirs != shared or negation_is_theirs):
            return True
    return False


def _is_too_slight(term: str, option_count: int, prompt: str) -> bool:
    """Alone, a small number may be a position, "wait" is said to the tutor, and the prompt's words fit any option."""
    if _is_number(term):
        return term.isdecimal() and len(term) < 3 and int(term) <= option_count
    return len(term) < 3 or term in map(_stem, _STEERING) or term in _terms(prompt)


def _says_the_same(known: Words, own: Words) -> bool:
    if _is_negated(known) != _is_negated(own):
        return False
    # "1/4" is not "More than 1/4".
    if any(map(_is_number, known)) and _COMPARISONS & set(own) and not _COMPARISONS & set(known):
        return False
    # "Median above mean" is not "mean above median".
    remaining = iter(own)
    return (len(known) < 3 and not _COMPARISONS & set(known)) or all(term in remaining for term in known)


def _adds_little(text: str, given: Words, own: Words) -> bool:
    """At most one word of the student's own, in a phrase that names the option and makes no claim about it."""
    extra = [term for term in given if term not in own]
    if not extra:
        return True
    word = extra[0]
    is_opposite = re.sub(r"^(?:un|in|im|ir|non|dis|a)", "", word) in own or any(term.endswith(word) for term in own)
    is_plain = word.isalpha() and len(word) > 1 and word not in _TELLING and not is_opposite
    return len(extra) == 1 and len(given) > 2 and is_plain and not re.search(r"\b(?:is|are|was|were|and)\b|,", text)
