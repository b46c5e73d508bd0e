"""What passes between a student and their instructor, by way of the tutor."""

import re
from textwrap import shorten
from typing import Literal

from tutor_core.inbox.likeness import asks_for_arrangements, is_about_the_class
from tutor_core.inbox.self_harm import suggests_self_harm
from tutor_core.learner.events import Flagged, NoteToggled, SavedAnswerGiven
from tutor_core.lesson.conversation import flag
from tutor_core.lesson.flow import resume
from tutor_core.lesson.materials import note_help
from tutor_core.lesson.moves import Intent, Move
from tutor_core.lesson.replies import Reply
from tutor_core.lesson.study_tests import is_in_test
from tutor_core.lesson.turn import Choice, Turn
from tutor_core.markup import escape, escape_lines
from tutor_core.search.words import stems

_REPLY = Choice("Reply to my instructor", Move(intent="human", note="write"))
_ADD = Choice("Add a message for my instructor", Move(intent="human", note="write"))
_IF_THEY_REPLY = "If they reply, you'll see it here."
_STEERING: tuple[Intent, ...] = ("hint", "give_up", "skip", "next", "affirm", "deny", "report")
_NEVER_MIND = re.compile(r"(?:never ?mind|nvm|cancel|nothing(?: to add)?)\W*", re.IGNORECASE)
# How the page sends the ticked options of a question that has several.
_TICKED = re.compile(r"[A-Z](?:, [A-Z])*")
_ABOUT_MARKING = re.compile(
    r"\b(?:marked|my answer|i (?:was|am|got|put|typed|entered|said|wrote|answered)"
    r"|last|previous|was (?:right|correct))\b",
    re.IGNORECASE,
)
_MOST_QUOTED = 300


def sends_note(turn: Turn) -> bool:
    """Words that were promised to the instructor go there, whatever they were taken to mean. A button calls it off."""
    if not turn.learner.is_writing_note:
        return False
    turn.record(NoteToggled(is_open=False))
    question = turn.learner.question
    if not turn.typed or (question and question.key_in_hand.type == "multiple" and _TICKED.fullmatch(turn.typed)):
        return False
    _carry_on(turn) if _NEVER_MIND.fullmatch(turn.typed) else _pass_on(turn, turn.typed)
    return True


def human(turn: Turn, move: Move) -> None:
    if move.note == "cancel":
        _carry_on(turn)
    elif move.note == "write":
        _take_a_note(turn, "Type your message. It goes to your instructor, not to me.", "Never mind")
    elif move.note == "unanswered":
        _pass_on_question(turn, move.text)
    elif move.text:
        _pass_on(turn, move.text)
        turn.offer([_ADD])
    else:
        flag(turn, "human", "")
        asking = (
            "I've told your instructor that you'd like their help. What is it about? Your next message goes to them."
        )
        _take_a_note(turn, asking, "Nothing to add")


def report(turn: Turn, move: Move) -> None:
    question, missed, lesson = turn.learner.question, turn.learner.last_missed, turn.learner.lesson
    # After a miss the next question is often open already, and a complaint about marking cannot be about that one.
    is_about_marking = not move.text or bool(_ABOUT_MARKING.search(move.text))
    is_about_the_last = missed is not None and (question is None or (is_about_marking and not question.attempts))
    meant = missed if is_about_the_last else question
    turn.record(
        Flagged(
            reason="report",
            text=move.text,
            topic=lesson.topic if lesson else None,
            question=meant.problem.question if meant else None,
            is_about_the_last=is_about_the_last,
        )
    )
    context = "the question as you saw it" if meant else "where we are in the lesson"
    turn.say("notice", f"Thank you. I've sent that to your instructor, with {context}. {_IF_THEY_REPLY}")
    resume(turn)


def _pass_on_question(turn: Turn, text: str) -> None:
    flag(turn, "no_answer", text)
    turn.say("no_answer", f"Sorry about that. I've passed your question to your instructor. {_IF_THEY_REPLY}")
    resume(turn)


