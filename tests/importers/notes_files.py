"""Small files of notes, written in code, and what their readers make of them."""

import io

from PIL import Image

from tutor_core.importers.pictures import Pictures
from tutor_core.importers.sources import SourceFile


def saved(folder, name, content):
    (folder / name).parent.mkdir(exist_ok=True)
    (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return SourceFile(folder / name, folder, name)


def read_with(reader, folder, name, content):
    source = saved(folder, name, content)
    assert reader.recognises(source)
    return reader.read(source, Pictures(folder / "scratch"))


def outline(contents):
    return [(section.level, section.title, section.text) for section in contents.sections]


def png():
    picture = io.BytesIO()
    Image.new("RGB", (4, 4), "green").save(picture, "PNG")
    return picture.getvalue()
