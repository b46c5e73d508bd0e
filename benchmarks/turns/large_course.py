"""A 200-topic course: the bundled topics again and again, under new ids and random prerequisites."""

import shutil
from pathlib import Path
from random import Random

import yaml

from tutor_core.course import Course

TOPICS = 200


def write_large_course(bundled: Course, folder: Path, reach: int) -> Path:
    """Each topic needs one to three of the `reach` topics before it. A long reach makes a tangled graph."""
    rng, originals = Random(0), list(bundled.topics.values())
    shutil.copytree(bundled.folder, folder, ignore=shutil.ignore_patterns("topics"))
    (folder / "topics").mkdir()
    for index in range(TOPICS):
        topic, earlier = originals[index % len(originals)], range(max(0, index - reach), index)
        requires = [f"t{number}" for number in rng.sample(earlier, min(len(earlier), rng.randint(1, 3)))]
        header = {"id": f"t{index}", "title": f"{topic.title} {index}", "requires": requires if index > 1 else []}
        sections = [
            f"## {m.title} {{#{m.id} depth={m.depth} type={m.type}"
            + (f" question={m.question}-{index}" if m.question else "")
            + f"}}\n\n{m.text}\n\n"
            for m in topic.materials
        ]
        questions = [
            q.model_dump(mode="json", exclude_defaults=True, exclude={"topic", "also_tests"})
            | {"id": f"{q.id}-{index}"}
            for q in topic.questions
        ]
        (folder / "topics" / f"{index}.md").write_text(f"---\n{yaml.safe_dump(header)}---\n{''.join(sections)}")
        (folder / "topics" / f"{index}.yml").write_text(yaml.dump(questions, Dumper=yaml.CSafeDumper, sort_keys=False))
    return folder
