"""The student sees their style, corrects it, and takes a correction back."""

import re
from collections.abc import Sequence

from tutor_core.learner.events import StyleCorrected
from tutor_core.learner.preferences import Preference, preferences_of
from tutor_core.lesson.flow import resume
from tutor_core.lesson.moves import Move
from tutor_core.lesson.turn import Choice, Turn
from tutor_core.style import PAIRS, Style
from tutor_core.style.words import LABELS, LIKES, RESET_LABEL, opposite, styles_named_in
from tutor_core.vocabulary import Format

MY_STYLE = Choice("My learning style", Move(intent="set_style"))
_UNDO = Choice("Undo", Move(intent="set_style", style="undo"))
_RESET = Choice(RESET_LABEL, Move(intent="set_style", style="reset"))
_UNDOES = re.compile(
    r"\bund[op]|\bunod|revert|\b(?:change|put|switch|set|take) (?:\w+ ){0,3}back(?! to (?:auto|def))|how it was", re.I
)
_RESETS = re.compile(
    r"\b(?:res+et|rest my|clear|forget|ignore|erase|remove|automatic|default|go by|(?:work|figur)\w* (?:\w+ ){0,3}out)",
    re.I,
)
_WHAT_WAS_SET = re.compile(r"\b(?:said|told|res+et)|\b(?:my|the) \w+ (?:style|pref|setting)[a-z]*\W*$", re.I)
_ONLY_THE_ORDER = "This only changes what I offer first. Nothing is hidden from you."


def set_style(turn: Turn, move: Move) -> None:
    named = styles_named_in(move.text)
    if move.style == "undo" or _UNDOES.search(move.text):
        _undo(turn)
    elif move.style == "reset" or (_RESETS.search(move.text) and (not named or _WHAT_WAS_SET.search(move.text))):
        turn.record(StyleCorrected(stated=(), format=None))
        turn.say("notice", "All right. I'll work your style out from what you choose.")
        turn.offer([_UNDO, MY_STYLE])
    elif styles := [move.style] if move.style else named:
        state_style(turn, styles)
        likes = ", and ".join(LIKES[style] for style in styles)
        turn.say("notice", f"Noted: you like {likes}. I'll keep to that until you tell me otherwise.")
        turn.offer([_UNDO, MY_STYLE])
    else:
        describe_style(turn)
    resume(turn)


def state_style(turn: Turn, styles: Sequence[Style], asked_for: Format | None = None) -> None:
    """A format that was asked for earlier would override text or pictures first, so stating either replaces it."""
    learner = turn.learner
    kept = (style for style in learner.stated_style if style not in styles and opposite(style) not in styles)
    preferred = learner.preferred_format if set(styles).isdisjoint(PAIRS[0]) else asked_for
    turn.record(StyleCorrected(stated=(*kept, *styles), format=preferred))


def takes_it_back(turn: Turn, text: str) -> bool:
    """Whether a bare "undo that" is about a correction, which it is only straight after one."""
    earlier = turn.learner.earlier_style
    return bool(earlier and earlier.questions_asked == turn.learner.questions_asked and _UNDOES.search(text))


def describe_style(turn: Turn) -> None:
    learner = turn.learner
    preferences = list(preferences_of(learner, turn.standing.style))
    lines = [f"- {in_words(preference)}" for preference in preferences]
    if learner.preferred_format:
        lines.append(f"- You asked for the {learner.preferred_format} version, so that comes first where there is one")
    turn.say("progress", "**How you like to learn**", "\n".join(lines), f"{_ONLY_THE_ORDER} To change it, pick one:")
    others = (style for preference in preferences for style in preference.pair if style != preference.style)
    turn.offer(Choice(LABELS[style], Move(intent="set_style", style=style)) for style in others)
    turn.offer([_RESET] if learner.stated_style or learner.preferred_format else [])


def in_words(preference: Preference) -> str:
    if preference.style is None:
        first, second = (LABELS[style] for style in preference.pair)
        return f"{first}, or {second.lower()}? I can't tell yet"
    source = "you told me so" if preference.is_stated else "going by your choices"
    return f"You like {LIKES[preference.style]} ({source})"


def _undo(turn: Turn) -> None:
    if earlier := turn.learner.earlier_style:
        turn.record(StyleCorrected(stated=earlier.stated, format=earlier.format, is_undoing=True))
        turn.say("notice", "Undone. Your style is back as it was.")
        turn.offer([MY_STYLE])
    else:
        turn.say("notice", "There's no change to your style to undo.")
        describe_style(turn)