def deliver(turn: Turn, author: str, text: str, asked: str = "") -> None:
    """Records nothing, so the lesson and its buttons stay as they were."""
    quoted = shorten(asked, _MOST_QUOTED, placeholder=" …").lstrip(" …") or asked[:_MOST_QUOTED]
    quote = f"> You wrote: {escape(quoted)}" if quoted else ""
    _say_as(turn, author, "notice", f"**{escape(author)}**, your instructor, writes:", quote, escape_lines(text))
    turn.offer([_REPLY])


def _say_as(turn: Turn, author: str, kind: Literal["notice", "answer"], *paragraphs: str) -> None:
    turn.replies.append(Reply(kind=kind, text="\n\n".join(filter(None, paragraphs)), author=author))


def _may_be_a_question(turn: Turn, move: Move) -> bool:
    is_an_answer = turn.learner.question is not None and move.intent == "answer"
    return bool(turn.typed) and not (move.intent in _STEERING or is_an_answer or is_in_test(turn))


def is_a_question_for_them(turn: Turn, move: Move) -> bool:
    """Dates and rules have no intent of their own. If the course has no answer, the instructor should hear."""
    if move.intent == "human" or not _may_be_a_question(turn, move):
        return False
    is_unplaced = move.intent in ("off_topic", "nlu_fallback")
    return asks_for_arrangements(turn.typed) or (is_unplaced and is_about_the_class(turn.typed))


def gives_saved_answer(turn: Turn, move: Move) -> bool:
    """Under almost any intent: "when is the test?" is easily taken for a wish to be tested."""
    saved = turn.guidance.answer_to(turn.typed) if _may_be_a_question(turn, move) else None
    if saved is None:
        return False
    turn.record(SavedAnswerGiven(answer=saved.id))
    if _bears_on_the_open_question(turn):
        note_help(turn)
    credit = f"**{escape(saved.author)}**, your instructor, has answered this before:"
    _say_as(turn, saved.author, "answer", credit, escape_lines(saved.text))
    turn.offer([Choice("That's not what I asked", Move(intent="human", note="unanswered", text=turn.typed))])
    resume(turn)
    return True


def _bears_on_the_open_question(turn: Turn) -> bool:
    """A saved answer has no topic, so the words that asked for it have to tell."""
    if turn.learner.question is None or asks_for_arrangements(turn.typed):
        return False
    problem = turn.learner.question.problem
    topics = [turn.course.topics[topic] for topic in problem.topics if topic in turn.course.topics]
    names = [name for topic in topics for name in (topic.title, *topic.aliases)]
    texts = [problem.prompt, problem.solution, *(option.text for option in problem.key.options), *names]
    return not set(stems(turn.typed)).isdisjoint(stems(" ".join(texts)))


def points_to_help(turn: Turn) -> bool:
    """Comes before all else, and leaves the open question unmarked."""
    question = turn.learner.question
    shown = [question.problem.prompt, *(each.text for each in question.problem.key.options)] if question else []
    if not turn.typed or not suggests_self_harm(turn.typed, "\n".join(shown)):
        return False
    if turn.learner.is_writing_note:
        turn.record(NoteToggled(is_open=False))
    flag(turn, "care", turn.typed)
    told = "I've put your message first in your instructor's inbox. They may not see it soon, so please don't wait."
    turn.say("notice", escape_lines(turn.guidance.pointer_to_help()), told)
    back = Choice("Back to the lesson", Move(intent="human", note="cancel"))
    turn.offer([_ADD._replace(label="Write to my instructor"), back])
    return True


def _take_a_note(turn: Turn, prompt: str, way_out: str) -> None:
    turn.record(NoteToggled(is_open=True))
    turn.say("notice", prompt)
    turn.offer([Choice(way_out, Move(intent="human", note="cancel"))])


def _pass_on(turn: Turn, text: str) -> None:
    flag(turn, "human", text)
    turn.say("notice", f"I've sent that to your instructor. {_IF_THEY_REPLY}")
    resume(turn)


def _carry_on(turn: Turn) -> None:
    turn.say("notice", "All right.")
    resume(turn)
