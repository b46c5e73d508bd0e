"""A visit to one depth of a topic: a question that leads to the idea, the explanation, and one that checks it."""

from tutor_core.course import Course, Material, Topic
from tutor_core.learner.events import Explained, StageEntered, TopicClosed
from tutor_core.learner.preferences import taste_of
from tutor_core.lesson.asking import ask
from tutor_core.lesson.endings import announce_next, close_for_lack_of_questions
from tutor_core.lesson.materials import (
    material_choice,
    on_offer,
    show_material,
    unseen_materials,
    work_an_example,
)
from tutor_core.lesson.moves import Move
from tutor_core.lesson.question_bank import fair_problem, fresh_problem
from tutor_core.lesson.reading import has_more_to_read, offer_reading, show_next_part
from tutor_core.lesson.turn import Choice, Turn
from tutor_core.lesson.wording import CONTINUE, named
from tutor_core.style import CLEAR_STYLE
from tutor_core.vocabulary import DEPTHS, Depth


def depths_of(course: Course, topic: Topic) -> frozenset[Depth]:
    """The depths with material. Without any, hints, a prerequisite and worked examples are the way down."""
    stand_ins: dict[Depth, bool] = {
        "basic": True,
        "sub": any(question.hints for question in topic.practice()),
        "auxiliary": any(course.topics[name].explanation("basic") for name in topic.prerequisites),
        "supplementary": topic.can_work_examples,
    }
    return frozenset(depth for depth in DEPTHS if topic.explanation(depth) or stand_ins[depth])


def visit(turn: Turn, preface: str, needs_teaching: bool) -> None:
    """Starts at the lesson's depth. `preface` says why the tutor came here."""
    depth = turn.lesson.depth
    if depth in turn.topic_record.explained and not needs_teaching:
        ask_practice(turn, preface)
        return
    leads = [q for q in turn.topic.questions if q.role == "lead" and q.depth == depth]
    lead = fresh_problem(turn, [question for question in leads if question.id not in turn.learner.questions])
    if lead and depth not in turn.topic_record.explained and not turn.lesson.is_brisk:
        turn.record(StageEntered(stage="lead"))
        invitation = turn.vary(
            "Before I explain, what do you think?", "First, try your instinct on this.", "Have a guess first."
        )
        ask(turn, lead, "lead", f"{preface} {invitation}".strip())
    else:
        explain(turn, preface)


def explain(turn: Turn, preface: str = "") -> None:
    topic, depth, said = turn.topic, turn.lesson.depth, len(turn.replies)
    if depth == "basic" and has_more_to_read(turn):
        read_on(turn, preface)
        return
    main = topic.explanation(depth)
    is_new = main is not None and main.id not in turn.topic_record.shown
    taught = _teach(turn, topic, depth, main)
    turn.record(Explained(topic=topic.id, depth=depth, is_new=is_new))
    if not taught:
        ask_practice(turn, preface)
        return
    if preface:
        turn.replies[said] = turn.replies[said].but(text=f"{preface}\n\n{turn.replies[said].text}")
    turn.record(StageEntered(stage="explained"))
    offer_materials(turn)


def read_on(turn: Turn, preface: str = "") -> None:
    """Shows the next part of the topic's reading. After the last come its questions, or the next topic."""
    was_settled = turn.standing.is_settled(turn.topic.id) and not turn.topic_record.placed
    if has_more_to_read(turn):
        show_next_part(turn, preface)
    if has_more_to_read(turn):
        offer_reading(turn)
    elif was_settled:
        turn.say("notice", f"That's all of {named(turn.topic)}.")
        turn.record(TopicClosed(topic=turn.topic.id, outcome="left"))
        announce_next(turn)
    elif turn.topic.questions and turn.replies:
        turn.record(StageEntered(stage="explained"))
        offer_materials(turn)
    else:
        ask_practice(turn)


def offer_materials(turn: Turn) -> None:
    onward = Choice("Try a question", Move(intent="next")) if turn.topic.practice() else CONTINUE
    turn.offer([onward, *(material_choice(turn.topic, material) for material in on_offer(turn, turn.topic))])


def ask_practice(turn: Turn, preface: str = "") -> None:
    topic, depth = turn.topic, "basic" if turn.lesson.is_brisk else turn.lesson.depth
    is_guided = depth == "sub" and topic.explanation(depth) is None
    guided = fair_problem(turn, [q for q in topic.practice() if q.hints]) if is_guided else None
    problem = guided or fair_problem(turn, topic.practice(depth)) or fair_problem(turn, topic.practice())
    if problem:
        turn.record(StageEntered(stage="practice"))
        ask(turn, problem, "guided" if guided else "practice", preface)
    elif not topic.practice() and has_more_to_read(turn):
        read_on(turn)
    elif not ask_reflection(turn, preface):
        close_for_lack_of_questions(turn)
        announce_next(turn)


def ask_reflection(turn: Turn, preface: str) -> bool:
    """Asks one of the topic's explain questions, if there is one that the student has never been asked."""
    problem = fresh_problem(turn, [q for q in turn.topic.reflections() if q.id not in turn.learner.questions])
    if problem:
        turn.record(StageEntered(stage="reflection"))
        ask(turn, problem, "reflection", preface)
    return problem is not None


def _teach(turn: Turn, topic: Topic, depth: Depth, main: Material | None) -> bool:
    """Shows something that the student has not seen, if there is anything."""
    unseen = [material for material in unseen_materials(turn, topic, depth) if material.question is None]
    if main and main in unseen:
        show_material(turn, topic, main)
        if illustration := _illustration_wanted(turn, [material for material in unseen if material is not main]):
            show_material(turn, topic, illustration)
        return True
    if unseen:
        show_material(turn, topic, unseen[0])
        return True
    if main is None and depth == "auxiliary" and (weakest := _weakest_prerequisite(turn, topic)):
        turn.say("notice", f"This rests on {named(weakest[0])}, so here is a reminder.")
        show_material(turn, *weakest)
        return True
    is_return_to_the_top = depth == "basic" and depth in turn.topic_record.explained
    return bool(main or depth == "supplementary" or is_return_to_the_top) and work_an_example(turn, topic, depth)


def _illustration_wanted(turn: Turn, ranked: list[Material]) -> Material | None:
    preferred, beliefs = turn.learner.preferred_format, taste_of(turn.learner, turn.standing.style)
    is_visual = preferred != "text" if preferred else beliefs["visual"] >= CLEAR_STYLE
    return next((material for material in ranked if material.format != "text"), None) if is_visual else None


def _weakest_prerequisite(turn: Turn, topic: Topic) -> tuple[Topic, Material] | None:
    earlier = [turn.course.topics[name] for name in topic.prerequisites]
    explained = [(other, material) for other in earlier if (material := other.explanation("basic"))]
    return min(explained, key=lambda pair: turn.standing.mastery[pair[0].id], default=None)
