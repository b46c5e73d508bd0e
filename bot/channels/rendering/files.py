"""The file to upload for a figure, in a form that both apps show."""

import hashlib
import io
import re
import subprocess
import sys
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Literal
from urllib.parse import unquote

from PIL import Image, ImageOps

from bot.channels.rendering.document import Figure, Formulas
from bot.channels.rendering.formula_pictures import NotDrawn, formulas_png
from tutor_core.course.media import media_file
from tutor_core.plots import render_png
from tutor_core.tutor import Tutor

FileKind = Literal["picture", "animation", "video", "audio", "document"]

# Telegram's limits, which are the tighter ones.
_LARGEST_FILE, _LARGEST_ANIMATION, _MOST_RATIO = 50_000_000, 10_000_000, 10
_LARGEST_SIDE, _LARGEST_PNG = 2000, 1_000_000
_SVG_SECONDS = 20
_PLAYED: dict[str, FileKind] = {".mp4": "video", ".mp3": "audio", ".webm": "document"}

_plot_png = lru_cache(maxsize=64)(render_png)


@dataclass(frozen=True)
class Upload:
    key: str
    """The same for the same content, which then need not be uploaded again."""
    name: str
    kind: FileKind
    content: bytes | Path


def upload_for(figure: Figure, tutor: Tutor) -> Upload | None:
    """None if it has gone or cannot be shown. It may take seconds."""
    if isinstance(figure, Formulas):
        try:
            return _picture("formula.png", formulas_png(figure.rows))
        except NotDrawn:
            return None
    if found := re.fullmatch(r"/plots/([0-9A-Za-z]+)\.png", figure.address):
        plot = tutor.store.plot(found[1])
        return _picture("plot.png", _plot_png(plot)) if plot else None
    key, _, path = figure.address.removeprefix("/media/").partition("/")
    classroom = next((each for each in tutor.classrooms.values() if each.access_key == key), None)
    file = media_file(classroom.course.folder, unquote(path)) if classroom else None
    return upload_of_file(file.resolve(), file.stat().st_mtime_ns) if file else None


@lru_cache(maxsize=48)
def upload_of_file(file: Path, changed_at: int) -> Upload | None:
    """A failure is remembered too, or a picture that takes too long would do so for every student."""
    try:
        return _converted(file, changed_at)
    except (OSError, ValueError, Image.DecompressionBombError, subprocess.SubprocessError):
        return None


def _converted(file: Path, changed_at: int) -> Upload | None:
    suffix, size = file.suffix.lower(), file.stat().st_size
    if suffix in _PLAYED:
        return Upload(f"{file}:{changed_at}", file.name, _PLAYED[suffix], file) if size <= _LARGEST_FILE else None
    with Image.open(io.BytesIO(_from_svg(file)) if suffix == ".svg" else file) as image:
        if image.format == "GIF" and getattr(image, "is_animated", False) and size <= _LARGEST_ANIMATION:
            return Upload(f"{file}:{changed_at}", file.name, "animation", file)
        still = _on_white(image)
    encoded = io.BytesIO()
    still.save(encoded, "PNG")
    if encoded.tell() <= _LARGEST_PNG:
        return _picture(f"{file.stem}.png", encoded.getvalue())
    encoded = io.BytesIO()
    still.save(encoded, "JPEG", quality=88)
    return _picture(f"{file.stem}.jpg", encoded.getvalue())


def _picture(name: str, content: bytes) -> Upload:
    return Upload(hashlib.sha256(content).hexdigest(), name, "picture", content)


def _from_svg(file: Path) -> bytes:
    program = [sys.executable, "-P", str(Path(__file__).with_name("svg.py"))]
    with file.open("rb") as svg:
        return subprocess.run(program, stdin=svg, capture_output=True, check=True, timeout=_SVG_SECONDS).stdout


def _on_white(image: Image.Image) -> Image.Image:
    """Black lines on nothing would vanish in a dark theme."""
    image.draft("RGB", (_LARGEST_SIDE, _LARGEST_SIDE))
    upright = ImageOps.exif_transpose(image).convert("RGBA")
    upright.thumbnail((_LARGEST_SIDE, _LARGEST_SIDE))
    least = -(-max(upright.size) // _MOST_RATIO)
    sheet = Image.new("RGB", (max(upright.width, least), max(upright.height, least)), "white")
    sheet.paste(upright, ((sheet.width - upright.width) // 2, (sheet.height - upright.height) // 2), upright)
    return sheet
