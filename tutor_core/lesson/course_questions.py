"""Answers a question about the course from the course's own text."""

from tutor_core.lesson.conversation import flag
from tutor_core.lesson.flow import resume
from tutor_core.lesson.materials import note_help
from tutor_core.lesson.moves import Move
from tutor_core.lesson.turn import Choice, Turn


def ask_question(turn: Turn, move: Move) -> None:
    passage = turn.classroom.passages.best(move.text)
    if passage:
        note_help(turn)
        turn.say("answer", passage.text, sources=[turn.classroom.source(passage.topic, passage.material)])
        turn.offer([Choice("An example of that", Move(intent="example", topic=passage.topic.id))])
    else:
        flag(turn, "no_answer", move.text)
        turn.say("no_answer", "I can't find that in this course, so I won't guess. I've noted it for your instructor.")
    resume(turn)
