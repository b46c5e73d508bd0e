"""Prints the figures. The tutor's settings were chosen on seeds below 100 and from 100,000 up."""

import argparse
import tempfile
import time
from pathlib import Path
from random import Random
from statistics import fmean, median

from benchmarks.simulated_students import headroom, placement, planning, style
from benchmarks.simulated_students.chat import Chat
from benchmarks.turns.large_course import write_large_course
from bot.launcher.home import bundled_course
from tutor_core.course import load_course
from tutor_core.lesson.classroom import Classroom
from tutor_core.planning import PlainPlanner, Planner
from tutor_core.planning.learned import LearnedPlanner
from tutor_core.planning.plan import EXPLORATION
from tutor_core.planning.report import LEARNED, PLAIN_ROW
from tutor_core.planning.trained import shipped
from tutor_core.simulation.showing import table
from tutor_core.simulation.syllabus import Syllabus

_SITTINGS = 10


def report_placement(classroom: Classroom, seeds: range) -> None:
    print(f"{'Placement':32} right  too far  questions a topic  fixed test")
    for name, kind in placement.KINDS.items():
        right, too_far, questions, fixed = placement.measure(classroom, kind, seeds)
        print(f"  {name:30} {right:.1%}  {too_far:7.1%}  {questions:17.2f}  {fixed:10.1%}", flush=True)
    placed = sum(placement.is_guesser_placed(classroom, seed, _SITTINGS) for seed in seeds)
    print(f"  Guessers who skip any topic in {_SITTINGS} sittings: {placed} of {len(seeds)}")


def report_style(classroom: Classroom, seeds: range) -> None:
    print(f"{'Style':32}{''.join(f'{name:>11}' for name in (*style.STYLES, 'all'))}")
    for name, picker in style.PICKERS.items():
        shares = [style.found_share(classroom, each, picker, seeds) for each in style.STYLES]
        print(f"  {name:30}{''.join(f'{share:11.1%}' for share in (*shares, fmean(shares)))}", flush=True)


def report_planning(classroom: Classroom, seeds: range) -> None:
    network, record = shipped()[classroom.course.id]
    planners: dict[str, Planner] = {PLAIN_ROW: PlainPlanner(EXPLORATION), LEARNED: LearnedPlanner(network, EXPLORATION)}
    for way, rows in planning.compare(classroom, planners, len(seeds), seeds.start).items():
        print(way, *table(record.comparison, rows), sep="\n")


def report_headroom(classroom: Classroom, seeds: range) -> None:
    rows = headroom.compare(Syllabus(classroom), len(seeds), seeds.start)
    print(*table(shipped()[classroom.course.id].record.comparison, rows), sep="\n")


def report_speed(classroom: Classroom) -> None:
    with tempfile.TemporaryDirectory() as folder:
        course = load_course(write_large_course(classroom.course, Path(folder) / "large", reach=8))
    chat = Chat(Classroom(course, "key"), Random(0))
    times: list[float] = []
    while not times or chat.learner.question:
        began = time.process_time()
        chat.answer(len(times) % 4 > 0) if times else chat.send(placement.PLACE_ME)
        times.append(1000 * (time.process_time() - began))
    size = len(chat.classroom.course.topics)
    print(f"A placement turn on {size} topics: {median(times):.0f} ms of CPU; the first, {times[0]:.0f} ms")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=["headroom", "placement", "planning", "style"])
    parser.add_argument("--students", type=int, default=200, help="of each kind")
    parser.add_argument("--first-seed", type=int, default=2000)
    given = parser.parse_args()
    bundled, chosen = (
        Classroom(load_course(bundled_course()), "key"),
        range(given.first_seed, given.first_seed + given.students),
    )
    if given.part == "style":
        report_style(bundled, chosen)
    elif given.part == "headroom":
        report_headroom(bundled, chosen)
    elif given.part == "planning":
        report_planning(bundled, chosen)
    else:
        report_placement(bundled, chosen)
        report_speed(bundled)
