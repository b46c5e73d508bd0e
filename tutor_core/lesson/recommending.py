"""“What should I read next?”: three unseen materials, each with the path that led to it."""

import re
from collections.abc import Sequence
from functools import partial

from tutor_core.course import Topic
from tutor_core.learner.events import Offer, ResourcesOffered
from tutor_core.lesson.flow import resume
from tutor_core.lesson.format_words import format_named_in
from tutor_core.lesson.materials import material_choice
from tutor_core.lesson.moves import Move
from tutor_core.lesson.path_wording import reasons
from tutor_core.lesson.shortlist import ASKS_WHY
from tutor_core.lesson.study_requests import waits_for_check
from tutor_core.lesson.subjects import subject_of, topics_named
from tutor_core.lesson.turn import Choice, Turn
from tutor_core.lesson.wording import CONTINUE, listed, named
from tutor_core.resources.library import COURSE_REACH
from tutor_core.resources.needs import seeker_of
from tutor_core.resources.ranking import Recommendation
from tutor_core.resources.ranking import recommend as walk
from tutor_core.vocabulary import Format

_RECOMMENDED = 3
# After this many more questions, asking is no longer asking again.
_QUESTIONS_UNTIL_AFRESH = 3
_NAMES_A_SUBJECT = re.compile(r"\b(?:on|about) (?!(?:th(?:is|at|ese|e)|it|here|my|what|today|next|now)\b)\w", re.I)
_HOW_THEY_ARE_CHOSEN = (
    "I start from where you are: what you're learning, what has been hard, your goal and what you like to pick. "
    "From there I follow the course's links to what you haven't seen. The line under each says how I got to it."
)


def recommend(turn: Turn, move: Move) -> None:
    if waits_for_check(turn):
        return
    if turn.learner.offered and ASKS_WHY.search(move.text):
        turn.say("notice", _HOW_THEY_ARE_CHOSEN)
        resume(turn)
        return
    library, wanted = turn.classroom.library, _format_wanted(turn, move)
    graph, policy, policy_name, _ = library.live
    asked = subject_of(turn, move) if topics_named(turn, move) or (turn.learner.lookup and move.text) else None
    plan, earlier = turn.classroom.planner(turn.standing), _just_offered(turn)
    seeker_after = partial(seeker_of, library.course, graph, turn.standing, plan.topic if plan else None, asked, wanted)
    seeker = seeker_after()
    # Typed words get the best there is, unless that would be no news. A button asks for others.
    wants_others = bool(earlier) and not move.text
    found = [] if wants_others else next(walk(graph, policy, [seeker], _RECOMMENDED, COURSE_REACH))
    if wants_others or (earlier and _were_offered(found, earlier) and not wanted):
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
    turn.record(ResourcesOffered(offers=tuple(offers), policy=policy_name, turn=turn.number))
    choices = _choices(turn, found)
    lines = zip(choices, reasons(turn, found, asked), strict=True)
    listing = "\n".join(
        f"{'-' if turn.learner.question else f'{number}.'} **{choice.label}**  \n   {why}"
        for number, (choice, why) in enumerate(lines, 1)
    )
    turn.say("resources", _unmet(turn, move, found, asked, wanted) or _opening(turn, found, asked, earlier), listing)
    turn.offer(choices)
    assert seeker.suits is not None
    if (seeker.suits[: graph.resources] > 0).sum() > len(found):
        turn.offer([Choice("Suggest others", Move(intent="recommend", topic=asked.id if asked else None))])
    # The lesson's own buttons would be more materials, and muddle what was on offer.
    turn.offer([CONTINUE]) if turn.learner.lesson and not turn.learner.question else resume(turn)


def _format_wanted(turn: Turn, move: Move) -> Format | None:
    """“Something to read” asks for no format, and nor does a word of a title, as in “box plots”."""
    titles = " ".join(topic.title for topic in topics_named(turn, move)).casefold()
    wanted = format_named_in(
        " ".join(w for w in move.text.casefold().split() if len(w) < 4 or w.strip("?.!") not in titles)
    )
    return None if wanted == "text" else wanted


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


def _unmet(turn: Turn, move: Move, found: Sequence[Recommendation], asked: Topic | None, wanted: Format | None) -> str:
    materials = turn.classroom.library.course.materials
    if wanted and all(materials[each.resource][1].format != wanted for each in found):
        return f"I have no new {wanted} for you just now, but you could try:"
    if not asked and _NAMES_A_SUBJECT.search(move.text):
        return "I can't match that to a topic of this course. For where you are now, you could try:"
    return ""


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
