"""The CPU time of “What should I read next?” in the core, beside that of “How am I doing?”. See docs/resources.md.

It tries the bundled course, one of 200 topics, and any folders that you name.
"""

import sys
import tempfile
import time
from collections import defaultdict
from datetime import UTC, datetime
from pathlib import Path
from random import Random
from statistics import median

from benchmarks.turns.large_course import write_large_course
from bot.launcher.home import bundled_course
from tutor_core.course import Course, load_course
from tutor_core.grading import typed_key
from tutor_core.learner.state import Learner
from tutor_core.lesson.classroom import Classroom
from tutor_core.lesson.handlers import play
from tutor_core.lesson.moves import Move
from tutor_core.lesson.turn import Turn

_TURNS = 150


def measure(course: Course) -> None:
    classroom, learner, rng, spent = Classroom(course, ""), Learner(), Random(0), defaultdict(list)
    for number in range(_TURNS):
        key = learner.question.key_in_hand if learner.question else None
        step = (
            Move(intent="answer", text=typed_key(key))
            if key and key.type != "explain"
            else Move(intent="skip" if key else "next")
        )
        for move in (step, Move(intent="recommend", text="What should I read next?"), Move(intent="progress")):
            began, turn = time.process_time(), Turn(classroom, learner, number, datetime.now(UTC), rng)
            play(turn, move)
            learner = turn.learner
            if turn.replies[0].kind in ("resources", "progress"):
                spent[move.intent].append(1000 * (time.process_time() - began))
    times = (
        f"{intent} {median(spent[intent]):.1f} ms (at most {max(spent[intent][1:]):.0f})"
        for intent in ("recommend", "progress")
    )
    print(f"{course.id}, {len(course.topics)} topics, {len(classroom.library.course.materials)} materials:", *times)


if __name__ == "__main__":
    bundled = load_course(bundled_course())
    with tempfile.TemporaryDirectory() as scratch:
        measure(bundled)
        for folder in (write_large_course(bundled, Path(scratch, "large"), reach=10), *map(Path, sys.argv[1:])):
            measure(load_course(folder))
