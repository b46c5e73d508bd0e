"""Writes small XML banks, and reads them back."""

from tutor_core.importers.formats import FORMATS
from tutor_core.importers.pictures import Pictures
from tutor_core.importers.sources import SourceFile

SVG = b'<svg xmlns="http://www.w3.org/2000/svg"><circle r="4"/></svg>'


def write(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def read(path, root, pictures=None):
    source = SourceFile(path, root, path.name)
    reader = next(each for each in FORMATS if each.recognises(source))
    return reader.read(source, pictures or Pictures(root / ".pictures"))


def only(contents):
    assert not contents.left_out
    (question,) = contents.questions
    return question.draft


def reason(contents):
    assert not contents.questions
    (left_out,) = contents.left_out
    return left_out.reason


def right_options(key):
    return [option.text for option in key.options if option.correct]


def pairs(key):
    return [(pair.left, pair.right) for pair in key.pairs]


def field(tag, text, extra="", attributes=""):
    return f"<{tag} {attributes}><text><![CDATA[{text}]]></text>{extra}</{tag}>"


def answer(text, fraction=100, feedback="", extra=""):
    return field("answer", text, field("feedback", feedback) + extra, f'fraction="{fraction}"')


def question(kind, text, *parts, name="Sample", text_format="html", files=""):
    stem = field("questiontext", text, files, f'format="{text_format}"')
    return f'<question type="{kind}">{field("name", name)}{stem}{"".join(parts)}</question>'


def quiz(*questions):
    return "\n".join(['<?xml version="1.0" encoding="UTF-8"?>', "<quiz>", *questions, "</quiz>"])
