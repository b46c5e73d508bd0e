"""Notes in Word. A document is written as HTML, which `rich_text` turns into Markdown."""

from dataclasses import replace

from tutor_core.importers.contents import Contents
from tutor_core.importers.draft import LeftOut
from tutor_core.importers.notes.quizzes import with_quizzes_asked
from tutor_core.importers.notes.sections import contents_of
from tutor_core.importers.notes.word.body import Body
from tutor_core.importers.notes.word.parts import WordFile
from tutor_core.importers.notes.word.quiz import read_quiz
from tutor_core.importers.office import WORD
from tutor_core.importers.pictures import Pictures
from tutor_core.importers.rich_text.tree import parsed
from tutor_core.importers.sources import SourceFile

recognises = WORD.recognises


def read(source: SourceFile, pictures: Pictures) -> Contents:
    file = WordFile(source)
    body = Body(file)

    def relocate(address: str) -> str:
        embedded = file.pictures.get(address)
        return pictures.add(embedded, source.path.name) if embedded else pictures.add_linked(address, source)

    html = body.as_html()
    quiz = read_quiz(body.lines, relocate, pictures)
    contents = quiz or contents_of(parsed(html), relocate, source.track, has_pages=True)
    if quiz and quiz.left_out:
        # What those formats cannot read may be notes, or questions whose answer is marked in another way.
        notes = with_quizzes_asked(contents_of(parsed(html), relocate, source.track, has_pages=True), source.name)
        contents = notes if (len(notes.questions), bool(notes.sections)) > (len(quiz.questions), False) else quiz
    return replace(contents, changed=(*(LeftOut("", remark) for remark in _on_reviewing(file)), *contents.changed))


def _on_reviewing(file: WordFile) -> list[str]:
    remarks = {
        "its tracked changes are read as accepted": ("ins", "del"),
        "its comments are left out": ("commentReference",),
    }
    return [remark for remark, tags in remarks.items() if any(True for _ in file.document.iter(*tags))]
