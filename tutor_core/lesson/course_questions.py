"""Answers a question about the course from the course's own text."""

import re
from collections.abc import Callable
from functools import cache

from tutor_core.course import Material, Topic
from tutor_core.learner.events import LookedUp
from tutor_core.learner.state import Lookup
from tutor_core.lesson.asking import open_question
from tutor_core.lesson.conversation import flag
from tutor_core.lesson.flow import resume
from tutor_core.lesson.materials import note_help, on_offer
from tutor_core.lesson.mistakes import has_just_erred, why_wrong
from tutor_core.lesson.moves import Move
from tutor_core.lesson.turn import Choice, Turn
from tutor_core.lesson.wording import ASK_INSTRUCTOR, named
from tutor_core.search.answers import Answer, best_answer, further_answer
from tutor_core.search.index import PassageIndex
from tutor_core.search.passages import Passage
from tutor_core.search.pasting import SetProblem
from tutor_core.search.query import Query

_NOTED = "I've passed your question to your instructor. If they reply, you'll see it here."
_PASSAGES_REMEMBERED = 20

_ASKS = re.compile(r"\b(?:how|what|whats|why|when|which|where|(?:can|should|do) (?:i|you|u)|is (?:there|it))\b", re.I)
_FEWEST_SUBJECT_WORDS, _FEWEST_TERM_WORDS = 3, 2


def ask_question(turn: Turn, move: Move) -> None:
    if _is_the_open_question(turn, move.text):
        _offer_a_hint_instead(turn)
    elif index := turn.classroom.search.index():
        query = index.read(move.text)
        thread = _thread(turn) if query.is_follow_up and not query.is_beside_the_course else None
        if query.is_follow_up and not query.stems and not turn.learner.lookup and has_just_erred(turn):
            why_wrong(turn, move)
            return
        _follow_up(turn, index, move.text, query, thread) if thread else _look_up(turn, index, move.text, query)
    else:
        _admit(turn, move.text, "This course has questions to work on, but no text for me to look that up in.")
        for topic in turn.classroom.topic_names.find(move.text)[:1]:
            turn.offer(_next_steps(topic, topic.label))
    resume(turn)


def off_topic(turn: Turn, move: Move) -> None:
    """The intent was judged without knowing the course, so the course gets a say."""
    if _is_the_open_question(turn, move.text):
        _offer_a_hint_instead(turn)
    elif not _answer_if_clearly_covered(turn, move.text):
        turn.say("notice", "That's outside what I can help with: I only know this course.")
    resume(turn)


def answers_misread_question(turn: Turn, move: Move) -> bool:
    """On a subject that the intents' examples never met, "how do I…" can pass for a call for help, or for nothing.

    A term on its own, or a remark about two, can pass for an answer although nothing was asked.
    """
    if move.intent == "answer":
        may_ask = turn.learner.question is None and len(Query(move.text).stems) >= _FEWEST_TERM_WORDS
    else:
        is_worded_so = _ASKS.search(move.text) and len(Query(move.text).stems) >= _FEWEST_SUBJECT_WORDS
        may_ask = move.intent in ("help", "nlu_fallback") and bool(is_worded_so)
    if not may_ask or _is_the_open_question(turn, move.text):
        return False
    if is_answered := _answer_if_clearly_covered(turn, move.text):
        resume(turn)
    return is_answered


def _answer_if_clearly_covered(turn: Turn, text: str) -> bool:
    index = turn.classroom.search.index()
    if index is None or not (query := index.read(text)).stems or query.is_beside_the_course:
        return False
    quotable = _quotable(turn)
    answer = best_answer(index, query, lambda passage: not passage.is_aside and quotable(passage), _current_topic(turn))
    if answer is None or not answer.is_clear:
        return False
    _quote(turn, index, text, answer, query.subject)
    return True


def _look_up(turn: Turn, index: PassageIndex, text: str, query: Query) -> None:
    has_no_subject = query.is_beside_the_course or (query.is_follow_up and not query.stems)
    answer = None if has_no_subject else best_answer(index, query, _quotable(turn), _current_topic(turn))
    if answer:
        _quote(turn, index, text, answer, query.subject or query.text)
    else:
        _admit(turn, text, "I can't find that in this course, so I won't guess.")


