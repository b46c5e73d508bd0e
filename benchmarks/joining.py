"""How well an import guesses: a finished course is taken apart, and put together again from its wording alone."""

import re
from pathlib import Path
from random import Random

import click
import networkx as nx

from tutor_core.course import Course, Topic, load_course
from tutor_core.importers.draft import QuestionDraft, TaskDraft, TopicDraft
from tutor_core.importers.joining.placing import placed
from tutor_core.importers.joining.prerequisites import with_prerequisites
from tutor_core.importers.joining.vetting import Entry
from tutor_core.importers.progress import untracked
from tutor_core.questions import Question, draw

_FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)


def _notes(topic: Topic) -> TopicDraft:
    text = "\n\n".join(f"## {material.title}\n\n{material.text}" for material in topic.materials)
    return TopicDraft(topic.id, topic.title, text=text, files=("notes.md",))


def _entry(question: Question, category: str) -> Entry:
    problem = draw(question, 0)
    # An OATutor problem opens with a title, which often names its section.
    prompt = re.sub(r"\A\*\*.*\*\*\n", "", problem.prompt)
    return Entry(QuestionDraft(question.id, TaskDraft(prompt, problem.key)), (category,), True)


def _sample(course: Course, size: int) -> list[Question]:
    questions = [question for topic in course.topics.values() if topic.materials for question in topic.questions]
    return Random(0).sample(questions, min(size, len(questions)))


def _share(hits: list[bool]) -> str:
    return f"{sum(hits)} of {len(hits)} ({sum(hits) / max(len(hits), 1):.1%})"


@click.command()
@click.argument("course_dir", type=_FOLDER)
@click.option("--strangers", type=_FOLDER, help="A course on another subject, whose questions should stay apart.")
@click.option("--sample", default=300, show_default=True, help="How many questions to place.")
def main(course_dir: Path, strangers: Path | None, sample: int) -> None:
    course = load_course(course_dir)
    notes = [_notes(topic) for topic in course.topics.values() if topic.materials]
    questions = _sample(course, sample)
    others = list(load_course(strangers).questions.values()) if strangers else []
    quizzes = {topic.id: f"Quiz {number}" for number, topic in enumerate(notes)}
    for name, banks in (("In one heap", dict.fromkeys(quizzes, "Exam")), ("In a nameless quiz a topic", quizzes)):
        entries = [_entry(each, banks[each.topic]) for each in questions] + [_entry(each, "Other") for each in others]
        homes = {each.id: topic for topic in placed(entries, notes, untracked) for each in topic.questions}
        click.echo(f"{name}: in their own topic {_share([homes[each.id].id == each.topic for each in questions])}")
        click.echo(f"  kept apart from the notes: {_share([not homes[each.id].text for each in questions])}")
    if others:
        click.echo(f"Strangers kept apart: {_share([not homes[each.id].text for each in others])}")
    if any(topic.requires for topic in course.topics.values()):
        edges = [(before, topic.id) for topic in with_prerequisites(notes) for before in topic.suggests]
        sound = [nx.has_path(course.graph, *edge) for edge in edges]
        click.echo(f"Proposed prerequisites that the author has, directly or not: {_share(sound)}")
        click.echo(f"The author's that are proposed: {_share([edge in edges for edge in course.graph.edges])}")


if __name__ == "__main__":
    main()
