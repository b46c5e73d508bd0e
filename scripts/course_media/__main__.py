"""Render the course's media: all of it, or the names given. Animations need ffmpeg."""

import argparse
import importlib
import pkgutil
from pathlib import Path

from scripts.course_media.style import RENDERERS

PACKAGE = Path(__file__).resolve().parent
MEDIA = PACKAGE.parents[1] / "data" / "courses" / "statistics" / "media"


def main() -> None:
    for module in pkgutil.iter_modules([str(PACKAGE)]):
        if not module.name.startswith("_"):
            importlib.import_module(f"{__package__}.{module.name}")

    parser = argparse.ArgumentParser(prog="python -m scripts.course_media", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="name", help="a file's name without its extension")
    parser.add_argument("--out", type=Path, default=MEDIA, help="the folder to write to")
    parser.add_argument("--png", action="store_true", help="write every picture as PNG, to preview it")
    args = parser.parse_args()
    if unknown := sorted(set(args.names) - set(RENDERERS)):
        parser.error(f"unknown: {', '.join(unknown)}. Known: {', '.join(sorted(RENDERERS))}")

    args.out.mkdir(parents=True, exist_ok=True)
    for name in args.names or sorted(RENDERERS):
        path = RENDERERS[name](args.out, args.png)
        print(f"{path.name:40} {path.stat().st_size / 1000:6.1f} kB")


if __name__ == "__main__":
    main()
