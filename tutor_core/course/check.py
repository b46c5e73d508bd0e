"""Finds every fault in a course, each with its file, line and cause."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import networkx as nx

from tutor_core.course.faults import Fault
from tutor_core.course.media import media_faults
from tutor_core.course.model import Course, Topic
from tutor_core.course.reading import CourseReading
from tutor_core.course.yaml_reader import did_you_mean
from tutor_core.grading import Key, key_faults
from tutor_core.questions import FormulaError, Problem, Question, draw
from tutor_core.questions.question import Task

TEMPLATE_DRAWS = 30
_OTHER_PLACEHOLDER = re.compile(r"\{\{\s*(\w+)\s*\}\}")
_FORMULA = re.compile(r"<<.*\w.*>>")
_KEY_FIELDS = {"choice": "options", "multiple": "options", "matching": "pairs", "gaps": "gaps"}
MAX_TABLE_PREREQUISITES = 6


@dataclass(frozen=True)
class CourseReport:
    course: Course
    errors: list[Fault]
    warnings: list[Fault]


def check_course(folder: Path, template_draws: int = TEMPLATE_DRAWS) -> CourseReport:
    reading = CourseReading(folder)
    errors = [*reading.errors, *_cycles(reading)]
    warnings: list[Fault] = []
    for topic in reading.course.topics.values():
        errors += _topic_faults(reading, topic)
        errors += _material_faults(reading, topic)
        warnings += _topic_gaps(reading, topic)
        for question in topic.questions:
            errors += _question_faults(reading, question, template_draws if question.is_template else 1)
    return CourseReport(reading.course, sorted(set(errors)), sorted(warnings))


def _unknown_topics(reading: CourseReading, named: tuple[str, ...]) -> Iterator[tuple[int, str]]:
    known = reading.course.topics
    for index, name in enumerate(named):
        if name not in known and name not in reading.faulty_ids:
            yield index, f"no topic has the id '{name}'{did_you_mean(name, list(known))}"


def _cycles(reading: CourseReading) -> Iterator[Fault]:
    graph = reading.course.graph
    for component in nx.strongly_connected_components(graph):
        first = min(component)
        if len(component) > 1 or graph.has_edge(first, first):
            cycle = [edge[0] for edge in nx.find_cycle(graph.subgraph(component), first)]
            chain = [cycle[0], *reversed(cycle)]
            field = "requires" if chain[1] in reading.course.topics[chain[0]].requires else "suggests"
            yield reading.topic_places[chain[0]].fault(
                f"the prerequisites form a cycle: {' needs '.join(chain)}", field
            )


def _topic_faults(reading: CourseReading, topic: Topic) -> Iterator[Fault]:
    place = reading.topic_places[topic.id]
    for field, named in (("requires", topic.requires), ("suggests", topic.suggests)):
        for index, cause in _unknown_topics(reading, named):
            yield place.fault(f"unknown prerequisite: {cause}", field, index)
    count = len(topic.prerequisites)
    if topic.table is not None and count > MAX_TABLE_PREREQUISITES:
        yield place.fault(f"a 'table' covers at most {MAX_TABLE_PREREQUISITES} prerequisites", "table")
    elif topic.table is not None and len(topic.table) != 2**count:
        yield place.fault(f"with {count} prerequisites, the 'table' needs {2**count} probabilities", "table")


def _material_faults(reading: CourseReading, topic: Topic) -> Iterator[Fault]:
    own_questions = [question.id for question in topic.questions]
    for material in topic.materials:
        place = reading.material_places[topic.id, material.id]
        for address, cause in media_faults(reading.folder, material.text):
            yield reading.fault_at(place, address, cause)
        name = material.question
        if name is not None and name not in own_questions and name not in reading.faulty_ids:
            yield place.fault(f"this topic has no question '{name}'{did_you_mean(name, own_questions)}")


def _question_faults(reading: CourseReading, question: Question, draws: int) -> Iterator[Fault]:
    place = reading.question_places[question.id]
    for index, cause in _unknown_topics(reading, question.also_tests):
        yield place.fault(cause, "also_tests", index)
    if not question.is_template and any(map(_FORMULA.match, _answers(question))):
        yield place.fault("<<formulas>> are filled in only where a question has 'variables' or 'cases'", "answer")
        return
    for seed in range(draws):
        try:
            faults = list(_problem_faults(reading, question, draw(question, seed)))
        except FormulaError as error:
            faults = [reading.fault_at(place, error.formula.split("\n")[0], f"question '{question.id}': {error}")]
        if faults:
            yield from faults
            return


def _answers(question: Question) -> list[str]:
    return [answer for written in (question, *question.gaps) for answer in written.answer]


def _problem_faults(reading: CourseReading, question: Question, problem: Problem) -> Iterator[Fault]:
    place = reading.question_places[problem.question]
    drawn = f" (drawn with {str(problem.values)[:200]})" if problem.values else ""
    texts = [problem.prompt, problem.solution, *(hint.text for hint in problem.hints)]
    own = (question, problem.key, problem.prompt, (_KEY_FIELDS.get(question.type, "answer"),))
    steps = [
        (rung, hint.key, hint.text, ("hints", index))
        for index, (rung, hint) in enumerate(zip(question.hints, problem.hints, strict=True))
        if hint.key and not isinstance(rung, str)
    ]
    for task, key, prompt, fields in (own, *steps):
        texts += _markdown_in(key)
        for cause in (*key_faults(key, prompt), *_unmeant_right_options(task, key)):
            yield place.fault(f"question '{problem.question}': {cause}{drawn}", *fields)
    for text in texts:
        for found in _OTHER_PLACEHOLDER.finditer(text):
            if found[1] in problem.values:
                yield reading.fault_at(place, found[0], f"write <<{found[1]}>> to fill in a variable, not {found[0]}")
        for address, cause in media_faults(reading.folder, text):
            yield reading.fault_at(place, address, cause)


def _markdown_in(key: Key) -> Iterator[str]:
    yield from (key.if_right, key.if_wrong, *key.distractors)
    yield from (text for option in key.options for text in (option.text, option.feedback))
    yield from (mistake.feedback for mistake in key.mistakes)
    yield from (alternative.feedback for alternative in key.alternatives)
    yield from (text for pair in key.pairs for text in (pair.left, pair.right))
    yield from (text for gap in key.gaps for text in _markdown_in(gap))


def _unmeant_right_options(task: Task, key: Key) -> Iterator[str]:
    """A second right option is more often a slip than meant, so its author has to say so."""
    for written, drawn in ((task, key), *zip(task.gaps, key.gaps, strict=True)):
        if drawn.type == "choice" and not written.any_correct and sum(option.correct for option in drawn.options) > 1:
            yield (
                "More than one option is marked correct. Keep one, make the type multiple, "
                "or add 'any_correct: true' if any of them will do."
            )


def _topic_gaps(reading: CourseReading, topic: Topic) -> Iterator[Fault]:
    place = reading.topic_places[topic.id]
    practice = topic.practice()
    # A course of notes alone is meant to be read.
    if not practice and reading.course.questions:
        yield place.fault(f"'{topic.id}' has no basic practice question, so it can be read but not mastered")
    elif 0 < len(practice) < 3 and not any(question.is_template for question in practice):
        yield place.fault(f"'{topic.id}' has too few questions to confirm mastery; it will not hold students back")
    for question in topic.questions:
        if question.type == "explain" and not question.mistakes:
            yield reading.question_places[question.id].fault(
                f"'{question.id}' lists no 'mistakes', so no explanation will be marked wrong"
            )
    for material in topic.materials:
        if not material.text:
            yield reading.material_places[topic.id, material.id].fault(f"the section '{material.title}' is empty")
