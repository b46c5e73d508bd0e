"""The student asks to be shown something: an example, a puzzle, another explanation or format, or more practice."""

import re
from collections.abc import Callable

from tutor_core.course import Material, Topic
from tutor_core.learner.events import FormatPreferred
from tutor_core.learner.preferences import traits_of
from tutor_core.lesson.aids import is_reading, other_tellings
from tutor_core.lesson.asking import ask, close_question, show_question
from tutor_core.lesson.flow import enter_topic, practise_again, resume, skip_reading
from tutor_core.lesson.format_words import format_named_in
from tutor_core.lesson.materials import (
    by_style,
    material_choice,
    recommended_with,
    record_pick,
    show_material,
    unseen_materials,
    work_an_example,
)
from tutor_core.lesson.moves import Move
from tutor_core.lesson.navigation import explain_lock
from tutor_core.lesson.question_bank import any_problem
from tutor_core.lesson.style_talk import state_style
from tutor_core.lesson.subjects import subject_ahead, subject_of
from tutor_core.lesson.turn import Turn
from tutor_core.lesson.visits import ask_practice, read_on
from tutor_core.lesson.wording import ASK_INSTRUCTOR, named
from tutor_core.style import PAIRS, Traits
from tutor_core.vocabulary import DEPTHS

_LASTING = re.compile(r"prefer|learner|person|from now on|always|learn (?:best|better)|no more|hate|don.?t like", re.I)


def open_material(turn: Turn, move: Move) -> None:
    topic = turn.course.topics.get(move.topic or "")
    material = next((m for m in topic.materials if m.id == move.material), None) if topic else None
    is_recommended = move.intent == "recommend"
    if is_recommended and waits_for_check(turn):
        return
    if topic and material:
        _present(turn, topic, material, is_recommended)
    else:
        turn.say("notice", "That is no longer part of the course.")
        resume(turn)


def example(turn: Turn, move: Move) -> None:
    topic, question = subject_of(turn, move), turn.learner.question
    fitting = turn.learner.lookup.example if turn.learner.lookup else None
    unseen = sorted(unseen_materials(turn, topic), key=lambda material: material.id != fitting)
    written = _first(unseen, lambda material: material.type == "example")
    # With a template open, one just like it helps more than the topic's standard example.
    asked = turn.course.questions.get(question.problem.question) if question else None
    wants_sibling = asked is not None and asked.is_template and asked in topic.practice(asked.depth)
    if written and not wants_sibling:
        _present(turn, topic, written)
        return
    if work_an_example(turn, topic, asked.depth if asked and wants_sibling else "basic"):
        record_pick(turn, topic, Traits(type="example"), written)
    elif repeat := _first(list(topic.materials), lambda material: material.type == "example"):
        show_material(turn, topic, repeat)
    else:
        hints = " This question has a hint, though." if question and question.has_hint_left else ""
        turn.say("notice", f"I have no example for {named(topic)}.{hints}")
    resume(turn)


def puzzle(turn: Turn, move: Move) -> None:
    topic = subject_of(turn, move)
    if found := _first(unseen_materials(turn, topic), lambda material: material.type == "puzzle"):
        _present(turn, topic, found)
    else:
        turn.say("notice", f"I have no new puzzle on {named(topic)}.")
        resume(turn)


def explain_again(turn: Turn, move: Move) -> None:
    topic = subject_of(turn, move)
    main = topic.explanation("basic")
    unseen = other_tellings(turn, topic)
    unseen = unseen if topic.reading else by_style(turn, unseen)
    # The concept itself, then each simpler telling, then whatever else is left.
    unseen.sort(key=lambda m: (m is not main, m.depth == "basic", DEPTHS.index(m.depth)))
    if unseen:
        show_material(turn, topic, unseen[0])
    elif not work_an_example(turn, topic):
        lack = (
            f"I have no other way to put {named(topic)}." if topic.materials else f"{named(topic)} has only questions."
        )
        advice = "Ask me about the part that is unclear, or ask" if topic.materials else "For an explanation, ask"
        turn.say("notice", f"{lack} {advice} your instructor.")
        turn.offer([ASK_INSTRUCTOR])
    resume(turn)


