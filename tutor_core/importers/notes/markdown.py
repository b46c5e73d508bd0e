"""Notes in Markdown, R Markdown, Quarto and plain text."""

import re
from dataclasses import replace

import yaml

from tutor_core.importers.contents import Contents
from tutor_core.importers.notes.plain_text import as_markdown, is_markdown
from tutor_core.importers.notes.sections import contents_of
from tutor_core.importers.pictures import Pictures
from tutor_core.importers.rich_text.dialects import markdown_as_html
from tutor_core.importers.rich_text.syntax import without_marks
from tutor_core.importers.rich_text.tree import parsed, printable
from tutor_core.importers.sources import SourceFile

_SUFFIXES = (".md", ".markdown", ".mdown", ".mkd", ".rmd", ".qmd")
_PLAIN_SUFFIXES = (".txt", ".text")
_FRONT_MATTER = re.compile(
    r"\s*+(?:---|\+\+\+)[ \t]*\n((?:#.*\n){0,20}[\w\"'-]+ ?[:=](?:.*\n){1,1000}?)(?:---|\.\.\.|\+\+\+)[ \t]*$",
    re.MULTILINE,
)
_TITLE = re.compile(r"^title ?[:=] *(.*(?:\n[ \t]+.*){0,5})", re.MULTILINE | re.IGNORECASE)
# MkDocs indents a tab's text as it does an admonition's.
_TAB = re.compile(r'^=== (?=")', re.MULTILINE)


def recognises(source: SourceFile) -> bool:
    return source.suffix in (*_SUFFIXES, *_PLAIN_SUFFIXES)


def read(source: SourceFile, pictures: Pictures) -> Contents:
    text, title = printable(source.text()), ""
    if front := _FRONT_MATTER.match(text):
        # Empty lines stand in for it, so that the report's line numbers hold.
        text, title = "\n" * front[0].count("\n") + text[front.end() :], _title_in(front[1])
    is_plain = source.suffix in _PLAIN_SUFFIXES and not front and not is_markdown(text)
    if is_plain:
        html = markdown_as_html(as_markdown(text), "plain text")
    else:
        html = markdown_as_html(_TAB.sub("!!! tab ", text), "notes")
    return contents_of(parsed(html), lambda address: _picture(address, source, pictures), source.track, title)


def _title_in(front_matter: str) -> str:
    """Read on its own, as people's front matter is often not valid YAML, and a title such as 1.10 stays text."""
    if not (found := _TITLE.search(front_matter)):
        return ""
    try:
        title = yaml.load(found[1][:500], yaml.BaseLoader)
    except (yaml.YAMLError, RecursionError):
        title = None
    return without_marks(" ".join((title if isinstance(title, str) else found[1]).split()))


def _picture(address: str, source: SourceFile, pictures: Pictures) -> str:
    if not address.startswith("/") or address.startswith("//"):
        return pictures.add_linked(address, source)
    # A site's pictures are named from its top folder.
    return pictures.add_linked(address[1:], replace(source, path=source.root / source.path.name))
