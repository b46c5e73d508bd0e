"""Replies as the messages of a chat, before any app's limits."""

from collections.abc import Sequence
from dataclasses import replace

from bot.channels.buttons import press_data, submit_data
from bot.channels.rendering.document import Key, Keyboard, Paragraph, Piece, Post, Span, shortened, styled
from bot.channels.rendering.markdown import Reader, words_in
from bot.channels.rendering.parsing import parsed
from tutor_core.lesson.replies import Button, Reply

# A phone cuts a longer label short, and Slack refuses one of more than 75 characters.
_LONGEST_OPTION, _LONGEST_LABEL, _LONGEST_ECHO = 30, 60, 100
_KINDS = {"question": "❓ Question", "hint": "💡 Hint", "solution": "📝 Solution", "answer": "📖 From the course"}
_VERDICTS = {
    "correct": "✅ Correct",
    "partial": "🟡 Partly right",
    "incorrect": "❌ Incorrect",
    "wrong_form": "✏️ Check the form",
    "unreadable": "❔ Not marked",
    "unsure": "❔ Not marked",
}


def posts_of(
    replies: Sequence[Reply], reader: Reader, student_id: str | None, opening: Sequence[Piece] = ()
) -> list[Post]:
    """Replies share a message up to the first that has buttons, as the apps allow only about one message a second.

    With no student, the buttons' ids are their data already.
    """
    posts, pieces = [], list(opening)
    for reply in replies:
        pieces += _headed(reply, reader.pieces(reply.text))
        options = [(button.option, _without_letter(button)) for button in reply.buttons if button.option]
        is_on_buttons = all(_fits_on_a_button(text) for _, text in options)
        pieces += [] if is_on_buttons and not reply.several else reader.labelled(options)
        pieces += _sources(reply, reader)
        if reply.buttons:
            posts.append(Post(tuple(pieces), _keyboard(reply, student_id, is_on_buttons and not reply.several)))
            pieces = []
    return [*posts, Post(tuple(pieces))] if pieces else posts


def _headed(reply: Reply, pieces: list[Piece]) -> list[Piece]:
    first = pieces[0] if pieces else None
    if reply.author and isinstance(first, Paragraph) and first.text.startswith(f"{reply.author}, "):
        return [replace(first, spans=(Span("✉️ "), *first.spans)), *pieces[1:]]
    heading = f"✉️ {reply.author}" if reply.author else _VERDICTS.get(reply.verdict or "") or _KINDS.get(reply.kind)
    return [styled(heading, "bold"), *pieces] if heading else pieces


def echo(label: str) -> Paragraph:
    """A pressed button leaves no trace in either app."""
    return Paragraph((Span(f"You chose: {shortened(_plain(label), _LONGEST_ECHO)}"),), "quote")


def _plain(label: str) -> str:
    return words_in(parsed(label, is_one_line="\n" not in label))


def _without_letter(button: Button) -> str:
    return button.label.removeprefix(f"{button.option}. ")


def _fits_on_a_button(markdown: str) -> bool:
    """Only if nothing is lost there: options may differ by a style, or by a space in their code."""
    match Reader().labelled([("", markdown)]):
        case [Paragraph(spans=[_, _, Span() as only])]:
            return only.is_plain and len(only.text) <= _LONGEST_OPTION and only.text == " ".join(only.text.split())
    return False


def _keyboard(reply: Reply, student_id: str | None, with_whole_options: bool) -> Keyboard:
    def key(button: Button) -> Key:
        data = press_data(student_id, button.id) if student_id else button.id
        if button.option and not with_whole_options:
            return Key(button.option, data, is_option=True)
        return Key(shortened(_plain(button.label), _LONGEST_LABEL) or "…", data, is_option=bool(button.option))

    first = next((button for button in reply.buttons if button.option), None)
    submit = submit_data(student_id, first.id) if reply.several and student_id and first else None
    return Keyboard(tuple(map(key, reply.buttons)), submit)


def _sources(reply: Reply, reader: Reader) -> list[Paragraph]:
    """Without a public address, the title still says where in the course it is."""
    italic = styled("Source: ", "italic").spans[0]
    return [
        Paragraph((italic, Span(source.title, italic.styles, reader.url(source.url))), is_tight=index > 0)
        for index, source in enumerate(reply.sources)
    ]
