"""Why the tutor replied as it did, in an instructor's words."""

from collections.abc import Sequence

from tutor_core.learner.events import Answered, Event, Planned, StepAnswered, StepTaken
from tutor_core.learner.preferences import style_of
from tutor_core.learner.state import Learner
from tutor_core.storage.records import TurnRecord
from tutor_core.style import CLEAR_STYLE, PAIRS, StyleParameters
from tutor_core.values import Value

MEANINGS = {
    "answer": "An answer",
    "ask_question": "A question about the course",
    "next": "A wish to go on",
    "practice": "A request for practice",
    "hint": "A request for a hint",
    "example": "A request for an example",
    "puzzle": "A request for a puzzle",
    "explain_again": "A request for another explanation",
    "prefer_format": "A preference for text, pictures or video",
    "set_style": "Correcting their learning style",
    "give_up": "Giving up on the question",
    "why_wrong": "Asking why an answer was wrong",
    "skip": "Skipping the question",
    "progress": "Asking about their progress",
    "plan": "Asking what is planned",
    "choose_topic": "Choosing a topic",
    "set_goal": "Setting a goal",
    "test_me": "A request to be tested",
    "stop_test": "Stopping the test",
    "review": "A request to review",
    "recommend": "A request for something to read or watch",
    "human": "A request for a human",
    "report": "Reporting a question",
    "off_topic": "Something outside the course",
    "greet": "A greeting",
    "thanks": "Thanks",
    "goodbye": "A goodbye",
    "affirm": "Yes",
    "deny": "No",
    "help": "Asking what the tutor can do",
    "frustrated": "Frustration",
    "nlu_fallback": "Not understood",
}
_VERDICTS = {
    "correct": "Correct",
    "partial": "Partly right",
    "incorrect": "Incorrect",
    "wrong_form": "Not marked: it was not in the form asked for",
    "unreadable": "Not marked: it could not be read as an answer",
    "unsure": "Not marked: the tutor was unsure",
}
_DEPTHS = {
    "basic": "the main idea",
    "sub": "its parts",
    "auxiliary": "the supporting ideas",
    "supplementary": "the background",
}
_DIRECTIONS = {"up": "Go back up to {}", "down": "Go down to {}", "right": "Work on {}", "jump": "Check for mastery"}
_GRADES = {"H": "high", "M": "middling", "L": "low"}


class Alternative(Value):
    step: str
    worth: float
    is_chosen: bool


class Choice(Value):
    situation: str
    policy: str
    alternatives: tuple[Alternative, ...]
    """Best first, as the MDP values them."""


def meaning(turn: TurnRecord) -> str:
    return MEANINGS.get(turn.intent) or turn.intent.replace("_", " ").capitalize()


def verdicts(log: Sequence[Event]) -> list[str]:
    found = []
    for event in log:
        if isinstance(event, StepAnswered):
            found.append(f"{_VERDICTS[event.verdict]} (a step of a hint)")
        elif isinstance(event, Answered):
            share = f", for {event.credit:.0%} of the marks" if event.verdict == "partial" else ""
            found.append(_VERDICTS[event.verdict] + share)
    return found


def style(learner: Learner, parameters: StyleParameters) -> str:
    asked = f" They have asked for {learner.preferred_format}." if learner.preferred_format else ""
    asked += f" They say that they are {', '.join(learner.stated_style)}." if learner.stated_style else ""
    if not learner.treatment.uses_style:
        return f"Not used in this student's arm of the study.{asked}"
    if not (learner.picks or learner.jumps):
        return f"Not known yet: they have picked no material.{asked}"
    beliefs = style_of(learner, parameters)
    leanings = [max(pair, key=beliefs.__getitem__) for pair in PAIRS]
    listed = ", ".join(f"{name} {beliefs[name]:.0%}" for name in leanings)
    is_clear = any(beliefs[name] >= CLEAR_STYLE for name in leanings)
    return f"{'Leans' if is_clear else 'No clear leaning yet:'} {listed}.{asked}"


def plan(event: Planned, title: str) -> str:
    step = f"{event.mode.capitalize()} {title}"
    if event.is_warm_up:
        return f"{step}, which was due or still to be confirmed."
    which = (
        "the first choice of" if event.offered[0][:2] == (event.topic, event.mode) else "drawn among the best few by"
    )
    return f"{step}: {which} {event.policy}, with a chance of {event.chance:.0%}, out of {len(event.offered)} on offer."


def choice(step: StepTaken, learner: Learner) -> Choice:
    alternatives = []
    for name, worth in sorted(step.alternatives.items(), key=lambda pair: -pair[1]):
        direction, depth = name.split()
        is_chosen = (direction, depth) == (step.direction, step.depth)
        label = _DIRECTIONS[direction].format(_DEPTHS[depth])
        alternatives.append(Alternative(step=label, worth=worth, is_chosen=is_chosen))
    if "basic" in step.unseen:
        so_far = "the topic had not been explained yet"
    else:
        so_far = "they were keeping up" if step.passed else "they had just needed help or missed a question"
    situation = f"Mastery was {_GRADES[step.grade]}, and {so_far}."
    return Choice(situation=situation, policy=learner.treatment.policy, alternatives=tuple(alternatives))
