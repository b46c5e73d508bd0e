"""What a student types after three recommendations. Rasa does not know that they have just seen a list."""

import re

from tutor_core.grading import answer_fit
from tutor_core.learner.state import Shortlist
from tutor_core.lesson.materials import material_choice
from tutor_core.lesson.moves import Move
from tutor_core.lesson.turn import Turn

ASKS_WHY = re.compile(r"^(?:why|how come)\b.*\b(?:recommend|suggest|these|those)", re.I)
_ASKS_FOR_OTHERS = re.compile(
    r"^(?:more|others|something else|anything else|what else)$|\bnone of (?:these|those|them)\b"
    r"|\b(?:different|other|more) (?:ones|suggestions|options)\b"
)
_PLACES = {"1": 1, "1st": 1, "first": 1, "2": 2, "2nd": 2, "second": 2, "two": 2}
_PLACES |= {"3": 3, "3rd": 3, "third": 3, "three": 3, "last": 0}
_FILLER = re.compile(
    r"i|i'?ll|i'?d|let'?s|ok(?:ay)?|take|go|with|for|do|try|open|show|give|me|want|like|pick|read|watch|the|number|no"
    r"|option|one|and|please|pls|thanks"
)


def as_reply_to_list(turn: Turn, move: Move) -> Move | None:
    """The move of the button that the words stand for, if they stand for one."""
    learner, words = turn.learner, move.text.casefold().replace("’", "'").strip(' #.!?"“”')
    if not (words and learner.offered):
        return None
    latest, question = learner.offered[-1], learner.question
    is_just_shown = latest.turn == turn.number - 1
    if question and (not is_just_shown or answer_fit(question.key_in_hand, move.text) == "certain"):
        return None
    if is_just_shown and ASKS_WHY.search(words):
        return Move(intent="recommend", text=move.text)
    if is_just_shown and _ASKS_FOR_OTHERS.search(words):
        return Move(intent="recommend")
    # With a question open the list has no numbers, as a number could be the answer.
    has_numbers = not question and latest.questions_asked == learner.questions_asked
    return _picked(turn, latest, words, _place_in(words, latest) if has_numbers else None)


def _place_in(words: str, latest: Shortlist) -> int | None:
    telling = [word for word in re.findall(r"[\w']+", words) if not _FILLER.fullmatch(word)]
    if words.endswith(("number one", "option one")) or words == "one":
        return 1
    return (_PLACES[telling[0]] or len(latest.resources)) if telling and set(telling) <= set(_PLACES) else None


def _picked(turn: Turn, latest: Shortlist, words: str, wanted: int | None) -> Move | None:
    library = turn.classroom.library
    for place, node in enumerate(map(library.node, latest.resources), 1):
        if node is not None:
            topic, material = library.course.materials[node]
            choice = material_choice(topic, material)
            if place == wanted or words in (name.casefold().strip(".!?") for name in (choice.label, material.title)):
                return choice.move.but(intent="recommend")
    return None
