"""The formats that are read a file at a time, and how they are told apart."""

from collections.abc import Callable
from dataclasses import dataclass

from tutor_core.importers.banks import aiken, gift, moodle, qti, tables
from tutor_core.importers.contents import Contents
from tutor_core.importers.notes import html, markdown, pdf, slides, word
from tutor_core.importers.pictures import Pictures
from tutor_core.importers.sources import SourceFile


@dataclass(frozen=True)
class Format:
    name: str
    # Quick, and by content wherever people's suffixes cannot be trusted.
    recognises: Callable[[SourceFile], bool]
    # Raises `Unreadable` only if nothing in the file can be used.
    read: Callable[[SourceFile, Pictures], Contents]


# The first that recognises a file reads it, so those with a sure mark come first, and plain text comes last.
FORMATS: tuple[Format, ...] = (
    Format("Moodle XML", moodle.recognises, moodle.read),
    Format("QTI", qti.recognises, qti.read),
    Format("Word", word.recognises, word.read),
    Format("PowerPoint", slides.recognises, slides.read),
    Format("PDF", pdf.recognises, pdf.read),
    Format("Table", tables.recognises, tables.read),
    Format("HTML", html.recognises, html.read),
    Format("GIFT", gift.recognises, gift.read),
    Format("Aiken", aiken.recognises, aiken.read),
    Format("Markdown", markdown.recognises, markdown.read),
)

_SAVE_AS = {
    **dict.fromkeys((".doc", ".odt", ".pages", ".rtf"), "save it as .docx or PDF"),
    **dict.fromkeys((".key", ".odp", ".ppt"), "save it as .pptx or PDF"),
    **dict.fromkeys((".numbers", ".ods", ".xls"), "save it as .xlsx or CSV"),
    **dict.fromkeys((".epub", ".ipynb", ".rst", ".tex"), "convert it to Markdown, as pandoc does, or to PDF"),
    **dict.fromkeys((".7z", ".rar"), "unpack it and import the folder"),
    ".mbz": "export the questions as Moodle XML",
}


def advice_on(file: SourceFile) -> str:
    """Why a file that no reader recognises is left out."""
    advice = _SAVE_AS.get(file.suffix)
    return f"{file.suffix} files are not read; {advice}" if advice else "it is neither notes nor a question bank"
