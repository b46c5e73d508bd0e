"""Settling on the next step, logging its chance, and telling the student of it and of the way ahead."""

import re

from tutor_core.learner.events import Planned
from tutor_core.lesson.moves import Move
from tutor_core.lesson.turn import Choice, Turn
from tutor_core.lesson.wording import listed, named
from tutor_core.planning import Plan
from tutor_core.planning.path import Path, path_ahead
from tutor_core.planning.plan import promised

ABOUT_THE_PLAN = re.compile(
    r"\b(?:plan(?:ned)?|path|route|road ?map|(?:lies|is|s) ahead|coming up|comes? (?:next|after))\b", re.I
)
_DECIMALS = 6


def decide(turn: Turn) -> Plan | None:
    """With no lesson open. A choice is drawn once, and holds until the student begins something."""
    planner = turn.classroom.planner
    plan = planner(turn.standing)
    if plan is None or promised(turn.standing, plan.policy) == plan.option:
        return plan
    chances = {option: round(chance, _DECIMALS) for option, chance in (plan.chances or {plan.option: 1}).items()}
    drawn, offered = plan.drawn(turn.rng), tuple((*option, chance) for option, chance in chances.items())
    turn.record(Planned(policy=plan.policy, topic=drawn.topic, mode=drawn.mode, chance=chances[drawn], offered=offered))
    return plan if drawn == plan.option else planner(turn.standing)


def plan_in_words(turn: Turn, most: int) -> str:
    """The next step with its reason, and so many topics after it. Empty if nothing is planned."""
    if not (turn.learner.lesson or turn.learner.question):
        decide(turn)
    path = path_ahead(turn.standing, turn.classroom.planner, most)
    if path is None:
        return ""
    step = f"{_step(path)}: {path.reason.text.format(listed(path.reason.topics))}."
    if turn.learner.lesson:
        said, onward = f"As things stand, after {named(turn.topic)} comes {step}", "Then"
    else:
        said, onward = f"Next is {step}", "Then, as things stand"
        if path.next.mode == "practise" and not path.is_return:
            said += " We'll start with a question."
    then = " → ".join(topic.label for topic in path.then)
    return f"{said}\n\n{onward}: {then}." if then else said


def _step(path: Path) -> str:
    if not path.is_return:
        return named(path.next.topic)
    return f"{'a quick review of' if path.next.mode == 'review' else 'a little practice on'} {named(path.next.topic)}"


def onward_button(turn: Turn, plan: Plan) -> Choice:
    if turn.standing.is_settled(plan.topic.id):
        verb = plan.mode.capitalize()
    else:
        verb = "Back to" if turn.learner.record(plan.topic.id).started else "Start"
    return Choice(f"{verb} {plan.topic.label}", Move(intent="next"))
