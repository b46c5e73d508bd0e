"""Writes a draft as a course folder that an instructor can read and edit."""

import re
import shutil
import tempfile
from pathlib import Path

from tutor_core.importers.draft import CourseDraft, ImportRefused, TopicDraft, safe_name
from tutor_core.importers.question_fields import filled, question_fields
from tutor_core.importers.report import report_on
from tutor_core.importers.updating.record import RECORD_FILE, record_of
from tutor_core.importers.yaml_text import as_yaml

REPORT_FILE = "import-report.md"


def holds_a_course(out: Path) -> bool:
    return (out / "course.yml").is_file() or (out / "course.yaml").is_file()


def refuse_occupied(out: Path) -> None:
    if out.exists() and (not out.is_dir() or any(out.iterdir())):
        raise ImportRefused(f"{out} is not an empty folder, nor a course. Choose another place for the course.")


def write_course(draft: CourseDraft, out: Path) -> None:
    """Write the whole course to `out`, or leave it as it was."""
    refuse_occupied(out)
    out = out.resolve()
    # The course is built beside its place, on the same file system, so that moving it in cannot half succeed.
    nearest = next(folder for folder in (out, *out.parents) if folder.exists())
    with tempfile.TemporaryDirectory(prefix=".importing-", dir=nearest) as scratch:
        staged = Path(scratch, "course")
        _write_files(draft, staged)
        if nearest == out:
            # course.yml makes it a course, so it comes last.
            for part in sorted(staged.iterdir(), key=lambda part: part.name == "course.yml"):
                part.rename(out / part.name)
        else:
            out.parent.mkdir(parents=True, exist_ok=True)
            staged.rename(out)


def course_texts(draft: CourseDraft) -> dict[str, str]:
    """The header and the topics' files, by their path in the course."""
    header = {"title": draft.title, "description": draft.description, "attribution": draft.attribution}
    texts = {"course.yml": as_yaml(filled(header))}
    width = max(2, len(str(len(draft.topics))))
    for number, topic in enumerate(draft.topics, start=1):
        stem = f"topics/{number:0{width}}-{safe_name(topic.title).lower()}"
        texts[f"{stem}.md"] = _topic_page(topic)
        if topic.questions:
            questions = (_comment(each.guess) + as_yaml([question_fields(each)]) for each in topic.questions)
            texts[f"{stem}.yml"] = "\n".join(questions)
    # As they will be read back: with one kind of line end, and nothing that UTF-8 cannot hold.
    return {name: re.sub(r"\r\n?", "\n", text).encode(errors="replace").decode() for name, text in texts.items()}


def _write_files(draft: CourseDraft, folder: Path) -> None:
    texts = course_texts(draft)
    texts |= {RECORD_FILE: record_of(draft, texts).text, REPORT_FILE: report_on(draft).markdown}
    for name, text in texts.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text.encode(errors="replace"))
    for name, source in draft.media.items():
        (folder / "media").mkdir(exist_ok=True)
        shutil.copyfile(source, folder / "media" / name)


def _comment(guess: str) -> str:
    return f"# Guess: {' '.join(filter(str.isprintable, guess.split()))}\n" if guess else ""


def _topic_page(topic: TopicDraft) -> str:
    lists = {"suggests": topic.suggests, "aliases": topic.aliases, "skills": topic.skills}
    front_matter = as_yaml(filled({"id": topic.id, "title": topic.title, **lists}))
    front_matter += "".join(map(_comment, topic.guesses))
    return f"---\n{front_matter}---\n" + (f"\n{topic.text.strip()}\n" if topic.text else "")
