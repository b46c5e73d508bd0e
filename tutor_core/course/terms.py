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
        terms.update(key for task in tasks if not isinstance(task, str) and task.type == "text" for key in task.answer)
    return frozenset(terms)
