"""One student: their progress day by day, their mastery of each topic, their planned path and their style."""

from collections import Counter
from datetime import date, timedelta

from sqlalchemy import select

from tutor_core.class_view.cells import State, layout_of, mastered_count, row_of
from tutor_core.class_view.grid import cell_at
from tutor_core.class_view.mastery_rows import standing_today
from tutor_core.class_view.tallies import IS_TELLING
from tutor_core.learner.preferences import style_of
from tutor_core.learner.standing import Standing
from tutor_core.lesson.classroom import Classroom
from tutor_core.planning.path import path_ahead
from tutor_core.storage.records import Student
from tutor_core.storage.store import Store
from tutor_core.storage.tables import answers, milestones
from tutor_core.style import CLEAR_STYLE, PAIRS
from tutor_core.values import Value
from tutor_core.vocabulary import Mode

_MOST_PERIODS = 60
_MOST_AHEAD = 8
_LEANING_FROM = 0.7
_PICKS = {
    "verbal": "written explanations over pictures and videos",
    "visual": "pictures and videos over written explanations",
    "activist": "puzzles over worked examples",
    "reflector": "worked examples over puzzles",
    "theorist": "theory over exercises",
    "pragmatist": "exercises over theory",
    "sequential": "the suggested topic over jumping about",
    "global": "their own topics over the suggested one",
}


class Period(Value):
    start: date
    right: int
    wrong: int
    mastered: int
    """How many topics, at its end."""


class TopicStanding(Value):
    id: str
    title: str
    assessed: bool
    state: State
    mastery: float | None
    tries: int
    rights: int


class Leaning(Value):
    style: str
    picks: str
    chance: float
    is_clear: bool
    is_stated: bool


class PlannedPath(Value):
    topic: str
    mode: Mode
    reason: str
    then: tuple[str, ...]
    is_learned: bool


class StudentView(Value):
    id: str
    name: str
    mastered: int
    assessed: int
    topics: tuple[TopicStanding, ...]
    days_in_period: int
    periods: tuple[Period, ...]
    leanings: tuple[Leaning, ...]
    picks: int
    routes: int
    """How many choices of topic the style rests on."""
    asked_for: str | None
    """The format that they have asked for in words."""
    current: str | None
    goal: str | None
    plan: PlannedPath | None
    """These three name topics by their titles."""


def student_view(store: Store, classroom: Classroom, student: Student) -> StudentView:
    standing, layout = standing_today(classroom, store.snapshot(student)[1]), layout_of(classroom.course)
    tries = select(*answers.c["at", "topic", "verdict"]).where(answers.c.student_id == student.id, *IS_TELLING)
    reached = select(*milestones.c["at", "mastered"]).where(milestones.c.student_id == student.id)
    by_day, by_topic = Counter[tuple[date, bool]](), Counter[tuple[str, bool]]()
    with store.reading() as connection:
        for at, topic, verdict in connection.execute(tries):
            by_day[at.date(), verdict == "correct"] += 1
            by_topic[classroom.lineage.topics.now(topic), verdict == "correct"] += 1
        mastered_on = {at.date(): count for at, count in connection.execute(reached.order_by("turn_number"))}
    cells, (days_in_period, periods) = row_of(standing)["cells"], _periods(by_day, mastered_on)
    return StudentView(
        id=student.id,
        name=student.name,
        mastered=mastered_count(standing.learner, layout),
        assessed=len(layout.assessed),
        topics=tuple(
            TopicStanding(
                id=topic.id,
                title=topic.title,
                assessed=topic.id in layout.assessed,
                tries=by_topic[topic.id, True] + by_topic[topic.id, False],
                rights=by_topic[topic.id, True],
                **dict(cell_at(cells, position)),
            )
            for position, topic in enumerate(classroom.course.topics.values())
        ),
        days_in_period=days_in_period,
        periods=periods,
        leanings=_leanings(standing),
        picks=len(standing.learner.picks),
        routes=len(standing.learner.jumps),
        asked_for=standing.learner.preferred_format,
        current=_title(standing, standing.learner.lesson.topic if standing.learner.lesson else None),
        goal=_title(standing, standing.learner.goal),
        plan=_planned_path(classroom, standing),
    )


def _title(standing: Standing, topic: str | None) -> str | None:
    return standing.course.topics[topic].title if topic and topic in standing.course.topics else None


def _planned_path(classroom: Classroom, standing: Standing) -> PlannedPath | None:
    if (path := path_ahead(standing, classroom.planner, _MOST_AHEAD)) is None:
        return None
    return PlannedPath(
        topic=path.next.topic.title,
        mode=path.next.mode,
        reason=path.reason.text.format(" and ".join(topic.title for topic in path.reason.topics)),
        then=tuple(topic.title for topic in path.then),
        is_learned=path.next.plans_reviews,
    )


def _periods(by_day: Counter[tuple[date, bool]], mastered_on: dict[date, int]) -> tuple[int, tuple[Period, ...]]:
    """From their first day of work to their last: by the day, or by so many weeks as keep them few."""
    days = sorted({day for day, _ in by_day} | set(mastered_on))
    if not days:
        return 1, ()
    span = (days[-1] - days[0]).days + 1
    length = 1 if span <= _MOST_PERIODS else 7 * -(-span // (7 * _MOST_PERIODS))
    periods, mastered = [], 0
    for offset in range(0, span, length):
        start = days[0] + timedelta(offset)
        within = [day for day in days if 0 <= (day - start).days < length]
        for day in within:
            mastered = mastered_on.get(day, mastered)
        right, wrong = (sum(by_day[day, is_right] for day in within) for is_right in (True, False))
        periods.append(Period(start=start, right=right, wrong=wrong, mastered=mastered))
    return length, tuple(periods)


def _leanings(standing: Standing) -> tuple[Leaning, ...]:
    beliefs = style_of(standing.learner, standing.style)
    likelier = (max(pair, key=beliefs.__getitem__) for pair in PAIRS)
    return tuple(
        Leaning(
            style=style,
            picks=_PICKS[style],
            chance=beliefs[style],
            is_clear=beliefs[style] >= CLEAR_STYLE,
            is_stated=style in standing.learner.stated_style,
        )
        for style in likelier
        if beliefs[style] >= _LEANING_FROM
    )
