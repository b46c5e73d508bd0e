"""Settling on the next step, logging its chance, and telling the student of it and of the way ahead."""

from tutor_core.course import Topic
from tutor_core.learner.events import Planned
from tutor_core.lesson.moves import Move
from tutor_core.lesson.turn import Choice, Turn
from tutor_core.lesson.wording import listed, named
from tutor_core.planning import Plan, path_to
from tutor_core.planning.path import Path, path_ahead
from tutor_core.planning.plan import promised
from tutor_core.planning.reasons import Reason, reason_to_be_on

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
    step = f"{_step(path)}: {_worded(path.reason)}."
    if turn.learner.lesson:
        said, onward = f"As things stand, after {named(turn.topic)} comes {step}", "Then"
    else:
        said, onward = f"Next is {step}", "Then, as things stand"
        if path.next.mode == "practise" and not path.is_return:
            said += " We'll start with a question."
    then = " → ".join(topic.label for topic in path.then)
    return f"{said}\n\n{onward}: {then}{' → …' if path.has_more else '.'}" if then else said


def reason_in_words(turn: Turn) -> str:
    """Of the lesson in hand, unless that is a test."""
    learner = turn.learner
    is_test = learner.pre_tested is not None or learner.placement.stage == "running"
    if not learner.lesson or is_test or turn.standing.missing(turn.topic):
        return ""
    return f"You're on {named(turn.topic)}: {_worded(reason_to_be_on(turn.standing, turn.topic))}."


def place_in_words(turn: Turn, topic: Topic) -> str:
    """Of a topic that the student asks about."""
    if turn.standing.is_settled(topic.id):
        return f"{named(topic)} is behind you."
    if before := path_to(turn.standing, topic.id)[:-1]:
        return f"{named(topic)} is locked until you have been through {listed(before, most=12)}."
    return f"{named(topic)} is open, so you can go to it whenever you like."


def _worded(reason: Reason) -> str:
    return reason.text.format(listed(reason.topics))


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
