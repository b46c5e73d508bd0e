"""Questions whose answer is a sentence."""

import re

from tutor_core.grading.explanations.judging import judge
from tutor_core.grading.explanations.sentences import Sentence, read_sentence
from tutor_core.grading.key import AnswerFit, Key, Marking
from tutor_core.grading.marker import Task, Unreadable

# Far above a typed number's, because the marker can be wrong.
GUESS_CHANCE = 0.3
_FEWEST_WORDS = 3
_WORDS_TO_BE_CERTAIN = 9
_QUESTION = re.compile(
    r"""\?|^(?:(?:ok(?:ay)?|so|but|and|wait|um+|hm+|sorry|hey|hi)\W+)*
    (?:what|whats|why|how|who|where|which|is|are|does|do|did|can|could|would|will|should|when\ (?:is|are|do|does))\b""",
    re.IGNORECASE | re.VERBOSE,
)
_REQUEST = re.compile(
    r"""\b(?:please|pls|plz|hints?|idk|dunno|give\ up|no\ (?:idea|clue)|instructor|let'?s|(?:can|could|would)\ (?:you|u)
      |(?:show|tell|give|help|teach|test|quiz|remind|let|take)\ me|(?:this|the|that|your|another)\ (?:question|topic)
      |i(?:'?m|'?d|\ am|\ would)?(?:\ (?:still|really|just|so|totally))?
        \ (?:want|need|like|wish|wonder|forg[eo]t|hate|lost|confused|stuck|not\ sure|do\ not|don'?t|can'?t|cannot))\b
      |^(?:explain|define|describe|skip|next|show|go|move|switch|stop|review)\b""",
    re.IGNORECASE | re.VERBOSE,
)


class ExplanationMarker:
    def mark(self, key: Key, answer: str, task: Task) -> Marking:
        given = read_sentence(answer)
        if listed := _listed_marking(key, given):
            return listed
        if not key.accepted:
            return Marking(verdict="unsure")
        if not any(character.isalnum() for character in answer):
            raise Unreadable("Tell me in a sentence, in your own words.")
        if _repeats(given, read_sentence(task.prompt)):
            return Marking(verdict="wrong_form", feedback="That repeats the question. Give the reason in your words.")
        return judge(key, answer, task.prompt)

    def fit(self, key: Key, text: str) -> AnswerFit:
        given, plain = read_sentence(text), text.replace("’", "'")
        if _listed_marking(key, given):
            return "certain"
        if len(given.tokens) < _FEWEST_WORDS:
            return "none"
        expected = read_sentence(" ".join([*key.accepted, *(mistake.answer for mistake in key.mistakes)]))
        is_statement = not _QUESTION.search(plain) and not _REQUEST.search(plain)
        is_on_the_subject = len(given.stems & expected.stems) >= 2
        is_long = len(given.tokens) >= _WORDS_TO_BE_CERTAIN
        return "certain" if is_statement and is_long and is_on_the_subject else "possible"

    def key_text(self, key: Key) -> str:
        """A reference is the course's own Markdown, like a solution."""
        return self.typed_key(key)

    def typed_key(self, key: Key) -> str:
        return "".join(key.accepted[:1])

    def guess_chance(self, key: Key) -> float:
        return GUESS_CHANCE

    def faults(self, key: Key, task: Task) -> list[str]:
        if not key.accepted or not all(accepted.strip() for accepted in key.accepted):
            return ["The question has no answer."]
        references = {accepted: read_sentence(accepted) for accepted in key.accepted}
        prompt, faults = read_sentence(task.prompt), []
        for text, reference in references.items():
            if len(reference.tokens) < _FEWEST_WORDS:
                faults.append(f'The answer "{text}" is not a sentence. For a word or a phrase, use the type "text".')
            elif _repeats(reference, prompt):
                faults.append(f'The answer "{text}" only repeats the question.')
        for mistake in key.mistakes:
            if any(read_sentence(mistake.answer).tokens == reference.tokens for reference in references.values()):
                faults.append(f'The mistake "{mistake.answer}" would be marked right.')
        return faults


def _listed_marking(key: Key, given: Sentence) -> Marking | None:
    """The marking of the reference or misconception that was typed word for word."""
    listed = [(text, Marking(verdict="correct")) for text in key.accepted]
    listed += [(mistake.answer, Marking(verdict="incorrect", feedback=mistake.feedback)) for mistake in key.mistakes]
    return next((marking for text, marking in listed if _symbols(text) == _symbols(given.text)), None)


def _symbols(text: str) -> list[str]:
    """Words and signs count, since "x < 3" is not "x > 3". Case, punctuation and Markdown do not."""
    return re.findall(r"\d*\.?\d+|\w+|[^\w\s.,;:!?'’\"“”*$`]", text.casefold())


def _repeats(given: Sentence, prompt: Sentence) -> bool:
    adds_nothing = given.stems <= prompt.stems and given.denials <= prompt.denials
    return bool(prompt.stems) and adds_nothing and len(given.stems) >= 0.9 * len(prompt.stems)
