"""What a learned planner may choose among. Whatever its weights, these rules keep the student moving toward the end."""

from collections.abc import Iterator, Sequence

from tutor_core.course import Topic
from tutor_core.learner.reading import unread
from tutor_core.learner.standing import Standing
from tutor_core.mastery.memory import FORGOTTEN_AFTER_DAYS
from tutor_core.planning.outline import outline_of
from tutor_core.planning.plain import is_mapped, on_the_way, open_topics
from tutor_core.planning.plan import MOST_OPEN, Option
from tutor_core.style import PAIRS

# Returns to finished topics, before the course has to move on.
MOST_DETOURS = 3
MOST_FINISHED = 14
MOST_TOPICS = MOST_OPEN + MOST_FINISHED


def offers(standing: Standing) -> list[Option]:
    """The plain planner's choice comes first, if it has one."""
    learner, opened = standing.learner, open_topics(standing)
    if opened and not (learner.last_topic or learner.form.topics):
        # Nothing is known of a newcomer, who starts where the course does.
        return [Option(opened[0].id)]
    if not opened and any(record.placed for name, record in learner.topics.items() if name in standing.course.topics):
        # What is left is to confirm those, which the lesson sees to.
        return []
    new = _worth_opening(standing, opened)
    found = [option for topic in new for option in _ways_in(standing, topic)]
    has_had_enough = learner.reviews.on(standing.day or 0).is_declined or (new and learner.detours >= MOST_DETOURS)
    return found if has_had_enough else [*found, *_returns(standing, new)]


def _worth_opening(standing: Standing, opened: Sequence[Topic]) -> list[Topic]:
    learner, needed, outline = standing.learner, on_the_way(standing), outline_of(standing.course)
    if not opened or not outline.is_assessed[outline.place[opened[0].id]]:
        # Reading shows nothing that could be planned by.
        return list(opened[:1])
    if not set(PAIRS[-1]).isdisjoint(learner.stated_style) or not is_mapped(standing.course):
        # The student has said how they like to go, or the author has given only an order.
        return list(opened[:1])
    first = opened[0]

    def is_as_good(topic: Topic) -> bool:
        times = learner.record(topic.id).times_set_aside
        is_resting = topic.id == learner.last_topic and times > 0
        is_early = any(not standing.is_settled(name) for name in topic.suggests)
        is_off_the_way = first.id in needed and topic.id not in needed
        is_stuck = times > learner.record(first.id).times_set_aside + 1
        return not (is_resting or is_early or is_off_the_way or is_stuck)

    return [first, *filter(is_as_good, opened[1:])][:MOST_OPEN]


def _ways_in(standing: Standing, topic: Topic) -> Iterator[Option]:
    yield Option(topic.id)
    # Notes that are meant to be read through are not passed over for questions.
    if _has_fresh_questions(standing, topic.id) and not unread(topic, standing.learner.record(topic.id)):
        yield Option(topic.id, "practise")


def _returns(standing: Standing, new: Sequence[Topic]) -> Iterator[Option]:
    """A topic that placement skipped is left to the lesson, which checks it when it is due."""
    learner, outline = standing.learner, outline_of(standing.course)
    toward_goal = outline.rests_on.get(learner.goal) if learner.goal and new else None
    finished = [
        name
        for name, record in learner.topics.items()
        if (record.confirmed or record.covered)
        and name in outline.place
        and (toward_goal is None or name in toward_goal)
        and _has_fresh_questions(standing, name)
    ]
    if len(finished) > MOST_FINISHED:
        finished = _neediest(standing, finished, new)
    # The same topic twice running would feel like a loop.
    latest = max(learner.form.topics, key=lambda name: learner.form.topics[name].position, default=None)
    for name in finished:
        record = learner.topics[name]
        if name != latest or not (new or finished[1:]):
            yield Option(name, "practise")
        if record.confirmed and record.memory and record.memory.day < (standing.day or 0):
            yield Option(name, "review")


def _neediest(standing: Standing, finished: Sequence[str], new: Sequence[Topic]) -> list[str]:
    """What the next topic builds on, and then by turns the worst answered and the longest overdue."""
    learner = standing.learner
    weakest = sorted(finished, key=lambda name: learner.form.on(name).level)
    stalest = sorted(finished, key=lambda name: memory.due if (memory := learner.topics[name].memory) else 0)
    needed = [name for topic in new[:1] for name in topic.prerequisites if name in finished]
    by_turns = (name for pair in zip(weakest, stalest, strict=True) for name in pair)
    return list(dict.fromkeys((*needed, *by_turns)))[:MOST_FINISHED]


def _has_fresh_questions(standing: Standing, topic: str) -> bool:
    outline, last = outline_of(standing.course), standing.learner.record(topic).trace.day
    if not outline.is_assessed[at := outline.place[topic]] or topic in standing.withdrawn:
        return False
    return outline.never_runs_out[at] or last is None or (standing.day or last) - last > FORGOTTEN_AFTER_DAYS
