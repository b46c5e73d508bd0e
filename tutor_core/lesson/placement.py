"""Placement: the most informative question each time, until it is clear where the student should start."""

import math
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from tutor_core.course import Topic
from tutor_core.learner.events import PlacementEnded, PlacementStarted
from tutor_core.learner.survey import LUCK_ALLOWED, Survey
from tutor_core.lesson.asking import ask
from tutor_core.lesson.endings import announce_next
from tutor_core.lesson.question_bank import least_asked_first, unseen_problem
from tutor_core.lesson.turn import Turn
from tutor_core.lesson.wording import PLACEMENT, RESUME_PLACEMENT, counted, listed, named
from tutor_core.mastery.evidence import others_known
from tutor_core.mastery.placement import Probe
from tutor_core.questions import Problem, Question

# These three bound a sitting.
MOST_QUESTIONS = 30
MOST_ON_A_TOPIC = 3
MOST_MISSES_IN_A_ROW = 8


class _Candidate(NamedTuple):
    topic: Topic
    question: Question
    probe: Probe


def is_placing(turn: Turn) -> bool:
    return turn.learner.placement.stage == "running"


def can_place(turn: Turn) -> bool:
    """Whether any topic has questions enough to be skipped on."""
    waiting = (topic for topic in turn.course.topics.values() if not turn.standing.is_settled(topic.id))
    return any(_askable(turn, topic, is_new_sitting=True) for topic in waiting)


def start_placement(turn: Turn) -> None:
    is_resumed = turn.learner.placement.stage == "paused"
    turn.record(PlacementStarted(is_resumed=is_resumed))
    introduction = (
        "Let's find where you should start. Each question depends on your answers so far, and I stop as soon as I'm "
        "sure. One try each, and no hints. “I don't know” is a fine answer, and tells me more than a guess."
    )
    continue_placement(turn, "Back to the placement. Your answers so far still count." if is_resumed else introduction)


def continue_placement(turn: Turn, introduction: str = "") -> None:
    survey, placement = Survey(turn.standing), turn.learner.placement
    in_doubt = [topic for topic in survey.in_doubt if topic.practice()]
    left = MOST_QUESTIONS - len(placement.answers)
    chosen = None
    if left > 0 and placement.misses_in_a_row < MOST_MISSES_IN_A_ROW:
        chosen = _most_informative(turn, survey, in_doubt, left)
    if chosen is None and left > 0 and not placement.is_beyond_luck:
        chosen = _most_informative(turn, survey, survey.known, left)
    if chosen is None:
        _finish(turn, survey, has_more=left <= 0 and bool(in_doubt))
        return
    (topic, _, probe), problem = chosen
    if introduction:
        turn.say("notice", introduction)
    total = len(turn.course.topics)
    so_far = f" ({total - max(len(in_doubt), 1)} of {counted(total, 'topic')} sorted)" if placement.answers else ""
    heading = f"**Placement question {len(placement.answers) + 1}**{so_far}: {topic.label}"
    ask(turn, problem, "placement", heading, expected=probe.expected(survey.beliefs[topic.id]))


def pause_placement(turn: Turn) -> None:
    """What is sure by now is skipped at once, as the student may never come back to it."""
    placed = _conclude(turn, Survey(turn.standing), is_paused=True)
    turn.say("notice", "The placement is paused, and your answers are kept.", _what_to_skip(placed))
    turn.offer([RESUME_PLACEMENT])


def _finish(turn: Turn, survey: Survey, has_more: bool) -> None:
    asked, placed = len(turn.learner.placement.answers), _conclude(turn, survey, is_paused=False)
    if placed:
        result = _what_to_skip(placed)
    elif any(map(turn.standing.is_settled, turn.course.topics)):
        result = "I found nothing more to skip. If you know a topic, say “test me on” and its name."
    else:
        result = "We'll start from the beginning, which is just what the lessons are for."
    if has_more:
        ending = f"That's {asked} questions, enough for one sitting."
    else:
        ending = f"That's the placement done, in {counted(asked, 'question')}." if asked else ""
    turn.say("progress", ending, result)
    turn.offer([PLACEMENT._replace(label="Go on with the placement")] * has_more)
    announce_next(turn)


def _conclude(turn: Turn, survey: Survey, is_paused: bool) -> list[Topic]:
    placed = survey.placed
    names = tuple(topic.id for topic in placed)
    turn.record(PlacementEnded(is_paused=is_paused, placed=names, day=turn.day, evidence=survey.evidence(placed)))
    return placed


def _what_to_skip(placed: list[Topic]) -> str:
    if not placed:
        return ""
    it, each = ("It counts", "it up later") if len(placed) == 1 else ("Each counts", "them up later, one at a time")
    later = f" {it} as mastered once you pass its short check. I'll bring {each}."
    skipped = named(placed[0]) if len(placed) == 1 else f"{len(placed)} topics: {listed(placed, most=12)}"
    return f"You can skip {skipped}.{later if any(topic.practice() for topic in placed) else ''}"


def _most_informative(
    turn: Turn, survey: Survey, topics: Iterable[Topic], left: int
) -> tuple[_Candidate, Problem] | None:
    """On a long course the earliest topics are sorted first, as they decide where the student starts."""
    by_topic = filter(None, (list(_candidates(turn, topic)) for topic in topics))
    while candidates := [candidate for own in islice(by_topic, left) for candidate in own]:
        candidates.sort(key=lambda each: -round(each.probe.information(survey.beliefs[each.topic.id]), 3))
        for candidate in candidates:
            if problem := unseen_problem(turn, candidate.question):
                return candidate, problem
    return None


def _candidates(turn: Turn, topic: Topic) -> Iterator[_Candidate]:
    questions = _askable(turn, topic)
    for question in least_asked_first(turn, turn.rng.sample(questions, len(questions))):
        item = turn.classroom.item(question.id)
        guess, slip, _ = turn.standing.model.rates(item)
        others = others_known(item.topics, topic.id, turn.standing.mastery)
        yield _Candidate(topic, question, Probe(others * (1 - slip) + (1 - others) * guess, guess))


def _askable(turn: Turn, topic: Topic, is_new_sitting: bool = False) -> list[Question]:
    """None if even right answers to them could be luck: a thin topic's few questions are kept for its lesson."""
    learner = turn.learner
    asked = [] if is_new_sitting else [answer.question for answer in learner.placement.on(topic.id)]

    def is_unused(question: Question) -> bool:
        record = learner.questions.get(question.id)
        return question.is_template or not (question.id in asked or (record and record.seen))

    questions, room = list(filter(is_unused, least_asked_first(turn, topic.practice()))), MOST_ON_A_TOPIC - len(asked)
    if room <= 0:
        return []
    lucks = (luck for q in questions for luck in [turn.classroom.item(q.id).kind.luck] * (room if q.is_template else 1))
    at_best = learner.placement.luck.get(topic.id, 1.0) * math.prod(sorted(lucks)[:room])
    return questions if at_best <= LUCK_ALLOWED else []
