"""An item's problem, as the student saw it."""

from tutor_core.lesson.asking import answer_line, statement
from tutor_core.lesson.classroom import Classroom
from tutor_core.lesson.parts_wording import lettered
from tutor_core.questions import Problem


def as_asked(problem: Problem, classroom: Classroom) -> str:
    """Markdown, with its options and then the key."""
    options = [] if problem.key.has_parts else [label for _, label in lettered(problem.key)]
    return classroom.with_media("\n\n".join([statement(problem), *options, answer_line(problem.key, problem.prompt)]))