def _follow_up(turn: Turn, index: PassageIndex, text: str, query: Query, thread: Lookup) -> None:
    said, topic = index.with_ids(thread.passages), turn.course.topics[thread.topic]
    answer = further_answer(index, query, thread.subject, topic.id, said, _quotable(turn))
    if answer and answer.is_likely and answer.passages[0] not in said:
        _quote(turn, index, text, answer, thread.subject, thread.passages)
        return
    turn.record(LookedUp(text=text, found=thread))
    if answer and answer.is_likely:
        source = turn.classroom.source(answer.passages[0].topic, answer.passages[0].material)
        turn.say("answer", "The course's best answer to that is in what I quoted above.", sources=[source])
    else:
        flag(turn, "no_answer", f"{text} (about: {thread.subject})")
        turn.say("no_answer", f"I can't find more on that in {named(topic)}. {_NOTED}")
    turn.offer([*_steps_not_on_offer(turn, topic), ASK_INSTRUCTOR])


def _thread(turn: Turn) -> Lookup | None:
    """What "that" means: the subject of the answer just given, or else the lesson."""
    lookup, topic = turn.learner.lookup, _current_topic(turn)
    if lookup and lookup.topic in turn.course.topics:
        return lookup
    return Lookup(subject=turn.course.topics[topic].title.casefold(), topic=topic) if topic else None


def _quote(
    turn: Turn, index: PassageIndex, text: str, answer: Answer, subject: str, said: tuple[str, ...] = ()
) -> None:
    topic, question = answer.passages[0].topic, turn.learner.question
    gives_away = _gives_away(turn)
    example = index.example_of(subject, lambda passage: passage.topic is topic and not gives_away(passage.material))
    passages = (*said, *(passage.id for passage in answer.passages))[-_PASSAGES_REMEMBERED:]
    found = Lookup(subject=subject, topic=topic.id, passages=passages, example=example.id if example else None)
    turn.record(LookedUp(text=text, found=found))
    if question and any(passage.topic.id in question.problem.topics for passage in answer.passages):
        note_help(turn)
    sources = dict.fromkeys(turn.classroom.source(passage.topic, passage.material) for passage in answer.passages)
    turn.say("answer", answer.text, sources=list(sources))
    turn.offer(_steps_not_on_offer(turn, topic))


def _admit(turn: Turn, text: str, reason: str) -> None:
    flag(turn, "no_answer", text)
    turn.record(LookedUp(text=text, found=None))
    turn.say("no_answer", f"{reason} {_NOTED}")


def _next_steps(topic: Topic, name: str = "that") -> list[Choice]:
    has_example = any(material.type == "example" for material in topic.materials) or topic.can_work_examples
    example = Choice(f"An example of {name}", Move(intent="example", topic=topic.id))
    practice = Choice(f"Practise {name}", Move(intent="practice", topic=topic.id))
    return [example] * has_example + [practice] * bool(topic.practice())


def _steps_not_on_offer(turn: Turn, topic: Topic) -> list[Choice]:
    """The next steps, less those that the lesson's own buttons are about to offer."""
    lesson = turn.learner.lesson
    if turn.learner.question or not lesson or (lesson.topic, lesson.stage) != (topic.id, "explained"):
        return _next_steps(topic)
    offered = {"practice", *(material.type for material in on_offer(turn, topic))}
    return [choice for choice in _next_steps(topic) if choice.move.intent not in offered]


def _current_topic(turn: Turn) -> str | None:
    topic = turn.learner.lesson.topic if turn.learner.lesson else turn.learner.last_topic
    return topic if topic in turn.course.topics else None


def _quotable(turn: Turn) -> Callable[[Passage], bool]:
    """A worked example may be the open question in other words, so while one is open none is quoted."""
    if turn.learner.question is None:
        return lambda _: True
    gives_away = _gives_away(turn)
    return lambda passage: passage.material.type != "example" and not gives_away(passage.material)


def _gives_away(turn: Turn) -> Callable[[Material], bool]:
    problem = SetProblem(turn.learner.question.problem.prompt) if turn.learner.question else None
    return cache(lambda material: problem is not None and problem.is_worked_in(material.text))


def _is_the_open_question(turn: Turn, text: str) -> bool:
    question = turn.learner.question
    if question is None:
        return False
    step = [question.problem.hints[question.hints_given - 1].text] if question.step_is_open else []
    return any(SetProblem(prompt).is_pasted_in(text) for prompt in (question.problem.prompt, *step))


def _offer_a_hint_instead(turn: Turn) -> None:
    question = open_question(turn)
    refusal = "That's the question we're on, so I'll leave the answer to you."
    if question.has_hint_left:
        turn.say("notice", f"{refusal} Would you like a hint?")
        turn.propose(Choice("Give me a hint", Move(intent="hint", question=str(question.number))))
    else:
        turn.say("notice", f"{refusal} I have no hint left for it, but you can ask me what any of its terms mean.")
