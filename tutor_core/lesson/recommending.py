"""“What should I read next?”: three unseen materials, each with the path that led to it."""

import re
from collections.abc import Sequence
from functools import partial

from tutor_core.course import Topic
from tutor_core.learner.events import Offer, ResourcesOffered
from tutor_core.lesson.flow import resume
from tutor_core.lesson.materials import material_choice
from tutor_core.lesson.moves import Move
from tutor_core.lesson.path_wording import reasons
from tutor_core.lesson.study_requests import waits_for_check
from tutor_core.lesson.subjects import subject_of, topics_named
from tutor_core.lesson.turn import Choice, Turn
from tutor_core.lesson.wording import CONTINUE, listed, named
from tutor_core.resources.library import COURSE_REACH
from tutor_core.resources.needs import seeker_of
from tutor_core.resources.ranking import Recommendation
from tutor_core.resources.ranking import recommend as walk

_RECOMMENDED = 3
# After this many more questions, asking is no longer asking again.
_QUESTIONS_UNTIL_AFRESH = 3
_BY_NUMBER = re.compile(
    r"(?:(?:i'?ll take|open|show me|the|number|no|option)\W*)*(?:(1|1st|first)|(2|2nd|second)|(3|3rd|third))"
    r"(?:\W+(?:one|please|pls))*"
)


def recommend(turn: Turn, move: Move) -> None:
    if waits_for_check(turn):
        return
    library = turn.classroom.library
    graph, policy, policy_name, _ = library.live
    asked = subject_of(turn, move) if topics_named(turn, move) or (turn.learner.lookup and move.text) else None
    plan, earlier = turn.classroom.planner(turn.standing), _just_offered(turn)
    seeker_after = partial(seeker_of, library.course, graph, turn.standing, plan.topic if plan else None, asked)
    seeker = seeker_after()
    (found,) = walk(graph, policy, [seeker], _RECOMMENDED, COURSE_REACH)
    # Typed words get the best there is, unless that would be no news. A button asks for others.
    if earlier and (not move.text or _were_offered(found, earlier)):
        (found,) = walk(graph, policy, [seeker_after(earlier)], _RECOMMENDED, COURSE_REACH)
    else:
        earlier = []
    if not found:
        turn.say("resources", _nothing_new(turn))
        resume(turn)
        return

    offers = (
        Offer(
            resource=graph.names[each.resource],
            path=tuple(name for relation, node in each.path for name in (graph.relations[relation], graph.names[node])),
            chance=round(each.chance, 6),
        )
        for each in found
    )
    turn.record(ResourcesOffered(offers=tuple(offers), policy=policy_name))
    choices = _choices(turn, found)
    lines = zip(choices, reasons(turn, found, asked), strict=True)
    listing = "\n".join(f"{number}. **{choice.label}**  \n   {why}" for number, (choice, why) in enumerate(lines, 1))
    turn.say("resources", _opening(turn, found, asked, earlier), listing)
    turn.offer(choices)
    assert seeker.suits is not None
    if (seeker.suits[: graph.resources] > 0).sum() > len(found):
        turn.offer([Choice("Suggest others", Move(intent="recommend", topic=asked.id if asked else None))])
    # The lesson's own buttons would be more materials, and muddle what was on offer.
    turn.offer([CONTINUE]) if turn.learner.lesson and not turn.learner.question else resume(turn)


def typed_pick(turn: Turn, move: Move) -> Move | None:
    """A number or title from the latest three, as if its button was pressed. An open question has first claim."""
    learner, words = turn.learner, move.text.casefold().strip(' #.!"“”')
    if learner.question or not (words and learner.offered):
        return None
    latest, library = learner.offered[-1], turn.classroom.library
    numbered = _BY_NUMBER.fullmatch(words) if latest.questions_asked == learner.questions_asked else None
    for place, node in enumerate(map(library.node, latest.resources), 1):
        if node is not None:
            topic, material = library.course.materials[node]
            choice = material_choice(topic, material)
            if numbered[place] if numbered else words in (choice.label.casefold(), material.title.casefold()):
                return choice.move.but(intent="recommend")
    return None


def _just_offered(turn: Turn) -> list[list[int]]:
    learner, node = turn.learner, turn.classroom.library.node
    recent = (
        each for each in learner.offered if learner.questions_asked - each.questions_asked < _QUESTIONS_UNTIL_AFRESH
    )
    return [[found for found in map(node, each.resources) if found is not None] for each in recent]


def _were_offered(found: Sequence[Recommendation], earlier: list[list[int]]) -> bool:
    return all(any(each.resource in nodes for nodes in earlier) for each in found)


def _choices(turn: Turn, found: Sequence[Recommendation]) -> list[Choice]:
    pairs = [turn.classroom.library.course.materials[each.resource] for each in found]
    choices = [material_choice(*pair) for pair in pairs]
    labels = [choice.label for choice in choices]
    return [
        Choice(f"{label} ({topic.label})" if labels.count(label) > 1 else label, move.but(intent="recommend"))
        for (topic, _), (label, move, _) in zip(pairs, choices, strict=True)
    ]


def _opening(turn: Turn, found: Sequence[Recommendation], asked: Topic | None, earlier: list[list[int]]) -> str:
    if _were_offered(found, earlier):
        return "I have nothing fresh to suggest, but you haven't opened " + ("these yet:" if found[1:] else "this yet:")
    if asked and turn.standing.status(asked) == "locked":
        return f"{named(asked)} is locked until you have {listed(turn.standing.missing(asked))}. Meanwhile:"
    if asked and all(turn.classroom.library.course.materials[each.resource][0] is not asked for each in found):
        return f"I have nothing more on {named(asked)} itself, but you could try:"
    if len(found) < _RECOMMENDED:
        return f"Of what is open to you, only {'these two are' if found[1:] else 'this is'} still unseen:"
    if earlier:
        return ("Here are some others:", "Or you could try these:", "A few more for you:")[len(earlier) % 3]
    return turn.vary("Here are three that you haven't seen:", "I'd pick these three for you:", "Try one of these next:")


def _nothing_new(turn: Turn) -> str:
    if not turn.classroom.library.course.materials:
        return "This course has nothing to read: it teaches through its questions."
    if any(topic.materials for topic in turn.standing.having("locked")):
        return "You've seen everything in the topics that are open to you. There will be more as others unlock."
    return "You've seen everything that this course has to read and watch."
