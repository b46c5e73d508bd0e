"""Each real bank, imported alone and then answered in the chat."""

import re

from tests.importers.bank_files import real_banks
from tests.scripted import Scripted
from tests.small_courses import classroom_in
from tutor_core.grading import typed_key
from tutor_core.grading.parts.keys import parts_of
from tutor_core.importers import ImportRefused, import_course
from tutor_core.lesson.asking import ask
from tutor_core.lesson.turn import Turn
from tutor_core.questions import draw

_NOT_TO_ASK = re.compile(
    "essay|for a file|description|asks nothing|no question|it repeats|not in the export|no note or question"
    "|it has no (?:answer$|line such as)"
)


def asked(classroom, topic, question):
    student = Scripted(classroom)
    student.do("choose_topic", topic=topic)
    turn = Turn(classroom, student.learner, 2, student.now, student.rng)
    ask(turn, draw(question, 0), "practice")
    student.learner, student.turns = turn.learner, [turn]
    return student


def press_the_key(student):
    """Whatever has no buttons is typed."""
    key = student.learner.question.problem.key
    for part in parts_of(key) if key.has_parts else [key]:
        last = student.turns[-1]
        moves = [last.moves[button.id] for reply in last.replies for button in reply.buttons]
        right = [move for move, option in zip(moves, part.options, strict=False) if option.correct]
        if part.type == "multiple":
            # The page sends the letters of the ticked buttons together.
            student.do("answer", ", ".join(move.text for move in right))
        elif right:
            student.play(right[0])
        else:
            student.do("answer", typed_key(part))
    if "Check my answer" in student.labels:
        student.press("Check my answer")


def verdicts(student):
    return [reply.verdict for turn in student.turns for reply in turn.replies if reply.verdict]


def test_each_key_is_right_when_typed_and_when_pressed(tmp_path):
    banks = real_banks(tmp_path)
    answered = 0
    for number, file in enumerate(each for each in banks.rglob("*.*") if each.is_file() and each.suffix != ".json"):
        out = tmp_path / f"course-{number}"
        try:
            report = import_course([file], out)
        except ImportRefused as refusal:
            reasons = str(refusal).split("\n")[1:-1]
            assert reasons, file.name
            assert all(map(_NOT_TO_ASK.search, reasons)), file.name
            continue
        assert all(_NOT_TO_ASK.search(reason) for _, reason in report.left_out), file.name
        classroom = classroom_in(out)
        for topic in classroom.course.topics.values():
            for question in topic.questions:
                typing, pressing = asked(classroom, topic.id, question), asked(classroom, topic.id, question)
                typing.do("answer", typed_key(typing.learner.question.problem.key))
                press_the_key(pressing)
                assert verdicts(typing) == verdicts(pressing) == ["correct"], (file.name, question.id)
                answered += 1
    assert answered >= 450