def prefer_format(turn: Turn, move: Move) -> None:
    topic, wanted = subject_of(turn, move), format_named_in(move.text)
    if wanted == "text" and is_reading(turn, topic):
        # To someone who is reading, these words are about the reading, and not about its format.
        skip_reading(turn) if "skip" in move.text.casefold() else read_on(turn)
        return
    if wanted and _LASTING.search(move.text):
        state_style(turn, ["verbal" if wanted == "text" else "visual"], wanted)
    elif wanted and set(PAIRS[0]).isdisjoint(turn.learner.stated_style):
        # Once they have stated which they like, asking for one video does not take that back.
        turn.record(FormatPreferred(format=wanted))
    candidates = [m for m in (*unseen_materials(turn, topic), *by_style(turn, topic.materials)) if m.question is None]
    if found := _first(candidates, lambda material: material.format == wanted):
        _present(turn, topic, found)
        return
    is_elsewhere = any(m.format == wanted for other in turn.course.topics.values() for m in other.materials)
    promise = ", but I'll put those first wherever a topic has one" if is_elsewhere else ""
    lack = f"{named(topic)} has no {wanted}{promise}." if wanted else ""
    others = {material.format: material for material in reversed(candidates)}
    turn.say("notice", f"{lack} {'Here is what I have.' if others else ''}".strip() or "This topic has only questions.")
    turn.offer(material_choice(topic, material) for material in others.values())
    resume(turn)


def practice(turn: Turn, move: Move) -> None:
    topic = subject_ahead(turn, move)
    is_current = turn.learner.lesson is not None and turn.lesson.topic == topic.id
    if is_current and turn.learner.question and turn.learner.question.purpose != "lead":
        # A skip would end a review, and count as a miss in a check.
        can_skip = turn.learner.question.purpose not in ("check", "recall")
        show_question(turn, "Here's one that is waiting for you." + " Say “skip” for a different one." * can_skip)
    elif (turn.standing.is_settled(topic.id) and not turn.learner.record(topic.id).placed) or not topic.practice():
        practise_again(turn, topic)
    elif turn.standing.status(topic) == "locked":
        explain_lock(turn, topic)
    else:
        if not is_current:
            enter_topic(turn, topic, "practice")
        elif turn.learner.question:
            close_question(turn, "dropped")
        record_pick(turn, topic, Traits(type="exercise", interactivity="high"))
        ask_practice(turn, "" if is_current else f"Practising {named(topic)}.")


def _first(materials: list[Material], wanted: Callable[[Material], bool]) -> Material | None:
    return next(filter(wanted, materials), None)


def waits_for_check(turn: Turn) -> bool:
    """If a check or a review is running, says so and goes back to it."""
    if not (turn.learner.lesson and turn.lesson.stage in ("check", "recall")):
        return False
    turn.say("notice", f"Let's finish this {'check' if turn.lesson.stage == 'check' else 'review'} first.")
    resume(turn)
    return True


def _present(turn: Turn, topic: Topic, material: Material, is_recommended: bool = False) -> None:
    """Shows a material that the student chose, and asks its question if it has one."""
    problem = any_problem(turn, [turn.course.questions[material.question]]) if material.question else None
    if problem and waits_for_check(turn):
        return
    if material.id not in turn.learner.record(topic.id).shown:
        among = recommended_with(turn, topic, material) if is_recommended else None
        record_pick(turn, topic, traits_of(material), material, among)
    is_elsewhere = is_recommended and not (turn.learner.lesson and turn.lesson.topic == topic.id)
    show_material(turn, topic, material, before=f"From {named(topic)}:" * is_elsewhere)
    if problem is None:
        resume(turn)
        return
    if turn.learner.question:
        close_question(turn, "dropped")
    ask(turn, problem, "puzzle")
