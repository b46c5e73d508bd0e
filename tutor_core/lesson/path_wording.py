"""A walked path, hop by hop, in a student's words."""

from collections.abc import Iterator, Sequence

from tutor_core.course import Material, Topic
from tutor_core.lesson.turn import Turn
from tutor_core.lesson.wording import named
from tutor_core.resources.course_graph import RELATIONS
from tutor_core.resources.ranking import Recommendation

# In each, {to} is the node that the hop leads to.
_FIRST_HOPS = {
    "asked about": ("You asked about {to}",),
    "needs for what was asked": ("{to} is on the way to {asked}",),
    "struggles with": ("{to} has been hard going", "{to} hasn't clicked yet"),
    "is learning": ("You're working on {to}", "You're in the middle of {to}"),
    "has begun": ("You've made a start on {to}", "You have {to} still to finish"),
    "comes next to": ("{to} comes next for you", "Your next topic is {to}"),
    "aims at": ("{to} is your goal", "You're aiming for {to}"),
    "needs for the goal": ("{to} is on the way to your goal", "Your goal needs {to}"),
    "should review": ("{to} is due for review", "It's time to refresh {to}"),
    "is ready for": ("You're free to start {to}", "You could start on {to}"),
    "has finished": ("You've been through {to}", "You've covered {to}"),
    "likes": ("You like {to}",),
    "used": ("You've seen {to}",),
    "browses": ("I looked through the rest of the course",),
}
_MIDDLE_HOPS = {
    "builds on": ", which builds on {to}",
    "leads to": ", which leads on to {to}",
    "is part of": ", from {to}",
}
# Here {topic} is the material's own, and {does} is what the material does for it.
_LAST_HOPS = {
    "has": "This {does}.",
    "is the format of": "This one is on {topic}, and {does}.",
    "lists": "This is on {topic}, and {does}.",
    "goes on in": "This is the part that follows it.",
    "popular": "Other students often pick this on {topic}.",
    "often used with": "Students who picked that often picked this too, on {topic}.",
    "often followed by": "Students who picked that often went on to this, on {topic}.",
}
_FORMATS = {"<text>": "to read", "<picture>": "pictures", "<video>": "videos"}
_BY_DEPTH = {
    "sub": "takes it one piece at a time",
    "auxiliary": "firms up what it rests on",
    "supplementary": "puts it in the plainest way",
}
_BY_KIND = {
    "example": ("works through an example", "shows the idea at work"),
    "puzzle": ("gives you something to puzzle out", "lets you test the idea"),
    "exercise": ("lets you try it yourself", "gives you some practice"),
    "video": ("shows the idea in motion", "lets you watch it happen"),
    "picture": ("shows the idea in a picture", "lets you see it at a glance"),
    "text": ("adds to the main explanation", "goes with the main explanation"),
}


def reasons(turn: Turn, found: Sequence[Recommendation], asked: Topic | None) -> Iterator[str]:
    """A way that has just been told is not told again."""
    told = []
    for place, each in enumerate(found):
        topic, material = turn.classroom.library.course.materials[each.resource]
        variant = len(turn.learner.offered) + turn.learner.questions_asked + place
        way, (last, _) = each.path[:-1], each.path[-1]
        does = _what_it_does(topic, material, variant)
        ending = _LAST_HOPS[RELATIONS[last]].format(topic=named(topic), does=does)
        if way in told and RELATIONS[last] == "has":
            yield f"Also on {named(topic)}: this {does}." if place == 1 else f"More on {named(topic)}: this one {does}."
        else:
            openings = _FIRST_HOPS[RELATIONS[way[0][0]]]
            hops = [openings[variant % len(openings)], *(_MIDDLE_HOPS[RELATIONS[relation]] for relation, _ in way[1:])]
            said = (
                hop.format(to=_name(turn, node), asked=asked and named(asked))
                for hop, (_, node) in zip(hops, way, strict=True)
            )
            yield f"{''.join(said)}. {ending}"
        told.append(way)


def _name(turn: Turn, node: int) -> str:
    course = turn.classroom.library.course
    if node < course.graph.resources:
        topic, material = course.materials[node]
        return f"“{material.title or topic.label}”"
    name = course.graph.names[node]
    return named(turn.course.topics[name]) if name in turn.course.topics else _FORMATS.get(name, "")


def _what_it_does(topic: Topic, material: Material, variant: int) -> str:
    if material.depth != "basic":
        return _BY_DEPTH[material.depth]
    if len(topic.reading) > 1 and material in topic.reading:
        return f"is part {topic.reading.index(material) + 1} of {len(topic.reading)}"
    if material is topic.explanation("basic"):
        return "explains the main idea"
    return _BY_KIND[material.format if material.type == "theory" else material.type][variant % 2]
