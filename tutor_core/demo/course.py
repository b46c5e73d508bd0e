"""The demo's course: the bundled one, under an id and title of its own and with one key made wrong."""

import re
import secrets
import shutil
from pathlib import Path

MISKEYED = "histograms-lead"
TRUE_ANSWER = "The most common time is 10 to 20 minutes"
_FALSE_KEY = "Twelve people took exactly 15 minutes each"
_CORRECT = "\n      correct: true"
# The id of an uploaded course ends in six digits, whatever its title.
_ID = re.compile(r"demo-[0-9a-f]{12}")


def new_id() -> str:
    return f"demo-{secrets.token_hex(6)}"


def is_demo(course_id: str) -> bool:
    return bool(_ID.fullmatch(course_id))


def write_course(bundled: Path, folder: Path) -> None:
    shutil.copytree(bundled, folder, copy_function=shutil.copyfile)
    _rewrite(folder / "course.yml", r"\Atitle: (.+)", r'title: "Demo class: \1"')
    questions = folder / "topics" / "02-histograms.yml"
    _rewrite(questions, TRUE_ANSWER + _CORRECT, TRUE_ANSWER)
    _rewrite(questions, rf"{_FALSE_KEY}\n.+", _FALSE_KEY + _CORRECT)


def _rewrite(path: Path, pattern: str, replacement: str) -> None:
    path.write_text(re.sub(pattern, replacement, path.read_text("utf-8"), count=1), "utf-8")
