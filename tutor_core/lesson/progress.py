"""A student's progress: as data for the topic map, and in words."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cache

from tutor_core.course import Topic
from tutor_core.learner.preferences import Preference, preferences_of, style_of
from tutor_core.learner.reading import parts_read
from tutor_core.learner.standing import Standing
from tutor_core.lesson.aids import has_materials
from tutor_core.lesson.classroom import style_button, topic_button
from tutor_core.lesson.endings import topics_read
from tutor_core.lesson.flow import resume
from tutor_core.lesson.moves import Move
from tutor_core.lesson.plans import place_in_words, plan_in_words, reason_in_words
from tutor_core.lesson.reading import reading_so_far
from tutor_core.lesson.style_talk import MY_STYLE, describe_style, in_words
from tutor_core.lesson.subjects import has_cue, topics_named
from tutor_core.lesson.turn import Turn
from tutor_core.lesson.wording import (
    ANOTHER_TOPIC,
    RESUME_PLACEMENT,
    REVIEW,
    SET_GOAL,
    WHAT_TO_READ,
    counted,
    in_days,
    listed,
    named,
    open_button,
)
from tutor_core.mastery.evidence import LEARNED_AT
from tutor_core.planning import path_to
from tutor_core.style import Style
from tutor_core.style.words import LABELS, RESET_LABEL
from tutor_core.values import Value
from tutor_core.vocabulary import Status

_GETTING_THERE = 0.4
_MOST_DESCRIBED = 4
_MOST_AHEAD = 8
_ABOUT_STYLE = re.compile(r"\b(?:sty?le|stlye|learner|how i (?:like to )?learn|preferences?)\b", re.IGNORECASE)


class TopicProgress(Value):
    id: str
    title: str
    mastery: float
    status: Status
    requires: tuple[str, ...]
    suggests: tuple[str, ...]
    button: str
    assessed: bool
    """Whether it has questions. Without any, nothing is known of mastery."""
    read: int
    parts: int
    placed: bool
    """Placement skipped it, and no check has confirmed that yet."""
    review_in: int | None
    """In days. 0 is due."""
    summary: str
    """How well it is known, in a few words."""


class StyleChoice(Value):
    label: str
    button: str
    chosen: bool = False


class StyleInWords(Value):
    text: str
    style: Style | None
    stated: bool
    choices: tuple[StyleChoice, ...]


class Progress(Value):
    name: str
    topics: tuple[TopicProgress, ...]
    style: dict[str, float]
    preferences: tuple[StyleInWords, ...]
    reset_style: StyleChoice | None
    current: str | None
    goal: str | None


_RESET = StyleChoice(label=RESET_LABEL, button=style_button("reset"))


def progress_of(name: str, standing: Standing) -> Progress:
    learner, topics = standing.learner, standing.course.topics
    return Progress(
        name=name,
        topics=tuple(_topic_progress(standing, topic) for topic in topics.values()),
        style=style_of(learner, standing.style),
        preferences=tuple(map(_style_in_words, preferences_of(learner, standing.style))),
        reset_style=_RESET if learner.stated_style or learner.preferred_format else None,
        current=learner.lesson.topic if learner.lesson and learner.lesson.topic in topics else None,
        goal=learner.goal if learner.goal in topics else None,
    )


def _topic_progress(standing: Standing, topic: Topic) -> TopicProgress:
    assessed, record = bool(topic.practice()), standing.learner.record(topic.id)
    read, parts = parts_read(topic, record)
    return TopicProgress(
        id=topic.id,
        title=topic.title,
        mastery=round(standing.mastery[topic.id], 6) if assessed else 0,
        status=standing.status(topic),
        requires=topic.requires,
        suggests=topic.suggests,
        button=topic_button(topic.id),
        assessed=assessed,
        read=read,
        parts=parts,
        placed=record.placed,
        review_in=standing.days_to_review(topic),
        summary=_summary(standing, topic),
    )


@cache
def _style_in_words(preference: Preference) -> StyleInWords:
    pair, style, is_stated = preference
    choices = (StyleChoice(label=LABELS[each], button=style_button(each), chosen=each == style) for each in pair)
    return StyleInWords(text=in_words(preference), style=style, stated=is_stated, choices=tuple(choices))


def _summary(standing: Standing, topic: Topic) -> str:
    record, days = standing.learner.record(topic.id), standing.days_to_review(topic)
    if days is not None:
        return f"{'check' if record.placed else 'review'} {in_days(days)}"
    if not topic.practice() or standing.status(topic) != "learning":
        return ""
    mastery = standing.mastery[topic.id]
    if mastery >= LEARNED_AT:
        return "nearly there"
    if record.reopened:
        return "needs another look"
    return "getting there" if mastery >= _GETTING_THERE else "early days"


def report_progress(turn: Turn, move: Move) -> None:
    if has_cue(turn, move, _ABOUT_STYLE):
        describe_style(turn)
        resume(turn)
        return
    standing = turn.standing
    mastered = len(standing.having("mastered", "review"))
    assessed = sum(bool(topic.practice()) for topic in turn.course.topics.values())
    which = " with questions" if assessed < len(turn.course.topics) else ""
    preferences = [in_words(each) for each in preferences_of(turn.learner, standing.style) if each.style]
    turn.say(
        "progress",
        *(_on_one(standing, topic) for topic in topics_named(turn, move)[:1] if topic.practice()),
        f"You've mastered {mastered} of {counted(assessed, 'topic')}{which}." if assessed else topics_read(turn),
        "\n".join(f"- {line}" for line in _lines(turn)),
        plan_in_words(turn, most=3),
        " ".join(f"{preference}." for preference in preferences),
    )
    can_review = any(standing.days_to_review(topic) is not None for topic in turn.course.topics.values())
    turn.offer([RESUME_PLACEMENT] * (turn.learner.placement.stage == "paused"))
    turn.offer([ANOTHER_TOPIC, SET_GOAL, *[REVIEW] * can_review, MY_STYLE])
    turn.offer([WHAT_TO_READ] * has_materials(turn.course))
    resume(turn)


def describe_plan(turn: Turn, move: Move) -> None:
    lesson, goal = turn.learner.lesson, turn.course.topics.get(turn.learner.goal or "")
    asked = [topic for topic in topics_named(turn, move)[:1] if not (lesson and lesson.topic == topic.id)]
    last = f"After {named(turn.topic)}, I have" if lesson else "I have"
    said = [reason_in_words(turn), plan_in_words(turn, _MOST_AHEAD) or f"{last} nothing new to teach you."]
    aim = f"Your goal is {named(goal)}." if goal and named(goal) not in "".join(said) else ""
    turn.say("progress", *(place_in_words(turn, topic) for topic in asked), aim, *said)
    turn.offer([*map(open_button, asked), ANOTHER_TOPIC, SET_GOAL])
    resume(turn)


def _lines(turn: Turn) -> Iterator[str]:
    standing, goal = turn.standing, turn.learner.goal
    placed = [topic for topic in turn.course.topics.values() if turn.learner.record(topic.id).placed]
    begun = [topic for topic in standing.having("learning") if topic not in placed]
    read = [topic for topic in begun if not topic.practice() and standing.is_settled(topic.id)]
    learning = [topic for topic in begun if topic not in read]
    described = [topic for topic in learning if topic.practice()][:_MOST_DESCRIBED]
    done = {"Mastered": standing.having("mastered"), "Skipped by placement, to confirm later": placed, "Read": read}
    yield from _groups(done | {"Due for review": standing.due})
    for topic in described:
        yield f"In progress: {named(topic)}, {_summary(standing, topic)}{_figure(standing, topic)}"
    others = [topic for topic in learning if topic not in described]
    yield from _groups(
        {"Also begun" if described else "In progress": others, "Ready to start": standing.having("ready")}
    )
    if turn.learner.lesson and (so_far := reading_so_far(turn, turn.topic)):
        yield f"Now: {named(turn.topic)}{so_far}"
    if not standing.due and (waits := list(filter(None, map(standing.days_to_review, turn.course.topics.values())))):
        yield f"Next review: {in_days(min(waits))}"
    if goal and goal in turn.course.topics:
        path = path_to(standing, goal)
        left = f"with {counted(len(path), 'topic')} to go" if path else "which placement has skipped"
        yield f"Your goal: {named(turn.course.topics[goal])}, {left}"


def _groups(groups: Mapping[str, Sequence[Topic]]) -> Iterator[str]:
    return (f"{heading}: {listed(topics)}" for heading, topics in groups.items() if topics)


def _on_one(standing: Standing, topic: Topic) -> str:
    record, summary = standing.learner.record(topic.id), _summary(standing, topic)
    if record.placed:
        return f"Placement skipped {named(topic)}, and it is yet to be confirmed: {summary}."
    if record.confirmed:
        return f"You've mastered {named(topic)}{_figure(standing, topic)}{summary and f': {summary}'}."
    return (
        f"{named(topic)}: {summary}{_figure(standing, topic)}." if summary else f"You haven't started {named(topic)}."
    )


def _figure(standing: Standing, topic: Topic) -> str:
    """Before any answer there is only the prior, which would read as a score."""
    if standing.learner.record(topic.id).trace.is_blank:
        return ""
    return f" (I'm {min(99, round(100 * standing.mastery[topic.id]))}% sure that you know it)"
