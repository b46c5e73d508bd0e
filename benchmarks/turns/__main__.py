"""`python -m benchmarks.turns`. Things compared take their turns alternately, so that noise falls on both."""

import asyncio
import re
import tempfile
import time
from pathlib import Path
from statistics import mean, median

from benchmarks.turns.large_course import TOPICS, write_large_course
from benchmarks.turns.students import Server, Student, started
from bot.launcher.home import bundled_course
from tutor_core.course import load_course

CLASS_SIZE, TURNS_EACH, ROUNDS = 20, 25, 3
_SERVE = ("bot", "serve", "--port", "0", "--open", "--rate-limit", "0")


async def turns_per_second(server: Server, round_number: int) -> float:
    students = [await Student.join(server, "statistics", round_number * CLASS_SIZE + n) for n in range(CLASS_SIZE)]
    began = time.perf_counter()
    await asyncio.gather(*(student.take_turns(TURNS_EACH) for student in students))
    return CLASS_SIZE * TURNS_EACH / (time.perf_counter() - began)


async def compare_throughput(ours: Server, stock: Server) -> None:
    for server in (ours, stock):
        await (await Student.join(server, "statistics", -1)).take_turns(20)
    rounds = [(await turns_per_second(ours, n), await turns_per_second(stock, n)) for n in range(ROUNDS)]
    fast, slow = map(median, zip(*rounds, strict=True))
    print(f"Turns a second, {CLASS_SIZE} students at once: {fast:.1f}, and {slow:.1f} on stock Rasa")
    print(f"  ratio {fast / slow:.2f} (target: at least 3); by round {[round(a / b, 2) for a, b in rounds]}")


async def compare_early_and_late(server: Server) -> None:
    early: list[float] = []
    late: list[float] = []
    for seed in range(3):
        veteran = await Student.join(server, "statistics", seed)
        await veteran.take_turns(950)
        for number in range(10):
            novice = await Student.join(server, "statistics", 10 * seed + number)
            await novice.take_turns(5)
            for _ in range(10):
                early += await novice.take_turns(1)
                late += await veteran.take_turns(1)
    print(f"Mean turn: {1000 * mean(late):.1f} ms around turn 1,000, and {1000 * mean(early):.1f} ms around turn 10")
    print(f"  ratio {mean(late) / mean(early):.2f} (target: at most 1.25)")


async def report_memory(server: Server) -> None:
    student = await Student.join(server, "statistics", 0)
    await student.send(text="why is the median less affected by outliers than the mean?")
    while not (plot := re.search(r"/plots/\w+\.png", str(student.replies))):
        await student.take_turns(1)
    async with server.http.get(plot[0]):
        print(f"Resident memory of all processes: {server.resident_megabytes():.0f} MB (target: under 1,500)")


async def compare_course_sizes(scratch: Path) -> None:
    bundled = load_course(bundled_course())
    large = [write_large_course(bundled, scratch / name, reach) for name, reach in (("local", 12), ("tangled", TOPICS))]
    folders = [bundled.folder, *large]
    times: dict[str, list[float]] = {folder.name: [] for folder in folders}
    async with started(scratch, *_SERVE, *(f"--course={folder}" for folder in folders)) as server:
        for seed in range(4):
            students = {course: await Student.join(server, course, seed) for course in times}
            for _ in range(100):
                for course, student in students.items():
                    times[course] += await student.take_turns(1)
    small = mean(times.pop(bundled.id))
    for course, taken in times.items():
        print(f"Mean turn: {1000 * mean(taken):.1f} ms on {TOPICS} topics ({course}), and {1000 * small:.1f} ms on 15")
        print(f"  ratio {mean(taken) / small:.2f} (target: at most 2)")


async def main(scratch: Path) -> None:
    async with started(scratch, *_SERVE) as ours:
        print("Starting stock Rasa; its first training takes several minutes.", flush=True)
        async with started(scratch, "benchmarks.turns.stock_rasa") as stock:
            await compare_throughput(ours, stock)
        await compare_early_and_late(ours)
        await report_memory(ours)
    await compare_course_sizes(scratch)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(main(Path(folder)))
