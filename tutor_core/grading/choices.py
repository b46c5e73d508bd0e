"""Questions answered by picking one option, or several."""

import re
from collections import Counter
from string import ascii_uppercase

from tutor_core.grading.descriptions import described_option, lettered_option
from tutor_core.grading.key import AnswerFit, Key, Marking
from tutor_core.grading.marker import Task, Unreadable, credited
from tutor_core.grading.phrasing import bare_answer, is_request, refuse_denial, refuse_hedge
from tutor_core.grading.picks import begun_option, picked_option, picked_options
from tutor_core.grading.spelling import words_of

# Nobody guesses evenly among all the subsets of many options.
_MIN_GUESS_CHANCE = 0.03


class ChoiceMarker:
    def mark(self, key: Key, answer: str, task: Task) -> Marking:
        index = chosen_option(key, answer, task.prompt)
        option = key.options[index]
        read_as = "" if picked_option(key.options, answer) is not None else _labelled(key, index)
        if option.correct:
            return Marking(verdict="correct", read_as=read_as, feedback=option.feedback)
        return credited(option.credit, option.feedback or _mistake_feedback(key, frozenset({index})), read_as)

    def fit(self, key: Key, text: str) -> AnswerFit:
        if picked_option(key.options, text) is not None:
            return "certain"
        return "possible" if picked_options(key.options, text) else _loose_fit(key, text)

    def key_text(self, key: Key) -> str:
        right = _right(key)
        if key.type == "true_false":
            return "".join(key.options[index].text for index in right)
        return ("; " if key.type == "multiple" else ", or ").join(_labelled(key, index) for index in right)

    def typed_key(self, key: Key) -> str:
        if key.type == "true_false":
            return self.key_text(key).lower()
        letters = [ascii_uppercase[index] for index in _right(key)]
        return ", ".join(letters if key.type == "multiple" else letters[:1])

    def guess_chance(self, key: Key) -> float:
        return max(len(_right(key)), 1) / max(len(key.options), 2)

    def faults(self, key: Key, task: Task) -> list[str]:
        return _option_faults(key)


class MultipleMarker(ChoiceMarker):
    def mark(self, key: Key, answer: str, task: Task) -> Marking:
        picks, right = picked_indices(key, answer, task.prompt), set(_right(key))
        read_as = "" if picked_options(key.options, answer) else _labelled(key, min(picks))
        if picks - right:
            feedback = _mistake_feedback(key, picks) or _option_feedback(key, picks - right)
            return Marking(verdict="incorrect", read_as=read_as, feedback=feedback)
        if picks != right:
            return credited(len(picks) / len(right), _mistake_feedback(key, picks), read_as)
        return Marking(verdict="correct", read_as=read_as, feedback=_option_feedback(key, picks))

    def fit(self, key: Key, text: str) -> AnswerFit:
        picks = picked_options(key.options, text)
        if not picks:
            return _loose_fit(key, text)
        # "bad" and "face" are letters of options too, but nobody lists options in that order.
        bare = bare_answer(text).lower()
        is_word = len(picks) == len(bare) > 2 and list(bare) != sorted(bare)
        return "possible" if is_word else "certain"

    def guess_chance(self, key: Key) -> float:
        return max(1 / (2.0 ** max(len(key.options), 2) - 1), _MIN_GUESS_CHANCE)


def chosen_option(key: Key, answer: str, prompt: str = "") -> int:
    picks = picked_indices(key, answer, prompt)
    if len(picks) > 1:
        rule = "One option is enough here." if len(_right(key)) > 1 else "Only one option is right here."
        raise Unreadable(f"{rule} Which one do you pick?")
    return min(picks)


def picked_indices(key: Key, answer: str, prompt: str) -> frozenset[int]:
    if picks := picked_options(key.options, answer):
        return picks
    if (begun := begun_option(key.options, answer)) is not None:
        return frozenset({begun})
    if remark := lettered_option(key.options, answer):
        return frozenset({remark.index})
    if (described := described_option(key.options, answer, prompt)) is not None:
        return frozenset({described})
    refuse_denial(bare_answer(answer))
    refuse_hedge(bare_answer(answer))
    if key.type == "true_false":
        raise Unreadable("Answer true or false.")
    letters = f"A to {ascii_uppercase[min(len(key.options), len(ascii_uppercase)) - 1]}"
    if key.type == "multiple":
        raise Unreadable(
            f"I can't tell which options you mean. Send their letters, from {letters}, with commas between."
        )
    raise Unreadable(f"I can't tell which option you mean. Send its letter, from {letters}.")


def _loose_fit(key: Key, text: str) -> AnswerFit:
    try:
        if remark := lettered_option(key.options, text):
            return "certain" if remark.is_echoed and "?" not in text else "possible"
    except Unreadable:
        return "possible"
    if described_option(key.options, text) is not None:
        return "possible"
    bare = bare_answer(text)
    if is_request(bare):
        return "none"
    pieces = re.split(r"\b(?:or|not|either|maybe|but)\b|,", bare, flags=re.IGNORECASE)[:4]
    if any(picked_option(key.options, piece.strip()) is not None for piece in pieces if piece.strip()):
        return "possible"
    given = words_of(bare)
    option_words = {word for option in key.options for word in words_of(option.text) if len(word) > 3}
    short = len(given) <= 6 and (len(bare) == 1 or any(word in option_words or word[-1].isdigit() for word in given))
    return "possible" if given and (short or begun_option(key.options, text) is not None) else "none"


def _right(key: Key) -> list[int]:
    return [index for index, option in enumerate(key.options[: len(ascii_uppercase)]) if option.correct]


def _labelled(key: Key, index: int) -> str:
    return f"{ascii_uppercase[index]}. {key.options[index].text}"


def _option_feedback(key: Key, picks: frozenset[int]) -> str:
    return " ".join(dict.fromkeys(filter(None, (key.options[index].feedback for index in sorted(picks)))))


def _mistake_feedback(key: Key, picks: frozenset[int]) -> str:
    return next((each.feedback for each in key.mistakes if picked_options(key.options, each.answer) == picks), "")


def _option_faults(key: Key) -> list[str]:
    if not 2 <= len(key.options) <= len(ascii_uppercase):
        return [f"A question needs from 2 to {len(ascii_uppercase)} options, and this has {len(key.options)}."]
    texts = Counter(option.text.strip() for option in key.options)
    faults = [f'The option "{text}" appears {count} times.' for text, count in texts.items() if text and count > 1]
    if "" in texts:
        faults.append("An option has no text.")
    if not _right(key):
        faults.append("No option is marked correct.")
    if not all(option.correct or 0 <= option.credit < 1 for option in key.options):
        faults.append("An option's credit must be below 100%. Mark it correct instead.")
    for mistake in key.mistakes:
        picks = picked_options(key.options, mistake.answer)
        if not picks:
            faults.append(f'The mistake "{mistake.answer}" is not one of the options.')
        elif picks == set(_right(key)):
            faults.append(f'The mistake "{mistake.answer}" would be marked right.')
    return faults
