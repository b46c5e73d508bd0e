"""The terms that a course teaches, so that marking never takes one for a misspelling of another."""

import re

from tutor_core.course.model import Course

_BOLD = re.compile(r"\*\*([^*\n]{1,60})\*\*")


def course_terms(course: Course) -> frozenset[str]:
    terms: set[str] = set()
    for topic in course.topics.values():
        terms.update((topic.title, *topic.aliases))
        terms.update(term for material in topic.materials for term in _BOLD.findall(material.text))
        tasks = (task for question in topic.questions for task in (question, *question.hints))
        for task in (task for task in tasks if not isinstance(task, str)):
            terms.update(task.answer if task.type == "text" else ())
            terms.update(answer for gap in task.gaps if gap.type in ("text", None) for answer in gap.answer)
    return frozenset(terms)
