"""Students of one steady style, who choose among what the lessons really offer."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from statistics import fmean

from benchmarks.simulated_students.chat import Chat
from tutor_core.learner.preferences import style_of
from tutor_core.learner.state import Learner, TopicRecord
from tutor_core.lesson.classroom import Classroom
from tutor_core.lesson.moves import Move
from tutor_core.planning import open_topics
from tutor_core.style import PAIRS, Style
from tutor_core.style.words import opposite

CHOICES = 10
STYLES = [style for pair in PAIRS for style in pair]
_NEXT = Move(intent="next")

# The paper's tables, written out so that no change to the model moves them.
_TASTES: dict[str, dict[str, float]] = {
    "verbal": {"text": 0.6, "picture": 0.3, "video": 0.1},
    "visual": {"text": 0.2, "picture": 0.4, "video": 0.4},
    "activist": {"puzzle": 0.4, "example": 0.3, "theory": 0.2, "exercise": 0.1},
    "reflector": {"example": 0.4, "theory": 0.3, "exercise": 0.2, "puzzle": 0.1},
    "theorist": {"theory": 0.4, "example": 0.3, "exercise": 0.2, "puzzle": 0.1},
    "pragmatist": {"exercise": 0.4, "example": 0.3, "theory": 0.2, "puzzle": 0.1},
}
_PACES = {"activist": "high", "reflector": "low", "theorist": "low", "pragmatist": "high"}
# The paper allows no other pace at all, which would leave some offers without a choice.
_OWN_PACE_WEIGHT = 5
_JUMPS = {"sequential": 0.1, "global": 0.6}


@dataclass(frozen=True)
class Picker:
    at_random: float = 0.0
    first_button: float = 0.0
    """These two are the shares of their choices that ignore their style."""
    has_every_dimension: bool = False
    """They also have a style in each other dimension, and pick by all at once."""


PICKERS = {
    "Picks by their style": Picker(),
    "Three in ten at random": Picker(at_random=0.3),
    "Three in ten the first button": Picker(first_button=0.3),
    "Has a style in every dimension": Picker(has_every_dimension=True),
}


def found_share(classroom: Classroom, style: Style, picker: Picker, seeds: Sequence[int]) -> float:
    """How often it is the likelier of its pair after ten choices, or at the course's end if that comes first."""
    play = _choose_topics if style in _JUMPS else _choose_materials
    beliefs = (style_of(play(classroom, style, picker, Random(f"{style}{n}")), classroom.fit.style) for n in seeds)
    return fmean(each[style] > each[opposite(style)] for each in beliefs)


def _choose(weights: Sequence[float], picker: Picker, rng: Random) -> int:
    habit = rng.random()
    if habit < picker.first_button:
        return 0
    is_random = habit < picker.first_button + picker.at_random
    return rng.choices(range(len(weights)), None if is_random else weights)[0]


def _choose_materials(classroom: Classroom, style: Style, picker: Picker, rng: Random) -> Learner:
    """One at each topic's explanation. Nothing is locked, so that no time goes on the questions between."""
    others = [rng.choice(pair) for pair in PAIRS[:-1] if style not in pair and picker.has_every_dimension]
    topics = classroom.course.topics
    chat = Chat(classroom, rng, Learner(topics=dict.fromkeys(topics, TopicRecord(reopened=True))))
    for topic in list(topics.values())[:CHOICES]:
        chat.send(Move(intent="choose_topic", topic=topic.id))
        while not (offered := [move for move in chat.buttons if move.material]):
            chat.send(Move(intent="skip"))
        materials = {material.id: material for material in topic.materials}
        weights = [1.0] * len(offered)
        for place, material in enumerate(materials[move.material or ""] for move in offered):
            for each in (style, *others):
                weights[place] *= _TASTES[each].get(material.format) or _TASTES[each][material.type]
                weights[place] *= _OWN_PACE_WEIGHT if _PACES.get(each) == material.interactivity else 1
        chat.send(offered[_choose(weights, picker, rng)])
    return chat.learner


def _choose_topics(classroom: Classroom, style: Style, picker: Picker, rng: Random) -> Learner:
    """They pass each topic's check, and then take the suggested topic or another that is open."""
    chat = Chat(classroom, rng)
    chat.send(_NEXT)
    while len(chat.learner.jumps) < CHOICES:
        chat.send(Move(intent="test_me"))
        while chat.learner.question:
            chat.answer(True)
        if not (ready := open_topics(classroom.standing(chat.learner, chat.now))):
            break
        jumps = ready[1:] and _choose([1 - _JUMPS[style], _JUMPS[style]], picker, rng)
        chat.send(Move(intent="choose_topic", topic=rng.choice(ready[1:]).id) if jumps else _NEXT)
    return chat.learner
