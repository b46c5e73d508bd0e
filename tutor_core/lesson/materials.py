"""Showing materials, and ordering those on offer by the student's style."""

import re
from collections.abc import Sequence

from tutor_core.course import Material, Topic
from tutor_core.course.model import MOST_OFFERED
from tutor_core.learner.events import ExampleWorked, Helped, MaterialPicked, MaterialShown
from tutor_core.learner.preferences import taste_of, traits_of
from tutor_core.lesson.asking import answer_line, credit_line, statement, worked_solution
from tutor_core.lesson.moves import Intent, Move
from tutor_core.lesson.parts_wording import lettered, word_banks
from tutor_core.lesson.question_bank import any_problem, fresh_problem
from tutor_core.lesson.turn import Choice, Turn
from tutor_core.resources.course_graph import resource_id
from tutor_core.style import Pick, Traits, affinity
from tutor_core.vocabulary import Depth


def by_style(turn: Turn, materials: Sequence[Material]) -> list[Material]:
    """A format that the student asked for comes first, whatever the style says."""
    beliefs, preferred = taste_of(turn.learner, turn.standing.style), turn.learner.preferred_format
    return sorted(materials, key=lambda m: (m.format != preferred, -affinity(traits_of(m), beliefs)))


def unseen_materials(turn: Turn, topic: Topic, depth: Depth | None = None) -> list[Material]:
    shown = turn.learner.record(topic.id).shown
    return by_style(turn, [m for m in topic.materials if m.id not in shown and depth in (None, m.depth)])


def on_offer(turn: Turn, topic: Topic) -> list[Material]:
    """What the student may pick beside the main line: the rest of this depth, and of the basic one."""
    lesson = turn.learner.lesson
    depth = lesson.depth if lesson and lesson.topic == topic.id else "basic"
    here = [material for material in unseen_materials(turn, topic) if material.depth in (depth, "basic")]
    # A puzzle is no help to someone who has been taken down to something simpler.
    here = [material for material in here if material.type != "puzzle" or material.depth == depth]
    # One of each kind is kept before a second of any, so that style orders the offer and never hides a kind.
    first_of_its_kind = {traits_of(material): material.id for material in reversed(here)}.values()
    kept = sorted(here, key=lambda material: material.id not in first_of_its_kind)[:MOST_OFFERED]
    return [material for material in here if material in kept]


def material_choice(topic: Topic, material: Material) -> Choice:
    intents: dict[str, Intent] = {"example": "example", "puzzle": "puzzle", "exercise": "practice"}
    theory: Intent = "explain_again" if material.format == "text" else "prefer_format"
    kind = material.type if material.type != "theory" else "read" if material.format == "text" else material.format
    move = Move(intent=intents.get(material.type, theory), topic=topic.id, material=material.id)
    already_says_so = re.search(rf"\b{kind}s?\b", material.title, re.I)
    return Choice(material.title if already_says_so else f"{kind.capitalize()}: {material.title}", move)


def recommended_with(turn: Turn, topic: Topic, material: Material) -> list[Material]:
    """What is still unseen of the latest set in which it was recommended."""
    library = turn.classroom.library
    own = library.node(resource_id(topic.id, material.id))
    sets = (list(map(library.node, each.resources)) for each in reversed(turn.learner.offered))
    pairs = (library.course.materials[node] for node in next((s for s in sets if own in s), []) if node is not None)
    return [other for its_topic, other in pairs if other.id not in turn.learner.record(its_topic.id).shown]


def record_pick(
    turn: Turn, topic: Topic, chosen: Traits, material: Material | None = None, among: Sequence[Material] | None = None
) -> None:
    """By default it was picked among what the lesson has on offer."""
    among = on_offer(turn, topic) if among is None else among
    passed_over = tuple(traits_of(other) for other in among if other is not material)
    if passed_over:
        turn.record(MaterialPicked(pick=Pick(chosen=chosen, passed_over=passed_over)))


def show_material(turn: Turn, topic: Topic, material: Material, before: str = "", after: str = "") -> None:
    turn.record(MaterialShown(topic=topic.id, material=material.id))
    note_help(turn)
    turn.say(
        "lesson",
        before,
        f"### {material.title}",
        material.text,
        after,
        sources=[turn.classroom.source(topic, material)],
    )


def note_help(turn: Turn) -> None:
    if turn.learner.question and not turn.learner.question.helped:
        mention_cost_of_help(turn)
        turn.record(Helped())


def mention_cost_of_help(turn: Turn) -> None:
    question = turn.learner.question
    if question and question.purpose in ("check", "recall") and not question.helped:
        test = "check" if question.purpose == "check" else "review"
        turn.say("notice", f"Here you are. With help, the open question won't count toward the {test}.")


def work_an_example(turn: Turn, topic: Topic, depth: Depth = "basic") -> bool:
    """Solves a problem in front of the student: where it can, a sibling of the open question. False if it has none."""
    if not topic.can_work_examples:
        return False
    current = turn.learner.question.problem if turn.learner.question else None
    pool = [q for q in topic.practice(depth) or topic.practice() if q.solution or q.hints]
    siblings = [q for q in pool if current and q.id == current.question and q.is_template]
    others = [q for q in pool if not current or q.id != current.question]
    problem = fresh_problem(turn, siblings)
    if problem is None or (current and problem.fingerprint == current.fingerprint):
        problem = any_problem(turn, others)
    if problem is None:
        return False
    turn.record(ExampleWorked(problem=problem, day=turn.day))
    note_help(turn)
    key = problem.key
    options = word_banks(key) or "\n".join(f"- {label}" for _, label in lettered(key))
    answer, credit = answer_line(key, problem.prompt), credit_line(problem)
    turn.say("lesson", "### A worked example", statement(problem), options, worked_solution(problem), answer, credit)
    return True
