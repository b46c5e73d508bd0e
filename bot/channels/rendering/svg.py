"""Turns the SVG on standard input into a PNG on standard output.

It is a program of its own because a course's SVG can take any time or memory to draw.
"""

import resource
import sys
from importlib.util import find_spec
from pathlib import Path

import resvg_py
from lxml import etree

_SIDE = 1400
_MOST_MEMORY = 2**30


def main() -> None:
    resource.setrlimit(resource.RLIMIT_DATA, (_MOST_MEMORY, _MOST_MEMORY))
    root = etree.fromstring(sys.stdin.buffer.read(), etree.XMLParser(resolve_entities="internal", huge_tree=True))
    # resvg would read any picture on this machine that the SVG names, which a browser never does.
    for element in root.iter("{*}image", "{*}feImage"):
        for name, value in element.items():
            if etree.QName(name).localname == "href" and not value.startswith(("data:", "#")):
                del element.attrib[name]
    # A server may have no fonts but those that come with matplotlib.
    matplotlib = find_spec("matplotlib")
    assert matplotlib is not None
    png = resvg_py.svg_to_bytes(
        svg_string=etree.tostring(root, encoding="unicode"),
        width=_SIDE,
        height=_SIDE,
        dpi=96,
        background="white",
        font_dirs=[str(Path(str(matplotlib.origin)).with_name("mpl-data") / "fonts" / "ttf")],
        font_family="DejaVu Sans",
        sans_serif_family="DejaVu Sans",
        serif_family="DejaVu Serif",
        monospace_family="DejaVu Sans Mono",
    )
    sys.stdout.buffer.write(png)


if __name__ == "__main__":
    main()
