"""Trains a course's policy on what its students chose, and puts it live if it does better on held-out students."""

from collections import deque
from collections.abc import Iterator
from datetime import UTC, datetime
from functools import reduce
from itertools import groupby

import numpy as np

from tutor_core.fitting.history import StoredLog, stored_logs
from tutor_core.learner.events import EVENT
from tutor_core.learner.renaming import changed_ids, with_new_ids
from tutor_core.learner.replay import apply
from tutor_core.learner.state import Learner
from tutor_core.lesson.classroom import Classroom
from tutor_core.projections.choices import chosen_in
from tutor_core.resources.course_graph import resource_id
from tutor_core.resources.graph import Graph
from tutor_core.resources.library import LEAST_BEHIND_AN_EDGE
from tutor_core.resources.needs import seeker_of
from tutor_core.resources.network import UNTRAINED
from tutor_core.resources.seeker import Case
from tutor_core.resources.stored import choices_in, put_live
from tutor_core.resources.trial import LEAST_CASES, LEAST_STUDENTS, Trial, are_enough
from tutor_core.storage.store import Store
from tutor_core.studies.register import Register

_MOST_CASES = 10_000
# A lead must be this many standard errors, over students: one-sided, at 5%.
_CLEAR = 1.645


def train_course(store: Store, classroom: Classroom, seed: int, now: datetime) -> str:
    """What came of it, in a sentence or two. Raises `ModuleNotFoundError` without torch."""
    course_id, library = classroom.course.id, classroom.library
    if Register(store).running(course_id):
        return "A study is running, and its teaching must not change. Train again when it has ended."
    with store.reading() as connection:
        choices = choices_in(connection, course_id)
    numbers = {student: number for number, student in enumerate(sorted({each.student for each in choices}))}
    # The bare graph, since the class's edges would carry each held-out choice into its own case.
    bare = library.graph_with(())
    logs = (log for log in stored_logs(store, course_id) if log.student in numbers)
    cases = list(
        deque((case for log in logs for case in _cases(classroom, bare, log, numbers[log.student])), _MOST_CASES)
    )
    if not are_enough(cases):
        return (
            f"Training needs {LEAST_CASES} choices of a material by {LEAST_STUDENTS} students, and there are "
            f"{len(cases)} by {len({case.student for case in cases})}. Nothing has changed."
        )
    from tutor_core.resources.training.run import train

    trial = Trial(library.course.graph, library.uses_of(choices), cases, seed, LEAST_BEHIND_AN_EDGE)
    policy = train(library.course.graph, trial.uses, trial.training, seed, LEAST_BEHIND_AN_EDGE)
    before, after = trial.gains(UNTRAINED), trial.gains(policy)
    figures = trial.summary(after, before)
    students = np.array([case.student for case in trial.held_out])
    leads = np.array([(after - before)[students == student].mean() for student in np.unique(students)])
    if after.mean() <= before.mean() or leads.mean() <= _CLEAR * leads.std(ddof=1) / len(leads) ** 0.5:
        return f"{figures} That is not clearly better, so nothing has changed."
    put_live(store, course_id, library, policy, now)
    return f"{figures} The trained policy is live, within a minute also in a running server."


def _cases(classroom: Classroom, graph: Graph, log: StoredLog, student: int) -> Iterator[Case]:
    """The student as they stood before each turn in which they chose a material that could have been recommended."""
    library, learner = classroom.library, Learner()
    for (_, at), rows in groupby(log.events, key=lambda row: row[:2]):
        events = [EVENT.validate_json(row[2]) for row in rows]
        shown = chosen_in(events)
        if shown and (wanted := library.node(resource_id(shown.topic, shown.material))) is not None:
            change = changed_ids(learner, classroom.lineage)
            today = with_new_ids(learner, change) if change else learner
            standing = classroom.standing(today, datetime.fromtimestamp(at, UTC))
            plan = classroom.planner(standing)
            seeker = seeker_of(library.course, graph, standing, plan.topic if plan else None)
            if seeker.suits is not None and seeker.suits[wanted]:
                yield Case(student, seeker, wanted)
        learner = reduce(apply, events, learner)
