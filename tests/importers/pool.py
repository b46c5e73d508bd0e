"""Writes small OATutor pools."""

import json
from pathlib import Path
from typing import Any

PNG = b"\x89PNG\r\n\x1a\n" + bytes(32)
LICENCE = "https://creativecommons.org/licenses/by/4.0/ <CC BY 4.0>"


def write_json(path: Path, data: object) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(data), encoding="utf-8")


def step(title: str, answer: str, **fields: Any) -> dict[str, Any]:
    kind = "MultipleChoice" if "choices" in fields else "TextBox"
    return {"stepTitle": title, "stepAnswer": [answer], "problemType": kind, "answerType": "arithmetic", **fields}


def hint(name: str, text: str, *after: str, **fields: Any) -> dict[str, Any]:
    kind = "scaffold" if "hintAnswer" in fields else "hint"
    return {"id": name, "type": kind, "dependencies": after, "title": "", "text": text, **fields}


class PoolWriter:
    """A pool with one course of three lessons, whose skills are `count`, `share` and `spare`."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._skills: dict[str, list[str]] = {}
        self.plan("Orchard Sums")

    def plan(self, *courses: str) -> None:
        lessons = [("Counting", "count"), ("Sharing", "share"), ("Spare", "spare")]
        plans = [
            {
                "courseName": course,
                "courseOER": "https://example.org/orchard <The Orchard Book>",
                "courseLicense": LICENCE,
                "lessons": [
                    {"id": f"{course}/{skill}", "name": f"Lesson 1.{number}", "topics": title}
                    | {"learningObjectives": {skill: 0.85}}
                    for number, (title, skill) in enumerate(lessons, start=1)
                ],
            }
            for course in courses
        ]
        write_json(self.folder / "coursePlans.json", plans)

    def add(self, name: str, *steps: dict[str, Any], skills: tuple[str, ...] = ("count",), **fields: Any) -> Path:
        folder = self.folder / "content-pool" / name
        write_json(folder / f"{name}.json", {"id": name, "courseName": "Orchard Sums", **fields})
        for letter, written in zip("abcdefgh", steps, strict=False):
            step_id = name + letter
            write_json(folder / "steps" / step_id / f"{step_id}.json", written)
            write_json(
                folder / "steps" / step_id / "tutoring" / f"{step_id}DefaultPathway.json", written.get("hints", [])
            )
            self._skills[step_id] = list(skills)
        write_json(self.folder / "skillModel.json", self._skills)
        (folder / "figures").mkdir()
        (folder / "figures" / "figure1.gif").write_bytes(PNG)
        return folder
