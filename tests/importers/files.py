"""An instructor's folder, written in a line or two."""

import io
import zipfile

from tutor_core.course.check import check_course
from tutor_core.importers import import_course

CELLS = """# Cells

A **cell** is the smallest unit of life. Its **membrane** controls which substances pass in and out.

## Organelles

The **nucleus** holds the chromosomes. Mitochondria release energy from glucose by respiration.
"""
PLATES = """# Plate tectonics

The crust is broken into plates that drift on the mantle. Earthquakes and volcanoes cluster where plates meet.

## Boundaries

At a subduction zone an oceanic plate sinks below a continent. Mountains rise where two continents collide.
"""
OSMOSIS = """# Osmosis

Water crosses a membrane towards the saltier side. A cell in pure water swells, as its membrane lets the water in.
A cell in brine shrinks.
"""


def write(folder, files):
    for name, content in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def imported(tmp_path, files, **options):
    """The report and the course, which has passed its check."""
    report = import_course([write(tmp_path / "files", files)], tmp_path / "course", **options)
    checked = check_course(tmp_path / "course")
    assert checked.errors == []
    return report, checked.course


def titles(course):
    return [topic.title for topic in course.topics.values()]


def prompts(course):
    return {topic.title: [question.prompt for question in topic.questions] for topic in course.topics.values()}
