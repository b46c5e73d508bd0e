"""Builds small course folders for tests."""

import yaml

from tutor_core.course import load_course
from tutor_core.lesson.classroom import Classroom


def write_topic(folder, topic_id, questions=(), body="", **header):
    (folder / "topics").mkdir(parents=True, exist_ok=True)
    (folder / "course.yml").write_text("title: Small course\n")
    front_matter = yaml.safe_dump({"id": topic_id, "title": topic_id.title(), **header})
    (folder / "topics" / f"{topic_id}.md").write_text(f"---\n{front_matter}---\n{body}")
    (folder / "topics" / f"{topic_id}.yml").write_text(yaml.safe_dump(list(questions)))


def four_choice(question_id, **fields):
    options = [{"text": "alpha", "correct": True}, "beta", "gamma", "delta"]
    return {
        "id": question_id,
        "type": "choice",
        "prompt": f"Which is it in {question_id}?",
        "options": options,
        **fields,
    }


def doubling(question_id, **fields):
    drawn = {"variables": {"n": "integer(2, 400)"}, "prompt": "What is twice <<n>>?", "answer": "<<2 * n>>"}
    return {"id": question_id, "type": "number", **drawn, **fields}


def classroom_in(folder):
    return Classroom(load_course(folder), "key")


def chain_in(folder, size, link="requires", questions=1, make=doubling):
    """Topics t0, t1 and so on, each building on the one before."""
    for number in range(size):
        asked = [make(f"t{number}q{each}") for each in range(questions)]
        before = {link: [f"t{number - 1}"]} if number and link else {}
        write_topic(folder, f"t{number}", asked, "## Idea\nWords.", **before)
    return classroom_in(folder)
