"""Writes a draft as a course folder that an instructor can read and edit."""

import shutil
import tempfile
from pathlib import Path

import yaml

from tutor_core.importers.draft import CourseDraft, ImportRefused, TopicDraft, safe_name
from tutor_core.importers.question_fields import filled, question_fields
from tutor_core.importers.report import report_on

REPORT_FILE = "import-report.md"

_NEVER_FOLD = 2**30


class _Dumper(yaml.SafeDumper):
    """Block style with indented lists and no aliases, as a person would write it."""

    def ignore_aliases(self, data: object) -> bool:
        return True

    def increase_indent(self, flow: bool = False, indentless: bool = False) -> None:
        super().increase_indent(flow, indentless=False)


_Dumper.add_representer(
    str, lambda dumper, text: dumper.represent_scalar("tag:yaml.org,2002:str", text, "|" if "\n" in text else None)
)


def refuse_occupied(out: Path) -> None:
    if out.exists() and (not out.is_dir() or any(out.iterdir())):
        raise ImportRefused(f"{out} already exists and is not an empty folder. Choose another place for the course.")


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
            for part in list(staged.iterdir()):
                part.rename(out / part.name)
        else:
            out.parent.mkdir(parents=True, exist_ok=True)
            staged.rename(out)


def _write_files(draft: CourseDraft, folder: Path) -> None:
    (folder / "topics").mkdir(parents=True)
    header = {"title": draft.title, "description": draft.description, "attribution": draft.attribution}
    _write(folder / "course.yml", as_yaml(filled(header)))
    width = max(2, len(str(len(draft.topics))))
    for number, topic in enumerate(draft.topics, start=1):
        stem = f"{number:0{width}}-{safe_name(topic.title).lower()}"
        _write(folder / "topics" / f"{stem}.md", _topic_page(topic))
        if topic.questions:
            questions = (_comment(each.guess) + as_yaml([question_fields(each)]) for each in topic.questions)
            _write(folder / "topics" / f"{stem}.yml", "\n".join(questions))
    for name, source in draft.media.items():
        (folder / "media").mkdir(exist_ok=True)
        shutil.copyfile(source, folder / "media" / name)
    _write(folder / REPORT_FILE, report_on(draft).markdown)


def _write(path: Path, text: str) -> None:
    path.write_text(text, encoding="utf-8", errors="replace", newline="\n")


def as_yaml(data: object) -> str:
    return yaml.dump(data, Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=_NEVER_FOLD)


def _comment(guess: str) -> str:
    return f"# Guess: {' '.join(filter(str.isprintable, guess.split()))}\n" if guess else ""


def _topic_page(topic: TopicDraft) -> str:
    lists = {"suggests": topic.suggests, "aliases": topic.aliases, "skills": topic.skills}
    front_matter = as_yaml(filled({"id": topic.id, "title": topic.title, **lists}))
    front_matter += "".join(map(_comment, topic.guesses))
    return f"---\n{front_matter}---\n" + (f"\n{topic.text.strip()}\n" if topic.text else "")
