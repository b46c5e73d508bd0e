"""Simulated classes: as rows from a known model, and through the chat."""

from datetime import timedelta
from random import Random

import numpy as np
from scipy.special import expit

from tests.scripted import Scripted
from tests.small_courses import doubling, four_choice, write_topic
from tutor_core.fitting.answers import SECONDS_A_DAY, Row
from tutor_core.fitting.history import History, StudentsHistory


def traced_rows(students, topics, seed=0, tries=8, eases=(0.0,), days_apart=0, half_life=1e9, knew=None):
    """Plain knowledge tracing. `topics` gives each one's prior, learn, guess and slip; `knew` may draw the start."""
    rng, rows = Random(seed), []
    for student in range(students):
        start = knew(rng) if knew else {name: rng.random() < rates[0] for name, rates in topics.items()}
        for name, (_, learn, guess, slip) in topics.items():
            knows = start[name]
            for step in range(tries):
                knows = knows and (not step or rng.random() < 0.5 ** (days_apart / half_life))
                knows, question = knows or rng.random() < learn, rng.randrange(len(eases))
                usual = 1 - slip if knows else guess
                right = float(rng.random() < expit(np.log(usual / (1 - usual)) + eases[question]))
                at = float(step * days_apart * SECONDS_A_DAY)
                rows.append(Row(f"s{student}", name, f"{name}{question}", right, right, at, at))
    return rows


def write_course(folder):
    """Three topics in a chain and one alone. Questions whose ids end in 0 or 1 are hard."""
    lesson = "## Idea\nWords.\n## Parts {depth=sub}\nMore words."
    for topic, before in {"a": [], "b": ["a"], "c": ["b"], "alone": []}.items():
        questions = [doubling(f"{topic}{n}", prompt=f"{topic}{n}: twice <<n>>?", hints=["Add."]) for n in range(4)]
        questions += [four_choice(f"{topic}{n}", also_tests=["a"] * (topic == "c")) for n in range(4, 8)]
        write_topic(folder, topic, [*questions, four_choice(f"{topic}-lead", role="lead")], lesson, suggests=before)
    return folder


def is_right(question, skill, rng):
    return bool(rng.random() < expit(skill - 3 * question.problem.question.endswith(("0", "1"))))


def chatting(classroom, seed, turns=45):
    """Takes hints, gives up, skips, changes topic and comes back weeks later."""
    student, rng = Scripted(classroom, seed), Random(seed)
    skill = rng.gauss(1.5, 1)
    for _ in range(turns):
        student.now += timedelta(days=rng.randint(1, 40)) if rng.random() < 0.1 else timedelta(seconds=40)
        question = student.learner.question
        if rng.random() < 0.06:
            student.do(rng.choice(["choose_topic", "test_me"]), topic=rng.choice(list(classroom.course.topics)))
        elif question and rng.random() < 0.15:
            student.do(rng.choice(["hint", "give_up", "skip"]))
        else:
            student.step(question is None or is_right(question, skill, rng))
    return student


def history_of(students):
    history = History()
    for number, student in enumerate(students):
        reader = StudentsHistory(str(number), student.classroom, history)
        for turn in student.turns:
            reader.read(turn.events, turn.now.timestamp())
    return history
